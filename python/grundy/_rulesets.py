"""The games of the registry and of users' rules, as constructors of positions."""

from __future__ import annotations

import json
import operator
import os
import random
import re
import sys
from collections.abc import Hashable, Iterable, Iterator
from collections.abc import Set as AbstractSet
from decimal import Decimal
from functools import cache, lru_cache
from itertools import compress
from typing import TYPE_CHECKING, Any, SupportsIndex

from ._cached import cached_property
from ._engines import FileName, RuleTexts, Settings, lend, parse, rule_texts
from ._errors import InputError, natural
from ._graph_text import GraphText, is_graph
from ._native import Position
from ._positions import own_games, under
from ._stored import Reduced, reduced

if TYPE_CHECKING:
    from typing_extensions import Self

# A size, a code and a named graph. Each is written without quotes, if the game takes one.
_SIZE = re.compile(r" *[0-9]+ *(x|×|by) *[0-9]+ *")
_CODE = re.compile(r"[0-9A-Za-z]*\.[0-9A-Za-z]+")
_FAMILY = re.compile(r"([A-Za-z]+\()+[0-9A-Za-z_, ]*\)+")

_ONLY_INT = frozenset([int])


class Ruleset:
    """A game that the notation knows. It is used as the notation spells it.

    `subtraction[1, 3, 4](24)` is the position `subtraction[1,3,4](24)`. A list, set or range stands
    for its items, a string for itself, and a NetworkX graph for that graph.
    """

    name: str
    title: str
    """What the game is called in books."""
    usage: str
    """The notation, with capitals for what you fill in."""
    rules: str
    example: str
    partizan: bool
    """Whether the players have different moves."""

    def __init__(self, info: dict[str, Any], texts: RuleTexts, parameters: Any = None) -> None:
        self.name, self.title, self.usage = info["name"], info["title"], info["usage"]
        self.rules, self.example = info["rules"], info["example"]
        self.partizan = info["partizan"]
        self.__doc__ = f"{self.title}: {self.usage}\n\n{self.rules}\n\nFor example, {self.example}"
        self._info, self._rules, self._parameters = info, texts, parameters
        self._settings = Settings(texts)
        self._graphs = [item for item in parameters or () if isinstance(item, GraphText)]

    def __getitem__(self, parameters: object) -> Ruleset:
        if self._parameters is not None:
            raise TypeError(f"{self} has its parameters already")
        items = parameters if isinstance(parameters, tuple) else (parameters,)
        return Ruleset(self._info, self._rules, list(map(_fixed, _with_graphs(items))))

    # Without this, `__getitem__` would make `for` and `in` run for ever.
    __iter__ = None

    def __call__(self, *arguments: object) -> Position:
        # The commonest call, whose arguments need no looking into.
        if not self._graphs and _ONLY_INT.issuperset(map(type, arguments)):
            return parse(f"{self._text}({','.join(map(str, arguments))})", self._settings)
        given = _with_graphs(arguments)
        more = [item for item in given if isinstance(item, GraphText)]
        head = self._head(self._graphs + more) if more else self._text
        inside = ",".join(self._spelt(given, self._graphs + more, spread="..."))
        return parse(f"{head}({inside})", self._settings)

    def random_position(self, seed: int | None = None) -> Position:
        """A small position to practise on."""
        seed = random.getrandbits(64) if seed is None else natural("seed", seed)
        with lend(under(self._rules), brief=True) as engine:
            return engine.parse(engine.random_position(self.name, seed) or self.example)

    @cached_property
    def _text(self) -> str:
        return self._head(self._graphs)

    @cached_property
    def _unquoted(self) -> list[re.Pattern[str]]:
        takes = _takes_unquoted(self._rules).get(self.name, ())
        return list(compress((_SIZE, _CODE, _FAMILY), takes))

    def _head(self, graphs: list[GraphText]) -> str:
        if self._parameters is None:
            return self.name
        return f"{self.name}[{','.join(self._spelt(self._parameters, graphs, spread=''))}]"

    def _spelt(
        self, items: Iterable[object], graphs: list[GraphText], spread: str
    ) -> Iterator[str]:
        for item in items:
            if isinstance(item, GraphText):
                yield _quoted(item.shortest())
            elif graphs and (name := _node_name(item, graphs)) is not None:
                yield name if type(item) is int and 0 <= item < 2**64 else _quoted(name)
            elif type(item) is int:
                yield str(item)
            elif isinstance(item, str):
                bare = any(form.fullmatch(item) for form in self._unquoted)
                yield item if bare else _quoted(item)
            elif isinstance(item, os.PathLike):
                # Only a separator or an extension marks a file.
                path = os.fspath(item)
                yield _quoted(path if os.path.dirname(path) else os.path.join(".", path))
            elif isinstance(item, range) and item.step == 1 and item:
                yield f"{spread}{item.start}..{item.stop - 1}"
            elif isinstance(item, Iterable) and getattr(item, "ndim", 1) > 0:
                inner: Any = item
                yield from self._spelt(
                    sorted(inner) if isinstance(item, AbstractSet) else inner, graphs, spread
                )
            elif isinstance(item, SupportsIndex):
                yield str(operator.index(item))
            elif isinstance(item, float) and _CODE in self._unquoted:
                code = Decimal(repr(float(item)))
                if len(code.as_tuple().digits) > sys.float_info.dig:
                    message = f"a float cannot hold a code as long as {item}"
                    raise InputError(message, "write the code as a string")
                yield format(code, "f")
            else:
                raise TypeError(f"{self.usage} cannot take {item!r}")

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<ruleset {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ruleset):
            return NotImplemented
        return (str(self), self._rules) == (str(other), other._rules)

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> Reduced:
        parameters = self._parameters and [
            item.state() if isinstance(item, GraphText) else item for item in self._parameters
        ]
        return reduced("Ruleset", self._info, self._rules, parameters)

    @classmethod
    def _restore(cls, info: dict[str, Any], texts: RuleTexts, parameters: Any) -> Self:
        parameters = parameters and [
            GraphText.restore(item) if isinstance(item, dict) else item for item in parameters
        ]
        return cls(info, texts, parameters)


