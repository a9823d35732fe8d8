"""The base of every answer: the command's JSON, read as attributes."""

from __future__ import annotations

import copy
import json
import reprlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from ._cached import cached_property
from ._errors import Error, UnsupportedError
from ._native import Forms
from ._stored import Reduced, reduced

if TYPE_CHECKING:
    from typing_extensions import Self

Readers = dict[str, Callable[[Any], Any]]

brief = reprlib.Repr()
brief.maxstring = brief.maxother = 80
brief.maxlist = 3


def each(read: Callable[[Any], Any]) -> Callable[[list[Any]], list[Any]]:
    return lambda items: [read(item) for item in items]


class Record:
    """A JSON object whose fields are read-only attributes."""

    _readers: ClassVar[Readers] = {}
    """What turns a field that is not null into its attribute."""
    _shown: ClassVar[tuple[str, ...]] = ()
    """The fields that `repr` shows; all of them if empty."""
    _added: ClassVar[dict[str, Any]] = {}
    """The fields that the first release did not store, with what they hold for its answers."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__["_fields"] = self._completed(fields)

    @classmethod
    def _completed(cls, fields: dict[str, Any]) -> dict[str, Any]:
        for name, usual in cls._added.items():
            fields.setdefault(name, usual)
        return fields

    if TYPE_CHECKING:

        @cached_property
        def _fields(self) -> dict[str, Any]: ...
    else:

        def __getattr__(self, name):
            if name.startswith("_") or name not in self._fields:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            field, read = self._fields[name], self._readers.get(name)
            self.__dict__[name] = field if field is None or read is None else read(field)
            return self.__dict__[name]

        def __setattr__(self, name, value):
            if not name.startswith("_"):
                raise AttributeError(f"the fields of {type(self).__name__} cannot be changed")
            self.__dict__[name] = value

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._fields})

    def to_dict(self) -> dict[str, Any]:
        """The fields as the command's `--json` has them."""
        return copy.deepcopy(self._fields)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or type(other) is not type(self):
            return NotImplemented
        return self._fields == other._fields

    def __hash__(self) -> int:
        return hash(tuple(self._fields.get(name) for name in ("position", "ruleset", "move")))

    def __repr__(self) -> str:
        fields = (
            f"{name}={brief.repr(getattr(self, name))}" for name in self._shown or self._fields
        )
        return f"{type(self).__name__}({', '.join(fields)})"

    def __reduce__(self) -> Reduced:
        return reduced(type(self).__name__, self._fields)

    @classmethod
    def _restore(cls, *state: Any) -> Self:
        return cls(*state)


class Answer(Record):
    """An answer. `str` gives the command's text, and each field of its JSON is an attribute."""

    def __init__(self, forms: Forms | dict[str, str]) -> None:
        self._forms = forms

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self._completed(json.loads(self._form_or_none("json") or "{}"))

    def _form_or_none(self, name: str) -> str | None:
        forms = self._forms
        return forms.get(name) if isinstance(forms, dict) else forms.write(name)

    def _form(self, name: str) -> str:
        text = self._form_or_none(name)
        if text is None:
            raise UnsupportedError(f"this {type(self).__name__} cannot be written as {name}")
        return text

    def _form_if_possible(self, name: str) -> str | None:
        try:
            return self._form_or_none(name)
        except Error:
            return None

    def _written(self) -> dict[str, str]:
        """Every form, since a pickle must not need the computation again."""
        if isinstance(self._forms, dict):
            return self._forms
        forms = {name: self._form_if_possible(name) for name in self._forms.names()}
        return {name: text for name, text in forms.items() if text is not None}

    def to_json(self) -> str:
        """What the command prints with `--json`."""
        return self._form("json").rstrip("\n")

    def __str__(self) -> str:
        return (self._form_or_none("text") or repr(self)).rstrip("\n")

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        lines = str(self).split("\n")
        # Within a list, a report of many lines would bury its neighbours.
        if len(getattr(printer, "stack", ())) > 1:
            lines = [repr(self)]
        elif len(lines) > 120:
            lines[50:-50] = [f"... ({len(lines) - 100} more lines; `print` shows them all)"]
        printer.text("\n".join(lines))

    def __reduce__(self) -> Reduced:
        forms = self._written()
        version = 1 if forms.get("outlines", "{}") == "{}" else 2
        return reduced(type(self).__name__, forms, version=version)


class Drawn(Answer):
    """An answer that has a picture."""

    def to_svg(self) -> str:
        """The picture as the text of an SVG file."""
        return self._form("svg")

    def _repr_svg_(self) -> str | None:
        return self._form_if_possible("svg")


class Typeset(Answer):
    """An answer that can go into a document."""

    def to_markdown(self) -> str:
        """In GitHub's Markdown."""
        return self._form("markdown")

    def to_latex(self) -> str:
        """As LaTeX for the body of a document."""
        return self._form("latex")
