"""The script that a user would write instead of a rule: prints the nimbers of GAME up to SIZE."""

import sys
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from math import gcd, isqrt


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


@cache
def divisor(n: int) -> int:
    """Take a proper divisor of the heap."""
    return mex({divisor(n - d) for d in range(1, n) if n % d == 0})


@cache
def coprime(n: int) -> int:
    """Take an amount that shares no factor with the heap."""
    return mex({coprime(n - k) for k in range(1, n + 1) if gcd(n, k) == 1})


@cache
def guarded(a: int, b: int) -> int:
    """Three moves, two of them with a condition."""
    seen = set()
    if a > 0 and (a + b) % 3 != 0:
        seen.add(guarded(a - 1, b))
    if b >= 2 and a < b:
        seen.add(guarded(a, b - 2))
    if b > 0:
        seen.add(guarded(a // 2, b - 1))
    return mex(seen)


@cache
def listed(a: int, b: int) -> int:
    """Take 1, 3 or 4 from the first heap, or from the second with one from the first."""
    seen = {listed(a - k, b) for k in (1, 3, 4) if k <= a}
    return mex(seen | {listed(a - 1, b - k) for k in (1, 3, 4) if a > 0 and k <= b})


@cache
def nested(a: int, b: int) -> int:
    """Take some from the first heap, and up to twice as many from the second."""
    return mex({nested(a - s, b - t) for s in range(1, a + 1) for t in range(min(b, 2 * s) + 1)})


@cache
def memory(n: int, most: int) -> int:
    """Take up to twice what the other player just took."""
    return mex({memory(n - k, 2 * k) for k in range(1, min(n, most) + 1)})


@cache
def triple(a: int, b: int, c: int) -> int:
    """Take the same amount from one heap, two or all three."""
    seen = {triple(a - k, b, c) for k in range(1, a + 1)}
    seen |= {triple(a, b - k, c) for k in range(1, b + 1)}
    seen |= {triple(a, b, c - k) for k in range(1, c + 1)}
    seen |= {triple(a - k, b - k, c) for k in range(1, min(a, b) + 1)}
    seen |= {triple(a - k, b, c - k) for k in range(1, min(a, c) + 1)}
    seen |= {triple(a, b - k, c - k) for k in range(1, min(b, c) + 1)}
    seen |= {triple(a - k, b - k, c - k) for k in range(1, min(a, b, c) + 1)}
    return mex(seen)


@cache
def bag(*heaps: int) -> int:
    """Take some from any heap, and one from any other."""
    orders = [order for order in permutations(heaps) if order[1] > 0]
    return mex({bag(*sorted((left, b - 1, c))) for a, b, c in orders for left in range(a)})


def main() -> None:
    """Fill the table from small to large, which keeps the recursion shallow."""
    game, sizes = sys.argv[1], range(int(sys.argv[2]) + 1)
    nimber = globals()[game]
    if game in ("square", "split", "divisor", "coprime"):
        nimbers = list(map(nimber, sizes))
    elif game == "triple":
        nimbers = [nimber(a, b, c) for a, b, c in product(sizes, repeat=3)]
    elif game == "bag":
        nimbers = [nimber(a, b, c) for a, b, c in combinations_with_replacement(sizes, 3)]
    else:
        nimbers = [nimber(a, b) for a in sizes for b in sizes]
    sys.stdout.write("".join(f"{index} {value}\n" for index, value in enumerate(nimbers)))


if __name__ == "__main__":
    main()
