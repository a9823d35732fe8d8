"""Testing a conjecture on a family."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from ._answers import Play
from ._engines import Options
from ._families import Family, FamilyLike, asked, positional_parameters
from ._native import Engine, Forms
from ._records import Answer, Readers, Record
from ._stored import Reduced, reduced
from ._values import Value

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
    misere: bool = False,
    **options: Unpack[Options],
) -> Check:
    """Tests a conjecture on a family, which is given as for `table`, up to a counterexample.

    >>> check("subtraction[1,2](n) for n in 0..99", claim="n % 3 == 0").holds
    True
    >>> check("kayles(n) for n in 0..99", nimber=lambda n: n % 4).counterexample.at
    {'n': 4}

    `claim` should be true at exactly the P-positions, or `nimber` should give the nimber. Each is
    an expression in the notation, or a Python function of the family's variables. It is given them
    by name if its parameters have just their names, and otherwise in loop order.
    """
    conjecture = nimber if claim is None else claim
    if conjecture is None or (claim is not None and nimber is not None):
        raise TypeError("give either `claim` or `nimber`")
    listed = Family(family, ranges, options)
    with listed.engine() as engine:
        if callable(conjecture):
            return _check_function(engine, listed, conjecture, claim is None, bool(misere))
        listed.refuse_expression()
        return Check(engine.check(listed.members, conjecture, claim is None, bool(misere)))


def _required_parameters(function: Callable[..., object]) -> list[str]:
    return [each.name for each in positional_parameters(function) if each.default is each.empty]


def _check_function(
    engine: Engine,
    family: Family,
    conjecture: Callable[..., object],
    of_nimbers: bool,
    misere: bool,
) -> Check:
    checked = 0
    found: dict[str, Any] = {}
    parameters = _required_parameters(conjecture) if family.has_own_names else []

    def refutes(names: list[str], numbers: list[int], outcome: str, nimber: int | None) -> bool:
        nonlocal checked
        checked += 1
        at = family.values(names, numbers)
        by_name = at.keys() == set(parameters)
        claimed = conjecture(*(map(at.get, parameters) if by_name else at.values()))
        if of_nimbers and isinstance(claimed, Value) and claimed.nimber is not None:
            claimed = claimed.nimber
        if of_nimbers and (nimber is None or claimed != nimber):
            kind = "misère nimber" if misere else "nimber"
            truth = f"it has no {kind}" if nimber is None else f"the {kind} is {nimber}"
            found.update(at=at, reason=f"your formula gives {claimed!r}, but {truth}")
        elif not of_nimbers and bool(claimed) != (outcome == "P"):
            says = "P" if claimed else "not P"
            found.update(at=at, reason=f"your claim says {says}, but the outcome is {outcome}")
        return bool(found)

    engine.scan(family.members, asked(misere, "value" if of_nimbers else "outcome", None), refutes)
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
