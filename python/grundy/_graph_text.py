"""NetworkX graphs and dictionaries, written as the notation reads them."""

from __future__ import annotations

import json
import operator
import re
import unicodedata
from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral
from typing import Any

from ._errors import InputError

# In quotes, a slash or a backslash would make the graph a file's name, `&#` starts an escape, and
# spaces at either end may be dropped.
_UNWRITABLE = re.compile(r'[/\\"%\x00-\x1f\x7f-\x9f\ud800-\udfff]|^\s|\s$|&(?=#)')
_PLAIN = re.compile(r"[A-Za-z0-9_]+")


def is_graph(thing: object) -> bool:
    """Told by its methods, so that NetworkX need not be installed."""
    methods = ("is_directed", "nodes", "edges")
    return isinstance(thing, Mapping) or all(hasattr(thing, name) for name in methods)


def _plain(node: Any) -> Any:
    """NumPy's numbers and strings equal Python's, but inside a tuple they print differently."""
    if type(node) in (tuple, frozenset):
        plain = [_plain(item) for item in node]
        # A set that is made anew may print in another order.
        return node if all(map(operator.is_, plain, node)) else type(node)(plain)
    return node.item() if type(node).__module__ == "numpy" else node


def name_of(node: Hashable) -> str:
    node = _plain(node) if isinstance(node, tuple | frozenset) else node
    text = str(int(node)) if isinstance(node, Integral) else str(node)
    text = unicodedata.normalize("NFC", text)
    return _UNWRITABLE.sub(lambda odd: f"%{ord(odd[0]):02X}", text) or "%"


class GraphText:
    """A graph's text, and the name that each node has in it."""

    def __init__(self, graph: Any) -> None:
        edges: list[tuple[Hashable, Hashable, object]]
        if isinstance(graph, Mapping):
            edges = [(node, to, None) for node in graph for to in _followers(node, graph[node])]
            nodes, directed = [*graph, *(to for _, to, _ in edges)], True
        else:
            edges = [
                (one, other, data.get("color", data.get("colour")))
                for one, other, data in graph.edges(data=True)
            ]
            nodes, directed = list(graph.nodes), bool(graph.is_directed())
        self.names = {node: name_of(node) for node in nodes}
        self._refuse_namesakes()
        self._directed = directed
        self._edges = [(self.names[one], self.names[other], hue) for one, other, hue in edges]

    def state(self) -> dict[str, Any]:
        """For a pickle. It has the nodes, so that they can still be given as arguments."""
        return {"names": self.names, "directed": self._directed, "edges": self._edges}

    @staticmethod
    def restore(state: dict[str, Any]) -> GraphText:
        graph = GraphText({})
        graph.names, graph._directed = state["names"], state["directed"]
        graph._edges = state["edges"]
        return graph

    def _refuse_namesakes(self) -> None:
        owners: dict[str, Hashable] = {}
        for node, name in self.names.items():
            if (owner := owners.setdefault(name, node)) is not node:
                message = f"the nodes {owner!r} and {node!r} would both be called `{name}`"
                raise InputError(message, "give them names that print differently")

    def json(self) -> str:
        """Node-link data, which keeps the order of the nodes."""
        links = [
            [one, other] if hue is None else [one, other, {"color": name_of(hue)}]
            for one, other, hue in self._edges
        ]
        fields = {"directed": self._directed, "nodes": list(self.names.values()), "links": links}
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))

    def shortest(self) -> str:
        """Arrows where they cannot be misread, since positions print their graph."""
        names = self.names.values()
        plain = all(map(_PLAIN.fullmatch, names)) and all(hue is None for *_, hue in self._edges)
        keyword = any(name.lower() in ("graph", "digraph", "strict") for name in names)
        if keyword or not (plain and self._directed and self._edges):
            return self.json()
        joined = {end for edge in self._edges for end in edge[:2]}
        arcs = [f"{one}>{other}" for one, other, _ in self._edges]
        return ",".join(arcs + [name for name in names if name not in joined])


def _followers(node: Hashable, followers: Any) -> Iterable[Hashable]:
    if isinstance(followers, str) or not isinstance(followers, Iterable):
        raise TypeError(f"the moves from {node!r} must be a list of nodes, not {followers!r}")
    return followers
