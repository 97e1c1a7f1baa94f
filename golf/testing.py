"""Helpers for your own tests: play a page without a browser, and assert on it.

Every failure is an `AssertionError` that shows the screen. Bad input is a `GolfError`.
"""

import re
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Unpack

from golf import api
from golf.base.charset import MAX_PAGE_BYTES
from golf.base.errors import CheckFailed
from golf.base.files import read_bytes
from golf.base.options import Options
from golf.rules.glyphs import split_glyphs
from golf.rules.load import load_game
from golf.size.budget import BudgetSpec, parse_budgets, parse_metric
from golf.size.gate import enforce
from golf.verify import page as verifier
from golf.verify.layout import CLOSE, OPEN
from golf.verify.referee import Entry, Referee, View
from golf.verify.script_page import ScriptPage
from golf.verify.shown import Fault, Page, Shown, picture
from golf.verify.unpack import page_text

if TYPE_CHECKING:
    from bs4 import BeautifulSoup

__all__ = ["Player", "assert_fits", "assert_plays", "open_page"]

PageSource = str | PathLike[str] | bytes | api.Built
_LINK = re.compile(f"({OPEN}[^{CLOSE}]*{CLOSE})")


class _Visit(NamedTuple):
    url: str
    shown: Shown
    view: View | None
    """What the rules make of the screen, if there are rules."""
    click: int | str | None


class Player:
    """A page in play, made by `open_page`. Methods return the player, so that calls chain."""

    def __init__(self, data: bytes, referee: Referee | None, page: Page) -> None:
        self._data, self._referee, self._page = data, referee, page
        self._history: list[_Visit] = []
        self._go("", Entry.START, None)

    @property
    def text(self) -> str:
        """The current screen as a player reads it, a line to each row."""
        return self._history[-1].shown.text

    @property
    def links(self) -> list[str]:
        """The text of each link on the screen, in reading order."""
        return self._history[-1].shown.labels

    @property
    def url(self) -> str:
        """The `?query` or `#fragment`; empty at the start."""
        return self._history[-1].url

    @property
    def background(self) -> str | None:
        """The colour that a script gave the page, as `#rrggbb`."""
        return self._history[-1].shown.background

    @property
    def soup(self) -> "BeautifulSoup":
        """The whole document as a browser parses it, after any script has written it."""
        from bs4 import BeautifulSoup

        page = self._page
        html = page.render(self.url)[0] if isinstance(page, ScriptPage) else page_text(self._data)
        return BeautifulSoup(html, "html5lib")

    def click(self, *targets: int | str) -> "Player":
        """Click cells by number, row by row from 0, or links by their text."""
        __tracebackhide__ = True
        for target in targets:
            _, shown, view, _ = self._history[-1]
            link = self._link_for(target)
            self._go(shown.hrefs[link], view.following[link] if view else None, target)
        return self

    def back(self) -> "Player":
        """Press the browser's Back button."""
        __tracebackhide__ = True
        if len(self._history) == 1:
            raise self._failure("there is nothing to go back to")
        self._history.pop()
        return self

    def assert_shows(self, expected: str) -> "Player":
        """The whole screen. Rows end at `/` or a line end, and runs of spaces count as one."""
        __tracebackhide__ = True
        if _rows(self.text) != _rows(expected):
            wanted = picture("\n".join(_rows(expected)))
            raise self._failure(f"expected\n{wanted}")
        return self

    def __repr__(self) -> str:
        return f"<Player showing {'/'.join(self.text.splitlines())!r}>"

    def _link_for(self, target: int | str) -> int:
        __tracebackhide__ = True
        _, shown, view, _ = self._history[-1]
        if isinstance(target, str):
            if (count := shown.labels.count(target)) != 1:
                problem = f"{count} links read {target!r}; click a cell by its number"
                raise self._failure(problem if count else f"no link reads {target!r}")
            return shown.labels.index(target)
        cells = view.clicks if view else _link_cells(shown.marked)
        if target not in cells:
            raise self._failure(f"cell {target} is not a link")
        return cells.index(target)

    def _go(self, href: str, after_click: object, click: int | str | None) -> None:
        __tracebackhide__ = True
        try:
            url = self._page.follow(self.url, href) if self._history else ""
            shown = self._page.show(url)
        except Fault as fault:
            if not self._history:
                raise AssertionError(f"the page does not open: {fault}") from None
            raise self._failure(f"on clicking {click!r}, {fault}") from None
        allowed = list(self._referee.views(after_click)) if self._referee else []
        view = next((v for v in allowed if self._referee and self._referee.agrees(v, shown)), None)
        self._history.append(_Visit(url, shown, view, click))
        if allowed and view is None:
            raise self._failure(f"the rules give\n{picture(allowed[0].marked)}")

    def _failure(self, problem: str) -> AssertionError:
        clicks = ", ".join(repr(visit.click) for visit in self._history[1:])
        when = f"After clicking {clicks}" if clicks else "At the start"
        screen = picture(self._history[-1].shown.marked)
        return AssertionError(f"{problem}\n{when}, the page shows (links in brackets)\n{screen}")


