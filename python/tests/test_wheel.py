"""The wheel, alone in a new environment outside the checkout."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def wheel() -> Path:
    """`scripts/test-python` builds it."""
    return Path(os.environ["GRUNDY_WHEEL"])


@pytest.fixture(scope="module")
def python(wheel: Path, root: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("clean")
    assert root not in folder.parents
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    python = folder / "bin" / "python"
    install = ["install", "--quiet", "--no-index", str(wheel)]
    subprocess.run([sys.executable, "-m", "pip", "--python", python, *install], check=True)
    return python


def output(python: Path, script: str) -> str:
    return subprocess.check_output([python, "-I", "-c", script], cwd=python.parent, text=True)


def test_the_readme_example_prints_what_its_comments_say(python: Path, root: Path) -> None:
    [example] = re.findall(
        r"```python\n(.*?)```", (root / "README.md").read_text("utf-8"), re.DOTALL
    )
    promised = re.findall(r"^print\(.*\) +# (.*)$", example, re.MULTILINE)
    assert output(python, example).splitlines() == promised != []


def test_no_other_package_is_needed(python: Path) -> None:
    script = """
import grundy
print(grundy.survey("period", ["0.77"])[0].answer.period, grundy.graph({1: [2]})[1].nimber)
try:
    grundy.table("nim(n) for n in 0..3").to_numpy()
except ImportError as error:
    print(error)
"""
    assert output(python, script) == "12 1\nthis needs numpy: pip install numpy\n"


def test_one_typed_wheel_serves_every_python(wheel: Path) -> None:
    assert "-cp310-abi3-" in wheel.name
    with zipfile.ZipFile(wheel) as archive:
        assert {"grundy/py.typed", "grundy/_native.pyi"} <= set(archive.namelist())
