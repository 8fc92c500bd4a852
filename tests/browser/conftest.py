import os

import pytest

from tests.browser import lab


@pytest.fixture(scope="package")
def browser():
    if not lab.CHROMIUM:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("Browser tests need chromium on PATH.")
    with lab.chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with lab.jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def notebook(browser, server):
    opened = lab.Notebook(
        browser, server, has_touch=True, permissions=["clipboard-read", "clipboard-write"]
    )
    yield opened
    errors = list(opened.errors)
    opened.close()
    assert errors == [], "the browser's console showed errors"