def open_page(
    page: PageSource, game: api.StrPath | None = None, **options: Unpack[api.BuildOptions]
) -> Player:
    """Open an anchor or query page. With a `game`, every screen is checked against its rules."""
    __tracebackhide__ = True
    data, referee = _bytes_of(page), None
    opened = verifier.open_page(data)
    if game is not None:
        chosen = Options(**options)
        referee = Referee(load_game(game, chosen.settings, chosen.start), chosen, opened.has_script)
    elif options:
        raise api.GolfError("these options describe a game, and none is given", fix="add game=.")
    return Player(data, referee, opened)


def assert_plays(page: PageSource, game: api.StrPath, **options: Unpack[api.BuildOptions]) -> None:
    """Follow every link against the rules, as `golf verify` does. Give the build's options."""
    __tracebackhide__ = True
    try:
        api.verify(page.page if isinstance(page, api.Built) else page, game, **options)
    except CheckFailed as failure:
        raise AssertionError(failure.summary) from None


def assert_fits(page: PageSource, budget: BudgetSpec, metric: str = "raw") -> None:
    """Hold the page to a budget as `golf check` reads it, such as 235, "1 kB" or "js13k"."""
    __tracebackhide__ = True
    name = "the page" if isinstance(page, bytes | api.Built) else str(page)
    try:
        enforce(_bytes_of(page), name, parse_budgets(budget, parse_metric(metric)))
    except CheckFailed as failure:
        raise AssertionError(failure.summary) from None


def _bytes_of(page: PageSource) -> bytes:
    __tracebackhide__ = True
    if isinstance(page, api.Built):
        return page.page
    if isinstance(page, bytes):
        return page
    if not Path(page).exists():
        raise AssertionError(f"{page}: there is no such page")
    return read_bytes(Path(page), MAX_PAGE_BYTES)


def _rows(text: str) -> list[str]:
    return [" ".join(row.split()) for row in re.split("[/\n]", text) if row.strip()]


def _link_cells(marked: str) -> tuple[int | str, ...]:
    """The cell of each link, read from the screen alone.

    A cell is a link, or else a word where spaces set the cells apart, or else a character.
    A caption above the board is told from a row by its length.
    """
    lines = [_LINK.split(line) for line in marked.split("\n") if line]
    between = [text for line in lines if len(line) > 1 for text in line[::2]]
    spaced = any(" " in text for text in between)
    split = str.split if spaced else split_glyphs
    rows = [
        [cell for piece in line for cell in ([piece] if OPEN in piece else split(piece))]
        for line in lines
    ]
    width = next((len(row) for row in rows if OPEN in "".join(row)), 0)
    if rows and len(rows[0]) != width:
        del rows[0]
    cells = [cell for row in rows for cell in row]
    return tuple(number for number, cell in enumerate(cells) if OPEN in cell)
