"""A browser that can reach nothing but one folder.

Every request goes to a proxy on the loopback, which answers from the folder or refuses. The
folder's address is a port on which nothing listens, so a page that loads at all has shown that the
browser sends even its loopback requests through the proxy.
"""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import ThreadingHTTPServer
from typing import Any

from golf.browsers.server import QuietHandler, running

Answer = tuple[bytes, str] | None
"""A body and its media type, or None for a file that is not there."""


class Proxy(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, origin: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = origin
        self.answer: Callable[[str], Answer] = lambda path: None
        self.refused: list[str] = []

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser may leave at any time, and that is no news."""


class _Handler(QuietHandler):
    server: Proxy

    def do_GET(self) -> None:
        if not self.path.startswith(self.server.origin + "/"):
            return self.do_CONNECT()
        answer = self.server.answer(self.path.removeprefix(self.server.origin))
        self.reply(200 if answer else 404, *answer or (b"", "text/plain"))

    def do_CONNECT(self) -> None:
        self.server.refused.append(self.path)
        self.reply(403)

    do_HEAD = do_GET
    do_POST = do_PUT = do_DELETE = do_OPTIONS = do_PATCH = do_CONNECT

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-DNS-Prefetch-Control", "off")
        super().end_headers()


@contextmanager
def sealing() -> Iterator[Proxy]:
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with running(Proxy(f"http://127.0.0.1:{unheard.getsockname()[1]}")) as proxy:
            yield proxy
