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
    # Without this, cells off screen are not in the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
}
RESET = """import ipywidgets; ipywidgets.Widget.close_all()
get_ipython().run_line_magic("reset", "-f")"""
# On a busy machine the Launcher can open late, in front of the notebook.
STAY_IN_FRONT = """() => {
    const { shell } = jupyterapp, { id } = shell.currentWidget;
    shell.currentChanged.connect((_, { newValue }) => {
        if (newValue?.id.startsWith("launcher")) setTimeout(() => shell.activateById(id));
    });
}"""
READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus === "connected" && kernel.status === "idle";
}"""
# anywidget says so on a busy page. web/late_start.js recovers, and a broken script says more.
LATE_START = "[anywidget] Failed to initialize model."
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


SCROLL_AND_CHECK = """(parts) => {
    const pane = document.querySelector(".jp-WindowedPanel-outer");
    const box = (part) => part.getBoundingClientRect();
    const view = pane ? box(pane) : { top: 0, bottom: innerHeight, right: innerWidth };
    const highest = Math.min(...parts.map((part) => box(part).top));
    if (pane) pane.scrollTop += highest - view.top - 2;
    return parts.map(box).every(({ top, bottom, right, height }) =>
        height && top >= view.top && bottom <= view.bottom && right <= view.right);
}"""


def in_view(page, *parts):
    """Wait until these can be seen together, with the topmost scrolled to the top of the pane."""
    deadline = time.monotonic() + 10
    # Each try finds the parts anew, since a tab that has just opened may replace its status line.
    while not page.evaluate(SCROLL_AND_CHECK, [part.element_handle() for part in parts]):
        assert time.monotonic() < deadline, [part.bounding_box() for part in parts]
        page.wait_for_timeout(50)


def drag(page, source, target, release=True):
    source.hover()
    page.mouse.down()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)
    if release:
        page.mouse.up()


@contextmanager
def chromium(env=()):
    environment = os.environ | dict(env)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET, env=environment)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(server, port):
    """Whether the server's process comes to listen on its port, within a minute."""
    for _ in range(600):
        if server.poll() is not None:
            break
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return True
        time.sleep(0.1)
    return False


