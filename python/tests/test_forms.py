"""The options, temperatures and multiples of values, against their definitions."""

import itertools
import pickle
import random
from collections.abc import Hashable
from fractions import Fraction
from functools import cache
from pathlib import Path

import grundy
import pytest
from grundy import Value
from test_values import Tree, at_most, random_tree, tree

NAMED = [
    "0",
    "*",
    "*3",
    "2",
    "-3",
    "3/8",
    "^",
    "v*",
    "^^*2",
    "1*",
    "1/2v",
    "Tiny(2)",
    "^[3]",
    "+-1",
]
HOT = ["{3||2|1}", "{4|2||1|-3}", "{5|1,{2|0}}", "{{6|2},3|-1*}", "+-2+^", "{2|0||0|-1/2}"]
SWITCHES = "sum(+-(k) for k in 1..26)"


def canonical(g: Tree) -> Tree:
    """Bypasses reversible options and drops dominated ones, until there are none."""
    sides = [{canonical(option) for option in side} for side in g]
    for own, better in enumerate([at_most, lambda a, b: at_most(b, a)]):
        while reversal := next(
            ((x, reply) for x in sides[own] for reply in x[1 - own] if better(reply, g)), None
        ):
            sides[own] = sides[own] - {reversal[0]} | set(reversal[1][own])
        sides[own] = {x for x in sides[own] if not any(x != y and better(x, y) for y in sides[own])}
    return tuple(sorted(sides[0])), tuple(sorted(sides[1]))


@cache
def unfolded(value: Value) -> Tree:
    lefts, rights = map(unfolded, value.left_options), map(unfolded, value.right_options)
    return tuple(sorted(lefts)), tuple(sorted(rights))


@pytest.mark.parametrize("seed", range(4))
def test_the_options_are_those_of_the_canonical_form(seed: int) -> None:
    rng = random.Random(seed)
    for g in (random_tree(rng, 4) for _ in range(25)):
        assert unfolded(Value(tree(g))) == canonical(g)


@pytest.mark.parametrize("text", NAMED + HOT)
def test_the_options_of_a_named_value_rebuild_it(text: str) -> None:
    value = grundy.value(text)
    form = unfolded(value)
    assert (canonical(form), Value(tree(form))) == (form, value)
    for option in value.left_options + value.right_options:
        assert {option: text}[Value(str(option))] == text


def scores(value: Value, tax: Fraction) -> tuple[Fraction, Fraction]:
    """The stops of the game cooled by `tax`, which is frozen once they have met."""
    if value.number is not None:
        return value.number, value.number
    return taxed(value, min(tax, freezing(value)))


def taxed(value: Value, tax: Fraction) -> tuple[Fraction, Fraction]:
    return (
        max(scores(option, tax)[1] for option in value.left_options) - tax,
        min(scores(option, tax)[0] for option in value.right_options) + tax,
    )


@cache
def freezing(value: Value) -> Fraction:
    tax = Fraction(0)
    while (both := taxed(value, tax))[0] > both[1]:
        tax += Fraction(1, 32)
    return tax


def test_temperature_is_the_least_tax_at_which_the_scores_meet() -> None:
    rng = random.Random(1)
    sums = [Value(one) + Value(other) for one, other in itertools.pairwise(HOT)]
    trees = [Value(tree(random_tree(rng, 4))) for _ in range(30)]
    for value in [*map(Value, NAMED + HOT), *sums, *trees]:
        if value.number is None:
            assert value.temperature == freezing(value), value
        else:
            assert value.temperature == Fraction(-1, value.number.denominator)
        assert (value.left_stop, value.right_stop) == scores(value, Fraction(0))
        assert value.mean == scores(value, Fraction(100))[0]


@pytest.mark.parametrize("text", [*NAMED, "{3||2|1}", "inf{0,2}"])
def test_a_multiple_is_a_repeated_sum(text: str) -> None:
    value, total = Value(text), Value(0)
    for count in range(7):
        assert count * value == value * count == total
        assert -count * value == -total
        total += value


def test_huge_and_unsound_multiples() -> None:
    assert 10**30 * Value("1/2*") == 10**30 // 2
    assert str((2**40 + 1) * grundy.value("^*")) == f"^{2**40 + 1}*"
    with pytest.raises(grundy.LimitError):
        _ = 10**30 * Value("^")
    for factor in (Fraction(1, 2), 2.0, Value(2)):
        with pytest.raises(TypeError):
            _ = Value(1) * factor  # type: ignore[operator]


def test_what_has_no_list_of_options_says_so() -> None:
    assert Value("inf{0}").temperature is None
    with pytest.raises(grundy.UnsupportedError, match="cycles"):
        _ = Value("inf{0}").left_options
    with pytest.raises(grundy.LimitError, match="options"):
        _ = Value(f"*{10**18}").right_options
    assert Value("*+5") == Value("5*")


def test_a_value_that_is_too_long_to_write_is_still_a_value(tmp_path: Path) -> None:
    answer, rest = grundy.value(SWITCHES), Value("sum(+-(k) for k in 1..25)")
    value = Value(answer)
    assert "too long" in repr(value)
    for each in (answer, value):
        assert (each.temperature, each.left_stop, each.right_stop, each.mean) == (26, 13, -13, 0)
        assert (each.left_options, each.right_options) == ((rest + 26,), (rest - 26,))
    assert (2 * value, -value, value < 14, value < 12) == (0, value, True, False)
    assert grundy.thermograph(value).value == value
    with pytest.raises(grundy.LimitError, match="write down"):
        grundy.Position(value)

    table = grundy.table("sum(+-(k) for k in 1..n) for n in 26..26")
    copies = pickle.loads(pickle.dumps([value, answer, grundy.thermograph(SWITCHES), table]))
    held: list[Hashable] = [*copies[:2], copies[1].value, copies[2].value]
    for each_table in (table, copies[3]):
        held += [each_table[0].value, *each_table.column("value")]
    assert set(held) == {value}

    grundy.survey("value", [SWITCHES], tmp_path / "long.jsonl")
    [result] = grundy.Survey.read(tmp_path / "long.jsonl")
    assert (result.answer.temperature, str(result.answer)) == (26, "(too long to write down)")


def test_a_long_value_pickled_in_the_second_format_still_loads() -> None:
    stored = (Path(__file__).parent / "data" / "long-value-v2.pickle").read_bytes()
    value = Value(SWITCHES)
    assert pickle.loads(stored) == value
    assert [each.__reduce__()[1][0] for each in (Value("^"), value)] == [1, 2]


def test_numbers_of_thousands_of_digits() -> None:
    big = 2**20000
    assert (Value(big).number, hash(Value("2**20000"))) == (big, hash(big))
    assert Value(Fraction(1, big)).temperature == Fraction(-1, big)
    assert grundy.value("+-(2**20000)").left_stop == grundy.thermograph("2**20000").mean == big
