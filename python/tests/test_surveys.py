"""Surveys on this machine's cores, and their files."""

import json
import multiprocessing
import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from pathlib import Path
from typing import Any

import grundy
import networkx as nx
import numpy as np
import pytest
from sample_games import endless, halve

FIXTURE = Path(__file__).parent / "data" / "survey-v1.jsonl"
CODES = ["0.77", "0.137", "0.33", "0.6"]


def items_in(file: Path) -> list[str]:
    return [json.loads(line)["item"] for line in file.read_text().splitlines()]


def test_results_are_those_of_single_questions(tmp_path: Path) -> None:
    sets = [grundy.subtraction[amounts] for amounts in combinations(range(1, 10), 3)]
    results = grundy.survey(grundy.period, sets + sets[:3], tmp_path / "sets.jsonl")
    assert [result.answer for result in results] == [grundy.period(each) for each in sets]
    assert sorted(items_in(tmp_path / "sets.jsonl")) == sorted(map(str, sets))
    assert results[grundy.subtraction[2, 5, 7]].answer.period == 22
    frame = results.to_pandas().set_index("item")
    assert frame.loc["subtraction[2,5,7]", "period"] == 22
    genus = grundy.survey("value", ["kayles(5)"], misere=True)[0].answer
    assert genus == grundy.value("kayles(5)", misere=True)


