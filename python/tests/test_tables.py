"""Tables, checks, arrays and frames."""

import pickle
from fractions import Fraction
from typing import Any

import grundy
import networkx as nx
import numpy as np
import pytest
from sample_games import halve, pins, queen


def test_a_function_gives_the_table_that_the_notation_does() -> None:
    written = grundy.table("kayles(n) for n in 0..200")
    assert str(grundy.table(grundy.kayles, range(201))) == str(written)
    mine = grundy.table(pins, np.arange(201))
    assert mine.rows == written.rows
    assert mine.pattern is not None and written.pattern is not None
    assert (mine.pattern.status, mine.pattern.period) == ("observed", 12)
    assert written.pattern.status == "proved"
    assert (len(mine), mine[5].at, mine[5].nimber) == (201, {"n": 5}, 4)


def test_a_grid_is_an_array_with_two_axes() -> None:
    grid = grundy.table("nim(a,b) for a in 0..3 for b in 0..5").to_numpy()
    assert grid.dtype == np.int64
    assert np.array_equal(grid, np.arange(4)[:, None] ^ np.arange(6))
    triangle = grundy.table(lambda a, b: queen(a, b) if a <= b else None, range(3), range(3))
    assert np.asarray(triangle).tolist() == [0, 1, 2, 2, 0, 1]
    outcomes = grundy.table(queen, range(2), range(3), show="outcome").to_numpy()
    assert outcomes.tolist() == [["P", "N", "N"], ["N", "N", "P"]]


def test_large_and_missing_numbers_stay_exact() -> None:
    large = grundy.table("nim(n) for n in 2**64 - 2..2**64 - 1")
    assert large.to_numpy().tolist() == large.to_pandas()["n"].tolist() == [2**64 - 2, 2**64 - 1]
    mixed = grundy.table([grundy.nim(2**60 + 1), 'token["a>a"]("a")'])
    frame = mixed.to_pandas()
    assert frame["nimber"][0] == 2**60 + 1
    assert frame["nimber"].isna().tolist() == [False, True]
    assert list(map(str, mixed.to_numpy())) == [f"*{2**60 + 1}", "inf{}"]


def test_frames_have_what_was_asked_for() -> None:
    misere = grundy.table(grundy.nim, range(3), misere=True).to_pandas()
    assert list(misere) == ["n", "outcome", "misere_nimber", "genus"]
    assert misere["misere_nimber"].tolist() == [1, 0, 2]
    moves = grundy.table("nim(outcome) for outcome in 0..1", show="moves").to_pandas()
    assert moves.to_dict("list") == {
        "outcome_": [0, 1],
        "outcome": ["P", "N"],
        "winning_moves": [[], ["take 1"]],
    }
    assert grundy.table(halve, []).to_pandas().empty


def test_variables_need_not_be_numbers() -> None:
    shorten = grundy.game(lambda word: [word[:k] for k in range(len(word))], name="shorten")
    table = grundy.table(shorten, ["=1+1", "a,b", ""])
    assert [(row.at, row.nimber) for row in table][:2] == [
        ({"word": "=1+1"}, 4),
        ({"word": "a,b"}, 3),
    ]
    assert table.pattern is None
    assert table.to_csv() == 'word,outcome,value,nimber\n\'=1+1,N,*4,4\n"a,b",N,*3,3\n,P,0,0\n'
    assert "a,b   N" in str(table)
    found = grundy.check(shorten, ["ab", "abc"], nimber=lambda word: 2).counterexample
    assert found is not None
    assert found.at == {"word": "abc"}
    with pytest.raises(grundy.UnsupportedError, match="whole numbers"):
        table.to_svg()
    with pytest.raises(grundy.InputError, match="whole numbers"):
        grundy.check(shorten, ["ab"], nimber="word")


