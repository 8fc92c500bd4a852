"""A plain file host for a built site, and a visitor who can reach nothing else."""

import gzip
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.browser import lab

SLOW = 180_000  # ms for Python to start on a busy machine
SUB_PATH = "/~ada/cs%20101/puzzles/"
FOR_THE_SERVICE_WORKER = "/api/drive", "/api/service-worker-heartbeat"  # of JupyterLite
# The first answer shows that Python has started, which the kernel's status does not.
KERNEL_ANSWERS = """async () => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    await kernel.requestExecute({ code: "1", store_history: false }).done;
}"""

SHOW_EVERY_CELL = """() => {
    const { content } = jupyterapp.shell.currentWidget;
    content.notebookConfig = { ...content.notebookConfig, windowingMode: "none" };
}"""
RUN_ALL = """async () => {
    await jupyterapp.commands.execute("notebook:run-all-cells");
    const { cells } = jupyterapp.shell.currentWidget.model.toJSON();
    return cells.filter((cell) => cell.cell_type === "code").map((cell) => cell.outputs);
}"""


class Handler(SimpleHTTPRequestHandler):
    """It is also the browser's proxy, so a request for any other host ends here, refused."""

    def do_GET(self):
        if not self.path.startswith("/"):
            self.do_CONNECT()
        elif not self.path.startswith(SUB_PATH) or self.server.breaks(self.path):
            self.send_error(404)
        else:
            self.path = "/" + self.path.removeprefix(SUB_PATH)
            self.server.served.add(Path(self.translate_path(self.path)))
            super().do_GET()

    def do_CONNECT(self):
        self.server.refused.append(self.path)
        self.send_error(403)

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + SUB_PATH
        self.served, self.refused = set(), []
        self.breaks = lambda path: False

    def handle_error(self, *_):
        """A page that closes drops its downloads."""

    def megabytes(self):
        """The size of the files served so far, as a host that compresses would send them."""
        files = [path / "index.html" if path.is_dir() else path for path in self.served]
        return sum(len(gzip.compress(x.read_bytes(), 6)) for x in files if x.is_file()) / 1e6


@contextmanager
def serve(folder):
    with FileHost(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


class Visitor(lab.Notebook):
    """A page with an empty cache. It notes errors, and requests that leave the site."""

    def __init__(self, browser, host, **context):
        super().__init__(
            browser, host, proxy={"server": host.origin, "bypass": "127.0.0.1"}, **context
        )
        self.strays = []
        self.page.context.on("request", lambda request: self._note_request(request.url))

    def _note_request(self, url):
        if url.startswith(self.server.origin) and url.endswith(FOR_THE_SERVICE_WORKER):
            return
        if not url.startswith((self.server.url, "blob:", "data:")):
            self.strays.append(url)

    def open_front_page(self):
        self.page.goto(self.server.url)
        lab.board(self.page).wait_for(timeout=SLOW)
        return self.page

    def open(self, name):
        self.page.goto(f"{self.server.url}notebooks/lab/index.html?path={name}")
        return self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(lab.READY, timeout=SLOW)
        self.page.evaluate(KERNEL_ANSWERS)
        self._scratch = self._kernel()
        self.page.evaluate(SHOW_EVERY_CELL)
        return self

    def run_all(self):
        """Run the open notebook to its end. Returns each code cell's outputs."""
        return self.page.evaluate(RUN_ALL)

    def close(self):
        self.page.context.close()
