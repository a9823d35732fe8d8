"""The public API, one fact a line. A release may add facts, and may take none away."""

import inspect
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import grundy

# Answers come from questions, so their constructors are no promise.
CONSTRUCTED = ("Position", "Rules", "Value")
OPERATORS = [
    "add",
    "sub",
    "neg",
    "mul",
    "rmul",
    "lt",
    "le",
    "gt",
    "ge",
    "bool",
    "call",
    "getitem",
    "iter",
    "len",
    "contains",
    "array",
]


def parameters(name: str, function: Any) -> Iterator[str]:
    listed = inspect.signature(function).parameters.values()
    for place, parameter in enumerate(each for each in listed if each.name != "self"):
        by_name = parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
        bare = parameter.replace(annotation=parameter.empty)
        yield f"{name} takes {bare} {'by name' if by_name else f'in place {place + 1}'}"


def members(name: str, kind: type) -> Iterator[str]:
    own = [base for base in kind.__mro__ if base.__module__.startswith("grundy")]
    fields = {field for base in own for field in [*vars(base), *inspect.get_annotations(base)]}
    if kind is grundy.Position:
        # A native class with `==` has slots for the other comparisons, which only refuse.
        fields -= {"__lt__", "__le__", "__gt__", "__ge__"}
    for field in fields:
        if not field.startswith("_"):
            yield f"{name}.{field}"
            if callable(method := getattr(kind, field, None)):
                yield from parameters(f"{name}.{field}", method)
        elif field.strip("_") in OPERATORS and field.endswith("__") and getattr(kind, field):
            yield f"{name}.{field}"
    for base in kind.__mro__[1:]:
        if base.__name__ in grundy.__all__ or base is ValueError:
            yield f"{name} is a {base.__name__}"


def facts() -> Iterator[str]:
    for name in grundy.__all__:
        thing = getattr(grundy, name)
        yield name
        if inspect.isclass(thing):
            yield from members(name, thing)
        if inspect.isfunction(thing) or name in CONSTRUCTED:
            yield from parameters(name, thing)


def test_every_promise_is_kept_and_recorded(root: Path) -> None:
    file = root / "promises" / "python.txt"
    recorded, found = set(file.read_text().splitlines()), set(facts())
    assert sorted(recorded - found) == [], "these promises are broken"
    if os.environ.get("RECORD_PROMISES") == "1":
        file.write_text("".join(f"{fact}\n" for fact in sorted(found)))
    else:
        assert sorted(found - recorded) == [], "record these with RECORD_PROMISES=1"
