"""Answers a survey's items, on threads or on someone else's executor."""

from __future__ import annotations

import os
import queue
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import Any

from . import _questions
from ._engines import Alone, lend
from ._errors import Error, natural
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


def _dask_worker() -> tuple[int | None, Callable[[], bool]]:
    """On a Dask worker, this task's share of its memory, and whether it has been cancelled."""
    try:
        worker = sys.modules["distributed"].get_worker()
        key, limit = worker.get_current_task(), worker.memory_manager.memory_limit
        share = int(limit * SHARE_OF_WORKER / worker.state.nthreads) if limit else None
    except (KeyError, ValueError, AttributeError):
        return None, lambda: False
    return share, lambda: getattr(worker.state.tasks.get(key), "state", None) == "cancelled"


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Crew:
    """An executor, and what each task that it is given needs."""

    def __init__(self, client: Any, workers: int | None) -> None:
        if client is not None and workers is not None:
            raise TypeError("give either `client` or `workers`")
        self._client = client
        self._workers = _cores() if workers is None else natural("workers", workers, 1)
        self._on_dask = hasattr(client, "get_executor")
        if not (client is None or self._on_dask or isinstance(client, Executor)):
            raise TypeError(f"`client` must be a Dask Client or an Executor, not {client!r}")

    def default_memory(self) -> int | None:
        """Items that run side by side share the machine. A Dask worker shares out its own."""
        if self._on_dask:
            return None
        with lend({}, brief=True) as engine:
            return engine.memory_limit() // self._workers

    def _in_flight(self) -> int:
        """Enough to keep every thread busy, and few enough to cancel at once."""
        threads = sum(self._client.nthreads().values()) if self._on_dask else self._workers
        return max(8 * threads, 256 if self._on_dask else 64)

    @contextmanager
    def _executor(self) -> Iterator[tuple[Executor, threading.Event | None]]:
        if self._client is not None:
            yield (self._client.get_executor(pure=False) if self._on_dask else self._client), None
            return
        stop = threading.Event()
        with ThreadPoolExecutor(self._workers, "grundy") as executor:
            try:
                yield executor, stop
            finally:
                stop.set()

    def run(
        self,
        question: str,
        items: dict[str, Any],
        options: dict[str, Any],
        arrived: Callable[[str, Line], None],
        waiting: Callable[[], None],
    ) -> None:
        """Passes on each result as it arrives, and calls `waiting` a few times a second at least."""
        unsent = iter(items.items())
        sent: dict[Future[Line], str] = {}
        finished: queue.SimpleQueue[Future[Line]] = queue.SimpleQueue()
        most = self._in_flight()
        with self._executor() as (executor, stop):
            try:
                while True:
                    for name, item in islice(unsent, most - len(sent)):
                        future = executor.submit(answer, question, item, options, stop)
                        sent[future] = name
                        future.add_done_callback(finished.put)
                    if not sent:
                        return
                    try:
                        future = finished.get(timeout=0.2)
                    except queue.Empty:
                        self._require_client()
                    else:
                        arrived(sent.pop(future), _result(future))
                    waiting()
            finally:
                for future in sent:
                    future.cancel()

    def _require_client(self) -> None:
        if self._on_dask and self._client.status in ("closing", "closed"):
            raise _abandoned()


def _abandoned() -> Error:
    return Error("the cluster gave up the survey's tasks", "run it again to go on from its file")


def _result(future: Future[Line]) -> Line:
    if future.cancelled():
        raise _abandoned()
    crash = future.exception()
    if isinstance(crash, Exception):
        return failure(CRASHED, f"{type(crash).__name__}: {crash}")
    return future.result()
