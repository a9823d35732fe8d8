"""Graph files as NetworkX writes them."""

from __future__ import annotations

from pathlib import Path

import grundy
import networkx as nx
import pytest


@pytest.mark.parametrize(
    "kind", ["graph6", "sparse6", "gml", "graphml", "adjlist", "edgelist", "weighted_edgelist"]
)
def test_a_file_gives_the_value_of_its_graph(kind: str, tmp_path: Path) -> None:
    for seed in range(10):
        graph = nx.connected_watts_strogatz_graph(8 + seed, 4, 0.5, seed=seed)
        nx.set_edge_attributes(graph, 2.5, "weight")
        file = tmp_path / f"{seed}.{kind.removeprefix('weighted_')}"
        getattr(nx, f"write_{kind}")(graph, file)
        assert grundy.value(grundy.nodekayles(file)) == grundy.value(grundy.nodekayles(graph))


def test_a_file_of_many_graphs_is_read_as_their_codes(tmp_path: Path) -> None:
    file = tmp_path / "geng.txt"
    file.write_text(">>graph6<<CF\nCU\nC\\\n")
    with pytest.raises(grundy.InputError, match="holds 3 graphs") as caught:
        grundy.nodekayles(file)
    assert "read_graphs" in str(caught.value)
    codes = grundy.read_graphs(file)
    assert [grundy.solve(grundy.nodekayles(code)).nimber for code in codes] == [1, 0, 2]
    file.write_text("&AO\n&AW\n")
    assert [grundy.graph(code)[0].outcome for code in grundy.read_graphs(file)] == ["N", "D"]
    file.write_text("CF\nCUU\n")
    with pytest.raises(grundy.InputError, match="not graph6") as caught:
        grundy.read_graphs(file)
    assert caught.value.line == 2


def test_a_guess_is_a_warning_at_the_callers_line(tmp_path: Path) -> None:
    file = tmp_path / "counted.txt"
    file.write_text("3 5\n1 2\n2 3\n1 3\n3 1\n2 1\n")
    for read in (grundy.graph, grundy.nodekayles):
        with pytest.warns(UserWarning, match="line 1 was taken for the counts") as caught:
            read(file)
        assert caught[0].filename == __file__
