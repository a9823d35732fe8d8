"""Pickles. Every one names `restore` and a version, so this module's name is a promise."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any

from ._errors import UnsupportedError

VERSION = 1

Reduced = tuple[Callable[..., Any], tuple[Any, ...]]


def reduced(kind: str, *state: object) -> Reduced:
    """What `__reduce__` returns for the public class called `kind`."""
    return restore, (VERSION, kind, *state)


def restore(version: int, kind: str, *state: object) -> Any:
    if version != VERSION:
        message = f"this was pickled in format {version}, and this release reads format {VERSION}"
        raise UnsupportedError(message, "a newer release of grundy may open it")
    if kind == "Position":
        return import_module("grundy._positions").restore(*state)
    return getattr(import_module("grundy"), kind)._restore(*state)
