"""Columns as NumPy arrays and pandas frames. Both packages are imported only when asked for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy.typing
    import pandas


def _optional(package: str) -> Any:
    try:
        return import_module(package)
    except ImportError as error:
        raise ImportError(f"this needs {package}: pip install {package}", name=package) from error


def _integer_type(items: list[Any]) -> str | None:
    """The type that holds every item but `None` exactly, if they are whole numbers."""
    numbers = [item for item in items if item is not None]
    if set(map(type, numbers)) - {int}:
        return None
    low, high = min(numbers, default=0), max(numbers, default=0)
    if -(2**63) <= low and high < 2**63:
        return "Int64"
    return "UInt64" if low >= 0 and high < 2**64 else "object"


def array(items: list[Any]) -> numpy.typing.NDArray[Any]:
    package = _optional("numpy")
    integers = None if None in items else _integer_type(items)
    plain = integers or set(map(type, items)) == {str}
    result: numpy.typing.NDArray[Any] = (
        package.array(items, dtype=(integers or "str").lower())
        if plain
        else package.fromiter(items, dtype=object, count=len(items))
    )
    return result


def frame(columns: dict[str, list[Any]]) -> pandas.DataFrame:
    """Whole numbers stay exact where some are missing or are floats; pandas would make them floats."""
    package = _optional("pandas")

    def series(items: list[Any]) -> Any:
        kind = _integer_type(items)
        if kind and None not in items:
            kind = kind.lower()
        elif kind is None and int in map(type, items):
            kind = "object"
        return package.Series(items, dtype=kind)

    result: pandas.DataFrame = package.DataFrame({name: series(columns[name]) for name in columns})
    return result