def test_conjectures_as_text_or_functions() -> None:
    assert grundy.check(halve, range(1, 99), claim="popcount(n + 1) == 1")
    assert grundy.check(halve, range(1, 99), claim=lambda n: n & (n + 1) == 0).checked == 98
    for claim in ("n % 2 == 1", lambda n: n % 2):
        refuted = grundy.check(halve, range(1, 99), claim=claim)
        assert not refuted
        assert refuted.counterexample is not None
        assert (refuted.counterexample.at, refuted.checked) == ({"n": 5}, 5)
    assert not grundy.check("nim(n) for n in 0..10**15", claim=lambda n: n == 0, misere=True)
    with pytest.raises(TypeError, match="either"):
        grundy.check(halve, range(9))


def test_counts_and_totals() -> None:
    assert grundy.count(queen, range(6), range(6)) == {"N": 31, "P": 5}
    assert grundy.total(queen, range(6), range(6), of="x * y", only="P") == 2 * (1 * 2 + 3 * 5)


def test_misuse_is_refused() -> None:
    with pytest.raises(TypeError, match="values of each argument"):
        grundy.table(halve)
    with pytest.raises(grundy.LimitError, match="notation"):
        grundy.table(halve, range(10**30))
    with pytest.raises(grundy.InputError, match="`show`"):
        grundy.table(halve, [1], show="all")  # type: ignore[arg-type]
    with pytest.raises(grundy.InputError, match="no column"):
        grundy.table(halve, [1]).column("m")


def test_a_conjecture_takes_the_variables_by_name() -> None:
    family = "nim(a) for b in 0..3 for a in 0..3"
    assert grundy.check(family, nimber=lambda a, b: a)
    assert grundy.check(family, nimber=lambda first, second: second)
    assert grundy.check(family, nimber=lambda a, b: grundy.Value(f"*{a}"))
    assert grundy.check(grundy.staircase, range(3), range(3), nimber=lambda b, a: b)


def test_listed_text_is_read_under_the_rules() -> None:
    rules = iter(["s(n) -> s(n - 1)"])
    assert grundy.table(["s(3)", "s(4)"], rules=rules).column("nimber") == [1, 0]


def test_whole_numbers_stay_exact_among_floats() -> None:
    table = grundy.table(lambda x: grundy.nim(1), [2**62 + 1, 0.5])
    assert table.to_pandas()["x"].tolist() == [2**62 + 1, 0.5]


def test_no_period_is_proved_for_a_function_that_may_change_course() -> None:
    def changing(n):
        return grundy.subtraction[1, 2](n) if n < 90 else grundy.nim(n)

    assert grundy.table(changing, range(80)).pattern.status == "observed"
    assert grundy.table(grundy.subtraction[1, 2], range(80)).pattern.status == "proved"


def test_csv_has_values_as_the_command_writes_them() -> None:
    table = grundy.table(lambda text: text, ["-1/2", "+-1"])
    assert table.to_csv() == "text,outcome,value,nimber\n'-1/2,R,-1/2,\n'+-1,N,+-1,\n"
    numbers = grundy.table(lambda x: grundy.nim(0), [-0.5, grundy.Value("-1/2")])
    assert numbers.to_csv() == "x,outcome,value,nimber\n-0.5,P,0,0\n-1/2,P,0,0\n"


@pytest.mark.parametrize("question", [grundy.table, grundy.count])
def test_a_limit_names_the_value_at_which_it_was_met(question: Any) -> None:
    def board(size: str, heap: int) -> grundy.Position:
        return grundy.cram(size) + grundy.nim(heap)

    with pytest.raises(grundy.LimitError, match="stopped at size = '9x9', heap = 7"):
        question(board, ["1x2", "9x9"], [7], timeout=0.3)


def test_a_pattern_says_what_it_is_of() -> None:
    pattern = grundy.table(grundy.octal["0.123"], range(61), misere=True, show="genus").pattern
    assert pattern is not None
    assert (pattern.of, pattern.period, pattern.preperiod) == ("genera", 5, 5)


