import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import puzzlewidgets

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


@pytest.fixture
def uncompiled(tmp_path):
    """The environment for a process in `tmp_path`, where a copy of the package has no caches."""
    package = Path(puzzlewidgets.__file__).parent
    shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    return os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
