"""How far a long call has come."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

Report = tuple[str, int, int | None, str]

SECONDS_BETWEEN_REPORTS = 0.2


@dataclass(frozen=True)
class Progress:
    """What a `progress=` function is called with, a few times a second."""

    task: str
    """What is being computed, such as `heaps of octal[0.6]`."""
    done: int
    total: int | None
    detail: str
    """Findings so far; may be empty."""
    seconds: float

    def __str__(self) -> str:
        count = f"{self.done:,}" if self.total is None else f"{self.done:,} of {self.total:,}"
        work = f"{self.task}: {count}" if self.done or self.total else self.task
        return ", ".join(filter(None, [work, self.detail, f"{self.seconds:.0f} s"]))


class Reporter:
    """Passes reports on to the user's function, or shows them on one line of standard error."""

    def __init__(self, wanted: bool | Callable[[Progress], object]) -> None:
        self._receiver = wanted if callable(wanted) else self._show
        self._started = self._reported = time.monotonic()
        self._width = 0

    def __call__(self, report: Report | None, *, last: bool = False) -> None:
        now = time.monotonic()
        if last or now - self._reported >= SECONDS_BETWEEN_REPORTS:
            self._reported = now
            self._receiver(Progress(*(report or ("working", 0, None, "")), now - self._started))

    def _show(self, progress: Progress) -> None:
        line = str(progress)
        print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)
        self._width = max(self._width, len(line))

    def close(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
