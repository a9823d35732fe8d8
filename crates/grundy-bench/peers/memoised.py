"""The script that a user would write instead of a rule: prints the nimbers of GAME up to SIZE."""

import sys
from functools import cache
from math import isqrt


def mex(seen: set[int]) -> int:
    """The least whole number that is not in the set."""
    nimber = 0
    while nimber in seen:
        nimber += 1
    return nimber


@cache
def square(n: int) -> int:
    """Take a square number of tokens."""
    return mex({square(n - k * k) for k in range(1, isqrt(n) + 1)})


@cache
def split(n: int) -> int:
    """Split a heap in two, unless the parts differ by a multiple of 3."""
    return mex({split(a) ^ split(n - a) for a in range(1, n // 2 + 1) if (n - 2 * a) % 3 != 0})


@cache
def pair(a: int, b: int) -> int:
    """Take any amount from one heap, or k from the first and 2k from the second."""
    seen = {pair(a - k, b) for k in range(1, a + 1)}
    seen |= {pair(a, b - k) for k in range(1, b + 1)}
    seen |= {pair(a - k, b - 2 * k) for k in range(1, min(a, b // 2) + 1)}
    return mex(seen)


@cache
def knight(a: int, b: int) -> int:
    """Take two from one heap and one from the other."""
    return mex({knight(x, y) for x, y in ((a - 2, b - 1), (a - 1, b - 2)) if x >= 0 and y >= 0})


def main() -> None:
    """Fill the table from small to large, which keeps the recursion shallow."""
    game, sizes = sys.argv[1], range(int(sys.argv[2]) + 1)
    if game in ("square", "split"):
        nimbers = list(map(square if game == "square" else split, sizes))
    else:
        nimber = pair if game == "pair" else knight
        nimbers = [nimber(a, b) for a in sizes for b in sizes]
    sys.stdout.write("".join(f"{index} {value}\n" for index, value in enumerate(nimbers)))


if __name__ == "__main__":
    main()
