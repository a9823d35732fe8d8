"""Long sums and multiples of positions."""

import gc
import pickle
import random
import weakref
from functools import reduce
from operator import xor
from typing import Any

import grundy
import numpy as np
import pytest
from grundy import Position
from sample_games import halve

RULES = grundy.Rules("step(n) -> step(n - k) for k in 1..3")


@pytest.mark.parametrize("seed", range(4))
def test_a_sum_keeps_its_order_however_it_is_bracketed(seed: int) -> None:
    rng = random.Random(seed)
    makers = [grundy.nim, RULES.step, halve, lambda n: Position(f"{n + 1}/2")]
    pool: list[tuple[Position, list[Position]]] = [(Position(), [])]
    for _ in range(60):
        part = rng.choice(makers)(rng.randrange(9))
        (one, first), (other, second) = rng.choices([*pool[-6:], pool[0], (part, [part])], k=2)
        if len(first) + len(second) > 100:
            other, second = part, [part]
        pool.append((one + other + part, [*first, *second, part]))
        pool.append((other - one, second + [-each for each in first]))
    for position, parts in pool[::5]:
        assert str(position) == (" + ".join(map(str, parts)) or "0")
        assert position.parts == tuple(parts)
        assert pickle.loads(pickle.dumps(position)) == position == Position(position)


def test_a_long_sum_is_solved_and_freed_without_recursion() -> None:
    heaps = [index * index % 101 for index in range(20_000)]
    total = sum(map(RULES.step, heaps), Position())
    assert grundy.value(total).nimber == reduce(xor, (heap % 4 for heap in heaps))
    one = halve(2)
    for grow in (lambda rest: rest + one, lambda rest: one + rest):
        chain = Position()
        for _ in range(300_001):
            chain = grow(chain)
        assert str(chain).count("halve(2)") == 300_001


def test_the_collector_sees_through_a_long_sum() -> None:
    class Key:
        position: Position

    key: Any = Key()
    key.position = halve(key) + 20 * halve(1)
    alive = weakref.ref(key)
    del key
    gc.collect()
    assert alive() is None


def test_a_multiple_is_that_many_copies() -> None:
    one = grundy.domineering("2x3") + halve(3)
    for count in range(14):
        assert count * one == one * count == sum([one] * count, Position())
        assert -count * one == -(count * one)
    assert one * np.uint8(2) == one + one
    assert 10**30 * Position() == Position()
    with pytest.raises(grundy.LimitError, match="terms"):
        _ = 10**30 * one
    for factor in (0.5, one):
        with pytest.raises(TypeError):
            _ = one * factor  # type: ignore[operator]
