"""A network between the browser and a test's own server, which the test can cut and mend."""

import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), None)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self._server = "127.0.0.1", urlsplit(url).port
        self._sockets = []
        self._is_cut = self._is_silent = False
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def cut(self):
        """Drop every connection, and each new one."""
        self._is_cut = True
        hang_up(*self._sockets)

    def go_silent(self):
        """Lose all data, while both ends still think that they are connected."""
        self._is_silent = True

    def mend(self):
        self._is_cut = self._is_silent = False

    def finish_request(self, browser, _address):
        with socket.create_connection(self._server) as server:
            self._sockets += [browser, server]
            if not self._is_cut:
                threading.Thread(target=self._forward, args=(server, browser), daemon=True).start()
                self._forward(browser, server)

    def server_close(self):
        self.shutdown()
        self.cut()
        super().server_close()

    def _forward(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if not self._is_silent:
                    target.sendall(data)
        hang_up(source, target)


def hang_up(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
