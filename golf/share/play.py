"""A loopback server that rebuilds its page whenever the rules are saved."""

import json
import time
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from golf.base.errors import GolfError
from golf.config.pages import Page
from golf.pipeline.batch import ChildBuild
from golf.pipeline.build import Built

_SECONDS_BETWEEN_LOOKS, _SECONDS_BEFORE_DOUBT = 0.1, 5
_SECONDS_FOR_FIRST_BUILD = 60
_LOCAL_NAMES = ("127.0.0.1", "localhost")


class Building(NamedTuple):
    """A build that has not ended."""

    seconds: int = 0
    draft: bytes | None = None
    """A page that can be shown while it is verified."""

    def __str__(self) -> str:
        if self.draft:
            return "verifying…"
        if not self.seconds:
            return "building…"
        return (
            f"still building after {self.seconds} s; if the rules are stuck in a loop, save again"
        )


class Showing(NamedTuple):
    """What the server has for the browser."""

    status: int
    body: bytes
    summary: str
    version: int


class PlayServer(ThreadingHTTPServer):
    """`/` is the page, byte for byte. `/live` frames it, and reloads it after each build."""

    def __init__(self, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise GolfError(
                f"cannot listen on port {port}: {error.strerror}",
                fix="give another --port, or leave it out to get a free one.",
            ) from None
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.showing = Showing(503, _message_page("Building…"), "building", 0)
        self.has_built = Event()

    def show(self, outcome: Built | GolfError | Building) -> None:
        """A game goes on in the tab for as long as its page stays the same."""
        if isinstance(outcome, GolfError):
            status, body, summary = 500, _message_page(str(outcome)), "not built"
        elif isinstance(outcome, Built):
            summary = f"{outcome.name} · {outcome.emitter} · {len(outcome.page):,} bytes"
            status, body = 200, outcome.page
        elif outcome.draft:
            status, body, summary = 200, outcome.draft, str(outcome)
        else:
            self.showing = self.showing._replace(summary=str(outcome))
            return
        # By the clock, so that a tab left open from an earlier run also reloads.
        version = self.showing.version if body == self.showing.body else time.time_ns() // 1000
        self.showing = Showing(status, body, summary, version)
        self.has_built.set()


def builds(page: Page, sources: list[Path]) -> Generator[Built | GolfError | Building, None, None]:
    """A build now, and one after every save. A save cancels a build that is still running."""
    folders = {source.resolve().parent for source in sources}
    with ThreadPoolExecutor(1) as pool:
        while True:
            stamps, began = _stamps(sources), time.time_ns()
            build = ChildBuild(page, Path())
            drafts: SimpleQueue[bytes] = SimpleQueue()
            running = pool.submit(build.run, drafts.put)
            try:
                yield from _while_building(running, drafts, sources, stamps)
                if _stamps(sources) == stamps:
                    found = _data_files(build, folders).difference(sources)
                    sources = [*sources, *found]
                    # One that was saved during the build gets no stamp, and so counts as new.
                    stamps |= {p: at for p, at in _stamps([*found]).items() if at[0] < began}
                    yield running.result()
                    _wait_for_save(sources, stamps)
            finally:
                build.cancel()


def _data_files(build: ChildBuild, folders: set[Path]) -> set[Path]:
    """Those in or below the folders that the build has read or looked for, apart from code."""
    paths = (Path(name) for name in build.inputs if not name.endswith((".py", ".so")))
    return {path for path in paths if not folders.isdisjoint(path.parents)}


def _while_building(
    running: Future[Built | GolfError],
    drafts: SimpleQueue[bytes],
    sources: list[Path],
    stamps: object,
) -> Iterator[Building]:
    """Says so at once, after a few seconds, and then less and less often."""
    began, due = time.monotonic(), 0
    while not running.done() and _stamps(sources) == stamps:
        if time.monotonic() - began >= due:
            yield Building(due)
            due = 3 * due or _SECONDS_BEFORE_DOUBT
        with suppress(Empty):
            yield Building(draft=drafts.get(timeout=_SECONDS_BETWEEN_LOOKS))


def _wait_for_save(sources: list[Path], stamps: object) -> None:
    while _stamps(sources) == stamps:
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def _stamps(sources: list[Path]) -> dict[Path, tuple[int, int, int]]:
    """The sources, and the modules beside those in Python, which rules may import."""
    folders = {source.parent for source in sources if source.suffix == ".py"}
    stamps = {}
    for path in {*sources, *(near for folder in folders for near in folder.glob("*.py"))}:
        with suppress(OSError):  # Some editors remove a file for a moment as they save it.
            found = path.stat()
            stamps[path] = (found.st_mtime_ns, found.st_size, found.st_ino)
    return stamps


def _message_page(message: str) -> bytes:
    style = "font:15px/1.5 ui-monospace,monospace;white-space:pre-wrap;margin:2em"
    page = f'<!doctype html><meta charset=utf-8><pre style="{style}">{escape(message)}</pre>'
    return page.encode(errors="replace")


class _Handler(BaseHTTPRequestHandler):
    server: PlayServer

    def do_GET(self) -> None:
        showing, path = self.server.showing, urlsplit(self.path).path
        # Another site could otherwise point its own name at this machine and read the page.
        if self.headers.get("Host", "localhost").partition(":")[0].lower() not in _LOCAL_NAMES:
            self._send(403, _message_page(f"Open {self.server.url} instead."))
        elif path == "/":
            self.server.has_built.wait(_SECONDS_FOR_FIRST_BUILD)
            self._send(*self.server.showing[:2])
        elif path == "/live":
            self._send(200, files("golf.share").joinpath("live.html").read_bytes())
        elif path == "/status":
            status = {"version": showing.version, "summary": showing.summary}
            status["isGame"] = showing.status == 200
            self._send(200, json.dumps(status).encode(), "application/json")
        else:
            self._send(404, _message_page("Only the page is served."))

    def _send(self, status: int, body: bytes, kind: str = "text/html") -> None:
        """With no charset, so that the page looks as it will on the least helpful server."""
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for builds."""
