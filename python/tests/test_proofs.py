"""Theorems, and the periods and answers that rest on them."""

import pickle
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

import grundy
import pytest
from sample_games import halve

BOXES = grundy.Rules("unordered boxes; boxes(a, b) -> boxes(k, a - k) for k in 1..a-1")
PARTIZAN = "left g(n) -> g(n - 1); right g(n) -> g(n - 3)"


def test_a_theorem_is_found_and_its_formula_and_moves_are_right() -> None:
    proof = grundy.prove("boxes(a,b) if a > 0 and b > 0", rules=BOXES)
    assert proof and proof.formula and proof.ends_because
    assert proof.automaton and proof.automaton.numeration == "binary"
    assert (proof.explanation, proof.smtlib, proof.counterexample) == (None, None, None)
    box = "for a in 1..20 for b in 1..20"
    assert grundy.check(f"boxes(a,b) {box}", claim=proof.formula, rules=BOXES)
    first = proof.strategy[0]
    replies = f"{first.to} {box} if not ({proof.formula}) if {first.when or 1}"
    assert set(grundy.table(replies, rules=BOXES).column("outcome")) == {"P"}


def test_claims_are_proved_or_refuted() -> None:
    family = "subtraction[1,2](n)"
    assert grundy.prove(family, nimber="n % 3")
    assert grundy.prove(family, claim="n % 3 == 1", misere=True)
    assert grundy.prove(family, claim="n % 3 > 0", outcome="N").outcome_formulas.keys() == {"N"}
    wrong = grundy.prove(family, claim="n % 3 == 0 or n == 10**18")
    assert not wrong and wrong.status == "refuted"
    assert wrong.counterexample and wrong.counterexample.at == {"n": 10**18}


def test_what_is_not_proved_is_false_and_says_why() -> None:
    seen = grundy.prove("g(n)", claim="n == 0", rules="g(n) -> g(n - k) for k in 1..n if k*k > 0")
    assert not seen and seen.status == "observed" and seen.range
    assert "k*k" in str(seen.obstacle)
    hurried = grundy.prove("wythoff(a,b)", timeout=0)
    assert not hurried and hurried.status == "unknown"
    assert "time limit" in str(hurried.obstacle)
    with pytest.raises(grundy.UnsupportedError, match="no automaton"):
        hurried.to_dot()


def test_every_form_is_the_commands_and_survives_a_pickle(command: Callable[..., Any]) -> None:
    fresh = grundy.prove("nim(a,b)", explain=True, smtlib=True)
    for proof in (fresh, pickle.loads(pickle.dumps(fresh))):
        forms = {"markdown": proof.to_markdown(), "latex": proof.to_latex(), "dot": proof.to_dot()}
        for form, text in (forms | {"smtlib": proof.smtlib}).items():
            assert text == command("prove", "nim(a,b)", "--explain", "--format", form)
        assert proof.explanation and str(proof).endswith(str(proof.explanation))


def test_a_notebook_shows_the_facts_and_the_steps() -> None:
    for explain in (False, True):
        proof = grundy.prove("fibonacci(n) if 0<n", explain=explain)
        page = ElementTree.fromstring(proof._repr_html_())
        assert page.findtext("p/b") == proof.summary
        assert "fibonacci(n) if 0<n" in page.findtext("pre", "")
        assert page.find("table") is not None


@pytest.mark.parametrize(
    ("family", "options", "error", "words"),
    [
        (halve, {}, grundy.UnsupportedError, "as rules"),
        (grundy.nim, {}, TypeError, "as text"),
        ("nim(n)", {"claim": lambda n: n == 0}, TypeError, "`check` takes a function"),
        ("nim(n)", {"claim": "n == 0", "nimber": "n"}, TypeError, "either"),
        ("nim(n)", {"outcome": "N"}, TypeError, "only with `claim`"),
        ("nim(n)", {"claim": "m == 0"}, grundy.InputError, "`m`"),
    ],
)
def test_a_wrong_question_is_refused(
    family: Any, options: Any, error: type[Exception], words: str
) -> None:
    with pytest.raises(error, match=words):
        grundy.prove(family, **options)


@pytest.mark.parametrize(("size", "method"), [(10**18, "proof"), (3, None)])
def test_answers_say_when_they_rest_on_a_proof(size: int, method: str | None) -> None:
    rules = (
        "g(a,b) -> g(k,b) for k in 0..a-1; g(a,b) -> g(a,k) for k in 0..b-1; g(a,b) -> g(a-1,b-1)"
    )
    family = f"g({size}, n) for n in 0..1"
    answers: list[Any] = [
        grundy.value(f"g({size}, 2)", rules=rules),
        grundy.table(family, rules=rules),
        grundy.count(family, rules=rules),
        grundy.count(family, by="n", rules=rules),
    ]
    for answer in answers:
        assert answer.method == pickle.loads(pickle.dumps(answer)).method == method


def test_a_partizan_game_has_a_period_of_outcomes() -> None:
    answer = grundy.period(grundy.Rules(PARTIZAN).g)
    assert (answer.status, answer.of) == ("proved", "outcomes")
    assert answer.outcomes and answer.preperiod is not None
    table = grundy.table(f"g(n) for n in {answer.preperiod}..99", rules=PARTIZAN, show="outcome")
    assert table.column("outcome") == (answer.outcomes * 100)[: len(table)]

    def moves(n: int) -> list[Any]:
        return [side(n - k) for side, k in ((grundy.left, 1), (grundy.right, 3)) if k <= n]

    seen = grundy.period(grundy.game(moves, partizan=True), to=50)
    assert (seen.status, seen.of, seen.outcomes) == ("observed", "outcomes", answer.outcomes)


def test_a_function_has_an_observed_period_under_either_convention() -> None:
    step = grundy.game(lambda n: [n - k for k in (1, 2) if k <= n])
    for misere, of in ((False, "nimbers"), (True, "misere_nimbers")):
        answer = grundy.period(step, misere=misere, to=60, exceptions=True)
        assert (answer.status, answer.period, answer.of) == ("observed", 3, of)
        assert answer.exceptions == []


def test_a_family_of_rulesets_has_a_period_for_each() -> None:
    family = "subtraction[1,k] for k in 2..5"
    each = [grundy.period(grundy.subtraction[1, k], misere=True) for k in range(2, 6)]
    assert grundy.periods(family, misere=True) == each
    assert grundy.periods("kayles") == [grundy.period("kayles")]
    with pytest.raises(grundy.InputError, match="`periods`"):
        grundy.period(family)
    with pytest.raises(grundy.InputError, match=r"^subtraction\[0\]: "):
        grundy.periods("subtraction[k] for k in [1, 0]")
    with pytest.raises(grundy.LimitError, match=r"^subtraction\[1,") as caught:
        grundy.periods("subtraction[1,k] for k in [2, 10**9]", memory="4M")
    assert [answer.period for answer in caught.value.partial] == [3]
