"""A plain file host for a built site, and a way to drive the site's notebooks."""

import gzip
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.browser import lab

SUB_PATH = "/~ada/cs%20101/puzzles/"
# The first answer shows that Python has started, which the kernel's status does not.
KERNEL_ANSWERS = """async () => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    await kernel.requestExecute({ code: "1", store_history: false }).done;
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
        self.server.outside.append(self.path)
        self.send_error(403)

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + SUB_PATH
        self.served, self.outside = set(), []
        self.breaks = lambda path: False

    def handle_error(self, *_):
        """A page that closes drops its downloads."""

    def megabytes(self):
        """The size of the files served so far, as a host that compresses would send them."""
        files = [path / "index.html" if path.is_dir() else path for path in self.served]
        return sum(len(gzip.compress(x.read_bytes(), 6)) for x in files if x.is_file()) / 1e6

    def context(self, browser, **options):
        """A new visitor, with no cache and no way out."""
        return browser.new_context(proxy={"server": self.origin, "bypass": "127.0.0.1"}, **options)


@contextmanager
def serve(folder):
    with FileHost(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


def wait_for_kernel(page):
    page.wait_for_function(lab.READY, timeout=120_000)
    page.evaluate(KERNEL_ANSWERS)
