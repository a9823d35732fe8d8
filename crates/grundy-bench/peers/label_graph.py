"""Labels an edge list with NetworkX: nimbers if it is acyclic, otherwise outcomes and remoteness.

Usage: label_graph.py FILE. Prints CSV with a header.
"""

from __future__ import annotations

import sys
from collections import deque

import networkx as nx


def nimbers(graph: nx.DiGraph[str]) -> dict[str, int]:
    """Raises NetworkXUnfeasible if there is a cycle."""
    values: dict[str, int] = {}
    for vertex in reversed(list(nx.topological_sort(graph))):
        seen = {values[follower] for follower in graph.successors(vertex)}
        mex = 0
        while mex in seen:
            mex += 1
        values[vertex] = mex
    return values


def remoteness(graph: nx.DiGraph[str]) -> dict[str, int]:
    """Even where the mover loses, odd where the mover wins, and absent in a draw."""
    hopes = {vertex: graph.out_degree(vertex) for vertex in graph}
    moves = {vertex: 0 for vertex, count in hopes.items() if count == 0}
    queue = deque(moves)
    while queue:
        vertex = queue.popleft()
        length = moves[vertex]
        for leader in graph.predecessors(vertex):
            if leader not in moves:
                hopes[leader] -= 1
                if length % 2 == 0 or hopes[leader] == 0:
                    moves[leader] = length + 1
                    queue.append(leader)
    return moves


def main() -> None:
    graph: nx.DiGraph[str] = nx.DiGraph()
    nx.read_edgelist(sys.argv[1], create_using=graph, data=False)
    try:
        lines = ["name,nimber", *(f"{name},{value}" for name, value in nimbers(graph).items())]
    except nx.NetworkXUnfeasible:
        moves = remoteness(graph)
        lines = ["name,outcome,remoteness"]
        for name in graph:
            length = moves.get(name)
            lines.append(f"{name},D," if length is None else f"{name},{'PN'[length % 2]},{length}")
    print("\n".join(lines))


if __name__ == "__main__":
    main()
