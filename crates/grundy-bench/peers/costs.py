"""Does one everyday thing a given number of times, checks the result, and prints the CPU seconds."""

import sys
import time
from collections.abc import Callable
from functools import reduce
from operator import sub, xor

import grundy

RULES = grundy.Rules("step(n) -> step(n - k) for k in 1..3")


@grundy.game
def step(n: int) -> list[int]:
    return [n - k for k in range(1, 4) if k <= n]


def summed(make: Callable[[int], grundy.Position], count: int) -> None:
    heaps = [index * index % 997 for index in range(count)]
    total = sum(map(make, heaps), grundy.Position())
    assert grundy.value(total).nimber == reduce(xor, (heap % 4 for heap in heaps))


def differences(count: int) -> None:
    assert grundy.value(reduce(sub, [grundy.Position("1/2")] * (count + 2))) == -count / 2


def made(count: int) -> None:
    positions = [RULES.step(heap) for heap in range(count)]
    assert str(positions[-1]) == f"step({count - 1})"


def played(count: int) -> None:
    match = grundy.play(grundy.subtraction[1](count))
    while match.winner is None:
        match.play("take 1")
    assert len(match.turns) == count


WAYS: dict[str, Callable[[int], None]] = {
    "built-in": lambda count: summed(grundy.subtraction[1, 2, 3], count),
    "text": lambda count: summed(lambda n: grundy.Position(f"subtraction[1..3]({n})"), count),
    "rules": lambda count: summed(RULES.step, count),
    "function": lambda count: summed(step, count),
    "differences": differences,
    "made": made,
    "played": played,
}

if __name__ == "__main__":
    start = time.process_time()
    WAYS[sys.argv[1]](int(sys.argv[2]))
    print(time.process_time() - start)
