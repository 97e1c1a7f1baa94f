"""Playing two versions of a project with the same chance, clock, clicks and keys."""

import codecs
import json
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.resources import files
from itertools import zip_longest
from typing import Any, Self
from urllib.parse import quote

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver
from urllib3.exceptions import HTTPError

from golf.base import progress
from golf.base.charset import declared_encoding, page_encoding
from golf.base.errors import GolfError
from golf.base.folder import Folder, is_page, resolve
from golf.base.urls import media_type
from golf.browsers.drivers import open_driver, reason
from golf.browsers.moves import Move
from golf.browsers.programs import BrowserUnavailable
from golf.browsers.sealed import Answer, sealing

PATIENCE_SECONDS = 30
_WINDOW = (800, 640)
_STEPS_BETWEEN_PICTURES = 6
_MOST_OTHER_PAGES = 2
_MOST_RERUNS = 5
_PICTURE_DIFFERS = "the picture differs"
_STAGE_PATH, _BLANK_PATH = "/.golf/stage.js", "/.golf/blank.html"
_STAGE = files("golf.browsers").joinpath("stage.js").read_bytes()
_OWN_FILES = {
    _STAGE_PATH: (_STAGE, "text/javascript;charset=utf-8"),
    _BLANK_PATH: (b"<title>sealed</title><link rel=icon href=data:,>", "text/html"),
}
_DOCTYPE = re.compile(r"\ufeff?(?:(?:\s|<!--.*?-->|<\?[^>]*>)*+<!doctype[^>]*>)?", re.I | re.S)
_STEP = """const [move, done] = arguments;
window[Symbol.for("golf step")](move).then(done, (error) => done(String(error)));"""
_FORGET = """const done = arguments[0];
localStorage.clear(), sessionStorage.clear(), (window.name = "");
for (const cookie of document.cookie.split(";")) document.cookie = `${cookie};max-age=0;path=/`;
const drop = ({ name }) => indexedDB.deleteDatabase(name);
indexedDB.databases().then((all) => done(all.forEach(drop)));
"""
_BUILT_IN_NAMES = """const names = new Set(), seen = new Set();
const add = (owner) => {
  for (; Object(owner) === owner && !seen.has(owner); owner = Object.getPrototypeOf(owner)) {
    seen.add(owner);
    for (const name of Object.getOwnPropertyNames(owner)) {
      names.add(name);
      add(Object.getOwnPropertyDescriptor(owner, name)?.value);
    }
  }
};
[window, document, location, document.body.style, [].values(), /a/.exec("a")].forEach(add);
return [...names];
"""
# In the order in which they best explain a difference.
_ASPECTS = (
    "errors",
    "missing files",
    "text",
    "messages",
    "destination",
    "layout",
    "sound",
    "pixels",
)

Sight = dict[str, list[str]]
"""For each aspect, what one step showed."""


Steps = Sequence[Move | int]
"""The author's moves, and the numbers of random ones."""


class _Stopped(Exception):
    """The page hung, or took the browser down."""


@dataclass
class Run:
    sights: list[Sight] = field(default_factory=list)
    served: set[str] = field(default_factory=set)
    missing: set[str] = field(default_factory=set)
    errors: list[str] = field(default_factory=list)
    reruns: int = 0
    unsteady: dict[str, int] = field(default_factory=dict)
    """The aspects in which the original differs from itself, each from which step on."""