def test_nodes_may_be_tuples_of_numpy_integers() -> None:
    start, end = tuple(np.array([0, 1])), tuple(np.array([0, 0]))
    graph = nx.DiGraph([(start, end)])
    labels = grundy.graph(graph)
    assert (labels[0, 1].name, labels[start].nimber, labels[0, 0].nimber) == ("(0, 1)", 1, 0)
    assert grundy.token[graph]((0, 1)) == grundy.token[graph](start)


WORDS = 'toppling(w) for n in 1..2 for w in words("LR", n)'


def test_variables_may_be_words_and_lists() -> None:
    for words in [table := grundy.table(WORDS), pickle.loads(pickle.dumps(table))]:
        assert words.column("w") == ["L", "R", "LL", "LR", "RL", "RR"]
        assert words[3].at == {"n": 2, "w": "LR"}
        assert words.to_pandas().iloc[3].tolist() == [2, "LR", "N", "*", 1]
        assert '| 2 | "LR" | \\* |' in words.to_markdown()
        assert words._repr_svg_() is None
    heaps = grundy.table("nim(...p, n) for p in partitions(3) for n in 0..1")
    assert heaps.column("p")[::2] == [[3], [2, 1], [1, 1, 1]]
    assert heaps.to_numpy().tolist() == [[3, 2], [3, 2], [1, 0]]
    with pytest.raises(grundy.UnsupportedError, match="variables that are numbers"):
        heaps.to_bfile()
    wrong = grundy.check("nim(...p) for p in partitions(4)", nimber=lambda p: sum(p))
    assert wrong.counterexample is not None and wrong.counterexample.at == {"p": [3, 1]}


def test_counts_by_an_expression() -> None:
    assert grundy.count(WORDS, by="w[0]")["R"] == {"N": 1, "P": 0, "L": 0, "R": 2}
    by_list = grundy.count("nim(a,b) for a in 0..1 for b in 0..1", by="sorted([a, b])")
    assert by_list[0, 1] == {"N": 2, "P": 0}
    assert grundy.count(halve, range(1, 9), by="n / 4")[1] == {"N": 3, "P": 1}


def test_a_limit_stops_the_listing_and_the_work() -> None:
    endless = "wythoff(a,b) for b in 0..10**18 for a in 0..b"
    assert grundy.table(endless, only="P", limit=3).column("b") == [0, 2, 5]
    assert grundy.total(endless, of="b", only="P", limit=3) == 7
    assert grundy.count(endless, limit=3) == {"N": 2, "P": 1}
    assert len(grundy.table(lambda n: grundy.nim(6 // (3 - n)), range(9), limit=3)) == 3


def test_remoteness_and_temperature_are_columns() -> None:
    hot = grundy.table("{n|0} for n in 1..2", show="temperature")
    assert hot.column("temperature") == [row.temperature for row in hot] == [Fraction(1, 2), 1]
    assert list(hot.to_pandas()) == ["n", "outcome", "temperature"]
    assert grundy.table(halve, range(1, 5), show="remoteness").to_numpy().tolist() == [0, 1, 2, 3]


def test_claims_about_any_outcome_and_about_values() -> None:
    assert grundy.check(WORDS, claim='"R" not in w', outcome="L")
    assert grundy.check(WORDS, claim=lambda n, w: "L" not in w, outcome="R")
    assert not grundy.check(WORDS, claim=lambda n, w: "L" in w, outcome="L")
    rows = 'toppling("L" * (n + 1) + "R" * (n + 1)) for n in 0..4'
    assert grundy.check(rows, value="{n|-n}")
    assert grundy.check(rows, value=lambda n: f"{{{n}|{-n}}}")
    assert "gives 1, but the value is -1" in str(grundy.check(WORDS, value=lambda n, w: n))
    with pytest.raises(TypeError, match="only with `claim`"):
        grundy.check(rows, value="0", outcome="L")
