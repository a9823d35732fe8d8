"""A game against the computer."""

from __future__ import annotations

import json
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal

from . import _display, _native
from ._answers import Move, Player
from ._engines import FileName, Options, Settings, observed, read_text, settings_of
from ._errors import InputError, UnsupportedError, natural
from ._native import Engine, Position
from ._positions import depends_on, read, refuse_functions, under
from ._questions import PositionLike, moves
from ._records import Record
from ._stored import Reduced, reduced

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Side = Literal["first", "second"]
Level = Literal["random", "easy", "medium", "hard", "perfect"]


class Turn(Record):
    """A move that was made."""

    side: Side
    player: Player | None
    """`None` in an impartial game."""
    move: str
    position: Position
    """What it left."""


class TurningPoint(Record):
    """A move that gave away a win or a draw."""

    turn: int
    """Its index in `Match.turns`."""
    winner_before: Side | None
    """Who could force a win before it; `None` for a draw."""
    winner_after: Side | None
    better: str
    """A move that would have given nothing away."""


class Match:
    """A game in progress. `grundy.play` starts one. It has a solver of its own."""

    start: Position

    def __init__(self, start: Position, terms: dict[str, Any], settings: Settings) -> None:
        self.start, self._terms, self._settings = start, terms, settings
        self._engine = Engine(settings)
        self._game = _native.Match(self._engine, start, terms)
        self._options: Options = {}

    @contextmanager
    def _solver(self) -> Iterator[Engine]:
        with observed(self._engine, self._options) as engine:
            yield engine

    def _turn(self, index: int) -> Turn:
        side, move, position = self._game.turn(self._engine, index)
        return Turn(
            {"side": side, "player": self._game.player(index), "move": move, "position": position}
        )

    @property
    def turns(self) -> list[Turn]:
        """The moves so far."""
        return [self._turn(index) for index in range(self._game.length())]

    @property
    def position(self) -> Position:
        """The position now."""
        length = self._game.length()
        return self._turn(length - 1).position if length else self.start

    @property
    def computer(self) -> Side | None:
        """The side that the computer takes."""
        side: Side | None = self._terms["computer"]
        return side

    @property
    def to_move(self) -> Side:
        """Whose turn it is."""
        return "second" if self._game.length() % 2 else "first"

    @property
    def player(self) -> Player | None:
        """Whether the side to move is Left or Right; `None` in an impartial game."""
        return self._game.player(self._game.length())

    def moves(self, max_moves: int = 1000) -> list[Move]:
        """The first moves of the side to move."""
        with self._solver() as engine:
            return list(
                map(Move, json.loads(self._game.moves(engine, natural("max_moves", max_moves))))
            )

    @property
    def is_over(self) -> bool:
        """Whether the side to move has no move, or one of the game's endings applies."""
        return self._game.is_over(self._engine)

    @property
    def winner(self) -> Side | None:
        """`None` until the game is over, and if it ends in a draw."""
        return self._game.winner(self._engine)

    def play(self, move: str | Move | Position) -> Turn | None:
        """Makes a move, and returns the computer's reply if there is one.

        The move is text, as in `"take 2 from heap 3"`, a `Move`, or the position that it leaves.
        An illegal one raises `InputError` and changes nothing.
        """
        if self.to_move == self.computer and not self.is_over:
            raise InputError("it is the computer's turn", "call `play_computer`")
        with self._solver() as engine:
            self._game.play(engine, self._words(move))
        return self._reply()

    def _words(self, move: str | Move | Position) -> str:
        if isinstance(move, str | Move):
            return str(move)
        if not isinstance(move, Position):
            raise TypeError(f"expected a move, its text, or the position it leaves, not {move!r}")
        if all(isinstance(first, str) for first, _ in self.position._terms() + move._terms()):
            return f"to {move}"
        # The text of a game function's position does not read back, but its move has a label.
        for option in moves(self.position, max_moves=100_000):
            if option.position == move and option.player in (None, self.player):
                return option.move
        return f"to {move}"

    def _reply(self) -> Turn | None:
        due = self.to_move == self.computer and not self.is_over
        return self.play_computer() if due else None

    def play_computer(self) -> Turn:
        """Lets the computer make one move, for whichever side is to move."""
        with self._solver() as engine:
            self._game.play_computer(engine)
        return self._turn(self._game.length() - 1)

    def hint(self) -> str:
        """The move that a perfect player would make now."""
        with self._solver() as engine:
            return self._game.hint(engine)

    def undo(self) -> bool:
        """Takes back your last move, with the computer's reply. False if there is none."""
        return self._game.undo()

    def turning_points(self) -> list[TurningPoint]:
        """Every move at which the win changed hands."""
        with self._solver() as engine:
            points = self._game.turning_points(engine)
        names = ("turn", "winner_before", "winner_after", "better")
        return [TurningPoint(dict(zip(names, point, strict=True))) for point in points]

    def interact(self) -> None:
        """Plays on at a prompt. Besides moves it takes `hint`, `undo` and `quit`."""
        print(self)
        while not self.is_over:
            try:
                typed = input("Your move: ").strip()
            except EOFError:
                return
            if typed == "quit":
                return
            try:
                if typed == "hint":
                    print(f"Try: {self.hint()}")
                    continue
                if typed == "undo":
                    self.undo()
                else:
                    self.play(typed)
                print(self)
            except InputError as error:
                print(error)

    def save(self, file: FileName) -> None:
        """Writes the file that `Match.load` and `grundy play --resume` read."""
        refuse_functions(self.start, "a saved game")
        rules = self._settings.rules
        terms = self.start._terms()
        if any(tuple(book) != rules and (book or depends_on(text, rules)) for text, book in terms):
            raise UnsupportedError("a saved game holds one set of rules", "pickle it instead")
        _native.write_whole(file, self._game.save(self._engine))

    @classmethod
    def load(cls, file: FileName, **options: Unpack[Options]) -> Self:
        """Resumes a game that `save` or the command saved."""
        text = read_text(file)
        settings = settings_of(options)
        # The library checks the file, move by move.
        _native.Match.check_saved(Engine(settings), text)
        saved = json.loads(text)
        rules = tuple((None, each) for each in saved.get("rules", ())) or settings.rules
        terms = {name: saved.get(name) for name in ("computer", "level")}
        terms |= {"misere": saved["play"] == "misere", "seed": int(saved["seed"])}
        terms["first"] = saved.get("first") or "left"
        labels = [each["move"] for each in saved["moves"]]
        start = read(saved["position"], **options | under(rules))
        match = cls._restore(start, terms, settings._replace(rules=rules), labels)
        match._options = options
        match._reply()
        return match

    def _status(self) -> str:
        def name(side: Side) -> str:
            if self.computer is None:
                return f"The {side} player"
            return "The computer" if side == self.computer else "You"

        lines = []
        if length := self._game.length():
            last = self._turn(length - 1)
            lines.append(f"{name(last.side)} played: {last.move}")
        lines.append(f"Position: {self.position}")
        if (winner := self.winner) is not None:
            lines.append(f"{name(winner)} won.")
        elif self.is_over:
            lines.append("It is a draw.")
        else:
            misere = self._terms["misere"]
            aim = f"; whoever moves last {'loses' if misere else 'wins'}"
            if self._game.has_endings():
                aim = "; won and lost are exchanged" if misere else ""
            role = f" as {self.player.title()}" if self.player else ""
            lines.append(f"{name(self.to_move)} to move{role}{aim}.")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self._status()

    def _repr_html_(self) -> str:
        picture = _display.picture(self.position, {}, winning=False, misere=False)
        return _display.block([_display.preformatted(self._status()), _display.figure(picture)])

    def __reduce__(self) -> Reduced:
        labels = [turn.move for turn in self.turns]
        return reduced("Match", self.start, self._terms, tuple(self._settings), labels)

    @classmethod
    def _restore(
        cls, start: Position, terms: dict[str, Any], settings: tuple[Any, ...], labels: list[str]
    ) -> Self:
        match = cls(start, terms, Settings(*settings))
        for label in labels:
            match._game.play(match._engine, label)
        return match


def play(
    position: PositionLike,
    *,
    computer: Side | None = "second",
    first: Player = "left",
    level: Level = "perfect",
    misere: bool = False,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Match:
    """Starts a game against the computer, or with `computer=None` between two people.

    >>> match = play("nim(3,4,5)")
    >>> match.play("take 2 from heap 3").position
    nim(3,0,3)

    In a partizan game, `first` says whether Left or Right starts. The same `seed` and the same
    moves get the same replies.
    """
    start = read(position, **options)
    seed = random.getrandbits(64) if seed is None else natural("seed", seed)
    roles = {"computer": computer, "first": first}
    terms = {"misere": bool(misere), "level": level, "seed": seed, **roles}
    match = Match(start, terms, settings_of(options, start))
    match._options = options
    match._reply()
    return match
