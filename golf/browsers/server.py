"""A loopback server that names no charset, which is where undeclared UTF-8 gets garbled."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, TypeVar
from urllib.parse import urlsplit

AnyServer = TypeVar("AnyServer", bound=ThreadingHTTPServer)


class Server(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages: dict[str, bytes] = {}

    def publish(self, page: bytes) -> str:
        """The URL of the page. Each gets its own, so that no browser shows a cached one."""
        path = f"/page{len(self.pages)}.html"
        self.pages[path] = page
        return f"http://127.0.0.1:{self.server_port}{path}"


class QuietHandler(BaseHTTPRequestHandler):
    def reply(self, status: int, body: bytes = b"", kind: str = "text/html") -> None:
        with suppress(ConnectionError):  # A browser may leave before it has read the answer.
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(b"" if self.command == "HEAD" else body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not news."""


class _Handler(QuietHandler):
    server: Server

    def do_GET(self) -> None:
        page = self.server.pages.get(urlsplit(self.path).path)
        self.reply(404 if page is None else 200, page or b"")


def serving() -> AbstractContextManager[Server]:
    return running(Server())


@contextmanager
def running(server: AnyServer) -> Iterator[AnyServer]:
    with server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
