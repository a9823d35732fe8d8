"""Hands a survey's items to threads or to someone else's executor, and outlives its workers."""

from __future__ import annotations

import os
import queue
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

from ._engines import lend
from ._errors import Error, natural
from ._survey_file import Line
from ._survey_work import CRASHED, answer, failure


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Crew:
    """An executor, and what each task that it is given needs."""

    _executor: Executor

    def __init__(self, client: Any, workers: int | None) -> None:
        if client is not None and workers is not None:
            raise TypeError("give either `client` or `workers`")
        self._client = client
        self._workers = _cores() if workers is None else natural("workers", workers, 1)
        self._on_dask = hasattr(client, "get_executor")
        if not (client is None or self._on_dask or isinstance(client, Executor)):
            raise TypeError(f"`client` must be a Dask Client or an Executor, not {client!r}")
        self._endings = ExitStack()

    def default_memory(self) -> int | None:
        """Items that run side by side share the machine. A Dask worker shares out its own."""
        if self._on_dask:
            return None
        with lend({}, brief=True) as engine:
            return engine.memory_limit() // self._workers

    def run(
        self,
        question: str,
        items: dict[str, Any],
        options: dict[str, Any],
        arrived: Callable[[str, Line], None],
        waiting: Callable[[], None],
    ) -> None:
        """Passes on each result as it arrives, and calls `waiting` a few times a second at least."""
        threads = sum(self._client.nthreads().values()) if self._on_dask else self._workers
        # Enough to keep every thread busy, and few enough to cancel at once.
        most = max(8 * threads, 256 if self._on_dask else 64)
        with self._endings:
            stop = self._start()

            def submit(name: str) -> Future[Line]:
                return self._executor.submit(answer, question, items[name], options, stop)

            # A dying worker takes harmless items with it, so they are sent again, fewer at a time.
            names = list(items)
            while names:
                lost = self._round(deque(names), most, submit, arrived, waiting)
                if min(most, len(names)) == 1:
                    for name, crash in lost.items():
                        arrived(name, _crashed(crash))
                    return
                names, most = list(lost), threads if 0 < threads < min(most, len(lost)) else 1

    def _start(self) -> threading.Event | None:
        """Gives the event that stops our own threads."""
        if self._client is not None:
            self._executor = (
                self._client.get_executor(pure=False) if self._on_dask else self._client
            )
            return None
        self._executor = self._endings.enter_context(ThreadPoolExecutor(self._workers, "grundy"))
        stop = threading.Event()
        self._endings.callback(stop.set)
        return stop

    def _renew(self) -> None:
        """A process pool never recovers from a worker's death, so one like it takes over."""
        old: Any = self._executor
        # Importing this takes a fifth as long as the whole package.
        from concurrent.futures import ProcessPoolExecutor

        if not isinstance(old, ProcessPoolExecutor):
            raise _abandoned()
        settings = ("_max_workers", "_mp_context", "_initializer", "_initargs")
        self._executor = ProcessPoolExecutor(*(getattr(old, name) for name in settings))
        self._endings.callback(self._executor.shutdown, wait=False, cancel_futures=True)

    def _round(
        self,
        unsent: deque[str],
        most: int,
        submit: Callable[[str], Future[Line]],
        arrived: Callable[[str, Line], None],
        waiting: Callable[[], None],
    ) -> dict[str, BaseException]:
        """Sends `most` items at a time, and gives those that were lost with a worker."""
        sent: dict[Future[Line], str] = {}
        lost: dict[str, BaseException] = {}
        finished: queue.SimpleQueue[Future[Line]] = queue.SimpleQueue()

        def settle(future: Future[Line]) -> BaseException | None:
            name = sent.pop(future)
            if future.cancelled():
                raise _abandoned()
            crash = future.exception()
            if crash and (
                isinstance(crash, BrokenExecutor) or type(crash).__name__ == "KilledWorker"
            ):
                lost[name] = crash
            else:
                arrived(name, _crashed(crash) if isinstance(crash, Exception) else future.result())
            return crash

        try:
            while sent or unsent:
                crash: BaseException | None = None
                try:
                    while unsent and len(sent) < most:
                        future = submit(unsent[0])
                        sent[future] = unsent.popleft()
                        future.add_done_callback(finished.put)
                    future = finished.get(timeout=0.2)
                except queue.Empty:
                    if self._on_dask and self._client.status in ("closing", "closed"):
                        raise _abandoned() from None
                except BrokenExecutor as broken:
                    crash = broken
                else:
                    crash = settle(future) if future in sent else None
                if isinstance(crash, BrokenExecutor):
                    # A task that was sent as the pool broke may never end, so none is waited for.
                    for future in [future for future in sent if future.done()]:
                        settle(future)
                    lost |= dict.fromkeys(sent.values(), crash)
                    sent.clear()
                    self._renew()
                waiting()
        finally:
            for future in sent:
                future.cancel()
        return lost


def _abandoned() -> Error:
    return Error("the cluster gave up the survey's tasks", "run it again to go on from its file")


def _crashed(crash: BaseException) -> Line:
    return failure(CRASHED, f"{type(crash).__name__}: {crash}")
