"""Start a real server on loopback, and drive notebooks in it with Chromium."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from itertools import count

import nbformat
from playwright.sync_api import expect, sync_playwright

from puzzlewidgets.core.shapes import cornered, span

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
IMPORTS = "import puzzlewidgets as pw\nfrom puzzlewidgets import blockgrid, kanoodle, match3\n"
SETTINGS = {
    "notebook-extension/tracker": {
        "windowingMode": "none"
    },  # or cells off screen are not in the page
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
expect.set_options(timeout=30_000)


def board(page):
    return page.locator("[role=grid]:visible").first


def status(page):
    return page.locator(".pw-status:visible").first


def cell(page, spot):
    return board(page).locator(f"[data-row='{spot[0]}'][data-column='{spot[1]}']")


def lay(page, gesture, release=True):
    """Drag a piece from the tray to its place, turning and flipping it by key on the way."""
    shape = cornered(gesture.spots)
    top, left = (min(spot[axis] for spot in gesture.spots) for axis in (0, 1))
    middle = top + (span(shape)[0] - 1) // 2, left + (span(shape)[1] - 1) // 2
    piece = page.locator(f"button[data-piece='{gesture.piece}']:visible").first
    drag(page, piece, cell(page, middle), release=False)
    wanted = sorted(f"{column * 100}% {row * 100}%" for row, column in gesture.spots)
    places = """(blocks) => blocks.map(({ style }) => {
        const [x, y = "0%"] = style.translate.split(" ");
        return `${x} ${y}`;
    }).sort()"""
    for key in "rrrrfrrr":
        if page.locator(".pw-ghost").evaluate_all(places) != wanted:
            page.keyboard.press(key)
    assert page.locator(".pw-ghost").evaluate_all(places) == wanted
    if release:
        page.mouse.up()


def button(page, name):
    return page.locator(".pw-panel").get_by_role("button", name=name, exact=True).first


def drag(page, source, target, release=True):
    source.hover()
    page.mouse.down()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)
    if release:
        page.mouse.up()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@contextmanager
def serve(home, *arguments, env=()):
    """Run `puzzlewidgets ARGUMENTS` with Jupyter's files in `home`. Yields its URL and token."""
    for name, values in SETTINGS.items():
        path = home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    folders = {"JUPYTER_CONFIG_DIR": str(home / "config"), "JUPYTER_RUNTIME_DIR": str(home / "run")}
    command = [sys.executable, "-m", "puzzlewidgets", *arguments, "--no-browser", f"--port={port}"]
    environment = os.environ | folders | {"JUPYTER_TOKEN": token} | dict(env)
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    url = f"http://127.0.0.1:{port}"
    try:
        for _ in range(600):
            assert server.poll() is None, (home / "server.log").read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield url, token
    finally:
        server.terminate()
        server.wait(30)


@contextmanager
def jupyterlab(home, env=()):
    options = ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    with serve(home, "lab", str(home / "work"), *options, env=env) as (url, token):
        yield Server(url, token, home / "work")


class Server:
    def __init__(self, url, token, folder):
        self.url, self.token, self.folder, self.numbers = url, token, folder, count()

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", headers=headers, method=method)
        with urllib.request.urlopen(request) as response:
            return json.loads(response.read() or "null")

    def end_sessions(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")


class Notebook:
    """One browser page on one notebook."""

    def __init__(self, browser, server, **context):
        self.server = server
        self.page = browser.new_page(**{"viewport": {"width": 1300, "height": 1000}} | context)
        self.errors = []

    def open(self, path):
        page, server = self.page, self.server
        page.goto(
            f"{server.url}/lab/workspaces/w{next(server.numbers)}/tree/{path}?token={server.token}"
        )
        page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }""",
            timeout=60_000,
        )
        page.evaluate("jupyterapp.shell.collapseLeft()")
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        return self

    def write(self, *cells):
        name = f"notebooks/test{next(self.server.numbers)}.ipynb"
        made = [nbformat.v4.new_code_cell(cell) for cell in (IMPORTS + cells[0], *cells[1:])]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(
            nbformat.v4.new_notebook(cells=made, metadata=kernel), self.server.folder / name
        )
        return self.open(name)

    def command(self, name, arguments=None):
        script = "([name, args]) => { jupyterapp.commands.execute(name, args ?? {}) }"
        self.page.evaluate(script, [name, arguments])

    def run(self, *cells):
        """Run these cells in a new notebook, or with none, the open one. Returns the page."""
        if cells:
            self.write(*cells)
        self.command("notebook:run-all-cells")
        self.page.locator(".pw-widget:visible").first.wait_for(timeout=60_000)
        return self.page

    def ask(self, expression):
        """The value of an expression in the notebook's kernel, by way of JSON."""
        return json.loads(
            self.page.evaluate(
                """async (code) => {
                    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                    const future = kernel.requestExecute({ code, store_history: false });
                    let text = "";
                    future.onIOPub = (message) => (text += message.content.text ?? "");
                    const { content } = await future.done;
                    if (content.status !== "ok") throw new Error(content.evalue);
                    return text;
                }""",
                f"print(__import__('json').dumps({expression}, default=str))",
            )
        )

    def drag_slider(self, name, *values, release=True):
        """Drag a real slider's handle through these values."""
        slider = self.page.locator(f".pw-input-{name}").first
        handle = slider.locator(".noUi-handle")
        low, high = (float(handle.get_attribute(f"aria-value{end}")) for end in ("min", "max"))
        handle.hover()
        track = slider.locator(".noUi-base").bounding_box()
        self.page.mouse.down()
        for value in values:
            x = track["x"] + track["width"] * (value - low) / (high - low)
            self.page.mouse.move(x, track["y"] + track["height"] / 2, steps=3)
        if release:
            self.page.mouse.up()

    def close(self):
        self.page.context.close()
        self.server.end_sessions()
