"""Gives every command outsized inputs, and lists the runs that break their limits. Linux only.

Time is processor time on one thread, so the sweep can share a busy machine.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import outsized

MEMORY_MIB = 100
ADDRESS_SPACE_KIB = 1 << 20
SPARE_SECONDS = 1.0
# The program, and a line of input with its copies, are not charged to the budget.
SPARE_MIB = 100

TURNS = b"moves\nhint\nwhy\n#1\ntake 1\n1 2\nto 0\nundo\n"

ABOUT_POSITIONS = [
    "solve --explain",
    "solve --explain --misere --format latex",
    "solve --json --remoteness --max-moves 1000000000",
    "value --json",
    "value --misere",
    "compare ^*",
    "draw --winning",
    "draw --format tikz --winning --misere",
    "draw --format dot",
    "draw --thermograph",
    "play --seed 1",
    "play --seed 1 --first computer --level random --as right",
    "play --seed 1 --first computer --misere --json",
]
ABOUT_FAMILIES = [
    *(f"table --format {name}" for name in ["text", "csv", "bfile", "latex", "svg"]),
    "table --misere --format markdown",
    "table --json --show moves",
    "table --count",
    "table --count --by n --format svg",
    "table --show remoteness --limit 1000000000",
    "table --show temperature --only N --limit 3",
    "table --only P --sum 1 --misere",
    "check --claim 0",
    "check --value {n|-n}",
    "check --nimber nimber(grundy(10**9))",
]
ABOUT_RULESETS = [
    "period --to 10**18",
    "period --to 10**18 --window 2**20 --frequencies --json",
    "quotient --to 10**18 --max-order 1000000000",
]


class Case(NamedTuple):
    words: list[str]
    stdin: str = "turns"


def cases() -> Iterator[Case]:
    for subjects, commands in [
        (outsized.POSITIONS, ABOUT_POSITIONS),
        (outsized.FAMILIES, ABOUT_FAMILIES),
        (outsized.RULESETS, ABOUT_RULESETS),
        (outsized.GRAPHS, [f"graph --format {name}" for name in ["text", "json", "dot", "svg"]]),
        (outsized.RULE_FILES, ["solve g0(10**6) --rules", "games --rules"]),
        (["saved.json", "deep.json", "/dev/zero"], ["play --resume", "solve 1 --load"]),
    ]:
        for subject in subjects:
            rule = (outsized.RULES | outsized.SHAPED_RULES).get(subject.split("(")[0])
            for command in commands:
                yield Case([*command.split(), subject, *(["--rule", rule] if rule else [])])
    for file in [*outsized.LINES, "/dev/zero"]:
        for command in ["solve -", "period -", "graph -", "play nim(5)"]:
            yield Case(command.split(), file)


def fault(case: Case, program: Path, folder: Path, timeout: float) -> str | None:
    # Each turn of a game is a question of its own, with the whole timeout.
    allowed = timeout * (TURNS.count(b"\n") if case.words[0] == "play" else 1) + SPARE_SECONDS
    confined = f'ulimit -v {ADDRESS_SPACE_KIB}; ulimit -t {int(allowed) + 1}; exec "$0" "$@"'
    limits = ["--timeout", str(timeout), "--memory", f"{MEMORY_MIB}M", "--threads", "1"]
    with (folder / case.stdin).open("rb") as stdin, tempfile.TemporaryFile() as stderr:
        child = subprocess.Popen(
            ["sh", "-c", confined, program, *case.words, *limits],
            cwd=folder,
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        stderr.seek(0)
        message = " ".join(stderr.read(200).decode(errors="replace").split())
    seconds, mib = usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10
    # A run whose flags were refused has tried nothing.
    ended = child.returncode in range(4) and "Usage:" not in message
    if ended and seconds <= allowed and mib <= MEMORY_MIB + SPARE_MIB:
        return None
    return f"status {child.returncode}, {seconds:.1f} s, {mib} MiB: {message}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="a release build of grundy")
    parser.add_argument("--timeout", type=float, default=1.0)
    parser.add_argument("--only", default="", help="a regular expression that picks the runs")
    parser.add_argument("--runs", type=int, nargs=2, default=[0, sys.maxsize], metavar="N")
    options = parser.parse_args()
    folder = Path(__file__).resolve().parent / "corpus" / "outsized"
    turns = folder / "turns"
    if not turns.exists() or turns.stat().st_mtime < Path(outsized.__file__).stat().st_mtime:
        folder.mkdir(parents=True, exist_ok=True)
        # In another process, since a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, outsized.__file__, folder], check=True)
        turns.write_bytes(TURNS)
    runs = faults = 0
    for number, case in list(enumerate(cases()))[slice(*options.runs)]:
        name = f"{shlex.join(word[:70] for word in case.words)} < {case.stdin}"
        if re.search(options.only, name):
            found = fault(case, options.program.resolve(), folder, options.timeout)
            runs, faults = runs + 1, faults + bool(found)
            if found:
                print(f"{number}. {name}\n    {found}", flush=True)
    print(f"{faults} of {runs} runs broke a limit")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