def test_a_failing_item_does_not_stop_the_rest() -> None:
    broken = grundy.game(lambda n: [1 // n], name="broken")
    items = ["kailes(3)", endless(0), broken(0), "chomp(16x16) + nim(1)", halve(10)]
    results = grundy.survey("solve", items, memory="4M", timeout=30)
    kinds = [result.error and result.error.kind for result in results]
    assert kinds == ["input", "limit", "exception", "limit", None]
    assert (len(results.failures), results[halve(10)].answer.nimber) == (4, 5)
    [partial] = grundy.survey("quotient", ["kayles"], max_order=10).failures
    assert partial.answer.status == "partial"


def test_each_item_has_its_own_time() -> None:
    results = grundy.survey("period", ["0.6", "0.007", "0.77"], timeout=0.4, workers=1)
    assert [result.error and result.error.kind for result in results] == ["limit", "limit", None]


def test_a_second_run_asks_only_what_is_new_or_retried(tmp_path: Path) -> None:
    file, asked = tmp_path / "results.jsonl", set()

    @grundy.game
    def noted(n: int) -> list[int]:
        asked.add(n)
        return [] if n != 2 or file.with_name("mended").exists() else [1 // 0]

    def run(count: int, **options: Any) -> tuple[set[int], int]:
        asked.clear()
        results = grundy.survey("solve", map(noted, range(count)), file, **options)
        return set(asked), len(results.failures)

    assert run(3) == ({0, 1, 2}, 1)
    assert run(4, timeout=9, misere=False) == ({3}, 1)
    file.with_name("mended").touch()
    assert run(4, retry=True) == ({2}, 0)
    assert run(4, retry=True) == (set(), 0)


def test_a_file_cut_anywhere_resumes(tmp_path: Path) -> None:
    file = tmp_path / "results.jsonl"
    whole = grundy.survey("period", CODES, file, to=200)
    content = file.read_bytes()
    last = content.rindex(b"\n", 0, -1)
    for cut in (0, 1, 9, 60, last, last + 1, last + 5, len(content) - 2, len(content) - 1):
        for padding in (b"", b"\0" * 9):
            file.write_bytes(content[:cut] + padding)
            assert grundy.survey("period", CODES, file, to=200) == whole
            assert sorted(items_in(file)) == sorted(CODES)


def test_a_repeated_result_counts_once(tmp_path: Path) -> None:
    file = tmp_path / "results.jsonl"
    whole = grundy.survey("period", CODES, file, to=200)
    first = json.loads(file.read_text().splitlines()[0])
    late_failure = first | {"answer": None, "error": {"kind": "limit", "message": "", "hint": None}}
    file.write_text(file.read_text() * 2 + json.dumps(late_failure) + "\n")
    assert grundy.survey("period", CODES, file, to=200) == whole
    assert len(grundy.Survey.read(file)) == len(CODES)


def test_the_first_format_still_resumes(tmp_path: Path) -> None:
    file = Path(shutil.copy(FIXTURE, tmp_path))
    results = grundy.survey("period", ["0.77", "0.z", "0.137"], file, to=200)
    assert [result.answer and result.answer.period for result in results] == [12, None, 34]
    assert items_in(file) == [*items_in(FIXTURE), "0.137"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (FIXTURE.read_text().replace('"to":200', '"to":9') + '{"gr', r"period\(to=9\), not to"),
        (FIXTURE.read_text().replace('"question":"period"', '"question":"quotient"'), "quotient"),
        (FIXTURE.read_text().replace('"rules":null', '"rules":"f00d"'), "other rules"),
        (FIXTURE.read_text().replace('survey":1', 'survey":2'), "format 2"),
        (FIXTURE.read_text()[:50] + "\n" + FIXTURE.read_text(), "line 1 of"),
        ("my notes", "not the result of a survey"),
        ('{"grundy_survey":1}\n', "not the result of a survey"),
    ],
    ids=["options", "question", "rules", "version", "damage", "foreign", "fields"],
)
def test_another_file_is_refused_untouched(content: str, words: str, tmp_path: Path) -> None:
    file = tmp_path / "other.jsonl"
    file.write_text(content)
    with pytest.raises(grundy.Error, match=words):
        grundy.survey("period", CODES, file, to=200)
    assert file.read_text() == content


def test_changed_rules_and_functions_are_noticed(tmp_path: Path) -> None:
    def taking(most: int) -> grundy.Game[[int]]:
        return grundy.game(lambda n: range(max(n - most, 0), n))

    grundy.survey("value", [taking(2)(5)], tmp_path / "function")
    assert grundy.survey("value", [taking(2)(5)], tmp_path / "function")[0].answer.nimber == 2
    with pytest.raises(grundy.InputError, match="other rules"):
        grundy.survey("value", [taking(3)(5)], tmp_path / "function")
    with pytest.raises(grundy.InputError, match="both called"):
        grundy.survey("period", [taking(2), taking(3)])
    grundy.survey("value", ["s(5)"], tmp_path / "rules", rules="s(n) -> s(n - 1)")
    with pytest.raises(grundy.InputError, match="other rules"):
        grundy.survey("value", ["s(5)"], tmp_path / "rules", rules="s(n) -> s(n - 2)")


def test_an_interruption_stops_items_that_would_never_end(tmp_path: Path) -> None:
    file = tmp_path / "results.jsonl"
    rival = f"import grundy; grundy.survey('period', [], {str(file)!r})"

    def interrupt(progress: grundy.Progress) -> None:
        if progress.done == 2:
            run = subprocess.run([sys.executable, "-c", rival], capture_output=True, check=False)
            assert b"another survey is writing" in run.stderr
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        grundy.survey(
            "period", ["0.6", "0.77", "0.33", "0.007"], file, workers=2, progress=interrupt
        )
    assert items_in(file) == ["0.77", "0.33"]


def test_any_executor_can_do_the_work() -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        results = grundy.survey("value", map(halve, (6, 10)), client=pool)
    assert [result.answer.nimber for result in results] == [3, 5]


def test_misuse_is_refused_before_any_work(tmp_path: Path) -> None:
    file = tmp_path / "results.jsonl"
    with pytest.raises(grundy.InputError, match="a survey asks"):
        grundy.survey("table", CODES, file)
    with pytest.raises(TypeError, match="'too'"):
        grundy.survey("period", CODES, file, too=5)
    with pytest.raises(TypeError, match="not one string"):
        grundy.survey("period", "0.77", file)
    with pytest.raises(grundy.InputError, match="`memory`"):
        grundy.survey("period", CODES, file, memory="lots")
    with pytest.raises(grundy.InputError, match="`to`"):
        grundy.survey("period", CODES, file, to=-1)
    assert not file.exists()


class Amounts:
    def __init__(self, amounts: list[int]) -> None:
        self.amounts = amounts

    def __iter__(self) -> Any:
        return iter(self.amounts)


@pytest.mark.parametrize(
    "hold", [set, dict.fromkeys, np.array, nx.path_graph, Amounts, lambda each: [*map(float, each)]]
)
def test_whatever_a_function_holds_is_part_of_its_rules(hold: Any, tmp_path: Path) -> None:
    def nimber(amounts: list[int]) -> Any:
        held = hold(amounts)
        game = grundy.game(lambda n: [n - int(k) for k in held if k <= n])
        return grundy.survey("value", [game(5)], tmp_path / "file")[0].answer.nimber

    assert nimber([1, 2]) == nimber([1, 2]) == 2
    with pytest.raises(grundy.InputError, match="other rules"):
        nimber([1, 3])


def test_globals_and_helpers_are_part_of_the_rules_in_any_process(tmp_path: Path) -> None:
    script = """
import functools, grundy
WORDS = {"a", "bb", "ccc"}
@functools.cache
def amounts(): return [len(word) for word in WORDS]
@grundy.game
def take(n): return [take(n - k) for k in amounts() if k <= n]
grundy.survey("value", [take(5)], "file")
"""

    def errors(text: str, seed: str) -> bytes:
        (tmp_path / "script.py").write_text(text)
        program, settings = [sys.executable, "script.py"], os.environ | {"PYTHONHASHSEED": seed}
        run = subprocess.run(program, cwd=tmp_path, env=settings, capture_output=True, check=False)
        return run.stderr

    assert errors(script, "1") == errors(script, "2") == b""
    assert b"other rules" in errors(script.replace("ccc", "cccc"), "1")
    assert b"other rules" in errors(script.replace("len(word)", "len(word) + 1"), "1")


def test_items_that_only_print_alike_are_refused(tmp_path: Path) -> None:
    other = grundy.Rules("s(n) -> s(n - 2)")
    with pytest.raises(grundy.InputError, match="both called"):
        grundy.survey("value", ["s(4)", other.s(4)], rules="s(n) -> s(n - 1)")
    one, two = grundy.game(lambda n: range(n)), grundy.game(lambda n: range(n - 1))
    assert grundy.survey("value", [one(4)], tmp_path / "file")[np.int64(0)].answer.nimber == 4
    with pytest.raises(grundy.InputError, match="other rules"):
        grundy.survey("value", [two(4)], tmp_path / "file")
