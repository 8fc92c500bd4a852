"""Where widgets cannot run, their pictures show: in an exported page, and in real marimo."""

import os
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import IMPORTS, board, free_port, wait_for_port
from tests.lesson.course import ROOT

BOARD = "match3.parse('.RR/.BB/.BR')"
CELLS = [
    BOARD,
    f"pw.Player({BOARD})",
    "pw.Explorer(match3, seed=1)",
    f"pw.SearchView({BOARD})",
    f"pw.Stepper(match3.solve({BOARD}))",
]
AS_IPYWIDGETS_DOES = """(views) => views.forEach((view) =>
    view.insertAdjacentHTML("beforebegin", "<div class='widget-subarea'><p>Live</p></div>"))"""


def offline_page(browser, url, **options):
    page = browser.new_page(**options)
    page.route(lambda asked: not asked.startswith(url), lambda route: route.abort())
    page.goto(url)
    return page


def test_an_export_shows_pictures_until_scripts_replace_them(browser, tmp_path):
    cells = [nbformat.v4.new_code_cell(code) for code in [IMPORTS, *CELLS]]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "report.ipynb")
    export = [sys.executable, "-m", "nbconvert", "--execute", "--to=html", "report.ipynb"]
    subprocess.run(export, cwd=tmp_path, check=True)
    url = (tmp_path / "report.html").as_uri()
    for scripts in True, False:
        with offline_page(browser, url, java_script_enabled=scripts) as page:
            expect(page.locator(".jp-OutputArea img:visible")).to_have_count(len(CELLS))
    with offline_page(browser, url) as page:
        page.locator("script[type*='widget-view']").evaluate_all(AS_IPYWIDGETS_DOES)
        expect(page.locator(".jp-OutputArea img:visible")).to_have_count(1)  # the bare board


@pytest.fixture
def marimo(tmp_path):
    """A Python with marimo in an environment of its own, which also sees our packages."""
    home = tmp_path / "marimo"
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    if (
        not shutil.which("uv")
        or subprocess.call(["uv", "venv", "-q", "--python", sys.executable, home])
        or subprocess.call(["uv", "pip", "install", "-q", "--python", home, "marimo"])
    ):
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("This test needs uv, and marimo from the package index.")
    [packages] = home.glob("**/site-packages")
    (packages / "ours.pth").write_text(f"{ROOT}\n{sysconfig.get_path('purelib')}\n")
    return python


def test_marimo_runs_a_stepper_and_shows_the_rest_as_pictures(browser, marimo, tmp_path):
    imports = IMPORTS.replace("\n", "\n    ")
    source = f"import marimo\napp = marimo.App()\n@app.cell\ndef _():\n    {imports}return\n"
    source += "".join(f"@app.cell\ndef _():\n    {code}\n    return\n" for code in CELLS)
    (tmp_path / "notebook.py").write_text(source)
    port = free_port()
    command = [marimo, "-m", "marimo", "run", "notebook.py", "--headless", f"--port={port}"]
    environment = os.environ | {"HOME": str(tmp_path), "MARIMO_SKIP_UPDATE_CHECK": "1"}
    server = subprocess.Popen(command, cwd=tmp_path, env=environment)
    try:
        assert wait_for_port(server, port)
        with offline_page(browser, f"http://127.0.0.1:{port}") as page:
            for name in "A 3×3 board", "<Player>", "<Explorer>", "<SearchView>":
                expect(page.get_by_alt_text(name)).to_be_visible(timeout=120_000)
            page.get_by_label("Last").click()
            expect(board(page)).to_have_attribute("data-position", ".../.../...")
    finally:
        server.terminate()
        server.wait(30)