class Replay(ExitStack):
    def __init__(self, browser: str, original: Folder) -> None:
        super().__init__()
        self.browser, self._original = browser, original
        self._runs: dict[str, Run | str] = {}
        self._driver: WebDriver | None = None

    def __enter__(self) -> Self:
        with ExitStack() as starting:
            self._proxy = starting.enter_context(sealing())
            self._session = starting.enter_context(ExitStack())
            try:
                self._fresh_driver()
            except (WebDriverException, HTTPError) as error:
                raise BrowserUnavailable(
                    f"{self.browser} could not be cut off from the network: {reason(error)}",
                    fix="check that no policy sets its proxy.",
                ) from None
            self.push(starting.pop_all())
        return self

    def original(self, page: str, steps: Steps) -> Run | None:
        """None if the original itself cannot be played."""
        if page not in self._runs:
            try:
                self._runs[page] = self._record(page, steps)
            except _Stopped as stop:
                self._runs[page] = str(stop)
        run = self._runs[page]
        return run if isinstance(run, Run) else None

    def difference(self, page: str, steps: Steps, candidate: Folder, its_page: str) -> str | None:
        old = self.original(page, steps)
        if old is None:
            return None
        while problem := self._first_difference(old, steps, candidate, its_page):
            # Some games draw a few pixels otherwise only now and then.
            most_reruns = _MOST_RERUNS if problem.endswith(_PICTURE_DIFFERS) else 1
            known = dict(old.unsteady)
            while old.unsteady == known and old.reruns < most_reruns:
                self._rerun(old, page, steps)
            if old.unsteady == known:
                break
        return problem

    def built_in_names(self) -> set[str]:
        """The name of every global that the browser gives a page, and of every member of one."""
        with self._patiently():
            return set(self._fresh_driver().execute_script(_BUILT_IN_NAMES))

    def has_played(self, page: str) -> bool:
        return isinstance(self._runs.get(page), Run)

    def summary(self, pages: Sequence[str]) -> str:
        runs = [run for page in pages if isinstance(run := self._runs[page], Run)]
        unsteady = {aspect for run in runs for aspect in run.unsteady}
        same = [a for a in ("text", "layout", "pixels", "sound", "errors") if a not in unsteady]
        steps = sum(len(run.sights) - 1 for run in runs)
        where = pages[0] if len(pages) == 1 else f"{len(pages)} pages"
        return (
            f"{where} in {self.browser}, for {steps} clicks and keys with the same chance and "
            f"clock: the same {', '.join(same) or 'nothing'}"
        )

    def gaps(self, pages: Sequence[str]) -> Iterator[str]:
        for page in pages:
            run = self._runs.get(page)
            if isinstance(run, str):
                yield f"{page}, as the original {run} in {self.browser}"
            elif run:
                for aspect, step in run.unsteady.items():
                    yield f"the {aspect} of {page} from step {step} on, which differ on every run"
                if run.errors:
                    yield f"what {page} would do without the original's own {run.errors[0]:.120}"

    def _record(self, page: str, steps: Steps) -> Run:
        run = Run()
        run.sights = list(self._play(self._original, page, steps, run))
        return run

    def _rerun(self, old: Run, page: str, steps: Steps) -> None:
        old.reruns += 1
        with suppress(_Stopped):
            again = self._record(page, steps).sights
            for step, (first, second) in enumerate(zip(old.sights, again, strict=True)):
                for aspect in (aspect for aspect in first if first[aspect] != second[aspect]):
                    old.unsteady[aspect] = min(step, old.unsteady.get(aspect, step))

    def _first_difference(self, old: Run, steps: Steps, candidate: Folder, page: str) -> str | None:
        run = Run()
        try:
            sights = self._play(candidate, page, steps, run)
            for step, (before, after) in enumerate(zip(old.sights, sights, strict=True)):
                after["missing files"] = sorted(run.missing - old.missing)
                for aspect in _ASPECTS:
                    is_steady = step < old.unsteady.get(aspect, step + 1)
                    if is_steady and before[aspect] != after[aspect]:
                        what = _described(aspect, before[aspect], after[aspect], run)
                        return f"{_when(steps, step)}, {what}"
        except _Stopped as stop:
            return f"it {stop}"
        return None

    def _play(self, folder: Folder, page: str, steps: Steps, run: Run) -> Iterator[Sight]:
        start = f"{self._proxy.origin}/{quote(page, errors='replace')}"
        moves = 0
        with self._patiently():
            driver = self._fresh_driver()
            self._proxy.answer = lambda path: _answer(folder, path, run)
            driver.get(start)
        for number, move in enumerate([None, *steps]):
            progress.report(f"Playing in {self.browser}", number, len(steps))
            with self._patiently():
                seen = self._step(driver, move)
                if isinstance(move, Move) and seen.get("stuck") and folder is self._original:
                    fix = "mend this line, or wait longer before it."
                    raise GolfError(seen["stuck"], file=move.file, line=move.line, fix=fix)
                url, errors = seen["destination"] or "", seen["errors"]
                there = _page_at(folder, url) if url.startswith(self._proxy.origin + "/") else None
                moves += there not in (None, page)
                if there == page or (
                    there and (isinstance(move, Move) or moves <= _MOST_OTHER_PAGES)
                ):
                    if "#" in url:  # It might only scroll.
                        driver.get(self._proxy.origin + _BLANK_PATH)
                    driver.get(url)
                    seen = self._step(driver, None)
                    errors += seen["errors"]
                has_picture = number % _STEPS_BETWEEN_PICTURES == 0 or number == len(steps)
                picture = driver.get_screenshot_as_png() if has_picture else b""
            run.errors += [f"{kind}: {message}" for kind, message in errors]
            # A page may be saved under another name, and still lead to itself.
            url = re.sub(rf"^({re.escape(start)}|{self._proxy.origin}/)(?=[?#]|$)", "", url)
            seen.pop("stuck", None)
            yield seen | {
                "errors": [kind for kind, _ in errors],
                "missing files": [],
                "destination": [url.removeprefix(self._proxy.origin).rstrip("?")],
                "pixels": [sha256(picture).hexdigest()],
            }

    @contextmanager
    def _patiently(self) -> Iterator[None]:
        """A driver's own time limits do not hold while a script is in an endless loop."""
        alarm = threading.Timer(PATIENCE_SECONDS, self._end_driver)
        alarm.start()
        try:
            yield
        except (WebDriverException, HTTPError) as error:
            why = reason(error) if self._driver else f"no answer in {PATIENCE_SECONDS:g} s"
            self._session.close()
            raise _Stopped(f"stopped answering ({why})") from None
        finally:
            alarm.cancel()

    def _end_driver(self) -> None:
        """Asking it to quit would wait for the page. Leaving the session ends the browser."""
        driver, self._driver = self._driver, None
        if driver:
            driver.service.process.kill()  # type: ignore[attr-defined]

    def _step(self, driver: WebDriver, move: Move | int | None) -> dict[str, Any]:
        answer = driver.execute_async_script(_STEP, move)
        try:
            return dict(json.loads(answer))
        except (TypeError, ValueError):
            raise _Stopped(f"could not be stepped ({answer})") from None

    def _fresh_driver(self) -> WebDriver:
        """On a blank page, which loads only through the proxy, with nothing stored."""
        if self._driver is None:
            opening = open_driver(self.browser, self._proxy.server_port)
            self._driver = self._session.enter_context(opening)
            self._driver.set_window_size(*_WINDOW)
            self._session.callback(self._end_driver)
            self._driver.set_page_load_timeout(PATIENCE_SECONDS)
            self._driver.set_script_timeout(PATIENCE_SECONDS)
        self._proxy.answer = lambda path: _answer(Folder({}), path, Run())
        self._driver.get(self._proxy.origin + _BLANK_PATH)
        if self._driver.title != "sealed":
            raise WebDriverException("it does not use its proxy")
        self._driver.execute_async_script(_FORGET)
        return self._driver


