"""The exceptions."""

from __future__ import annotations

import contextlib
import json
import operator
import os
import traceback
import warnings
from typing import Any, ClassVar, SupportsIndex


class Error(Exception):
    """A question that grundy did not answer. The text is the command's message and hint."""

    kind: ClassVar[str] = "error"
    """What the command's JSON calls this sort of error."""
    message: str
    hint: str | None
    file: str | None = None
    line: int | None = None
    """Where in the notation or the file the fault is, counted from 1."""
    column: int | None = None
    _excerpt: str | None = None

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        lines = [self.message]
        if self._excerpt is not None:
            file = f"{self.file}, " if self.file else ""
            lines += [f"{file}line {self.line}, column {self.column}:", self._excerpt]
        return "\n".join([*lines, f"hint: {self.hint}"] if self.hint else lines)


class InputError(Error, ValueError):
    """The input is malformed, or describes no game."""

    kind = "input"


class UnsupportedError(Error):
    """The input is sound, but the question has no answer for it here."""

    kind = "unsupported"


class LimitError(Error):
    """The work would pass `timeout`, `memory` or a stated limit."""

    kind = "limit"
    partial: Any = None
    """The `Table`, `Quotient` or list of periods as far as it got; `None` for other questions."""


Error.__module__ = InputError.__module__ = "grundy"
UnsupportedError.__module__ = LimitError.__module__ = "grundy"


def from_json(text: str) -> Error:
    """The exception for an error of the library."""
    fields = json.loads(text)
    kinds = {kind.kind: kind for kind in (InputError, UnsupportedError, LimitError)}
    error = kinds.get(fields["kind"], Error)(fields["message"], fields["hint"])
    error.file, error.line, error.column = fields["file"], fields["line"], fields["column"]
    error._excerpt = fields["excerpt"]
    return error


def natural(name: str, number: SupportsIndex, least: int = 0) -> int:
    """The option called `name`, which the library holds in 64 bits."""
    whole = operator.index(number)
    if not least <= whole < 2**64:
        raise InputError(f"`{name}` must be from {least} to 2**64 - 1, not {whole}")
    return whole


def natural_or_none(name: str, number: SupportsIndex | None, least: int = 0) -> int | None:
    return None if number is None else natural(name, number, least)


def warn(message: str) -> None:
    """Warns at the line that called into the package."""
    # A solver is made, and reads its rules, inside a context manager.
    inside = (os.path.dirname(__file__) + os.sep, contextlib.__file__)
    files = [frame.filename for frame in reversed(traceback.extract_stack())]
    outside = (level for level, file in enumerate(files, 1) if not file.startswith(inside))
    warnings.warn(message, stacklevel=next(outside, 1))
