"""A survey's results as JSON Lines. Each line stands alone, so files can be joined with `cat`."""

from __future__ import annotations

import errno
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from ._engines import FileName
from ._errors import InputError, UnsupportedError

if sys.platform != "win32":
    import fcntl

VERSION = 1

Line = dict[str, Any]

_START = b'{"grundy_survey":'
_FIELDS = {"grundy_survey", "question", "options", "item", "rules", "answer", "error"}


def line(
    question: str,
    options: dict[str, Any],
    item: str,
    rules: str | None,
    files: str | None,
    result: Line,
) -> Line:
    """`rules` and `files` are the item's digests. Few items name files, so few lines have that."""
    asked = {"question": question, "options": options, "item": item, "rules": rules}
    return {"grundy_survey": VERSION, **asked, **({"files": files} if files else {}), **result}


def _question(line: Line) -> str:
    options = (f"{name}={value!r}" for name, value in sorted(line["options"].items()))
    return f"{line['question']}({', '.join(options)})"


class Results:
    """The lines of a survey's file, by item."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.lines: dict[str, Line] = {}
        self._stream: IO[bytes] | None = None

    def _take(self, line: Line) -> None:
        """An item's first answer stands. Only a failure gives way to a later line."""
        earlier = self.lines.get(line["item"])
        if earlier is None or earlier["error"] is not None:
            self.lines[line["item"]] = line

    def read(self, stream: IO[bytes]) -> int:
        """Takes in every whole line, and says where they end."""
        end, first = 0, None
        for number, text in enumerate(stream, 1):
            if text.strip():
                line = self._parsed(text, number)
                if line is None:
                    break
                first = first or line
                self.require_question(line, first["question"], first["options"])
                if (earlier := self.lines.get(line["item"])) is not None:
                    self.require_same(earlier, line["rules"], line.get("files"))
                self._take(line)
            end += len(text)
        return end

    def _parsed(self, text: bytes, number: int) -> Line | None:
        """`None` for a last line that a crash cut short."""
        try:
            line = json.loads(text)
        except (ValueError, RecursionError):
            line = None
            # After a power cut, some file systems leave zeros where the line should be.
            begun = text.rstrip(b"\0")
            if not text.endswith(b"\n") and _START.startswith(begun[: len(_START)]):
                return None
        version = line.get("grundy_survey") if isinstance(line, dict) else None
        if version is not None and version != VERSION:
            message = f"{self.name} is in format {version}, and this release reads format {VERSION}"
            raise UnsupportedError(message, "a newer release of grundy may open it")
        if version is None or not _is_sound(line):
            hint = (
                "delete that line, and its item is asked again" if self.lines else "name a new file"
            )
            raise InputError(f"line {number} of {self.name} is not the result of a survey", hint)
        sound: Line = line
        return sound

    def require_question(self, line: Line, question: str, options: dict[str, Any]) -> None:
        if (line["question"], line["options"]) != (question, options):
            other = _question({"question": question, "options": options})
            message = f"{self.name} holds answers to {_question(line)}, not to {other}"
            raise InputError(message, "give each question a file of its own")

    def require_same(self, line: Line, rules: str | None, files: str | None) -> None:
        if line["rules"] != rules:
            message = f"{self.name} holds an answer for {line['item']} under other rules"
            raise InputError(message, "after changing the rules or the function, name a new file")
        # After a failure the graph may be mended, and the item retried.
        if line["error"] is None and files and line.get("files", files) != files:
            message = f"{self.name} holds an answer for {line['item']} on another graph"
            raise InputError(
                message, "after changing a graph's file, name a new file for the survey"
            )

    def add(self, line: Line) -> None:
        if self._stream:
            self._stream.write(json.dumps(line, separators=(",", ":")).encode() + b"\n")
            self._stream.flush()
        self._take(line)


def _is_sound(line: Line) -> bool:
    if not _FIELDS <= line.keys():
        return False
    kinds = {"question": str, "item": str, "options": dict}
    result = line["answer"] if line["error"] is None else line["error"]
    return isinstance(result, dict) and all(isinstance(line[name], kinds[name]) for name in kinds)


def _open(file: FileName, mode: str) -> IO[bytes]:
    try:
        return open(file, mode)
    except OSError as error:
        raise InputError(f"{os.fspath(file)} could not be opened: {error.strerror}") from error


def reading(file: FileName) -> Results:
    results = Results(os.fspath(file))
    with _open(file, "rb") as stream:
        results.read(stream)
    return results


@contextmanager
def appending(file: FileName | None, question: str, options: dict[str, Any]) -> Iterator[Results]:
    """The results so far, to be added to. A file that is not this survey's is left untouched."""
    if file is None:
        yield Results("the survey")
        return
    results = Results(os.fspath(file))
    with _open(file, "a+b") as stream, _locked(stream, results.name):
        stream.seek(0)
        end = results.read(stream)
        for line in results.lines.values():
            results.require_question(line, question, options)
        stream.truncate(end)
        stream.seek(max(end - 1, 0))
        if stream.read(1) not in (b"", b"\n"):
            stream.write(b"\n")
        results._stream = stream
        yield results


_locked_files: set[int] = set()


@contextmanager
def _locked(stream: IO[bytes], name: str) -> Iterator[None]:
    """The lock ends with the process, however that ends. Some file systems have none.

    It is `flock`, because a process loses a `lockf` lock when it closes any copy of the file.
    """
    _locked_files.add(stream.fileno())
    try:
        if sys.platform != "win32":
            try:
                fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                if error.errno in (errno.EACCES, errno.EAGAIN):
                    raise InputError(f"another survey is writing to {name}") from None
        yield
    finally:
        _locked_files.discard(stream.fileno())


def _leave_locks() -> None:
    """A forked worker shares its parent's locks, and may outlive the survey."""
    while _locked_files:
        with open(os.devnull, "wb") as nothing:
            os.dup2(nothing.fileno(), _locked_files.pop(), inheritable=False)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_locks)
