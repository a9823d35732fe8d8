"""The manual, the docstrings, the notebook and the stubs."""

import doctest
import inspect
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import grundy
import nbclient
import nbformat
import pytest


def test_every_example_of_the_manual(
    root: Path, client: Any, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    client.write_scheduler_file("scheduler.json")
    page = (root / "docs" / "python.md").read_text("utf-8")
    assert "```python" not in page, "only pycon blocks are run"
    examples = doctest.DocTestParser().get_doctest(
        page.replace("```", "\n"), {"__name__": "manual"}, "python.md", None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted) == (0, page.count("\n>>> "))


def test_every_example_of_the_docstrings() -> None:
    names = ["grundy", *(each.name for each in pkgutil.iter_modules(grundy.__path__, "grundy."))]
    results = [doctest.testmod(import_module(name)) for name in names]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


def test_everything_public_has_a_docstring() -> None:
    assert [name for name in grundy.__all__ if not inspect.getdoc(getattr(grundy, name))] == []


def test_the_notebook_runs_and_draws(root: Path) -> None:
    formats: Any = nbformat
    notebook = formats.read(root / "python" / "tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=120).execute()
    last_lines = {
        cell.source.splitlines()[-1]: cell.outputs for cell in notebook.cells if "outputs" in cell
    }
    for line, outputs in last_lines.items():
        [output] = outputs
        assert output.output_type == "execute_result", line
        drawn = ("position", "match", "grundy.solve", "grundy.graph", "grundy.thermograph")
        if line.startswith((*drawn, "grundy.table")) and not line.endswith("to_pandas()"):
            markup = output.data.get("image/svg+xml") or output.data["text/html"]
            assert list(ElementTree.fromstring(markup).iter("{http://www.w3.org/2000/svg}svg")), (
                line
            )


def test_the_text_of_a_position_stays_text_in_a_notebook() -> None:
    script = "</pre><script>alert(1)</script>"
    game = grundy.game(lambda text: [grundy.move("", script)] if text else [])
    answer = grundy.solve(game(script), explain=True)
    assert answer.explanation is not None
    for shown in (answer, answer.explanation, grundy.play(game(script))):
        page = ElementTree.fromstring(shown._repr_html_())
        assert script in "".join(page.itertext())
        assert not [element for element in page.iter() if element.tag.endswith("script")]


def test_what_is_too_large_to_draw_displays_as_text() -> None:
    many = grundy.nim(range(1, 100))
    assert many._repr_svg_() is None
    assert "<svg" not in grundy.solve(many)._repr_html_()
    assert grundy.table("nim(a,b,c) for a in 0..1 for b in 0..1 for c in 0..1")._repr_svg_() is None
