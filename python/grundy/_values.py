"""Values, which add, compare and hash."""

from __future__ import annotations

import json
import re
from fractions import Fraction
from functools import cached_property
from numbers import Rational
from typing import TYPE_CHECKING, Any, Literal

from ._engines import lend
from ._errors import UnsupportedError
from ._native import Position
from ._positions import position_of, subject
from ._stored import Reduced, reduced

if TYPE_CHECKING:
    from typing_extensions import Self

Relation = Literal["less", "greater", "equal", "confused"]

_NUMBER = re.compile(r"-?\d+(/\d+)?")
_NIMBER = re.compile(r"\*(\d*)")


class Value:
    """What a position is worth in a sum under normal play: `Value("*5")`, `Value("{2|-1/2}")`.

    Values add, subtract, negate and hash, and mix with `int` and `Fraction`. Their order is
    partial: where none of `<`, `==` and `>` holds, the two are confused.
    """

    _text: str

    def __init__(self, of: Value | Position | str | int | Fraction = 0) -> None:
        if isinstance(of, Value):
            self._text = of._text
        elif isinstance(of, str) and re.fullmatch(r"inf\{(\d+(,\d+)*)?\}", of):
            self._text = _infinite({int(nimber) for nimber in re.findall(r"\d+", of)})._text
        else:
            position = subject(of)
            with lend({}, position, brief=True) as engine:
                self._text = json.loads(engine.value(position, False).write("json") or "")["value"]

    @classmethod
    def _restore(cls, *state: Any) -> Self:
        """From text that the library printed."""
        value = cls.__new__(cls)
        (value._text,) = state
        return value

    @cached_property
    def nimber(self) -> int | None:
        """The size of the Nim heap that has this value, if one does."""
        match = _NIMBER.fullmatch(self._text)
        return int(match[1] or 1) if match else 0 if self._text == "0" else None

    @cached_property
    def number(self) -> Fraction | None:
        """The number that this value is, if it is one."""
        return Fraction(self._text) if _NUMBER.fullmatch(self._text) else None

    @property
    def _exits(self) -> set[int] | None:
        """The nimbers that one move reaches, if play can cycle and the value is infinite."""
        if not self._text.startswith("inf"):
            return None
        return {int(nimber) for nimber in re.findall(r"\d+", self._text)}

    def _as_position(self) -> Position:
        if self._exits is not None:
            message = f"{self._text} is the value of a game with cycles, and is no position itself"
            raise UnsupportedError(message, "use the position that has this value")
        return Position(self._text)

    def __add__(self, other: Value | int | Fraction) -> Value:
        if not isinstance(other, Value | Rational):
            return NotImplemented
        addend = Value(other)
        if self.nimber is not None and addend.nimber is not None:
            nimber = self.nimber ^ addend.nimber
            return Value._restore(("0", "*")[nimber] if nimber < 2 else f"*{nimber}")
        # Smith's addition of generalised nimbers.
        for one, rest in ((self, addend), (addend, self)):
            if one._exits is not None and rest.nimber is not None:
                return _infinite({nimber ^ rest.nimber for nimber in one._exits})
            if one._exits is not None and rest._exits is not None:
                return _infinite(set())
        return Value(self._as_position() + addend._as_position())

    __radd__ = __add__

    def __neg__(self) -> Value:
        impartial = self.nimber is not None or self._exits is not None
        return Value(self if impartial else -self._as_position())

    def __sub__(self, other: Value | int | Fraction) -> Value:
        return self + -Value(other) if isinstance(other, Value | Rational) else NotImplemented

    def __rsub__(self, other: Value | int | Fraction) -> Value:
        return -self + other if isinstance(other, Value | Rational) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._text == other._text
        if isinstance(other, Rational):
            return self.number == _exact(other)
        return self.number == other if isinstance(other, float) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text if self.number is None else self.number)

    def __bool__(self) -> bool:
        return self._text != "0"

    def _is(self, other: Value | int | Fraction, *relations: Relation) -> Any:
        if not isinstance(other, Value | Rational):
            return NotImplemented
        number = other.number if isinstance(other, Value) else _exact(other)
        if self == other:
            return "equal" in relations
        if self.number is not None and number is not None:
            return ("less" if self.number < number else "greater") in relations
        if self.nimber is not None and Value(other).nimber is not None:
            return False
        with lend({}, brief=True) as engine:
            comparison = engine.compare(position_of(self), position_of(other))
        return json.loads(comparison.write("json") or "")["relation"] in relations

    def __lt__(self, other: Value | int | Fraction) -> bool:
        result: bool = self._is(other, "less")
        return result

    def __le__(self, other: Value | int | Fraction) -> bool:
        result: bool = self._is(other, "less", "equal")
        return result

    def __gt__(self, other: Value | int | Fraction) -> bool:
        result: bool = self._is(other, "greater")
        return result

    def __ge__(self, other: Value | int | Fraction) -> bool:
        result: bool = self._is(other, "greater", "equal")
        return result

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Value({self._text!r})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._text)

    def __reduce__(self) -> Reduced:
        return reduced("Value", self._text)


def _exact(number: Any) -> Fraction:
    """Arithmetic on NumPy's integers wraps around."""
    return Fraction(int(number.numerator), int(number.denominator))


def _infinite(exits: set[int]) -> Value:
    return Value._restore("inf{" + ",".join(map(str, sorted(exits))) + "}")


def printed(text: str) -> Value:
    """The value that the library spelt so."""
    return Value._restore(text)
