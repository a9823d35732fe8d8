"""Answers one item of a survey, on a thread or in another process."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from . import _questions
from ._engines import Alone
from ._errors import Error
from ._survey_file import Line

CRASHED = "crashed"
"""The kind of a failure that was the worker's, and so is not stored."""

# Dask pauses a worker at 0.8 of its memory limit.
SHARE_OF_WORKER = 0.7


def answer(question: str, item: Any, options: Any, stop: threading.Event | None) -> Line:
    """Runs on a worker. It returns plain data, whatever becomes of the item."""
    share, cancelled = _dask_worker()
    alone = Alone(stop.is_set if stop else cancelled)
    options = {**options, "memory": options["memory"] or share, "progress": alone}
    try:
        return {"answer": getattr(_questions, question)(item, **options).to_dict(), "error": None}
    except KeyboardInterrupt:
        if stop or not cancelled():
            raise
        # Dask would take this exception for a signal to the worker.
        return failure(CRASHED, "the task was cancelled")
    except Error as error:
        partial = getattr(error, "partial", None)
        found = {"answer": partial.to_dict()} if partial else {}
        return failure(error.kind, error.message, error.hint) | found
    except Exception as error:  # noqa: BLE001
        return failure("exception", f"{type(error).__name__}: {error}")


def failure(kind: str, message: str, hint: str | None = None) -> Line:
    return {"answer": None, "error": {"kind": kind, "message": message, "hint": hint}}


@cache
def _let_worker_settle() -> None:
    """Dask may not restart a worker that dies in its first moments, as a fatal item would make it."""
    time.sleep(0.3)


def _dask_worker() -> tuple[int | None, Callable[[], bool]]:
    """On a Dask worker, this task's share of its memory, and whether it has been cancelled."""
    try:
        worker = sys.modules["distributed"].get_worker()
        key, limit = worker.get_current_task(), worker.memory_manager.memory_limit
        share = int(limit * SHARE_OF_WORKER / worker.state.nthreads) if limit else None
    except (KeyError, ValueError, AttributeError):
        return None, lambda: False
    _let_worker_settle()
    return share, lambda: getattr(worker.state.tasks.get(key), "state", None) == "cancelled"
