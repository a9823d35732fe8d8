"""Times one game as a `@grundy.game` or with `functools.cache`: prints its nimber and the seconds."""

import sys
import time
from collections.abc import Callable
from functools import cache

import grundy
from memoised import mex


@grundy.game
def halve(n: int) -> list[int]:
    return [n - k for k in range(1, n // 2 + 1)]


@cache
def cached_halve(n: int) -> int:
    return mex({cached_halve(n - k) for k in range(1, n // 2 + 1)})


@grundy.game
def take(n: int) -> list[int]:
    return [n - k for k in (1, 3, 4) if k <= n]


@cache
def cached_take(n: int) -> int:
    return mex({cached_take(n - k) for k in (1, 3, 4) if k <= n})


@grundy.game
def rook(x: int, y: int) -> list[tuple[int, int]]:
    return [(k, y) for k in range(x)] + [(x, k) for k in range(y)]


@cache
def cached_rook(x: int, y: int) -> int:
    return mex({cached_rook(k, y) for k in range(x)} | {cached_rook(x, k) for k in range(y)})


@grundy.game
def flip(row: str) -> list[str]:
    return [row[:i] + "--" + row[i + 2 :] for i in range(len(row)) if row[i : i + 2] == "++"]


@cache
def cached_flip(row: str) -> int:
    places = range(len(row))
    return mex(
        {cached_flip(row[:i] + "--" + row[i + 2 :]) for i in places if row[i : i + 2] == "++"}
    )


@grundy.game
def split(n: int) -> list[grundy.Position]:
    return [split(a) + split(n - a) for a in range(1, (n + 1) // 2)]


@cache
def cached_split(n: int) -> int:
    return mex({cached_split(a) ^ cached_split(n - a) for a in range(1, (n + 1) // 2)})


def upwards(nimber: Callable[[int], int], last: int) -> int:
    """From small to large, which keeps the recursion shallow."""
    return list(map(nimber, range(last + 1)))[-1]


WAYS: dict[str, tuple[grundy.Position, Callable[[], int]]] = {
    "halve": (halve(5000), lambda: upwards(cached_halve, 5000)),
    "take": (take(10**6), lambda: upwards(cached_take, 10**6)),
    "rook": (rook(150, 140), lambda: cached_rook(150, 140)),
    "flip": (flip("+" * 26), lambda: cached_flip("+" * 26)),
    "split": (split(3000), lambda: upwards(cached_split, 3000)),
}

if __name__ == "__main__":
    position, cached = WAYS[sys.argv[1]]
    start = time.perf_counter()
    nimber = cached() if sys.argv[2] == "cache" else grundy.solve(position).nimber
    print(nimber, time.perf_counter() - start)
