"""One question of many rulesets or positions."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any

from . import _answers, _questions, _survey_file
from ._digests import Digest, Digests
from ._engines import FileName, Options, RuleTexts, rule_texts, settings_of
from ._errors import InputError, UnsupportedError, natural
from ._frames import frame
from ._functions import Game
from ._native import Engine
from ._positions import subject, under
from ._progress import Progress, Reporter
from ._records import Answer, Record
from ._rulesets import Rules, Ruleset
from ._stored import Reduced, reduced
from ._survey_crew import Crew
from ._survey_file import Line
from ._survey_work import CRASHED

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Self

_ANSWERS: dict[str, type[Answer]] = {
    "solve": _answers.Solution,
    "value": _answers.Valuation,
    "period": _answers.Periodicity,
    "quotient": _answers.Quotient,
}


class Failure(Record):
    """Why an item of a survey has no answer."""

    kind: str
    """`input`, `unsupported` or `limit`; `exception` if a game function raised one; `crashed` if
    the worker died."""
    message: str
    hint: str | None


@dataclass(frozen=True)
class Result:
    """What became of one item of a survey."""

    item: str
    answer: Any
    """The question's own answer, with its fields but not its text. After a failure it is `None`,
    or the part of a quotient that was completed."""
    error: Failure | None

    def __reduce__(self) -> Reduced:
        return reduced("Result", self.item, self.answer, self.error)

    @classmethod
    def _restore(cls, *state: Any) -> Self:
        return cls(*state)


class Survey:
    """A `Result` for each item, in the order given. It is indexed by place or by item."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = list(lines)
        self._places = {line["item"]: place for place, line in enumerate(self._lines)}

    @classmethod
    def read(cls, file: FileName) -> Self:
        """The results in a survey's file, in the order they arrived. It may still be running."""
        return cls(_survey_file.reading(file).lines.values())

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[Result]:
        return map(_result, self._lines)

    def __contains__(self, item: object) -> bool:
        return _name(item.item if isinstance(item, Result) else item) in self._places

    def __getitem__(self, item: object) -> Result:
        place = int(item) if isinstance(item, Integral) else self._places[_name(item)]
        return _result(self._lines[place])

    @property
    def failures(self) -> list[Result]:
        """The results that have an `error`."""
        return [_result(line) for line in self._lines if line["error"]]

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each item: `item`, the fields of its answer, `error` and `message`."""
        answers = list(map(_fields, self._lines))
        errors = [line["error"] or {} for line in self._lines]
        names = dict.fromkeys(name for answer in answers for name in answer if name != "error")
        return frame(
            {"item": list(self._places)}
            | {name: [answer.get(name) for answer in answers] for name in names}
            | {"error": [error.get("kind") for error in errors]}
            | {"message": [error.get("message") for error in errors]}
        )

    def __eq__(self, other: object) -> bool:
        return self._lines == other._lines if isinstance(other, Survey) else NotImplemented

    def __repr__(self) -> str:
        failed = sum(line["error"] is not None for line in self._lines)
        return f"<survey of {len(self)} items, {failed} failed>"

    def __reduce__(self) -> Reduced:
        return reduced("Survey", self._lines)

    @classmethod
    def _restore(cls, lines: list[Line]) -> Self:
        return cls(lines)


def _kind(line: Line) -> type[Answer] | None:
    if line["answer"].get("genus"):
        return _answers.MisereValuation
    return _ANSWERS.get(line["question"])


def _fields(line: Line) -> dict[str, Any]:
    """The fields of a line's answer, with any that an earlier release did not write."""
    if line["answer"] is None:
        return {}
    return (_kind(line) or Answer)._completed(dict(line["answer"]))


def _result(line: Line) -> Result:
    answer = None
    if line["answer"] is not None:
        if (kind := _kind(line)) is None:
            message = f"this release does not know the question `{line['question']}`"
            raise UnsupportedError(message, "a newer release of grundy may")
        answer = kind({"json": json.dumps(line["answer"])})
    return Result(line["item"], answer, line["error"] and Failure(line["error"]))


def _name(item: object) -> str:
    return item._name if isinstance(item, Game) else str(item).strip()


