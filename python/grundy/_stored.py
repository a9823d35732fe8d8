"""Pickles. Every one names `restore` and a version, so this module's name is a promise."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any

from ._errors import UnsupportedError

VERSION = 2
"""The latest format. Each pickle names the earliest that holds it, so older releases open more."""

Reduced = tuple[Callable[..., Any], tuple[Any, ...]]


def reduced(kind: str, *state: object, version: int = 1) -> Reduced:
    """What `__reduce__` returns for the public class called `kind`."""
    return restore, (version, kind, *state)


def restore(version: int, kind: str, *state: object) -> Any:
    if version not in range(1, VERSION + 1):
        message = f"this was pickled in format {version}, and this release reads up to {VERSION}"
        raise UnsupportedError(message, "a newer release of grundy may open it")
    if kind == "Position":
        return import_module("grundy._positions").restore(*state)
    return getattr(import_module("grundy"), kind)._restore(*state)
