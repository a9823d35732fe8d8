"""Game functions that other processes can import."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

import grundy


@grundy.game
def halve(n: int) -> list[int]:
    """Take up to half of the heap."""
    return [n - k for k in range(1, n // 2 + 1)]


@grundy.game
def pins(n: int) -> Iterator[grundy.Position]:
    """Kayles."""
    for take in (1, 2):
        for left in range(n - take + 1):
            yield pins(left) + pins(n - take - left)


@grundy.game
def queen(x: int, y: int) -> Iterator[tuple[int, int]]:
    """Wythoff's game."""
    for k in range(1, max(x, y) + 1):
        yield from (to for to in ((x - k, y), (x, y - k), (x - k, y - k)) if min(to) >= 0)


@grundy.game
def endless(n: int) -> list[int]:
    return [n + 1]


@grundy.game
def fatal(n: int) -> list[int]:
    """Ends the process at 13."""
    if n == 13:
        os._exit(1)
    return []


@grundy.game
def gated(folder: str) -> list[grundy.Position]:
    """Says which process it runs in, and waits to be let through."""
    (Path(folder) / f"{os.getpid()}.pid").touch()
    while not (Path(folder) / "open").exists():
        time.sleep(0.02)
    return [grundy.nim(0)]
