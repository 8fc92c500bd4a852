import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser import lab

FONTS = os.environ.get("FONTCONFIG_FILE", str(Path(__file__).with_name("fonts.conf")))


@pytest.fixture(scope="package")
def browser():
    if not lab.CHROMIUM:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("Browser tests need chromium on PATH.")
    with lab.chromium({"FONTCONFIG_FILE": FONTS}) as running:
        yield running


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with lab.jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="package")
def shared_notebook(browser, server):
    permissions = ["clipboard-read", "clipboard-write"]
    opened = lab.Notebook(browser, server, has_touch=True, permissions=permissions)
    yield opened
    opened.close()


@pytest.fixture
def notebook(shared_notebook):
    yield shared_notebook
    errors = list(shared_notebook.errors)
    shared_notebook.tidy()
    assert errors == [], "the browser's console showed errors"


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """A students' site, built by the command over an earlier one, beside a teacher's file."""
    if not (shutil.which("node") and shutil.which("npm")):
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("The site's tests need node and npm on PATH.")
    folder = tmp_path_factory.mktemp("site") / "my sité"
    (folder / "python").mkdir(parents=True)
    for name in "puzzlewidgets-site.txt", "index.html", "python/old.zip", "week3.html":
        (folder / name).write_text("from before")
    command = [sys.executable, "-m", "puzzlewidgets", "site", folder, "--student"]
    built = subprocess.run(command, capture_output=True, text=True)
    assert (built.returncode, built.stderr) == (0, "")
    return folder
