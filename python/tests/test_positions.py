"""Constructors, sums, rules and graphs."""

import pickle
import random
import re
from pathlib import Path
from typing import Any

import grundy
import networkx as nx
import numpy as np
import pytest
from grundy import Position


@pytest.mark.parametrize("name", grundy.games())
def test_every_game_is_a_constructor_that_makes_its_example(name: str) -> None:
    ruleset = getattr(grundy, name)
    assert name in dir(grundy)
    assert ruleset.rules in (ruleset.__doc__ or "")
    # Sizes, codes and families of graphs are strings in Python.
    bare = r'("[^"]*")|(\d+x\d+|\d*\.\w+|(?<=[(, ])[a-z]+\([\d,x]*\))'
    call = re.sub(bare, lambda found: found[1] or repr(found[2]), ruleset.example)
    assert eval(call, {name: ruleset}) == Position(ruleset.example)
    position = ruleset.random_position(seed=3)
    assert Position(str(position)) == position


@pytest.mark.parametrize(
    ("position", "text"),
    [
        (grundy.nim(3, 4) + grundy.kayles(7), "nim(3,4) + kayles(7)"),
        (grundy.nim([3, 4], np.array([5]), np.int64(6), range(1, 3)), "nim(3,4,5,6,1,2)"),
        (grundy.subtraction[{4, 1, 3}](24), "subtraction[1,3,4](24)"),
        (grundy.subtraction[range(1, 10**9)](5), "subtraction[1..999999999](5)"),
        (grundy.octal[0.07](20), "octal[0.07](20)"),
        (grundy.octal[0.00007](20), "octal[0.00007](20)"),
        (grundy.octal["0.3f"](20), "octal[0.3f](20)"),
        (grundy.chomp("4x7"), "chomp(4x7)"),
        (grundy.cram("..#|..."), 'cram("..#|...")'),
        (sum((grundy.nim(n) for n in (1, 2)), Position()), "nim(1) + nim(2)"),
        (sum([grundy.nim(1)]), "nim(1)"),
        (grundy.nim(), "0"),
    ],
)
def test_constructors_spell_the_notation(position: Position, text: str) -> None:
    assert str(position) == str(Position(text)) == text


@pytest.mark.parametrize(
    "text", ['a") + nim(5) + token["x>y"]("x', "3) + nim(5", "3,4", "\\", "'\""]
)
def test_a_string_stays_one_argument(text: str) -> None:
    for ruleset in (grundy.nim, grundy.chomp, grundy.cram, grundy.token["a>b"]):
        with pytest.raises(grundy.InputError):
            ruleset(text)


def test_misuse_is_refused() -> None:
    with pytest.raises(grundy.InputError, match="cannot be negative"):
        grundy.nim(-1)
    with pytest.raises(grundy.InputError, match="overflow"):
        grundy.nim(2**64)
    with pytest.raises(TypeError, match="cannot take 2.5"):
        grundy.nim(2.5)
    with pytest.raises(TypeError, match="call a game"):
        grundy.solve(grundy.nim)  # type: ignore[arg-type]
    with pytest.raises(TypeError):
        grundy.nim(1) + "nim(2)"  # type: ignore[operator]
    with pytest.raises(AttributeError, match="kailes"):
        _ = grundy.kailes


def test_positions_are_equal_by_their_parts() -> None:
    joined, added = grundy.nim(3, 4), grundy.nim(3) + grundy.nim(4)
    assert len({joined, added}) == 1
    assert joined != grundy.nim(4, 3)
    assert joined.parts == (grundy.nim(3), grundy.nim(4))
    assert grundy.solve(joined - added).outcome == "P"


def test_moves_lead_to_positions() -> None:
    position = grundy.nim(2) + grundy.kayles(3)
    for option in grundy.moves(position):
        assert option.position == Position(option.to)
    winning = [option.move for option in grundy.moves(position, winning=True)]
    assert winning == [move.move for move in grundy.solve(position).winning_moves] != []
    assert len(grundy.moves("nim(10**18)", max_moves=3)) == 3


def test_rules_load_from_text_and_files(root: Path) -> None:
    file = root / "games" / "square.game"
    rules = grundy.Rules(file)
    assert list(rules) == ["square"]
    for source in (rules, file, file.read_text(), [file, "other(n) -> 0"]):
        assert grundy.solve("square(29)", rules=source).nimber == 5  # type: ignore[arg-type]
    assert grundy.solve(rules.square(29) + grundy.nim(5)).outcome == "P"
    assert grundy.period(rules.square, to=50).last_heap == 50
    assert Position("nim(3)", rules=rules) == grundy.nim(3)
    with pytest.raises(grundy.InputError, match="unknown game"):
        grundy.solve("square(29)")


