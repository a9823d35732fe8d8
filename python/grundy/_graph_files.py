"""A digest of the graph files that notation names."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

_QUOTED = re.compile(
    "|".join(rf"{start}((?:[^{end}\\]|\\.)*){end}" for start, end in ('""', "''", "“”", "‘’"))
)
_COMMENT_OR_QUOTED = re.compile(f"#.*|{_QUOTED.pattern}")


def quoted_in(notation: str) -> Iterator[str]:
    for found in _COMMENT_OR_QUOTED.finditer(notation):
        if found.lastindex:
            yield re.sub(rf"\\([\\{found[0][-1]}])", r"\1", found[found.lastindex])


class GraphFiles:
    """Reads each file once, however many items name it."""

    def __init__(self) -> None:
        self._digests: dict[str, str | None] = {}

    def digest(self, notations: Iterable[str]) -> str | None:
        """`None` if no file is named. Only a separator or an extension marks one."""
        names = {name for text in notations for name in quoted_in(text) if set(name) & set("./\\")}
        found = list(filter(None, map(self._of_file, sorted(names))))
        return hashlib.sha256("".join(found).encode()).hexdigest()[:16] if found else None

    def _of_file(self, name: str) -> str | None:
        if name not in self._digests:
            self._digests[name] = None
            # A pipe can be read only once, and an unreadable file is the item's own failure.
            if os.path.isfile(name):
                with suppress(OSError), open(name, "rb") as stream:
                    contents = hashlib.sha256()
                    while chunk := stream.read(1 << 20):
                        contents.update(chunk)
                    self._digests[name] = contents.hexdigest()
        return self._digests[name]
