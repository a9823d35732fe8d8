"""Tables, counts and sums over a family."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product
from math import prod
from numbers import Number
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar, get_args, overload

from . import _frames
from ._answers import Move, Outcome, Valued
from ._cached import cached_property
from ._engines import Options
from ._errors import InputError, UnsupportedError
from ._families import Asked, Axes, Family, FamilyLike, asked, hashable, setting
from ._native import Forms
from ._records import Drawn, Readers, Record, Typeset, each
from ._stored import Reduced, reduced
from ._values import Value, fraction, printed

if TYPE_CHECKING:
    import numpy.typing
    import pandas
    from typing_extensions import Self, Unpack

Column = Literal[
    "outcome", "value", "nimber", "genus", "misere_nimber", "remoteness", "temperature"
]

Key = TypeVar("Key")
Count = TypeVar("Count")


class Row(Record):
    """One position of a table."""

    at: dict[str, Any]
    """The value of each variable."""
    outcome: Outcome
    value: Value | None
    nimber: int | None
    genus: str | None
    misere_nimber: int | None
    remoteness: int | None
    temperature: Fraction | None
    winning_moves: list[Move] | None
    winning_moves_complete: bool | None

    _readers: ClassVar[Readers] = {
        "value": printed,
        "temperature": fraction,
        "winning_moves": each(Move),
    }
    _shown = ("at", "outcome", "value")
    _added: ClassVar = {"temperature": None}


class Pattern(Record):
    """How a sequence repeats: `G(n + period) = G(n) + saltus` from `n = preperiod` on."""

    status: Literal["proved", "observed", "none"]
    period: int | None
    preperiod: int | None
    saltus: int | None
    outcomes_only: bool
    """Whether only the outcomes were seen to repeat."""
    of: Literal[
        "nimbers",
        "misere_nimbers",
        "genera",
        "values",
        "outcomes",
        "entries",
        "remotenesses",
        "temperatures",
    ]
    """What repeats, or does not."""


class Table(Drawn, Typeset, Valued):
    """A `Row` for each position of a family. `str` folds a sequence by its period."""

    method: Literal["proof"] | None
    """`proof` if some row rests on a proof for all sizes."""

    _added: ClassVar = {"method": None}

    def __init__(self, forms: Forms | dict[str, str], wanted: Iterable[Any], axes: Axes) -> None:
        super().__init__(forms)
        self._asked, self._axes = Asked(*wanted), axes
        self._variables, self._length, self._pattern = json.loads(self._form("outline"))

    @cached_property
    def _fields(self) -> dict[str, Any]:
        fields = self._completed(json.loads(super()._form_or_none("json") or ""))
        if self._axes:
            fields["pattern"] = None
            for row in fields["rows"]:
                row["at"] = setting(self._axes, row["at"])
        return fields

    @cached_property
    def rows(self) -> list[Row]:
        """In loop order, the first variable outermost."""
        rows = list(map(Row, self._fields["rows"]))
        # The JSON has null for a value that is too long to write down.
        for index in self._outlines:
            rows[int(index)].__dict__["value"] = self._value_at(int(index), None)
        return rows

    @property
    def pattern(self) -> Pattern | None:
        """The period, if the family has one variable that counts up by 1."""
        return Pattern(self._pattern) if self._pattern and not self._axes else None

    @property
    def variables(self) -> list[str]:
        """The names of the family's variables."""
        return list(self._variables)

    def __len__(self) -> int:
        return int(self._length)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]

    def column(self, name: Column | str) -> list[Any]:
        """One variable or one field of every row. This is far quicker than going through `rows`."""
        if name in self._variables:
            numbers = self._settings[self._variables.index(name)]
            return [self._axes[name][at] for at in numbers] if name in self._axes else list(numbers)
        if name == "temperature":
            return self._temperatures()
        return self._values() if name == "value" else self._field(name)

    def _values(self) -> list[Value | None]:
        texts = self._field("value") if isinstance(self._forms, dict) else [None] * len(self)
        return [self._value_at(index, text) for index, text in enumerate(texts)]

    def _field(self, name: str) -> list[Any]:
        text = None if name == "at" else self._form_or_none(f"column.{name}")
        if text is None:
            names = ", ".join([*self._variables, *get_args(Column)])
            raise InputError(f"there is no column `{name}`", f"the columns are {names}")
        items: list[Any] = json.loads(text)
        return items

    @cached_property
    def _settings(self) -> list[list[Any]]:
        settings: list[list[Any]] = json.loads(self._form("column.at"))
        return settings

    def _shown_column(self) -> list[Any]:
        """The field that is shown, unless that is the value. A variable may have its name."""
        show = self._asked.show
        if show == "temperature":
            return self._temperatures()
        return self._field("outcome" if show == "moves" else show)

    def _temperatures(self) -> list[Fraction | None]:
        return [None if text is None else fraction(text) for text in self._field("temperature")]

    def _columns(self) -> dict[str, list[Any]]:
        """The variables, and the fields that were asked for."""
        fields = {"outcome": self._field("outcome")}
        if self._asked.show in ("value", "genus"):
            names = ("misere_nimber", "genus") if self._asked.misere else ("value", "nimber")
            fields |= {name: self._field(name) for name in names}
        elif self._asked.show == "moves":
            fields["winning_moves"] = [list(map(str, row.winning_moves or ())) for row in self]
        elif self._asked.show in ("remoteness", "temperature"):
            fields[self._asked.show] = self._shown_column()
        at = {name + "_" * (name in fields): self.column(name) for name in self._variables}
        return at | fields

    def to_numpy(self, column: Column | str | None = None) -> numpy.typing.NDArray[Any]:
        """A column as an array: by default the nimbers, or else whatever the table shows.

        If the rows fill a grid, the array has an axis for each variable. Otherwise it is flat.
        """
        if column is not None:
            items = self.column(column)
        elif self._asked.show != "value":
            items = self._shown_column()
        else:
            items = self._field("misere_nimber" if self._asked.misere else "nimber")
            if None in items and not self._asked.misere:
                items = self._values()
        settings = [list(map(hashable, column)) for column in self._settings]
        sides = [list(dict.fromkeys(column)) for column in settings]
        shape = tuple(map(len, sides))
        fills = len(sides) > 1 and self._asked.only is None and prod(shape) == len(items)
        if fills and list(product(*sides)) == list(zip(*settings, strict=True)):
            return _frames.array(items).reshape(shape)
        return _frames.array(items)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> numpy.typing.NDArray[Any]:
        return self.to_numpy() if dtype is None else self.to_numpy().astype(dtype)

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each position, and a column for each variable and each field that is shown."""
        return _frames.frame(self._columns())

    def to_csv(self) -> str:
        """A header, and a record for each row."""
        return self._form("csv")

    def to_bfile(self) -> str:
        """An index and a term on each line, as the OEIS takes them."""
        return self._form("bfile")

    def _form_or_none(self, name: str) -> str | None:
        if not self._axes or name in ("outline", "outlines") or name.startswith("column."):
            return super()._form_or_none(name)
        # The library knows only the indexes of these variables' values.
        if name == "json":
            return json.dumps(self._fields, default=repr)
        columns = self._columns()
        rows = [list(columns), *zip(*columns.values(), strict=True)]
        if name == "csv":
            # No user wrote the values, so they are left as programs must read them.
            own = [name == "value" and self._asked.show == "value" for name in columns]
            stream = io.StringIO()
            guarded = (map(_csv_cell, row, own) for row in rows)
            csv.writer(stream, lineterminator="\n").writerows(guarded)
            return stream.getvalue()
        lines = [list(map(_cell, row)) for row in rows]
        if name == "text":
            widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
            return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        message = f"a table is written as {name} only if its variables are whole numbers"
        raise UnsupportedError(message, "use `to_pandas` or `to_csv`")

    def __repr__(self) -> str:
        return f"<table of {len(self)} rows over {', '.join(self._variables) or 'no variable'}>"

    def __reduce__(self) -> Reduced:
        library = Table(self._forms, self._asked, {})
        return reduced("Table", library._written(), tuple(self._asked), self._axes)


def _cell(item: object) -> str:
    return (
        "; ".join(map(str, item)) if isinstance(item, list) else "" if item is None else str(item)
    )


def _csv_cell(item: object, own: bool) -> str:
    """A spreadsheet would run text that starts like a formula."""
    cell = _cell(item)
    if own or isinstance(item, Number | Value) or cell.removeprefix("-").isdigit():
        return cell
    runs = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if runs else cell


def table(
    family: FamilyLike,
    *ranges: Iterable[Any],
    misere: bool = False,
    show: Literal["value", "outcome", "moves", "genus", "remoteness", "temperature"] | None = None,
    only: Outcome | None = None,
    max_moves: int = 1000,
    limit: int | None = None,
    **options: Unpack[Options],
) -> Table:
    """Tabulates a family of positions.

    >>> import grundy
    >>> table("kayles(n) for n in 0..5").column("nimber")
    [0, 1, 2, 3, 1, 4]
    >>> table(grundy.wythoff, range(6), range(6), only="P").column("a")
    [0, 1, 2, 3, 5]

    A family is its notation; or a game, or any function that gives a position or `None`, followed
    by the values of each argument; or a list of positions. `show` is `"value"` by default, and
    `"outcome"` with `only`. The work stops after `limit` rows. A `LimitError` holds the rows so
    far, as `partial`.
    """
    wanted = asked(misere, show, only, max_moves, limit)
    listed = Family(family, ranges, options, wanted)
    with listed.engine() as engine:
        forms, stopped = engine.table(listed.members, wanted)
        if stopped:
            stopped.partial = Table(forms, wanted, listed.axes)
            raise stopped
    return Table(forms, wanted, listed.axes)


class Counts(dict[Key, Count]):
    """What `count` gives: a dictionary that also says how it is known."""

    method: Literal["proof"] | None = None
    """`proof` if the counts rest on a proof for all sizes."""

    def __reduce__(self) -> Reduced:
        return reduced("Counts", dict(self), self.method)

    @classmethod
    def _restore(cls, counts: dict[Key, Count], method: Literal["proof"] | None) -> Self:
        restored = cls(counts)
        restored.method = method
        return restored


@overload
def count(
    family: FamilyLike,
    *ranges: Iterable[Any],
    by: None = None,
    misere: bool = False,
    limit: int | None = None,
    **options: Unpack[Options],
) -> Counts[Outcome, int]: ...


@overload
def count(
    family: FamilyLike,
    *ranges: Iterable[Any],
    by: str,
    misere: bool = False,
    limit: int | None = None,
    **options: Unpack[Options],
) -> Counts[Any, dict[Outcome, int]]: ...


def count(
    family: FamilyLike,
    *ranges: Iterable[Any],
    by: str | None = None,
    misere: bool = False,
    limit: int | None = None,
    **options: Unpack[Options],
) -> Counts[Any, Any]:
    """Counts the positions of a family by outcome, often without listing them.

    >>> count("nim(a,b,c) for a in 0..1023 for b in 0..1023 for c in 0..1023")
    {'N': 1072693248, 'P': 1048576}
    >>> count("nim(a,b) for a in 0..1 for b in 0..1", by="a + b")
    {0: {'N': 0, 'P': 1}, 1: {'N': 2, 'P': 0}, 2: {'N': 0, 'P': 1}}

    With `by`, there are counts for each value of that expression. A list as a key becomes a tuple.
    """
    wanted = asked(misere, "outcome", None, limit=limit)
    listed = Family(family, ranges, options, wanted)
    with listed.engine() as engine:
        if by is None:
            return Counts._restore(*json.loads(engine.count(listed.members, wanted)))
        listed.refuse_expression()
        answer = json.loads(engine.count_by(listed.members, by, wanted))
    groups = {hashable(group["key"]): group["counts"] for group in answer["groups"]}
    return Counts._restore(groups, answer["method"])


def total(
    family: FamilyLike,
    *ranges: Iterable[Any],
    of: str,
    only: Outcome | None = None,
    misere: bool = False,
    limit: int | None = None,
    **options: Unpack[Options],
) -> int:
    """Adds up the expression `of` over a family, or over its positions of one outcome.

    >>> total("wythoff(a,b) for a in 0..5 for b in a..5", of="a + b", only="P")
    11
    """
    wanted = asked(misere, "outcome", only, limit=limit)
    listed = Family(family, ranges, options, wanted)
    listed.refuse_expression()
    with listed.engine() as engine:
        return engine.total(listed.members, of, wanted)
