"""Testing a conjecture on a family."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, get_args

from . import _native
from ._answers import Outcome, Play
from ._engines import Options
from ._errors import InputError, UnsupportedError
from ._families import Family, FamilyLike, asked, positional_parameters
from ._native import Engine, Forms
from ._records import Answer, Readers, Record
from ._stored import Reduced, reduced
from ._values import Value, wrapped

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Counterexample(Record):
    """A position at which a claim is wrong."""

    at: dict[str, Any]
    """The value of each variable."""
    reason: str


class Check(Answer):
    """Whether a claim is right on a family. It is true if the claim holds."""

    holds: bool
    checked: int
    """How many positions were looked at, a counterexample included."""
    counterexample: Counterexample | None
    """The first, in loop order."""
    play: Play

    _readers: ClassVar[Readers] = {"counterexample": Counterexample}

    def __init__(self, forms: Forms | dict[str, str], fields: dict[str, Any] | None = None) -> None:
        super().__init__(forms)
        # The variables' values may be objects that JSON cannot hold.
        if fields is not None:
            self._fields = fields

    def __bool__(self) -> bool:
        return self.holds

    def __reduce__(self) -> Reduced:
        return reduced("Check", self._written(), self._fields)


def check(
    family: FamilyLike,
    *ranges: Iterable[Any],
    claim: str | Callable[..., object] | None = None,
    nimber: str | Callable[..., object] | None = None,
    value: str | Callable[..., Any] | None = None,
    outcome: Outcome | None = None,
    misere: bool = False,
    **options: Unpack[Options],
) -> Check:
    """Tests a conjecture on a family, which is given as for `table`, up to a counterexample.

    >>> check("subtraction[1,2](n) for n in 0..99", claim="n % 3 == 0").holds
    True
    >>> check("kayles(n) for n in 0..99", nimber=lambda n: n % 4).counterexample.at
    {'n': 4}

    `claim` should be true at exactly the positions with the `outcome`, which is P unless stated; or
    `nimber` should give the nimber; or `value` the value, as `"{n|-n}"` does. Each is written in the
    notation, or is a Python function of the family's variables. It is given them by name if its
    parameters have just their names, and otherwise in loop order.
    """
    given = conjectures(claim, outcome, nimber=nimber, value=value)
    if len(given) != 1:
        raise TypeError("give either `claim` or `nimber` or `value`")
    [(about, conjecture)] = given
    listed = Family(family, ranges, options)
    with listed.engine() as engine:
        if callable(conjecture):
            return _check_function(engine, listed, conjecture, about, bool(misere))
        listed.refuse_expression()
        return Check(engine.check(listed.members, conjecture, about, bool(misere)))


def conjectures(claim: object, outcome: Outcome | None, **others: object) -> list[tuple[str, Any]]:
    """Those that were given, each after what it is about: an outcome's letter, or its keyword."""
    if outcome is not None and outcome not in get_args(Outcome):
        raise InputError(
            f"`outcome` must be one of {', '.join(get_args(Outcome))}, not {outcome!r}"
        )
    if outcome is not None and claim is None:
        raise TypeError("`outcome` goes only with `claim`")
    given = {outcome or "P": claim, **others}
    return [(about, each) for about, each in given.items() if each is not None]


def _required_parameters(function: Callable[..., object]) -> list[str]:
    return [each.name for each in positional_parameters(function) if each.default is each.empty]


def _nimber_fault(claimed: object, nimber: int | None, misere: bool) -> str | None:
    if isinstance(claimed, Value) and claimed.nimber is not None:
        claimed = claimed.nimber
    if nimber is not None and claimed == nimber:
        return None
    kind = "misère nimber" if misere else "nimber"
    truth = f"it has no {kind}" if nimber is None else f"the {kind} is {nimber}"
    return f"your formula gives {claimed!r}, but {truth}"


def _value_fault(claimed: Any, value: _native.Value | None) -> str | None:
    claimed = Value(claimed)
    if value is not None and claimed == wrapped(value):
        return None
    truth = "it has no value" if value is None else f"the value is {wrapped(value)}"
    return f"your formula gives {claimed}, but {truth}"


def _check_function(
    engine: Engine,
    family: Family,
    conjecture: Callable[..., Any],
    about: str,
    misere: bool,
) -> Check:
    if about == "value" and misere:
        raise UnsupportedError("a value belongs to normal play", "claim the outcome instead")
    checked = 0
    found: dict[str, Any] = {}
    parameters = _required_parameters(conjecture) if family.has_own_names else []

    def refutes(
        names: list[str],
        values: list[Any],
        outcome: str,
        nimber: int | None,
        value: _native.Value | None,
    ) -> bool:
        nonlocal checked
        checked += 1
        at = family.values(names, values)
        by_name = at.keys() == set(parameters)
        claimed = conjecture(*(map(at.get, parameters) if by_name else at.values()))
        if about == "value":
            reason = _value_fault(claimed, value)
        elif about == "nimber":
            reason = _nimber_fault(claimed, nimber, misere)
        elif bool(claimed) != (outcome == about):
            reason = (
                f"your claim says {'' if claimed else 'not '}{about}, but the outcome is {outcome}"
            )
        else:
            reason = None
        if reason:
            found.update(at=at, reason=reason)
        return bool(found)

    show = "value" if about in ("nimber", "value") else "outcome"
    engine.scan(family.members, asked(misere, show, None), refutes, about == "value")
    play = "misere" if misere else "normal"
    fields = {"holds": not found, "checked": checked, "counterexample": found or None, "play": play}
    convention = "misère play" if misere else "normal play"
    if found:
        place = ", ".join(f"{name} = {value!r}" for name, value in found["at"].items())
        text = f"The claim fails at {place} ({convention}): {found['reason']}."
    elif checked:
        text = f"The claim holds at all {checked} positions of this family ({convention})."
        text += "\nThat is no proof: it may fail beyond this range."
    else:
        text = "The family has no positions, so nothing was checked."
    return Check({"text": text, "json": json.dumps(fields, default=repr)}, fields)
