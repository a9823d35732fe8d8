"""Z3, which shares nothing with the prover, confirms the conditions of linear proofs."""

import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).parents[2]

Script = Callable[..., str]

# The family, its rules and the flags.
GAMES = {
    "subtraction": ("subtraction[1,3,4](n)", ""),
    "long period": ("subtraction[2,5,7](n)", ""),
    "range of takes": ("subtraction[1..10](n)", ""),
    "boxes": ("boxes(a,b) if a > 0 and b > 0", (ROOT / "games" / "boxes.game").read_text()),
    "chomp": ("chomp(a,b) if a >= b", ""),
    "reach": ("reach[100,10](n)", ""),
    "misere": ("nim(a,b)", "", "--misere"),
    "partizan": ("g(n)", "left g(n) -> g(n-k) for k in [1,3]; right g(n) -> g(n-k) for k in [2,3]"),
    "won ending": ("g(n)", "g(n) -> g(n-k) for k in 1..3; g(n) is won if n == 5"),
    "lost ending": ("g(a,b)", "g(a,b) -> g(a-1,b); g(a,b) -> g(a,b-1); g(a,b) is lost if a == 0"),
    "two games": ("f(n)", "f(n) -> g(n-k) for k in [1,2]; g(n) -> f(n-k) for k in [1,4]"),
    "counting up": ("g(n)", "g(n) -> g(n+k) for k in 1..4 if n+k <= 1000"),
    "nimber": ("subtraction[1,3,4](n)", "", "--nimber", "[0,1,0,1,2,3,2][n % 7]"),
    "winning claim": ("subtraction[1,2](n)", "", "--claim", "n % 3 != 0", "--outcome", "N"),
}

# Of the rows of provable.tsv. The others need digits, or have no short formula.
LEAST_LINEAR_ROWS = 8


@pytest.fixture
def script(command: Callable[..., Any], tmp_path: Path) -> Script:
    """What the command writes for a solver, which is nothing if the proof is not linear."""

    def write(family: str, rules: str, *flags: str) -> str:
        if rules:
            (tmp_path / "own.game").write_text(rules)
            flags += ("--rules", str(tmp_path / "own.game"))
        return str(command("prove", family, "--format", "smtlib", *flags))

    return write


def z3(script: str) -> str:
    done = subprocess.run(
        ["z3", "-in", "-T:120"], input=script, capture_output=True, encoding="utf-8", check=False
    )
    return (done.stdout + done.stderr).strip()


def with_losing(script: str, wrong: str) -> str:
    """The script with another formula for the first place. In `wrong`, `{}` is the right one."""
    pattern = r"(?m)^(\(define-fun losing0 .*? Bool )(.*)\)$"
    changed, count = re.subn(pattern, lambda it: f"{it[1]}{wrong.format(it[2])})", script)
    assert count == 1
    return changed


def confirm(script: str) -> None:
    assert z3(script) == "unsat"
    # Wrong everywhere, and wrong at one heap alone.
    for wrong in ("(not {})", "(xor (= x0 7) {})"):
        assert z3(with_losing(script, wrong)) == "sat", wrong


@pytest.mark.parametrize("name", GAMES)
def test_z3_confirms_the_formula_and_no_other(name: str, script: Script) -> None:
    confirm(script(*GAMES[name]))


def test_z3_confirms_the_linear_rows_of_the_trial(script: Script) -> None:
    lines = (ROOT / "crates/grundy/tests/data/provable.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")][1:]
    scripts = [
        script(rules.split(" ->")[0], rules, *["--misere"] * (play == "misere"))
        for rules, play, numeration, _ in rows
        if numeration == "binary"
    ]
    linear = list(filter(None, scripts))
    assert len(linear) >= LEAST_LINEAR_ROWS
    for each in linear:
        confirm(each)


def test_z3_finds_a_fault_however_far_out(script: Script) -> None:
    right = script("subtraction[1,2](n)", "")
    assert z3(with_losing(right, f"(or (= x0 {10**18}) {{}})")) == "sat"
