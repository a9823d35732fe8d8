"""Surveys whose workers die, whose files are shared, and whose graphs change."""

import json
import multiprocessing
import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import grundy
import pytest
from sample_games import fatal, halve


@pytest.mark.parametrize("count", [20, 200])
def test_a_broken_pool_loses_only_the_item_that_broke_it(count: int, tmp_path: Path) -> None:
    file = tmp_path / "results.jsonl"
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        results = grundy.survey("value", map(fatal, range(count)), file, client=pool)
        assert [(each.item, each.error and each.error.kind) for each in results.failures] == [
            ("fatal(13)", "crashed")
        ]
        assert len(file.read_text().splitlines()) == count - 1
        # The pool is broken from the start this time.
        assert grundy.survey("value", [halve(10)], client=pool)[0].answer.nimber == 5


def rival_is_refused(file: Path) -> bool:
    script = f"import grundy; grundy.survey('value', [], {str(file)!r})"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    return b"another survey is writing" in run.stderr


def test_reading_a_running_survey_keeps_its_lock(tmp_path: Path) -> None:
    file, refused = tmp_path / "results.jsonl", []

    def look(_: grundy.Progress) -> None:
        grundy.Survey.read(file)
        refused.append(rival_is_refused(file))
        with pytest.raises(grundy.InputError, match="another survey"):
            grundy.survey("value", [], file)

    grundy.survey("value", ["nim(1)"], file, progress=look)
    assert set(refused) == {True}


def test_forked_workers_do_not_keep_the_lock(tmp_path: Path) -> None:
    file = tmp_path / "results.jsonl"
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        grundy.survey("value", ["nim(1)"], file, client=pool)
        assert not rival_is_refused(file)


def test_a_survey_needs_no_locks(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def unsupported(*_: object) -> None:
        raise OSError(38, os.strerror(38))

    monkeypatch.setattr("fcntl.flock", unsupported)
    grundy.survey("value", ["nim(3)"], tmp_path / "file")
    assert grundy.Survey.read(tmp_path / "file")[0].answer.nimber == 3


@grundy.game
def to_graph(n: int) -> list[grundy.Position]:
    return [grundy.nodekayles("g.txt")]


GRAPH_FILE = Path("g.txt")


@grundy.game
def to_named_graph(n: int) -> list[grundy.Position]:
    return [grundy.nodekayles(GRAPH_FILE)]


@pytest.mark.parametrize(
    ("item", "rules"),
    [
        (lambda: "nodekayles 'g.txt' + nim(0)", None),
        (lambda: "g(1)", "# Kayles's cousin\ng(1) -> nodekayles('g.txt')"),
        (lambda: to_graph(1), None),
        (lambda: to_named_graph(1), None),
    ],
    ids=["text", "rules", "function", "global"],
)
def test_a_changed_graph_file_is_noticed(
    item: Any, rules: str | None, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    Path("g.txt").write_text("a b\n")
    first = grundy.survey("value", [item()], "file", rules=rules)
    assert not first.failures
    assert grundy.survey("value", [item()], "file", rules=rules) == first
    Path("g.txt").write_text("a b\nc d\n")
    with pytest.raises(grundy.InputError, match="on another graph"):
        grundy.survey("value", [item()], "file", rules=rules)


def test_lines_with_and_without_a_graphs_digest_resume(
    root: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    file = Path(shutil.copy(root / "python/tests/data/survey-v1-files.jsonl", tmp_path))
    stored = file.read_text()
    lines = list(map(json.loads, stored.splitlines()))
    assert ["files" in line for line in lines] == [False, True]
    Path("g.txt").write_bytes(b"a b\n")
    results = grundy.survey("value", [line["item"] for line in lines], file)
    assert ([each.answer.nimber for each in results], file.read_text()) == ([1, 3], stored)


def test_a_mended_graph_file_can_be_retried(tmp_path: Path) -> None:
    graph, file = tmp_path / "g.json", tmp_path / "file"
    graph.write_text("{")
    assert grundy.survey("value", [f'nodekayles("{graph}")'], file).failures
    graph.write_text('{"a": ["b"]}')
    assert not grundy.survey("value", [f'nodekayles("{graph}")'], file, retry=True).failures
    assert not grundy.Survey.read(file).failures
