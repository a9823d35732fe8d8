"""Signals, threads, forks, budgets and progress."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grundy
import pytest
from sample_games import endless, halve, pins

# None of these ends before its limit.
LONG: dict[str, Callable[..., object]] = {
    "period": lambda **options: grundy.period("0.6", **options),
    "chomp": lambda **options: grundy.solve("chomp(16x18)", **options),
    "cram": lambda **options: grundy.value("cram(7x9)", **options),
    "rules": lambda **options: grundy.solve("up(0)", rules="up(n) -> up(n + 1)", **options),
    "count": lambda **options: grundy.count("kayles(n * n) for n in 0..10**9", **options),
    "function": lambda **options: grundy.solve(endless(0), **options),
    "mixed": lambda **options: grundy.value(halve(3) + grundy.cram("7x9"), **options),
}


@pytest.mark.parametrize("name", LONG)
def test_another_thread_can_run_and_interrupt(name: str) -> None:
    def interrupt() -> None:
        # Each sleep needs the GIL to end.
        for _ in range(10):
            time.sleep(0.02)
        os.kill(os.getpid(), signal.SIGINT)

    thread = threading.Thread(target=interrupt)
    with pytest.raises(KeyboardInterrupt) as caught:
        thread.start()
        LONG[name](timeout=30)
    thread.join()
    assert caught.value.__context__ is None
    assert grundy.solve(halve(10), timeout=30).nimber == 5


@pytest.mark.parametrize("name", LONG)
def test_a_timeout_raises(name: str) -> None:
    with pytest.raises(grundy.LimitError, match=r"time limit of 0\.1 s"):
        LONG[name](timeout=0.1)


def test_each_call_has_the_whole_timeout() -> None:
    one, two = (grundy.Rules(f"take(n) -> take(n - k) for k in [1, {k}] if n != 9") for k in (2, 4))
    leaves = grundy.game(lambda n: [two.take(n)])
    first = grundy.solve(one.take(5) + leaves(6), misere=True, timeout=1)
    time.sleep(1.1)
    assert grundy.solve(one.take(5) + leaves(6), misere=True, timeout=1) == first


def test_progress_reaches_a_function_on_the_calling_thread() -> None:
    seen: list[tuple[grundy.Progress, int]] = []

    def watch(progress: grundy.Progress) -> None:
        seen.append((progress, threading.get_ident()))
        if progress.done:
            raise EOFError

    with pytest.raises(EOFError):
        grundy.period("0.6", timeout=30, progress=watch)
    assert "0.6" in seen[-1][0].task
    assert {thread for _, thread in seen} == {threading.get_ident()}


def test_progress_is_shown_only_on_request(capsys: pytest.CaptureFixture[str]) -> None:
    for progress in (False, True):
        with pytest.raises(grundy.LimitError):
            grundy.period("0.6", timeout=0.8, progress=progress)
        shown = capsys.readouterr()
        assert (shown.out, " s" in shown.err) == ("", progress)


def test_threads_share_games() -> None:
    def nimber(n: int) -> int | None:
        return grundy.solve(pins(n) + grundy.kayles(n) + grundy.nim(n)).nimber

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(nimber, range(60, 0, -1))) == list(range(60, 0, -1))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_during_a_call_can_solve() -> None:
    entered, released = threading.Event(), threading.Event()

    @grundy.game
    def waiting(n: int) -> list[int]:
        entered.set()
        released.wait()
        return []

    def child(results: Any) -> None:
        results.put(grundy.solve(halve(10) + grundy.chomp("1x3")).nimber)

    context = multiprocessing.get_context("fork")
    results = context.Queue()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(grundy.solve, waiting(0))
        entered.wait()
        process = context.Process(target=child, args=(results,))
        process.start()
        released.set()
    assert results.get(timeout=30) == 5 ^ 2
    process.join()


def test_a_child_forked_while_another_thread_reads_an_answer_does_not_wait() -> None:
    inside, forked = threading.Event(), threading.Event()

    class SlowForms(dict[str, str]):
        def get(self, *_: Any) -> Any:
            inside.set()
            forked.wait(20)

    reader = threading.Thread(target=grundy.Periodicity(SlowForms()).to_dict)
    reader.start()
    assert inside.wait(20)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: grundy.value("nim(3)").to_dict()
    )
    child.start()
    forked.set()
    reader.join()
    child.join(20)
    child.kill()
    assert child.exitcode == 0


@pytest.mark.parametrize("question", [grundy.solve, grundy.value])
@pytest.mark.parametrize("budget", [{"timeout": 0.2}, {"memory": "1M"}])
def test_misere_work_says_how_far_it_got(question: Any, budget: dict[str, Any]) -> None:
    for position in (endless(0), endless(0) + pins(5)):
        with pytest.raises(grundy.LimitError, match=r"; .*\d positions"):
            question(position, misere=True, **budget)
