"""Lends each call a solver, and keeps a few between calls so that their tables serve again.

A call takes its solver out of the idle ones and puts it back afterwards. A thread, a forked child
or a game function that finds none there makes another, so nothing ever waits for a lock.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from ._errors import InputError, UnsupportedError, natural, natural_or_none
from ._native import Engine, Position, decode
from ._progress import Progress, Report, Reporter

if TYPE_CHECKING:
    from ._rulesets import Rules

RuleTexts = tuple[tuple[str | None, str], ...]
"""Texts of rules, each with the name of its file."""
FileName = str | os.PathLike[str]
GraphFormat = Literal[
    "edges",
    "arrows",
    "adjacency",
    "csv",
    "dot",
    "json",
    "gml",
    "graphml",
    "dimacs",
    "graph6",
    "sparse6",
    "digraph6",
]

MOST_IDLE = 8
LARGE_BYTES = 64 << 20

_idle: dict[Settings, Engine] = {}


class Options(TypedDict, total=False):
    """The keywords that every question takes."""

    rules: Rules | FileName | Iterable[Rules | FileName] | None
    """Games of your own: `Rules`, their text, a `Path`, or a list of those."""
    timeout: float | None
    """Seconds after which the call raises `LimitError`."""
    memory: int | str | None
    """Bytes, or a size such as `"2G"`. The default is three quarters of what is free."""
    threads: int | None
    """The default is every core."""
    progress: bool | Callable[[Progress], object] | None
    """`True` for a line on standard error, or a function to call."""
    load: FileName | Iterable[FileName] | None
    """Files that `period(save=...)` wrote, to take heap values from."""
    graph_format: GraphFormat | None
    """For a graph file that could be read two ways."""
    first_line: Literal["counts", "header", "arc"] | None
    """For a graph file that could be read two ways."""


class Settings(NamedTuple):
    """All that a solver is made from."""

    rules: RuleTexts = ()
    timeout: float | None = None
    memory: str | None = None
    threads: int | None = None
    graph_format: str | None = None
    first_line: str | None = None
    load: tuple[str, ...] = ()


class Alone:
    """As `progress`, asks for a solver that no other call has used, and says when to stop."""

    def __init__(self, stopped: Callable[[], bool]) -> None:
        self._stopped = stopped

    def __call__(self, _: object) -> None:
        if self._stopped():
            raise KeyboardInterrupt


def rule_texts(rules: Any) -> RuleTexts:
    if rules is None:
        return ()
    if isinstance(rules, str):
        if rules.endswith(".game") and "(" not in rules:
            raise InputError("a string is the text of rules", f"for a file, pass Path({rules!r})")
        return ((None, rules),)
    if isinstance(rules, os.PathLike):
        return ((os.fspath(rules), read_text(rules, rules=True)),)
    if hasattr(rules, "_texts"):
        return tuple(rules._texts)
    if not isinstance(rules, Iterable):
        raise TypeError(f"`rules` must be Rules, their text or a Path, not {rules!r}")
    return tuple(text for each in rules for text in rule_texts(each))


def read_text(file: FileName, *, rules: bool = False) -> str:
    """A file in UTF-8, or in UTF-16 with a byte-order mark."""
    try:
        with open(file, "rb") as stream:
            # A little more than the longest text that the library parses, in UTF-16.
            content = stream.read(130 << 20)
    except OSError as error:
        raise InputError(f"{os.fspath(file)} could not be read: {error.strerror}") from error
    return decode(content, os.fsdecode(file), rules)


def settings_of(options: Options, subject: object = None) -> Settings:
    """With no `rules` among the options, those of `subject` serve."""
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    rules = rule_texts(options.get("rules"))
    if not rules and isinstance(subject, Position):
        rules = tuple(subject._rules())
    if not options:
        return Settings(rules)
    timeout, memory, load = options.get("timeout"), options.get("memory"), options.get("load")
    if timeout is not None and not timeout >= 0:
        raise InputError(f"`timeout` must be a number of seconds, not {timeout!r}")
    files = [load] if isinstance(load, str | os.PathLike) else load or []
    return Settings(
        rules,
        None if timeout is None else float(timeout),
        memory if memory is None or isinstance(memory, str) else str(natural("memory", memory, 1)),
        natural_or_none("threads", options.get("threads"), 1),
        options.get("graph_format"),
        options.get("first_line"),
        tuple(map(os.path.abspath, files)),
    )


@contextmanager
def observed(engine: Engine, options: Options) -> Iterator[Engine]:
    """Shows the progress of `engine`, if that was asked for."""
    wanted = options.get("progress")
    reporter = Reporter(wanted) if wanted and not isinstance(wanted, Alone) else None
    observer: Callable[[Report | None], None] | None
    observer = wanted if isinstance(wanted, Alone) else reporter
    engine.observe(observer)
    try:
        yield engine
    finally:
        engine.observe(None)
        if reporter:
            reporter.close()


@contextmanager
def lend(
    options: Options, subject: object = None, *, brief: bool = False, fresh: bool = False
) -> Iterator[Engine]:
    """A solver for one call. Unless the call is `brief`, other solvers' large tables make room."""
    settings = settings_of(options, subject)
    # A checkpoint may have grown since it was loaded.
    shared = not (fresh or settings.load or isinstance(options.get("progress"), Alone))
    engine = _idle.pop(settings, None) if shared else None
    if not brief:
        _trim()
    engine = engine or Engine(settings)
    try:
        with observed(engine, options):
            yield engine
    except (InputError, UnsupportedError):
        # After any other exception the tables may be full, and are better dropped.
        if shared:
            _keep(settings, engine)
        raise
    if shared:
        _keep(settings, engine)


def parse(text: str, settings: Settings) -> Position:
    """Reads a position without `lend`, which would take longer than the reading."""
    engine = _idle.pop(settings, None) or Engine(settings)
    try:
        return engine.parse(text)
    finally:
        _keep(settings, engine)


def _keep(settings: Settings, engine: Engine) -> None:
    if not engine.is_crowded():
        _idle[settings] = engine
    if len(_idle) > MOST_IDLE:
        for oldest in list(_idle)[:-MOST_IDLE]:
            _idle.pop(oldest, None)


def _trim() -> None:
    for settings in list(_idle):
        engine = _idle.pop(settings, None)
        if engine and engine.memory_used() <= LARGE_BYTES:
            _idle[settings] = engine


def clear_cache() -> None:
    """Frees the tables that are kept between calls, and forgets what game functions returned."""
    _idle.clear()
