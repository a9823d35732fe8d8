"""Tells apart the items of a survey that print alike, because their games are defined differently.

A digest should be the same in another process, so it holds no address and no set's own order.
"""

from __future__ import annotations

import dis
import hashlib
import inspect
import json
import os
import re
from collections.abc import Iterator, Mapping
from collections.abc import Set as AbstractSet
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from ._engines import RuleTexts
from ._functions import Game
from ._graph_files import GraphFiles
from ._graph_text import is_graph
from ._native import Position
from ._rulesets import Rules, Ruleset, games

DEEPEST = 40


class Digest(NamedTuple):
    rules: str | None
    """Of what defines an item's games, if they are not built in."""
    files: str | None
    """Of the contents of the graph files that it names, if any."""


class Digests:
    """The digest of each item. `rules` serve for the items that are text."""

    def __init__(self, rules: RuleTexts) -> None:
        self._rules = rules
        self._games: dict[Game[...], tuple[str, list[str]]] = {}
        self._files = GraphFiles()

    def of(self, item: object) -> Digest:
        terms: list[tuple[Any, Any]]
        if isinstance(item, Position):
            terms = item._terms()
        elif isinstance(item, Game):
            terms = [(item, None)]
        else:
            terms = [(str(item), item._rules if isinstance(item, Ruleset) else self._rules)]
        texts: list[str] = []
        notations: list[str] = []
        for first, second in terms:
            if isinstance(first, str):
                texts += [text for _, text in second]
                notations += [first, *(text for _, text in second)]
            else:
                digest, own = self._game(first)
                texts.append(digest)
                notations += own
        return Digest(_digest(texts) if texts else None, self._files.digest(notations))

    def _game(self, game: Game[...]) -> tuple[str, list[str]]:
        if game not in self._games:
            reader = _Reader(game)
            self._games[game] = _digest(reader.read(game)), reader.notations
        return self._games[game]


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


class _Reader:
    """Turns a game function, and whatever it reads, into data that JSON can hold."""

    def __init__(self, game: Game[...]) -> None:
        self._modules = {game.__module__}
        self._functions: dict[FunctionType, int] = {}
        self._open: list[int] = []
        self.notations: list[str] = []
        """The positions that the function holds or spells out, which may name graph files."""

    def read(self, thing: Any) -> object:
        if thing is None or isinstance(thing, str | bool):
            return thing
        if isinstance(thing, int):
            return [hex(thing)]
        if id(thing) in self._open or len(self._open) >= DEEPEST:
            return []
        self._open.append(id(thing))
        contents = self._contents(thing)
        self._open.pop()
        return [type(thing).__name__, contents]

    def _contents(self, thing: Any) -> object:
        if isinstance(thing, Game):
            function: Any = (thing._negates or thing).__wrapped__
            self._modules.add(getattr(function, "func", function).__module__)
            return self.read(function)
        if isinstance(thing, FunctionType):
            return self._function(thing)
        if isinstance(thing, tuple | list):
            return list(map(self.read, thing))
        if isinstance(thing, AbstractSet):
            return sorted(json.dumps(self.read(item)) for item in thing)
        if isinstance(thing, Mapping):
            return sorted(json.dumps([self.read(key), self.read(thing[key])]) for key in thing)
        if isinstance(thing, type | ModuleType):
            return thing.__name__
        if isinstance(thing, Position | Ruleset | Rules):
            self.notations.append(str(thing))
        if (parts := _parts(thing)) is not None:
            return list(map(self.read, parts))
        text = repr(thing)
        return text if " at 0x" not in text else self._object(thing)

    def _object(self, thing: object) -> object:
        """The state and the methods of an instance of the user's own class."""
        kind = type(thing)
        if kind.__module__ not in self._modules:
            return None
        methods = {name: each for name, each in vars(kind).items() if inspect.isfunction(each)}
        return [self.read(getattr(thing, "__dict__", None)), self.read(methods)]

    def _function(self, function: FunctionType) -> object:
        if function in self._functions:
            return self._functions[function]
        self._functions[function] = len(self._functions)
        held: list[object] = [function.__defaults__, function.__kwdefaults__]
        enclosed = {}
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            # The cell of a variable that has no value yet is empty.
            with suppress(ValueError):
                enclosed[name] = cell.cell_contents
        held += enclosed.values()
        if function.__module__ not in self._modules:
            return [function.__qualname__, self.read(held)]
        names = sorted(function.__globals__.keys() & _globals_read(function.__code__))
        held += [function.__globals__[name] for name in names]
        source = _source(function)
        # Any other file that it names may be one that it writes.
        call = rf"""\b(?:{"|".join(games())})[(\[]\s*(?:Path\()?("[^"]*"|'[^']*'|\w+)"""
        for word in re.findall(call, source):
            file = enclosed.get(word, function.__globals__.get(word))
            is_named = isinstance(file, str | os.PathLike)
            self.notations.append(json.dumps(str(file), ensure_ascii=False) if is_named else word)
        return [source, self.read(held)]


def _parts(thing: Any) -> list[object] | None:
    """What defines an object whose `repr` leaves something out."""
    if isinstance(thing, Position):
        return [
            (first, [text for _, text in second] if isinstance(first, str) else second)
            for first, second in thing._terms()
        ]
    if isinstance(thing, Ruleset):
        return [str(thing), *(text for _, text in thing._rules)]
    if isinstance(thing, Rules):
        return [str(thing)]
    if isinstance(thing, partial):
        return [thing.func, thing.args, thing.keywords]
    if isinstance(thing, MethodType):
        return [thing.__func__, thing.__self__]
    if hasattr(thing, "__wrapped__"):
        return [thing.__wrapped__]
    if hasattr(type(thing), "tolist"):
        return [thing.tolist()]
    if is_graph(thing):
        return [dict(thing.nodes(data=True)), thing.adj]
    return None


def _globals_read(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _globals_read(inner)


def _source(function: FunctionType) -> str:
    """Bytecode changes with Python's version, so it serves only where the text cannot.

    The text of a lambda is its whole line, which may hold others.
    """
    if function.__code__.co_name != "<lambda>":
        with suppress(OSError, TypeError):
            return inspect.getsource(function.__code__)
    return repr(_code(function.__code__))


def _code(code: CodeType) -> list[object]:
    constants = (
        _code(each)
        if isinstance(each, CodeType)
        else sorted(map(repr, each))
        if isinstance(each, frozenset)
        else each
        for each in code.co_consts
    )
    return [code.co_code, code.co_names, *constants]
