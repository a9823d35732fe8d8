"""Games on words, boards and graphs that are written as rules, and the bundled ones."""

import pickle
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import grundy
import networkx as nx
import pytest

TEXT = """
flip(l + "++" + r) -> flip(l + "--" + r)
left  dom: ".|." -> "#|#"
right dom: ".."  -> "##"
splits arcs
arcs(graph g) -> arcs(g - u - v) for (u, v) in edges(g)
walk(graph g, v) -> walk(g - v, w) for w in neighbours(g, v)
"""

# It has the name of a bundled game, and other values.
HIDING = 'toppling(l + "L" + r) -> toppling(l + r)'

BUNDLED = {
    "arckayles": ["wheel(4)"],
    "geography": ["grid(2,3)", 2],
    "toppling": ["LRL"],
    "nogo": ["2x2"],
    "amazons": ["x..|..o"],
    "konane": ["xo.|ox."],
    "tictactoe": ["3x3"],
    "mockturtles": ["THH"],
}


def again(thing: Any) -> Any:
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_is_an_attribute(name: str, command: Callable[..., Any]) -> None:
    game = getattr(grundy, name)
    assert name in dir(grundy) and grundy.games()[name] == game
    position = again(game)(*BUNDLED[name])
    assert again(position) == position == grundy.Position(str(position))
    assert grundy.solve(position).to_dict() == command("solve", str(position), "--json")
    assert "<svg" in grundy.draw(game.random_position(1)).to_svg()


def test_strings_are_words_sizes_drawings_and_graphs() -> None:
    rules = again(grundy.Rules(TEXT))
    assert list(rules) == ["flip", "dom", "arcs", "walk"]
    assert grundy.value(rules.flip("+" * 8)) == grundy.value("octal[0.07](8)")
    assert grundy.value(rules.dom("3x4")) == grundy.value(grundy.domineering("3x4"))
    assert grundy.value(rules.dom(".#|.#|..")) == Fraction(1, 2)
    assert grundy.value(rules.arcs("path(8)")) == grundy.value("octal[0.07](8)")
    assert grundy.value(rules.arcs("linegraph(cycle(7))")) == grundy.value("arckayles(cycle(7))")
    # A word stays a word, whatever it looks like.
    assert str(rules.flip("3x4")) == 'flip("3x4")'
    position = rules.flip("++++") + rules.dom("2x2") - rules.arcs(nx.path_graph(4))
    assert again(position) == position and len(position.parts) == 3
    assert grundy.value(again(position)) == grundy.Value("+-1")


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_networkx_graphs_agree_with_brute_force(seed: int, directed: bool) -> None:
    names = [(0, 1), "a b", 7, "x/y", -3, 2**70, "é"]
    graph = nx.gnp_random_graph(len(names), 0.4, seed, directed)
    graph = nx.relabel_nodes(graph, dict(enumerate(names)))

    @cache
    def nimber(left: frozenset[Any], at: Any) -> int:
        options = {nimber(left - {at}, to) for to in graph[at] if to in left}
        return min(set(range(len(options) + 1)) - options)

    for game in [grundy.Rules(TEXT).walk, grundy.geography]:
        for node in names:
            position = again(game(graph, node))
            assert grundy.value(position).nimber == nimber(frozenset(names), node)
            after = {grundy.value(move.position).nimber for move in grundy.moves(position)}
            assert after == {nimber(frozenset(names) - {node}, to) for to in graph[node]}


def test_a_users_game_hides_a_bundled_one_only_under_its_rules(tmp_path: Path) -> None:
    rules = grundy.Rules(HIDING)
    mine, bundled = rules.toppling("LRLL"), grundy.toppling("LRLL")
    assert str(mine) == str(bundled) and mine != bundled and again(mine) == mine
    star, value = grundy.Value("*"), grundy.Value(bundled)
    assert value != star
    assert grundy.value('toppling("LRLL")', rules=rules) == grundy.value(mine.parts[0]) == star
    assert grundy.value(bundled, rules=rules) == value
    for both in [mine + bundled, bundled + mine]:
        assert grundy.value(again(both)) == value + star
        assert set(both.parts) == {mine, bundled}
    left = {move.position for move in grundy.moves(mine + bundled)}
    assert {rules.toppling("RLL") + bundled, mine + grundy.toppling("LL")} <= left
    with pytest.raises(grundy.UnsupportedError, match="one set of rules"):
        grundy.play(mine + bundled).save(tmp_path / "game.json")


def test_a_likely_slip_in_rules_is_a_warning() -> None:
    with pytest.warns(UserWarning, match=r"moves half\(0\) to itself") as caught:
        grundy.Rules("half(n) -> half(n / 2)")
    assert [warning.filename for warning in caught] == [__file__]