def _options_asked(question: str, options: dict[str, Any]) -> dict[str, Any]:
    """The options that shape the answer, as the file holds them."""
    parameters = inspect.signature(getattr(_questions, question)).parameters
    defaults = {
        name: parameter.default
        for name, parameter in parameters.items()
        if parameter.kind is parameter.KEYWORD_ONLY and name != "save"
    } | {"graph_format": None, "first_line": None}
    for name in options.keys() - defaults.keys():
        raise TypeError(f"a survey of `{question}` takes no keyword argument {name!r}")
    return {
        name: value if isinstance(value, str | bool) else natural(name, value)
        for name, value in sorted(options.items())
        if value != defaults[name]
    }


def _named(items: Iterable[object], rules: RuleTexts) -> tuple[dict[str, Any], dict[str, Digest]]:
    """The items and their digests, by name. Digests come before any work can change a global."""
    if isinstance(items, str):
        raise TypeError("`items` must be a list of rulesets or positions, not one string")
    named: dict[str, Any] = {}
    digests: dict[str, Digest] = {}
    digest_of = Digests(rules).of
    for given in items:
        item = given if isinstance(given, Ruleset | Game) else subject(given)
        name, digest = _name(item), digest_of(item)
        earlier = named.setdefault(name, item)
        unequal = type(earlier) is type(item) and not isinstance(item, str) and earlier != item
        if digests.setdefault(name, digest) != digest or unequal:
            hint = "tell game functions apart with `grundy.game(function, name=...)`"
            raise InputError(f"two different items are both called {name}", hint)
    return named, digests


def survey(
    question: str | Callable[..., object],
    items: Iterable[object],
    file: FileName | None = None,
    *,
    client: Any = None,
    workers: int | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int = 1,
    rules: Rules | FileName | Iterable[Rules | FileName] | None = None,
    retry: bool = False,
    progress: bool | Callable[[Progress], object] = False,
    **options: Any,
) -> Survey:
    """Asks one question of many rulesets or positions, side by side.

    >>> results = survey("period", ["0.77", "0.137", "0.6"], to=1000)
    >>> [result.answer.period for result in results]
    [12, 34, None]

    `question` is `solve`, `value`, `period` or `quotient`, or its name, and `options` are its own.
    `timeout`, `memory` and `threads` are each item's budget. An item that fails has an `error`, and
    the rest go on.

    Results are appended to `file` as they arrive, and a later run skips the items that it holds;
    with `retry`, those that failed are asked again. The work is done by `workers` threads, one for
    each core by default, or by `client`: a Dask `Client`, or a `concurrent.futures.Executor`.
    """
    own = (name for name in _ANSWERS if question in (name, getattr(_questions, name)))
    if (name := next(own, None)) is None:
        raise InputError(
            f"a survey asks `solve`, `value`, `period` or `quotient`, not {question!r}"
        )
    asked, crew, texts = _options_asked(name, options), Crew(client, workers), rule_texts(rules)
    budget: Options = {"timeout": timeout, "threads": threads, **under(texts)}
    budget["memory"] = crew.default_memory() if memory is None else memory
    # A fault in the rules or the budget is no item's.
    Engine(settings_of(budget))
    named, digests = _named(items, texts)

    with _survey_file.appending(file, name, asked) as results:
        waiting = {}
        for item, given in named.items():
            if (line := results.lines.get(item)) is not None:
                results.require_same(line, *digests[item])
            if line is None or (retry and line["error"]):
                waiting[item] = given
        done, failed = len(named) - len(waiting), 0

        def arrived(item: str, result: Line) -> None:
            nonlocal done, failed
            done, failed = done + 1, failed + bool(result["error"])
            line = _survey_file.line(name, asked, item, *digests[item], result)
            if result["error"] and result["error"]["kind"] == CRASHED:
                results.lines[item] = line
            else:
                results.add(line)

        reporter = Reporter(progress) if progress else None

        def report(last: bool = False) -> None:
            if reporter:
                reporter(
                    ("items", done, len(named), f"{failed} failed" if failed else ""), last=last
                )

        try:
            crew.run(name, waiting, {**asked, **budget}, arrived, report)
            report(last=True)
        finally:
            if reporter:
                reporter.close()
        return Survey(results.lines[item] for item in named)
