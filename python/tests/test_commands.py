"""Each question gives what the command gives."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import grundy
import pytest

Command = Callable[..., Any]

FAMILY = "kayles(n) for n in 0..120"

QUESTIONS: list[tuple[Callable[[], Any], list[str]]] = [
    (lambda: grundy.solve("nim(7,4,5)"), ["solve", "nim(7,4,5)"]),
    (lambda: grundy.solve("3 4 5", misere=True), ["solve", "3 4 5", "--misere"]),
    (
        lambda: grundy.solve("chomp 3x4", explain=True, remoteness=True, max_moves=2),
        ["solve", "chomp 3x4", "--explain", "--remoteness", "--max-moves", "2"],
    ),
    (lambda: grundy.value("kayles(10**18)"), ["value", "kayles(10**18)"]),
    (lambda: grundy.value("kayles(5)", misere=True), ["value", "kayles(5)", "--misere"]),
    (lambda: grundy.solve("{3|1} + ^ - 2"), ["solve", "{3|1} + ^ - 2"]),
    (lambda: grundy.compare("^", "*"), ["compare", "^", "*"]),
    (lambda: grundy.table(FAMILY), ["table", FAMILY]),
    (lambda: grundy.check(FAMILY, nimber="n % 4"), ["check", FAMILY, "--nimber", "n % 4"]),
    (lambda: grundy.check(FAMILY, claim="n == 0"), ["check", FAMILY, "--claim", "n == 0"]),
    (lambda: grundy.period("0.77"), ["period", "0.77"]),
    (
        lambda: grundy.period(grundy.octal[0.6], to=500, frequencies=True),
        ["period", "0.6", "--to", "500", "--frequencies"],
    ),
    (lambda: grundy.period("kayles", exceptions=True), ["period", "kayles", "--exceptions"]),
    (
        lambda: grundy.period("0.33", misere=True, to=30),
        ["period", "0.33", "--misere", "--to", "30"],
    ),
    (lambda: grundy.period("nim(n,3)"), ["period", "nim(n,3)"]),
    (lambda: grundy.prove("nim(a,b)", explain=True), ["prove", "nim(a,b)", "--explain"]),
    (lambda: grundy.prove("fibonacci(n)"), ["prove", "fibonacci(n)"]),
    (
        lambda: grundy.prove("nim(a,b)", claim="a != b", outcome="N", misere=True),
        ["prove", "nim(a,b)", "--claim", "a != b", "--outcome", "N", "--misere"],
    ),
    (lambda: grundy.quotient("0.123"), ["quotient", "0.123"]),
    (lambda: grundy.graph("a>b,b>a,b>c,x>x"), ["graph", "a>b,b>a,b>c,x>x"]),
]


@pytest.mark.parametrize(("ask", "words"), QUESTIONS, ids=[" ".join(q[1]) for q in QUESTIONS])
def test_text_and_fields_are_the_commands(
    ask: Callable[[], Any], words: list[str], command: Command
) -> None:
    answer, fields = ask(), command(*words, "--json")
    assert answer.to_dict() == json.loads(answer.to_json()) == fields
    assert str(answer) == command(*words)
    declared = {name for name in type(answer).__annotations__ if not name.startswith("_")}
    assert declared <= fields.keys()
    for name in fields:
        assert (getattr(answer, name) is None) == (fields[name] is None)


def test_fields_are_python_objects() -> None:
    answer = grundy.solve("nim(2**64 - 1, 1)")
    assert (answer.outcome, answer.nimber) == ("N", 2**64 - 2)
    assert answer.value == grundy.Value(f"*{2**64 - 2}")
    [move] = answer.winning_moves
    assert (move.move, move.to, move.player) == (f"heap 1: take {2**64 - 2}", "nim(1,1)", None)
    with pytest.raises(AttributeError, match="no field 'nimbr'"):
        _ = answer.nimbr  # type: ignore[attr-defined]
    with pytest.raises(AttributeError, match="cannot be changed"):
        answer.nimber = 0


@pytest.mark.parametrize("form", ["csv", "bfile", "markdown", "latex", "svg"])
def test_table_formats(form: str, command: Command) -> None:
    written = getattr(grundy.table(FAMILY), f"to_{form}")()
    assert written.rstrip("\n") == command("table", FAMILY, "--format", form)


def test_pictures(command: Command) -> None:
    picture = grundy.draw("chomp(3x4)", winning=True)
    for form, written in (("svg", picture.to_svg()), ("tikz", picture.to_tikz())):
        assert written.rstrip() == command("draw", "chomp(3x4)", "--winning", "--format", form)
    dot = grundy.game_graph("nim(1,2)").to_dot()
    assert dot.rstrip() == command("draw", "nim(1,2)", "--format", "dot")


def test_a_saved_run_serves_later_questions(tmp_path: Path) -> None:
    file = tmp_path / "officers.run"
    whole = grundy.period("officers", to=3000)
    grundy.period("officers", to=1000, save=file)
    assert grundy.period("officers", to=3000, save=file) == whole
    assert grundy.value("officers(2500)", load=file) == grundy.value("officers(2500)")
    with pytest.raises(grundy.InputError, match="missing"):
        grundy.value("officers(5)", load=tmp_path / "missing")


def test_errors_carry_the_commands_message(command: Command) -> None:
    with pytest.raises(grundy.InputError) as caught:
        grundy.solve("nim(3) + kailes(4)")
    error, fields = caught.value, command("solve", "nim(3) + kailes(4)", "--json")["error"]
    assert {name: getattr(error, name) for name in fields} == fields
    assert "nim(3) + kailes(4)\n         ^^^^^^\nhint: " in str(error)
    assert isinstance(error, ValueError) and isinstance(error, grundy.Error)
    with pytest.raises(grundy.UnsupportedError, match="not played on one heap"):
        grundy.period("wythoff")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"timeout": -1}, grundy.InputError, "`timeout`"),
        ({"timeout": float("nan")}, grundy.InputError, "`timeout`"),
        ({"memory": "lots"}, grundy.InputError, "`memory`"),
        ({"memory": 0}, grundy.InputError, "`memory`"),
        ({"threads": 0}, grundy.InputError, "`threads`"),
        ({"max_moves": -1}, grundy.InputError, "`max_moves`"),
        ({"graph_format": "png"}, grundy.InputError, "`png` is not one of"),
        ({"rules": "square.game"}, grundy.InputError, "Path"),
        ({"rules": Path("missing.game")}, grundy.InputError, "could not be read"),
        ({"rules": 5}, TypeError, "`rules`"),
        ({"misère": True}, TypeError, "misère"),
    ],
)
def test_bad_options_are_named(options: Any, error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        grundy.solve("nim(1)", **options)


def test_a_limit_keeps_the_work_so_far() -> None:
    with pytest.raises(grundy.LimitError, match="last heap completed") as caught:
        grundy.quotient("kayles", max_order=10)
    assert caught.value.partial.status == "partial"
    assert 1 < caught.value.partial.order <= 10
    with pytest.raises(grundy.LimitError, match="memory limit") as caught:
        grundy.table("nim(n) for n in 0..10**12", memory="4M")
    nimbers = caught.value.partial.column("nimber")
    assert len(nimbers) > 1000
    assert nimbers == list(range(len(nimbers)))