def _page_at(folder: Folder, url: str) -> str | None:
    target = resolve("/" + url.split("/", 3)[3], "")
    name = folder.find(target) if target else None
    return name if name and is_page(name) else None


def _answer(folder: Folder, path: str, run: Run) -> Answer:
    if path in _OWN_FILES:
        return _OWN_FILES[path]
    target = resolve("/" + path.lstrip("/"), "")
    name = folder.find(target) if target else None
    if name is None:
        run.missing |= {target.name} if target and target.name != "favicon.ico" else set()
        return None
    run.served.add(name)
    data = folder.read(name)
    return _staged(data) if is_page(name) else (data, media_type(name))


def _staged(page: bytes) -> Answer:
    """With the stage as its first script. A page that names no encoding is read as it was meant."""
    encoding = page_encoding(page, guess_utf8=True)
    codec = encoding if encoding.startswith("utf-16") else "latin-1"
    mark = codecs.BOM_UTF8 if page.startswith(codecs.BOM_UTF8) else b""
    text = page[len(mark) :].decode(codec, "replace")
    at = len((_DOCTYPE.match(text) or [""])[0])
    staged = f"{text[:at]}<script src={_STAGE_PATH}></script>{text[at:]}".encode(codec)
    return mark + staged, "text/html" + ("" if declared_encoding(page) else f";charset={encoding}")


def _when(steps: Steps, number: int) -> str:
    if not number:
        return "as it loads"
    move = steps[number - 1]
    return f"at {move.file}:{move.line}" if isinstance(move, Move) else f"at step {number}"


def _described(aspect: str, before: list[str], after: list[str], run: Run) -> str:
    if aspect == "pixels":
        return _PICTURE_DIFFERS
    if aspect == "missing files":
        return f"it asks for {after[0]}, which it does not have"
    if aspect == "errors" and len(after) > len(before):
        return f"it fails with {run.errors[-1]:.120}"
    old, new = next(pair for pair in zip_longest(before, after) if pair[0] != pair[1])
    return f"its {aspect} has {new!r:.80} where the original has {old!r:.80}"
