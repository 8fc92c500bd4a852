import os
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
