"""Games that are written as Python functions."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial, reduce, update_wrapper
from itertools import islice
from types import FunctionType
from typing import TYPE_CHECKING, Any, Generic, Literal, ParamSpec, SupportsIndex, overload

from ._cached import cached_property
from ._native import Function, MarkedMove, Position
from ._stored import Reduced, reduced

if TYPE_CHECKING:
    from typing_extensions import Self

P = ParamSpec("P")

Moves = Iterable[Hashable]


class Game(Function, Generic[P]):
    """A game that `@grundy.game` made. Calling it gives a `Position`."""

    __wrapped__: Callable[P, Moves]
    """The function itself."""
    _name: str
    _arity: int | None
    _partizan: bool
    _negates: Game[P] | None = None

    def __new__(
        cls, function: Callable[P, Moves], name: str, arity: int | None, partizan: bool
    ) -> Self:
        game = super().__new__(cls, function, name, arity, partizan)
        for attribute in ("__module__", "__name__", "__qualname__", "__doc__"):
            setattr(game, attribute, getattr(function, attribute, name))
        game.__wrapped__, game._name, game._arity = function, name, arity
        game._partizan = partizan
        return game

    def __init__(
        self, function: Callable[P, Moves], name: str, arity: int | None, partizan: bool
    ) -> None:
        """Use `grundy.game`."""

    if TYPE_CHECKING:

        def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> Position: ...

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.__wrapped__)

    def _bind(self, arguments: tuple[Any, ...], keywords: dict[str, Any] | None) -> tuple[Any, ...]:
        """The positional arguments of a call that names some, or leaves some to their defaults."""
        try:
            bound = self._signature.bind(*arguments, **(keywords or {}))
        except TypeError as error:
            raise TypeError(f"{self._name}{self._signature}: {error}") from None
        bound.apply_defaults()
        for name in bound.kwargs.keys() & (keywords or {}).keys():
            raise TypeError(f"`{name}` is keyword-only, so it is no part of a position")
        return bound.args

    @cached_property
    def _negative(self) -> Game[P]:
        """The game with the players' roles exchanged."""
        if self._negates is not None or not self._partizan:
            return self._negates or self
        negative: Game[P] = Game(
            partial(_mirrored, self.__wrapped__), f"-{self._name}", self._arity, True
        )
        negative._negates = self
        return negative

    @cached_property
    def _portable(self) -> Callable[P, Moves]:
        """The function under a name that finds it, since the decorator has taken its own.

        So `pickle` stores it by name, and `cloudpickle` by value where a name would not travel.
        """
        function = self.__wrapped__
        if not isinstance(function, FunctionType) or _named(function) is not self:
            return function
        twin = FunctionType(
            function.__code__,
            function.__globals__,
            None,
            function.__defaults__,
            function.__closure__,
        )
        update_wrapper(twin, function)
        del twin.__dict__["__wrapped__"]
        twin.__kwdefaults__ = function.__kwdefaults__
        twin.__qualname__ += "._portable"
        return twin

    def __reduce_ex__(self, protocol: SupportsIndex) -> Reduced | str:
        # Before protocol 4, the function's dotted name would lead back to this object.
        if int(protocol) < 4 and _named(self.__wrapped__) is self:
            return str(self.__wrapped__.__qualname__)
        if self._negates is not None:
            return reduced("Game", self._negates)
        return reduced("Game", self._portable, self._name, self._arity, self._partizan)

    @classmethod
    def _restore(cls, *state: Any) -> Game[...]:
        if len(state) == 1:
            negative: Game[...] = state[0]._negative
            return negative
        known = _named(state[0])
        return known if isinstance(known, Game) and known._portable is state[0] else Game(*state)

    def __repr__(self) -> str:
        return f"<game {self._name}>"


def _named(function: object) -> object:
    """What the name of a function leads to now."""
    module = sys.modules.get(getattr(function, "__module__", ""))
    path = getattr(function, "__qualname__", "").removesuffix("._portable").split(".")
    return reduce(lambda outer, name: getattr(outer, name, None), path, module)


def _mirrored(function: Callable[..., Moves], *arguments: Any) -> Iterator[Hashable]:
    for option in function(*arguments):
        marked = option if isinstance(option, MarkedMove) else MarkedMove(option, None, None)
        to = -marked.to if isinstance(marked.to, Position) else marked.to
        yield MarkedMove(to, marked.label, {"left": "right", "right": "left"}.get(marked.by or ""))


@overload
def game(
    function: Callable[P, Moves], *, name: str | None = None, partizan: bool = False
) -> Game[P]: ...
@overload
def game(
    *, name: str | None = None, partizan: bool = False
) -> Callable[[Callable[P, Moves]], Game[P]]: ...
def game(
    function: Callable[..., Moves] | None = None, *, name: str | None = None, partizan: bool = False
) -> Any:
    """Makes a game of a function that returns or yields what one move can leave.

    >>> import grundy
    >>> @grundy.game
    ... def halve(n):
    ...     return [n - k for k in range(1, n // 2 + 1)]
    >>> grundy.solve(halve(10)).nimber
    5

    A position is the function's argument, any hashable value; with several parameters it is the
    tuple of them. A move may also leave a `Position`, such as `halve(a) + halve(b)`, and `move`,
    `left` and `right` give it a label or an owner. A game with owned moves, or whose moves leave
    such games, must be declared `partizan`. Answers are remembered, so the function must depend on
    its arguments alone.
    """
    if function is None:
        return partial(game, name=name, partizan=partizan)
    if isinstance(function, Game):
        function = function.__wrapped__
    if hasattr(function, "cache_clear") and inspect.isgeneratorfunction(inspect.unwrap(function)):
        # A cached generator is empty the second time, which would read as a position with no move.
        raise TypeError(
            "a cached generator runs only once; remove the cache, as games have their own"
        )
    parameters = inspect.signature(function).parameters.values()
    kinds = [parameter.kind for parameter in parameters]
    positional = kinds.count(inspect.Parameter.POSITIONAL_ONLY)
    positional += kinds.count(inspect.Parameter.POSITIONAL_OR_KEYWORD)
    arity = None if inspect.Parameter.VAR_POSITIONAL in kinds else positional
    own = getattr(function, "__name__", "")
    return Game(function, name or (own if own.isidentifier() else "game"), arity, bool(partizan))


def move(
    to: Hashable, label: str | None = None, *, by: Literal["left", "right"] | None = None
) -> Hashable:
    """In a game function, the move to `to`, shown and typed as `label`, and only for `by`."""
    return MarkedMove(to, label, by)


def left(to: Hashable, label: str | None = None) -> Hashable:
    """In a game function, a move that only Left may make."""
    return MarkedMove(to, label, "left")


def right(to: Hashable, label: str | None = None) -> Hashable:
    """In a game function, a move that only Right may make."""
    return MarkedMove(to, label, "right")


def weigh(key: object, depth: int = 3) -> int:
    """Roughly the bytes that a position takes."""
    if isinstance(key, int) and -5 <= key <= 256:
        return 0
    parts = key if isinstance(key, tuple | frozenset) else getattr(key, "__dict__", {}).values()
    sample = [weigh(part, depth - 1) for part in islice(parts, 16 if depth else 0)]
    return sys.getsizeof(key, 64) + (sum(sample) * len(parts) // len(sample) if sample else 0)
