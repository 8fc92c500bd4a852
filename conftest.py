"""Set-up for the tests and the notebooks alike."""

import os
from pathlib import Path

import pytest

from puzzlewidgets.cli import _kernel_modules
from puzzlewidgets.core.compiling import wait_for_compiler

TESTS = Path(__file__).parent / "tests"
BROWSER_TESTS = TESTS / "browser"

# Every kernel that nbval starts runs this file first.
os.environ["PYTHONSTARTUP"] = str(TESTS / "nbval_startup.py")


def pytest_sessionstart():
    """Tests run the compiled kernels, unless they ask for plain Python."""
    wait_for_compiler(_kernel_modules(), progress=True)


def pytest_ignore_collect(collection_path, config):
    """The quick run has no browser drivers installed, so it cannot even import their tests."""
    if collection_path == BROWSER_TESTS and config.option.markexpr == "not slow":
        return True
    return None


@pytest.hookimpl(tryfirst=True)  # before -m chooses among them
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(BROWSER_TESTS):
            item.add_marker("slow")