def _with_graphs(items: Iterable[object]) -> list[object]:
    return [GraphText(item) if is_graph(item) else item for item in items]


def _fixed(item: Any) -> object:
    """A parameter as it is now, so that later changes to it do not reach the game."""
    if isinstance(item, AbstractSet):
        return frozenset(item)
    changes = isinstance(item, Iterator) or not isinstance(item, Hashable)
    if changes and isinstance(item, Iterable) and getattr(item, "ndim", 1) > 0:
        return tuple(map(_fixed, item))
    return item


def _node_name(item: object, graphs: list[GraphText]) -> str | None:
    try:
        names = (graph.names.get(item) for graph in graphs if isinstance(item, Hashable))
        return next((name for name in names if name is not None), None)
    except TypeError:
        return None


def _quoted(text: str) -> str:
    if "\\" not in text and "'" not in text and '"' in text:
        return f"'{text}'"
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _listed(texts: RuleTexts) -> list[dict[str, Any]]:
    with lend(under(texts), brief=True) as engine:
        infos: list[dict[str, Any]] = json.loads(engine.games())
    return infos


@lru_cache(maxsize=64)
def _takes_unquoted(texts: RuleTexts) -> dict[str, list[bool]]:
    with lend(under(texts), brief=True) as engine:
        return dict(engine.unquoted())


@cache
def _built_in() -> dict[str, Ruleset]:
    return {info["name"]: Ruleset(info, ()) for info in _listed(())}


def games() -> dict[str, Ruleset]:
    """Every game that needs no rules, by name. Each is also an attribute of the package: `grundy.nim`."""
    return dict(_built_in())


class Rules:
    """Games written in the rules language. Each is an attribute.

    >>> rules = Rules("square(n) -> square(n - k*k) for k in 1..isqrt(n)")
    >>> rules.square(29)
    square(29)

    Each source is the text of some rules, or the `Path` of a `.game` file. To name these games in
    the text of a position or a family, pass `rules=` with the question.
    """

    def __init__(self, *sources: Rules | FileName) -> None:
        self._define(rule_texts(sources))

    def _define(self, texts: RuleTexts) -> None:
        infos, names = _listed(texts), own_games(texts)
        own = [info for info in infos if info["name"] in names]
        self._texts, self._games = texts, {info["name"]: Ruleset(info, texts) for info in own}
        # `__getattr__` runs only after a search has failed, which costs as much as making a position.
        vars(self).update({name: game for name, game in self._games.items() if name[0] != "_"})

    def __getitem__(self, name: str) -> Ruleset:
        return self._games[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __getattr__(self, name: str) -> Ruleset:
        games: dict[str, Ruleset] = self.__dict__.get("_games", {})
        if name not in games:
            raise AttributeError(
                f"these rules define {', '.join(games) or 'nothing'}, not {name!r}"
            )
        return games[name]

    def __dir__(self) -> list[str]:
        return list({*super().__dir__(), *self._games})

    def __str__(self) -> str:
        return "\n".join(text for _, text in self._texts)

    def __repr__(self) -> str:
        return f"<rules of {', '.join(self._games) or 'no game'}>"

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> Reduced:
        return reduced("Rules", self._texts)

    @classmethod
    def _restore(cls, texts: RuleTexts) -> Self:
        rules = cls()
        rules._define(texts)
        return rules
