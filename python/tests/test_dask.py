"""Surveys on a Dask cluster of two worker processes on loopback."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import grundy
import pytest
from conftest import local_client
from sample_games import fatal, gated, halve

CODES = [f"0.{code:03o}" for code in range(0, 512, 3)]


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def items_in(file: Path) -> list[str]:
    return [json.loads(line)["item"] for line in file.read_text().splitlines()]


def test_a_worker_killed_midway_loses_and_repeats_nothing(client: Any, tmp_path: Path) -> None:
    """The worker dies in the middle of one item, with others queued on it."""
    positions: list[Any] = [f"octal[{code}](60)" for code in CODES]
    positions.insert(100, gated(str(tmp_path)))
    workers = set(client.run(os.getpid).values())
    killed: list[int] = []

    def kill(progress: grundy.Progress) -> None:
        if not killed and (marks := list(tmp_path.glob("*.pid"))):
            assert 0 < progress.done < len(positions)
            killed.append(int(marks[0].stem))
            assert killed[0] in workers
            os.kill(killed[0], signal.SIGKILL)
            (tmp_path / "open").touch()

    file = tmp_path / "results.jsonl"
    results = grundy.survey("solve", positions, file, client=client, progress=kill)
    assert len(killed) == 1
    assert len(list(tmp_path.glob("*.pid"))) == 2
    assert [result.answer for result in results] == list(map(grundy.solve, positions))
    assert sorted(items_in(file)) == sorted(map(str, positions))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_survey_resumes(stop: signal.Signals, client: Any, tmp_path: Path) -> None:
    file = tmp_path / "results.jsonl"
    script = f"""
import distributed, grundy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
with distributed.Client({client.scheduler.address!r}) as client:
    grundy.survey("period", {CODES!r}, {str(file)!r}, to=300, client=client)
"""
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: file.exists() and file.read_bytes().count(b"\n") >= 20)
        process.send_signal(stop)
    assert process.returncode != 0
    before = file.read_text()
    assert 20 <= before.count("\n") < len(CODES)

    results = grundy.survey("period", CODES, file, to=300, client=client)
    assert [result.answer for result in results] == [grundy.period(c, to=300) for c in CODES]
    assert file.read_text().startswith(before[: before.rindex("\n")])
    assert sorted(items_in(file)) == CODES


def test_an_interruption_frees_the_workers(client: Any) -> None:
    def busy() -> bool:
        return any(client.run(lambda dask_worker: dask_worker.state.executing_count).values())

    def interrupt(_: grundy.Progress) -> None:
        if busy():
            raise KeyboardInterrupt

    wait_until(lambda: not busy())
    with pytest.raises(KeyboardInterrupt):
        grundy.survey("period", ["0.6", "0.007"], client=client, progress=interrupt)
    wait_until(lambda: not busy())


def test_an_item_that_kills_its_workers_is_left_for_next_time(client: Any, tmp_path: Path) -> None:
    file = tmp_path / "results.jsonl"
    results = grundy.survey("value", [halve(10), fatal(13), fatal(1)], file, client=client)
    assert [result.error and result.error.kind for result in results] == [None, "crashed", None]
    assert sorted(items_in(file)) == ["fatal(1)", "halve(10)"]


def test_items_that_wait_on_a_dying_worker_are_not_blamed(tmp_path: Path) -> None:
    """Dask blames every task that a dead worker held, and here one worker holds them all."""
    with local_client(1, tmp_path) as client:
        results = grundy.survey("value", map(fatal, range(13, 19)), client=client)
    assert [result.item for result in results.failures] == ["fatal(13)"]
