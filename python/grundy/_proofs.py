"""Finding who wins a game, and proving it for all sizes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Literal

from . import _display
from ._answers import Explained, Outcome, Play
from ._checks import Counterexample, conjectures
from ._engines import Options, lend
from ._errors import UnsupportedError
from ._functions import Game
from ._records import Readers, Record, each

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Automaton(Record):
    """The least automaton that accepts a proof's positions, by the digits of their variables."""

    numeration: str
    """Such as `binary`, `base 3` or `Fibonacci`."""
    states: int
    """How many it has, a dead one included."""


class WinningReply(Record):
    """A winning move as a formula."""

    when: str | None
    """Where it wins, of the positions that no earlier reply answers. `None` for a last reply that
    answers all the others, or if there is no short expression."""
    to: str
    """The position to move to, in the family's variables."""


class Proof(Explained):
    """A theorem about a family, or what is known in place of one. It is true if it is proved."""

    family: str
    play: Play
    status: Literal["proved", "refuted", "observed", "unknown"]
    """An `observed` formula fits a table, and has no proof."""
    summary: str
    formula: str | None
    """An expression that is true at exactly the P-positions, if there is a short one."""
    nimber_formula: str | None
    outcome_formulas: dict[Outcome, str]
    """Such expressions for other outcomes: those of a partizan game, or the one that was claimed."""
    automaton: Automaton | None
    drawing: dict[str, Any] | None
    """The automaton as a step of an explanation, where it stands in for a formula and is small."""
    strategy: list[WinningReply]
    """The winning move is the first of these that applies. Empty if none was found."""
    ends_because: str | None
    counterexample: Counterexample | None
    range: str | None
    """The values at which an observed formula was tried."""
    obstacle: str | None
    """What stopped the proof."""
    smtlib: str | None
    """A script to which an SMT solver answers `unsat`, if that was asked and all is linear."""

    _readers: ClassVar[Readers] = {
        "automaton": Automaton,
        "strategy": each(WinningReply),
        "counterexample": Counterexample,
    }
    _shown = ("family", "play", "status", "formula")

    def __bool__(self) -> bool:
        return self.status == "proved"

    def to_dot(self) -> str:
        """The automaton for Graphviz, without its dead state."""
        return self._form("dot")

    def _repr_html_(self) -> str:
        steps = self.explanation.steps if self.explanation else filter(None, [self.drawing])
        # The text is the summary, the facts and the steps, with a blank line between them.
        facts = str(self).removeprefix(self.summary).lstrip("\n").split("\n\n")[0]
        head = [_display.headline(self.summary), _display.preformatted(facts)]
        return _display.block([*head, *map(_display.step, steps)])


def prove(
    family: str,
    *,
    claim: str | None = None,
    nimber: str | None = None,
    outcome: Outcome | None = None,
    misere: bool = False,
    explain: bool = False,
    smtlib: bool = False,
    **options: Unpack[Options],
) -> Proof:
    """Finds who wins the positions of a family, and proves it for all sizes.

    >>> prove("subtraction[1,2](n)").formula
    'n % 3 == 0'
    >>> prove("nim(a,b)", nimber="a + b").status
    'refuted'

    A name with no `for` ranges over all whole numbers. A `claim`, with its `outcome`, or a `nimber`
    is written as for `check`, and is proved or refuted instead. `explain` writes out the proof, and
    `smtlib` its conditions for an SMT solver. A limit gives the status `unknown`.
    """
    if isinstance(family, Game):
        raise UnsupportedError(
            f"`{family._name}` is a Python function, which the prover cannot read",
            'write its moves as rules, as in `prove("g(n)", rules="g(n) -> g(n - 1)")`; '
            "`check` tests a claim about a function on a range",
        )
    if not isinstance(family, str):
        raise TypeError(f'expected a family as text, such as "nim(a,b)", not {family!r}')
    given = conjectures(claim, outcome, nimber=nimber)
    if len(given) > 1:
        raise TypeError("give either `claim` or `nimber`")
    if any(not isinstance(text, str) for _, text in given):
        raise TypeError('a claim to prove is text, such as "n % 3 == 0"; `check` takes a function')
    with lend(options) as engine:
        asked = given[0] if given else None
        return Proof(engine.prove(family, asked, bool(misere), bool(explain), bool(smtlib)))