@contextmanager
def serve(home, *arguments, env=()):
    """Run `puzzlewidgets ARGUMENTS` with Jupyter's files in `home`. Yields its URL and token."""
    for name, values in SETTINGS.items():
        path = home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    port = free_port()
    token = secrets.token_hex(16)
    folders = {"JUPYTER_CONFIG_DIR": str(home / "config"), "JUPYTER_RUNTIME_DIR": str(home / "run")}
    command = [sys.executable, "-m", "puzzlewidgets", *arguments, "--no-browser", f"--port={port}"]
    environment = os.environ | folders | {"JUPYTER_TOKEN": token, "PYTHONSTARTUP": ""} | dict(env)
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    url = f"http://127.0.0.1:{port}"
    try:
        assert wait_for_port(server, port), (home / "server.log").read_text()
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

    def api(self, path, method="GET", under="api"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(
            f"{self.url}/{under}/{path}", headers=headers, method=method
        )
        with urllib.request.urlopen(request) as response:
            return json.loads(response.read() or "null")

    def blank(self, *cells):
        """The path of a new notebook."""
        path = f"notebooks/test{next(self.numbers)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        made = [nbformat.v4.new_code_cell(source) for source in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=made, metadata=kernel), self.folder / path)
        return path

    def link(self, path):
        return f"{self.url}/lab/workspaces/w{next(self.numbers)}/tree/{path}?token={self.token}"

    def end_sessions(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")


class Notebook:
    """One browser page. Loading JupyterLab and starting a kernel cost more than most tests do, so
    `run` keeps both, and only replaces the cells, the widgets and the kernel's names."""

    def __init__(self, browser, server, **context):
        self.server, self.errors, self._scratch = server, [], None
        self._context = {"viewport": {"width": 1300, "height": 1000}} | context
        self.page = browser.new_page(**self._context)
        self.page.on("pageerror", lambda error: self._note(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self._note(line.text))

    def _note(self, error):
        if error != LATE_START:
            self.errors.append(error)

    def open(self, path):
        """Load the page afresh, on this notebook and with a new kernel."""
        page, server, errors = self.page, self.server, len(self.errors)
        page.goto("about:blank")
        server.end_sessions()
        page.goto(server.link(path))
        page.wait_for_function(READY, timeout=120_000)
        page.evaluate("jupyterapp.shell.collapseLeft()")
        page.evaluate(STAY_IN_FRONT)
        del self.errors[errors:]  # JupyterLab's own
        self._scratch = None
        return self

    def write(self, *cells, fresh=False):
        """Put these cells in the notebook. `fresh` asks for a new page and kernel."""
        if fresh or not self._scratch or self._scratch != self._kernel():
            self._scratch = self.open(self.server.blank())._kernel()
        else:
            self._execute(RESET)
        self.page.evaluate(
            """(sources) => {
                const { sharedModel } = jupyterapp.shell.currentWidget.model;
                const old = sharedModel.cells.length;
                const cells = sources.map((source) => ({ cell_type: "code", source }));
                sharedModel.insertCells(0, cells);
                sharedModel.deleteCellRange(sources.length, sources.length + old);
            }""",
            [IMPORTS + cells[0], *cells[1:]],
        )
        return self

    def _kernel(self):
        return self.page.evaluate(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" ? kernel.id : null;
            }"""
        )

    def tidy(self):
        """Undo what a test may have done to the page, ready for the next."""
        self.page.mouse.up()
        if self._kernel():
            self.page.evaluate(
                "localStorage.clear(); document.fullscreenElement && document.exitFullscreen()"
            )
            self.theme("Light")
        self.page.set_viewport_size(self._context["viewport"])
        self.errors.clear()

    def theme(self, name):
        """Switch to the "Light" or the "Dark" theme."""
        body, name = self.page.locator("body"), f"JupyterLab {name}"
        if body.get_attribute("data-jp-theme-name") != name:
            self.command("apputils:change-theme", {"theme": name})
            expect(body).to_have_attribute("data-jp-theme-name", name)
            expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def command(self, name, arguments=None):
        script = "([name, args]) => { jupyterapp.commands.execute(name, args ?? {}) }"
        self.page.evaluate(script, [name, arguments])

    def run(self, *cells):
        """Run these cells or with none, the open notebook's. Returns the page."""
        if cells:
            self.write(*cells)
        self.command("notebook:run-all-cells")
        self.page.locator(".pw-widget:visible").first.wait_for(timeout=60_000)
        return self.page

    def ask(self, expression):
        """The value of an expression in the notebook's kernel, by way of JSON."""
        return json.loads(
            self._execute(f"print(__import__('json').dumps({expression}, default=str))")
        )

    def _execute(self, code):
        return self.page.evaluate(
            """async (code) => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                // Just after a cell's error, the kernel aborts requests without running them.
                for (let attempt = 0; attempt < 5; attempt++) {
                    const future = kernel.requestExecute({ code, store_history: false });
                    let text = "";
                    future.onIOPub = (message) => (text += message.content.text ?? "");
                    const { content } = await future.done;
                    if (content.status === "ok") return text;
                    if (content.status === "error") throw new Error(content.evalue);
                }
                throw new Error("The kernel aborted the request five times.");
            }""",
            code,
        )

    def drag_slider(self, name, *values, release=True):
        """Drag a real slider's handle through these values."""
        slider = self.page.locator(f".pw-input-{name}:visible").first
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


def lag(seconds):
    """Code that makes the kernel slow to answer the board of `player`."""
    return f"""import time
def late(asked, hear=player.play_area._handle):
    time.sleep({seconds})
    hear(asked)
player.play_area._handle = late
"""
