"""Games that are Python functions."""

import functools
import gc
import itertools
import random
import weakref
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

import grundy
import pytest
from grundy import Position
from sample_games import endless, halve, pins, queen


def test_a_function_is_a_game() -> None:
    answer = grundy.solve(halve(10), explain=True)
    assert (answer.nimber, answer.position) == (5, "halve(10)")
    assert [move.to for move in answer.winning_moves] == ["halve(7)"]
    assert "halve(7)" in str(answer.explanation)
    [option] = grundy.moves(halve(10) + grundy.nim(0), winning=True)
    assert option.position == halve(7) + grundy.nim(0)
    assert option.position.parts[0].arguments == (7,)
    assert halve.__doc__ == "Take up to half of the heap."


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_sums_agree_with_the_built_in_games(seed: int, misere: bool) -> None:
    n, x, y, heap = (random.Random(seed * 4 + i).randrange(8) for i in range(4))
    mine = grundy.solve(pins(n) + queen(x, y) + grundy.nim(heap), misere=misere)
    theirs = grundy.solve(f"kayles({n}) + wythoff({x},{y}) + nim({heap})", misere=misere)
    assert (mine.outcome, mine.nimber) == (theirs.outcome, theirs.nimber)
    assert len(mine.winning_moves) == len(theirs.winning_moves)


@pytest.mark.parametrize("seed", range(10))
def test_cycles_agree_with_labelled_graphs(seed: int) -> None:
    rng = random.Random(seed)
    arcs = {node: rng.sample(range(9), rng.choice([0, 1, 2, 2])) for node in range(9)}
    walk = grundy.game(lambda node: arcs[node])
    for misere in (False, True):
        for node, vertex in enumerate(grundy.graph(arcs, misere=misere)):
            answer = grundy.solve(walk(node), misere=misere)
            assert (answer.outcome, answer.value) == (vertex.outcome, vertex.value)


def test_a_cycle_through_two_functions_is_a_draw() -> None:
    @grundy.game
    def ping() -> list[Position]:
        return [pong()]

    @grundy.game
    def pong() -> list[Position]:
        return [ping()]

    assert grundy.solve(ping()).outcome == "D"


def test_moves_may_leave_other_games() -> None:
    rules = grundy.Rules("step(n) -> step(n - 1)")

    @grundy.game
    def choose(n: int) -> list[Hashable]:
        return [n - 1, grundy.nim(1) + halve(n), rules.step(n) + choose(0), Position()] if n else []

    nimber = 0
    for n in range(1, 12):
        reached = {nimber, 1 ^ (grundy.solve(halve(n)).nimber or 0), n % 2, 0}
        nimber = min(set(range(5)) - reached)
        assert grundy.solve(choose(n)).nimber == nimber
    assert grundy.moves(choose(3))[2].position == choose(0) + rules.step(3)


def test_each_position_is_asked_once_with_no_recursion_limit() -> None:
    calls: Counter[int] = Counter()

    @grundy.game
    def count_down(n: int) -> list[int]:
        calls[n] += 1
        return [n - k for k in (1, 2) if k <= n]

    assert grundy.solve(count_down(30_001)).nimber == 1
    assert grundy.solve(count_down(301), misere=True).outcome == "P"
    assert set(calls.values()) == {1}
    grundy.clear_cache()
    grundy.solve(count_down(1))
    assert calls[1] == 2


def test_positions_may_be_anything_hashable() -> None:
    @dataclass(frozen=True)
    class Row:
        text: str

        def __hash__(self) -> int:
            return 1

    @grundy.game
    def flip(row: Row) -> Iterator[Row]:
        for i in range(len(row.text)):
            if row.text[i : i + 2] == "++":
                yield Row(f"{row.text[:i]}--{row.text[i + 2 :]}")

    assert grundy.value(flip(Row("+" * 9))) == grundy.value("octal[0.07](9)")
    assert grundy.solve(halve(-(2**80))).outcome == "P"


@pytest.mark.parametrize("nested", [False, True])
def test_equal_numbers_of_other_types_are_other_positions(nested: bool) -> None:
    def wrap(one: object) -> object:
        return (0, (one,)) if nested else one

    heaps = {repr(wrap(one)): heap for heap, one in enumerate([1, 1.0, True])}

    @grundy.game
    def by_type(key: object) -> list[Position]:
        return [grundy.nim(k) for k in range(heaps[repr(key)])]

    assert [grundy.solve(by_type(wrap(one))).nimber for one in (1, 1.0, True)] == [0, 1, 2]


def test_numbers_and_tuples_of_every_size_are_told_apart() -> None:
    edges = {0, -1, *(2**bits + step for bits in (8, 10, 15, 22, 30, 60, 63) for step in (-1, 0))}
    keys: list[Hashable] = [*edges, ()]
    for length, edge in itertools.product(range(1, 9), edges):
        keys += [(0,) * (length - 1) + (edge,), (1,) * length, (edge,) + (0,) * (length - 1)]
    keys = list(dict.fromkeys([*keys, *((0,) * k + (1, 0) for k in range(7))]))

    @grundy.game
    def fan(key: Hashable) -> list[Hashable]:
        return keys if key is None else []

    assert [option.position.arguments[0] for option in grundy.moves(fan(None))] == keys


