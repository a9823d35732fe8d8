"""What the tests share. `scripts/test-python` runs them against the installed wheel."""

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import distributed
import grundy
import pytest


@pytest.fixture(autouse=True)
def _fresh_solvers() -> Iterator[None]:
    yield
    grundy.clear_cache()


@pytest.fixture(scope="session")
def root() -> Path:
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def command(root: Path) -> Callable[..., Any]:
    """Runs the `grundy` command, and gives its text, or its JSON if that was asked for."""
    target = root / os.environ.get("CARGO_TARGET_DIR", "target")

    def run(*words: str) -> Any:
        program = [str(target / "debug" / "grundy"), *words]
        done = subprocess.run(program, capture_output=True, encoding="utf-8", check=False)
        return json.loads(done.stdout) if "--json" in words else done.stdout.rstrip("\n")

    return run


@pytest.fixture(scope="session")
def client(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Any]:
    """A Dask cluster of two worker processes on loopback."""
    with local_client(2, tmp_path_factory.mktemp("dask")) as client:
        yield client


@contextmanager
def local_client(workers: int, folder: Path) -> Iterator[Any]:
    dask: Any = distributed
    with (
        dask.LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "allowed_failures": 1},
            local_directory=folder,
        ) as cluster,
        dask.Client(cluster) as client,
    ):
        yield client