def test_a_rule_file_opens_unless_its_rules_are_undecodable(tmp_path: Path) -> None:
    file = tmp_path / "my.game"
    for encoding in ("utf-8-sig", "utf-16", "latin-1"):
        file.write_text("# Müller\ns(n) -> s(n - 1)", encoding)
        assert grundy.solve("s(3)", rules=file).nimber == 1
    file.write_text('# Müller\ns(n) -> token["ü>ö"]("ü")', "latin-1")
    with pytest.raises(grundy.InputError, match="not UTF-8") as refusal:
        grundy.Rules(file)
    assert (refusal.value.file, refusal.value.line) == (str(file), 2)


def test_rules_of_the_same_name_stay_apart() -> None:
    one, two = (grundy.Rules(f"take(n) -> take(n - k) for k in 1..{most}") for most in (1, 2))
    assert one.take(5) != two.take(5)
    position = one.take(5) + two.take(5)
    assert grundy.solve(position, timeout=60).nimber == 1 ^ 2
    assert [option.position for option in grundy.moves(position)] == [
        one.take(4) + two.take(5),
        one.take(5) + two.take(4),
        one.take(5) + two.take(3),
    ]


ODD_NODES = [
    *(0, 7, -1, "007", 2.5, (0, 1), ("a", "b"), frozenset([1]), "", " ", " a", "a", "A"),
    *(
        "a/b",
        "a%2Fb",
        "a\\b",
        'a"b',
        "it's",
        "a>b",
        "a,b",
        "x.dot",
        "graph",
        "é",
        "a\nb",
        "#",
        "4x7",
    ),
]


def nimbers_of(graph: Any) -> dict[Any, int]:
    found: dict[Any, int] = {}
    for node in reversed(list(nx.topological_sort(graph))):
        reached = {found[to] for to in graph[node]}
        found[node] = min(set(range(len(reached) + 1)) - reached)
    return found


@pytest.mark.parametrize("seed", range(12))
def test_directed_graphs_go_in_directly(seed: int) -> None:
    rng = random.Random(seed)
    plain: list[Any] = [0, 7, "007", "a", "A", "source", "target", "x", "by"]
    nodes = rng.sample(ODD_NODES, len(ODD_NODES)) if seed % 2 else rng.sample(plain, 2 + seed // 2)
    graph: Any = nx.DiGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(
        (a, b) for i, a in enumerate(nodes) for b in nodes[:i] if rng.random() < 0.4
    )
    labels, tokens = grundy.graph(graph), grundy.token[graph]
    assert len(labels) == len(nodes)
    for node, nimber in nimbers_of(graph).items():
        assert labels[node].nimber == grundy.solve(tokens(node)).nimber == nimber


@pytest.mark.parametrize("seed", range(6))
def test_undirected_graphs_go_in_directly(seed: int) -> None:
    @grundy.game
    def remaining(nodes: frozenset[Any]) -> list[frozenset[Any]]:
        return [nodes - {node, *graph[node]} for node in nodes]

    names = random.Random(seed).sample(ODD_NODES, 7)
    graph = nx.relabel_nodes(nx.gnp_random_graph(7, seed / 8, seed=seed), dict(enumerate(names)))
    assert grundy.value(grundy.nodekayles(graph)) == grundy.value(remaining(frozenset(graph)))


def test_graphs_that_would_be_misread_are_refused() -> None:
    with pytest.raises(grundy.InputError, match="undirected"):
        grundy.token[nx.path_graph(3)](0)
    with pytest.raises(grundy.InputError, match="undirected"):
        grundy.graph(nx.path_graph(3))
    with pytest.raises(grundy.InputError, match="1 and '1'"):
        grundy.graph({1: ["1"]})
    with pytest.raises(TypeError, match="list of nodes"):
        grundy.graph({"a": "bc"})


def test_graph_files(tmp_path: Path) -> None:
    file = tmp_path / "arcs"
    file.write_text("3 2\n1 2\n2 3\n")
    with pytest.raises(grundy.InputError, match="first-line"):
        grundy.graph(file)
    frame = grundy.graph(file, first_line="counts").to_pandas()
    assert frame["nimber"].tolist() == [0, 1, 0]
    file.write_text("a -> b\nb -> NA\n")
    with pytest.warns(UserWarning, match="NA"):
        assert grundy.solve(grundy.token[file]("b")).nimber == 1
    with pytest.warns(UserWarning, match="NA"):
        grundy.graph(str(file))


def test_a_ruleset_keeps_its_parameters() -> None:
    amounts = np.array([1, 2])
    ruleset = grundy.subtraction[amounts]
    amounts[1] = 5
    assert ruleset == grundy.subtraction[1, 2]
    token = grundy.token[{(0, 1): [0], 0: [1], "a/b": [0]}]
    for node in ((0, 1), "a/b"):
        assert pickle.loads(pickle.dumps(token))(node) == token(node)


def test_a_code_that_a_float_has_rounded_is_refused() -> None:
    with pytest.raises(grundy.InputError, match="as a string"):
        grundy.octal[float("0.333333333333333333337")](5)
