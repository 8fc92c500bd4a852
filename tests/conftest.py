import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import puzzlewidgets
from puzzlewidgets.kernels import runner
from tests.own_games import own  # noqa: F401 (a fixture)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl+C, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Compiler:
    """Stands in for the compiler's process. Kernels are plain Python until `finish`."""

    def __init__(self, monkeypatch):
        self.code = None
        for each in runner._RUNNERS.values():
            monkeypatch.setattr(each, "settled", False)
            monkeypatch.setattr(each, "_compiler", self)
            for entry in each.entries:
                monkeypatch.setattr(entry, "machine_code", None)

    def poll(self):
        return self.code

    def finish(self):
        self.code = 0


@pytest.fixture
def start_compiling(monkeypatch):
    """Call it to go back to a first run, in which the compiler has only just started."""
    return lambda: Compiler(monkeypatch)


@pytest.fixture
def remove_numba(monkeypatch):
    """Call it to go on as if numba could not be imported."""

    def remove():
        Compiler(monkeypatch).finish()
        monkeypatch.setattr(runner, "_has_numba", lambda: False)

    return remove


@pytest.fixture
def uncompiled(tmp_path):
    """The environment for a process in `tmp_path`, where a copy of the package has no caches."""
    package = Path(puzzlewidgets.__file__).parent
    shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    return os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