def test_keywords_defaults_and_any_number_of_arguments() -> None:
    @grundy.game
    def capped(n: int, most: int = 2, *, least: int = 1) -> list[tuple[int, int]]:
        return [(n - k, most) for k in range(least, min(n, most) + 1)]

    @grundy.game
    def drop(*items: int) -> list[tuple[int, ...]]:
        return [items[:k] for k in range(len(items))]

    assert capped(5) == capped(most=2, n=5) == capped(5, 2)
    assert grundy.solve(capped(5)).nimber == 2
    assert grundy.solve(drop(7, 8, 9)).nimber == 3
    with pytest.raises(TypeError, match="keyword-only"):
        capped(5, least=2)
    with pytest.raises(TypeError, match="too many"):
        halve(1, 2)  # type: ignore[call-arg]


def two_parameters(n: int, m: int = 1) -> list[int]:
    return [n - m]


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda n: None, r"game\(3\) returned None"),
        (lambda n: n - 1, "returned 2"),
        (lambda n: "ab", "returned 'ab'"),
        (lambda n: grundy.nim(1), r"returned nim\(1\)"),
        (lambda n: [[n]], "unhashable"),
        (two_parameters, "tuple of arguments"),
    ],
)
def test_a_function_that_gives_no_moves_is_told_so(function: Any, words: str) -> None:
    with pytest.raises(TypeError, match=words):
        grundy.solve(grundy.game(function)(3))


ASKS: list[Any] = [
    lambda game: grundy.solve(game(9)),
    lambda game: grundy.solve(game(9) + grundy.kayles(4), misere=True),
    lambda game: grundy.value(game(9)),
    lambda game: grundy.table(game, range(10), show="outcome"),
    lambda game: grundy.check(game, range(10), nimber=lambda n: n % 2),
    lambda game: grundy.period(game),
    lambda game: grundy.quotient(game),
    lambda game: grundy.play(game(9), computer="first"),
]


@pytest.mark.parametrize("ask", ASKS)
@pytest.mark.parametrize(
    "kind", [ZeroDivisionError, KeyboardInterrupt, StopIteration, grundy.LimitError]
)
def test_an_exception_comes_out_unchanged(ask: Any, kind: type[BaseException]) -> None:
    raised = kind("at 4")
    faulty = [4]

    @grundy.game
    def fragile(n: int) -> list[int]:
        if n in faulty:
            raise raised
        return [n - 1] if n else []

    with pytest.raises(kind) as caught:
        ask(fragile)
    assert caught.value is raised
    assert caught.traceback[-1].name == "fragile"
    faulty.clear()
    assert grundy.solve(fragile(9)).nimber == 1


def test_a_function_may_ask_questions_itself() -> None:
    @grundy.game
    def greedy(n: int) -> list[int]:
        return [k for k in range(n) if grundy.solve(greedy(k)).outcome == "P"]

    assert grundy.table(greedy, range(6)).column("nimber") == [0, 1, 1, 1, 1, 1]


def test_endless_games_stop_at_the_budget() -> None:
    with pytest.raises(grundy.LimitError, match=r"time limit.*was at endless\(\d+\)"):
        grundy.solve(endless(0), timeout=0.2)
    with pytest.raises(grundy.LimitError, match="memory limit"):
        grundy.solve(endless(0), memory="4M")
    with pytest.raises(grundy.LimitError, match="memory limit"):
        grundy.solve(grundy.game(lambda text: [text + "x" * 50])(""), memory="64M")
    with pytest.raises(grundy.LimitError, match="memory limit"):
        grundy.solve(grundy.game(lambda n: itertools.repeat(0))(1), memory="2M")


def test_kept_moves_give_way_to_a_small_budget() -> None:
    rng = random.Random(0)

    @grundy.game
    def shuffled(n: int) -> list[int]:
        return rng.sample(range(n - n // 2, n), n // 2)

    assert grundy.solve(shuffled(1000), memory="500K").nimber == 500


def test_periods_and_quotients() -> None:
    found = grundy.period(pins, to=200)
    assert (found.ruleset, found.status, found.period) == ("pins", "observed", 12)
    mine, theirs = grundy.quotient(pins, to=12), grundy.quotient("kayles", to=12)
    assert (mine.order, mine.pretending) == (theirs.order, theirs.pretending)
    for name in ("nim", "<lambda>", "x"):
        namesake = grundy.game(lambda n: [n - 1] if n else [], name=name)
        assert grundy.period(namesake).period == 2


def test_games_that_hold_each_other_are_freed() -> None:
    def solved() -> weakref.ref[Any]:
        @grundy.game
        def one(n: int) -> list[Position]:
            return [other(n - 1)] if n else []

        @grundy.game
        def other(n: int) -> list[Position]:
            return [one(n - 1)] if n else []

        assert grundy.solve(one(5)).nimber == 1
        return weakref.ref(one.__wrapped__)

    function = solved()
    grundy.clear_cache()
    gc.collect()
    assert function() is None


def test_a_game_that_holds_its_own_position_is_freed() -> None:
    def made() -> weakref.ref[Any]:
        @grundy.game
        def again(row: str) -> list[Position]:
            return [start]

        start = again("start")
        return weakref.ref(again.__wrapped__)

    function = made()
    gc.collect()
    assert function() is None


def test_positions_of_different_types_are_unequal() -> None:
    game = grundy.game(lambda key: [])
    assert len({game(key) for key in (1, 1.0, True, (1,), (True,))}) == 5
    assert game((1, "a")) == game((1, "a"))


def test_a_cached_generator_is_refused() -> None:
    @functools.cache
    def heap(n: int) -> Iterator[int]:
        yield from range(n)

    with pytest.raises(TypeError, match="remove the cache"):
        grundy.game(heap)
