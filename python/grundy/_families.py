"""Families of positions: written in the notation, or made by a Python function."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from math import prod
from numbers import Integral
from typing import Any, NamedTuple

from ._engines import Options, lend, rule_texts
from ._errors import InputError, LimitError, natural, natural_or_none
from ._functions import Game
from ._native import Engine, Position
from ._positions import read, under
from ._records import brief
from ._rulesets import Ruleset

FamilyLike = str | Callable[..., Any] | Iterable[Any]

MOST_MEMBERS = 20_000_000

Axes = dict[str, list[Any]]
"""For each variable whose values are not whole numbers, those values. The library sees indexes."""


class Asked(NamedTuple):
    """What to ask of each position."""

    misere: bool
    show: str
    only: str | None = None
    max_moves: int = 1000
    limit: int | None = None


class Family:
    """A family as an engine takes it."""

    members: str | tuple[str, list[str], list[tuple[Sequence[int], Position]], bool]

    def __init__(
        self,
        family: FamilyLike,
        ranges: tuple[Iterable[Any], ...],
        options: Options,
        wanted: Asked | None = None,
    ) -> None:
        self._most = wanted.limit if wanted and wanted.only is None else None
        # An iterator of rules is read once, for the members and for the question.
        options |= under(rule_texts(options.get("rules")))
        self._options = options
        self.axes: Axes = {}
        self.first: Position | None = None
        self.has_own_names = not isinstance(family, Ruleset)
        """Whether the user named the variables."""
        if callable(family):
            if not ranges:
                raise TypeError("give the values of each argument too, as in `range(100)`")
            self._list(family, _names(family, len(ranges)), ranges)
        elif ranges:
            raise TypeError("only a game or a function takes values for its arguments")
        elif isinstance(family, str):
            self.members = family
        else:
            self._list(lambda position: position, ["position"], (family,))

    def _list(
        self, make: Callable[..., Any], names: list[str], ranges: Iterable[Iterable[Any]]
    ) -> None:
        columns: list[Sequence[Any]] = [
            each if isinstance(each, range) else list(each) for each in ranges
        ]
        if prod(len(column[: MOST_MEMBERS + 1]) for column in columns) > MOST_MEMBERS:
            message = f"a family that Python lists has at most {MOST_MEMBERS:,} positions"
            raise LimitError(message, "write it in the notation, which lists them one by one")
        numbers = []
        for index, (name, column) in enumerate(zip(names, columns, strict=True)):
            if not isinstance(column, range) and all(map(_is_whole, column)):
                columns[index] = list(map(int, column))
            elif not isinstance(column, range):
                self.axes[name] = list(column)
            numbers.append(range(len(column)) if name in self.axes else columns[index])
        members: list[tuple[Sequence[int], Position]] = []
        for at, values in zip(product(*numbers), product(*columns), strict=True):
            if len(members) == self._most:
                break
            made = make(*values)
            if type(made) is Position:
                members.append((at, made))
            elif made is not None:
                members.append((at, read(made, **self._options)))
        self.first = members[0][1] if members else None
        self.members = (_title(make, names, columns), names, members, isinstance(make, Ruleset))

    def values(self, names: Sequence[str], numbers: Sequence[Any]) -> dict[str, Any]:
        return setting(self.axes, dict(zip(names, numbers, strict=True)))

    @contextmanager
    def engine(self) -> Iterator[Engine]:
        """A solver for a question about the family."""
        try:
            with lend(self._options, self.first) as engine:
                yield engine
        except LimitError as error:
            if self.axes:
                error.message = re.sub(
                    "(?<=the family stopped at )[^;]*", self._named, error.message
                )
                error.args = (error.message,)
            raise

    def _named(self, place: re.Match[str]) -> str:
        """The library's `a = 1, b = 2`, with values in place of indexes."""
        at = {name: int(number) for name, number in re.findall(r"(\w+) = (-?\d+)", place[0])}
        values = setting(self.axes, at).items()
        return ", ".join(f"{name} = {brief.repr(value)}" for name, value in values)

    def refuse_expression(self) -> None:
        for name in self.axes:
            message = f"an expression needs whole numbers, and the values of `{name}` are not"
            raise InputError(message, "use a Python function, or the rows of `table`")


def setting(axes: Axes, at: dict[str, int]) -> dict[str, Any]:
    return {name: axes[name][number] if name in axes else number for name, number in at.items()}


def asked(
    misere: bool,
    show: str | None,
    only: str | None,
    max_moves: int = 1000,
    limit: int | None = None,
) -> Asked:
    show = show or ("value" if only is None else "outcome")
    most, rows = natural("max_moves", max_moves), natural_or_none("limit", limit)
    return Asked(bool(misere), show, only, most, rows)


def hashable(item: Any) -> Any:
    """A variable's value with tuples for its lists."""
    return tuple(map(hashable, item)) if isinstance(item, list) else item


def _is_whole(item: object) -> bool:
    return isinstance(item, Integral) and not isinstance(item, bool) and abs(int(item)) < 2**127


def positional_parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    """Empty for a built-in function that has no signature."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return []
    kinds = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    return [parameter for parameter in parameters if parameter.kind in kinds]


def _names(make: Callable[..., Any], count: int) -> list[str]:
    """The function's own names for its arguments, or else `n`, or `a`, `b`, ..."""
    names = [parameter.name for parameter in positional_parameters(make)]
    if len(names) >= count:
        return names[:count]
    return ["n"] if count == 1 else [chr(ord("a") + index) for index in range(count)]


def _title(make: Callable[..., Any], names: list[str], columns: list[Sequence[Any]]) -> str:
    own = make._name if isinstance(make, Game) else getattr(make, "__name__", "")
    head = str(make) if isinstance(make, Ruleset) else own if own.isidentifier() else "f"
    clauses = (
        f" for {name} in {column.start}..{column.stop - 1}"
        for name, column in zip(names, columns, strict=True)
        if isinstance(column, range) and column.step == 1
    )
    return f"{head}({','.join(names)}){''.join(clauses)}"
