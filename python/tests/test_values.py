"""Values, and partizan games."""

import pickle
import random
from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import grundy
import networkx as nx
import numpy as np
import pytest
from grundy import Position, Value

Tree = tuple[tuple[Any, ...], tuple[Any, ...]]


@grundy.game(partizan=True)
def tree(sides: Tree) -> list[Hashable]:
    return [*map(grundy.left, sides[0]), *map(grundy.right, sides[1])]


def random_tree(rng: random.Random, depth: int) -> Tree:
    def side() -> tuple[Tree, ...]:
        return tuple(random_tree(rng, depth - 1) for _ in range(rng.randrange(3) if depth else 0))

    return side(), side()


def at_most(g: Tree, h: Tree) -> bool:
    """Conway's definition."""
    return not any(at_most(h, x) for x in g[0]) and not any(at_most(x, g) for x in h[1])


@pytest.mark.parametrize("seed", range(4))
def test_order_equality_and_sums_follow_the_definitions(seed: int) -> None:
    rng = random.Random(seed)
    trees = [random_tree(rng, 3) for _ in range(9)]
    for g, h in product(trees, repeat=2):
        one, other = Value(tree(g)), grundy.value(tree(h), threads=1)
        below, above = at_most(g, h), at_most(h, g)
        assert (one <= other, one >= other) == (below, above)
        assert (one < other, one > other) == (below > above, above > below)
        assert (one == other) == (len({one, other}) == 1) == (below and above)
        assert one - other == grundy.value(tree(g) - tree(h))
        assert str(grundy.compare(tree(g), tree(h))) == [["||", ">"], ["<", "="]][below][above]


def test_values_mix_with_numbers() -> None:
    half = Value("{0|1}")
    assert half == Fraction(1, 2) == Value(Fraction(1, 2)) == 0.5
    assert {half: "found"}[Fraction(1, 2)] == "found"  # type: ignore[index]
    assert half + half == 1
    assert 1 - half == half
    assert -half == Fraction(-1, 2)
    assert Fraction(1, 3) < half < 1
    assert sum([Value("^"), Value("^"), Value("*")]) == Value("^^*")
    assert (Value("*").number, half.nimber, Value(0).nimber, Value(1).nimber) == (
        None,
        None,
        0,
        None,
    )
    assert Value("*") != 1
    tiny = Fraction(1, 2**200)
    assert (Value(tiny) + 2**200).number == tiny + 2**200
    assert grundy.solve(grundy.nim(2) + tiny).outcome == "L"
    assert grundy.solve(Value("*2") + grundy.nim(2)).outcome == "P"
    with pytest.raises(grundy.InputError):
        Value(Fraction(1, 3))
    with pytest.raises(TypeError):
        half + 0.5  # type: ignore[operator]


def test_infinite_nimbers_add_as_their_games_do() -> None:
    loop = grundy.token["a>a,a>b,a>c,c>b"]("a")
    value = grundy.value(loop)
    assert value == Value("inf{1,0}") == -value
    for other in (grundy.nim(2), loop):
        assert value + grundy.value(other) == grundy.value(loop + other)
    with pytest.raises(grundy.UnsupportedError, match="cycles"):
        _ = value < 1


def test_temperatures_are_fractions() -> None:
    value, thermograph = grundy.value("{3||2|1}"), grundy.thermograph("{3||2|1}")
    assert (value.temperature, value.mean) == (Fraction(3, 4), Fraction(9, 4))
    assert (value.left_stop, value.right_stop) == (Fraction(3), Fraction(2))
    assert thermograph.left_wall == [(0, 3), (Fraction(3, 4), Fraction(9, 4))]
    assert "tikzpicture" in thermograph.to_tikz()


@grundy.game(partizan=True)
def lean(n: int) -> Iterator[Hashable]:
    if n >= 2:
        yield grundy.left(n - 2, "take 2")
    if n >= 3:
        yield grundy.right(lean(n - 3) + Value("^"), "take 3")
    if n:
        yield n - 1


def test_a_partizan_function_agrees_with_its_options_values() -> None:
    def text(n: int) -> str:
        both = [values[n - 1]] if n else []
        lefts = both + ([values[n - 2]] if n >= 2 else [])
        rights = both + ([values[n - 3] + Value("^")] if n >= 3 else [])
        return f"{{{','.join(map(str, lefts))}|{','.join(map(str, rights))}}}"

    values: list[Value] = []
    for n in range(9):
        values.append(Value(text(n)))
    assert grundy.table(lean, range(9)).to_numpy().tolist() == values
    assert [grundy.value(-lean(n)) for n in range(9)] == [-value for value in values]
    negative = -lean(3)
    assert (str(negative), -negative) == ("-lean(3)", lean(3))
    assert pickle.loads(pickle.dumps(negative)) == negative


@pytest.mark.parametrize("option", [grundy.left(0), Position("1/2")])
def test_a_partizan_function_must_say_so(option: Hashable) -> None:
    with pytest.raises(grundy.InputError, match="partizan=True"):
        grundy.solve(grundy.game(lambda n: [option] if n else [])(1))


def test_players_keep_to_their_own_moves() -> None:
    match = grundy.play(lean(7), first="right", computer=None)
    assert [move.move for move in match.moves()] == ["take 3", "to lean(6)"]
    with pytest.raises(grundy.InputError):
        match.play("take 2")
    match.play(lean(4) + Value("^"))
    assert (match.turns[0].player, match.player) == ("right", "left")
    assert pickle.loads(pickle.dumps(match)).turns == match.turns
    won = grundy.play(lean(5) - lean(5), first="right")
    while won.winner is None:
        won.play(won.moves()[0])
    assert won.winner == "second"


def test_the_colours_of_edges_are_read() -> None:
    graph: Any = nx.MultiGraph()
    graph.add_edge((0, 0), "joint", color="blue")
    graph.add_edge("joint", "a/b", colour="r")
    assert grundy.value(grundy.hackenbush[(0, 0),](graph)) == Fraction(1, 2)
    graph.add_edge((0, 0), "joint", color="blue")
    graph.add_edge((0, 0), "twig")
    assert grundy.value(grundy.hackenbush[(0, 0),](graph)) == grundy.value(
        'hackenbush("0-1 blue,0-1 blue,1-2 red,0-3")'
    )


def test_numpy_integers_do_not_wrap_around() -> None:
    two: Any = np.uint8(2)
    least: Any = np.int8(-128)
    assert (Value(1) - two, Value(0) - least) == (-1, 128)
    assert least < Value(Fraction(2**70 + 1, 2**70)) < two
