"""Opening two pages in real browsers, to see whether anyone could tell them apart."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from golf.base.charset import decode_page
from golf.base.errors import CheckFailed
from golf.browsers.launch import launch, needs_script, published
from golf.browsers.programs import choose
from golf.browsers.sealed import sealing
from golf.browsers.sight import Browser, Mark, Sight, match, polling, visible_characters
from golf.verify.layout import CLOSE, OPEN, parse
from golf.verify.players.anchor import AnchorPage
from golf.verify.shown import Fault, picture

_TOURS, _CLICKS = 2, 9
_MOST_MARKS = 20_000
_PIXELS_OF_SLACK = 1.5


class Stop(NamedTuple):
    """What the original showed at one point of a tour."""

    sight: Sight
    length: int
    pixels: list[bytes]
    """Empty where they are not compared."""
    click: int | None = None
    """The mark that was clicked next."""


def compare_on_screen(original: bytes, shrunk: bytes, browsers: Sequence[str]) -> list[str]:
    """Raises `CheckFailed` on a visible difference. Returns notes on what was not compared."""
    found, missing = choose(browsers)
    notes = [f"{name} was not tried: {why}" for name, why in missing.items()]
    for name in found:
        with sealing() as proxy, launch(name, proxy.server_port) as browser:
            notes += compare_in(browser, original, shrunk)
    return notes


def compare_in(browser: Browser, original: bytes, shrunk: bytes) -> list[str]:
    tour = _Tour(browser, original)
    # Both come from files, where an original that declares no charset looks as it was meant to.
    with published(original) as before, published(shrunk) as after:
        for seed in range(_TOURS):
            try:
                stops = tour.record(before["file"], Random(seed))
                known_errors = set(map(_error_kind, browser.script_errors()))
                tour.replay(after["file"], stops)
                for error in browser.script_errors():
                    if _error_kind(error) not in known_errors:
                        raise Fault(f"its script fails: {error}")
            except Fault as fault:
                raise CheckFailed(
                    f"the smaller page differs from the original in {browser.name}: {fault}",
                    fix="keep the original.",
                ) from None
            if len(stops) < 2:
                break
    return sorted(f"in {browser.name}, {note}" for note in tour.notes)


class _Tour:
    """A seeded run of clicks, recorded in the original and replayed in the other page.

    Most pages must have the same pixels. Where links lead to fragments, screens may have been
    reordered, so the one at the top must have the same text, links, spacing, fonts and images.
    """

    def __init__(self, browser: Browser, original: bytes) -> None:
        self._browser = browser
        self.notes: set[str] = set()
        tree = parse(decode_page(original, guess_utf8=True))
        has_screens = tree.css_first('a[href^="#"]') and not needs_script(original)
        self._screens = AnchorPage(tree) if has_screens else None

    def record(self, url: str, random: Random) -> list[Stop]:
        self._browser.open(url)
        stop, links = self._observe("")
        if not self._screens:
            self._browser.open(url)
            again, _ = self._observe("")
            if _difference(stop.sight, again.sight):
                self.notes.add("the text changes on every load, so only errors were compared")
                return []
            if again.pixels != stop.pixels:
                self.notes.add("the picture changes on every load, so only text was compared")
                return [stop._replace(pixels=[])]
        stops: list[Stop] = []
        while links and len(stops) < _CLICKS:
            click = random.choice(list(links))
            stops.append(stop._replace(click=click))
            self._browser.click(stop.sight.marks[click])
            stop, links = self._observe(links[click])
        return [*stops, stop]

    def replay(self, url: str, stops: list[Stop]) -> None:
        self._browser.open(url)
        for clicks, stop in enumerate(stops):
            for _ in polling():
                sight = self._look(stop.length)
                problem = _difference(stop.sight, sight)
                if not problem and stop.pixels and self._browser.pixels() != stop.pixels:
                    problem = "the text is the same, but the picture is not"
                if not problem:
                    break
            else:
                raise Fault(f"after {clicks} clicks, {problem}" if clicks else str(problem))
            if stop.click is not None:
                self._browser.click(sight.marks[stop.click])

    def _observe(self, url: str) -> tuple[Stop, dict[int, str]]:
        """The screen once it is at rest, and where each mark that stays in the page leads."""
        shown = self._screens.show(url) if self._screens else None
        length = len(visible_characters(shown.text)) if shown else _MOST_MARKS
        # A terminal tells neither when it is done, nor where a link leads, nor a link from
        # emphasis, so there the parsed screen is the guide.
        guide = shown if not self._browser.is_graphical else None
        sight = self._look(length)
        for _ in polling():
            self._browser.pause()
            sight, last = self._look(length), sight
            place = match(guide.marked, sight._replace(false_links=True)) if guide else None
            if sight == last and sight.loaded and (place or not guide):
                break
        hrefs = dict(enumerate(mark.href or "" for mark in sight.marks))
        if guide and place:
            hrefs = {sight.marks.index(at): guide.hrefs[n] for n, at in place.links.items()}
        elif guide:
            self.notes.add("the links of a screen could not be found, and were not followed")
        links = {index: href for index, href in hrefs.items() if self._stays_inside(href)}
        return Stop(sight, length, [] if shown else self._browser.pixels()), links

    def _look(self, length: int) -> Sight:
        sight = self._browser.look(length, whole_page=not self._screens)
        return sight._replace(marks=sight.marks[:length])

    def _stays_inside(self, href: str) -> bool:
        if not self._screens:
            return href.startswith("?")
        with suppress(Fault):
            return href.startswith("#") and bool(self._screens.show(href).marked)
        return False


def _difference(before: Sight, after: Sight) -> str | None:
    if before.loaded and not after.loaded:
        return "it never finishes loading"
    texts = [sight.marked for sight in (before, after)]
    if before.false_links:
        texts = [text.replace(OPEN, "").replace(CLOSE, "") for text in texts]
    if texts[0] != texts[1]:
        rows = list(zip_longest(*(text.split("\n") for text in texts)))
        first = next(number for number, (old, new) in enumerate(rows) if old != new)
        old, new = ("\n".join(filter(None, side)) for side in zip(*rows[first:][:4], strict=True))
        return f"line {first + 1} on shows\n{picture(new)}\nand the original\n{picture(old)}"
    for index, (old_mark, new_mark) in enumerate(zip(before.marks, after.marks, strict=True)):
        if old_mark.look != new_mark.look:
            return f"{new_mark.character!r} is {new_mark.look}, and was {old_mark.look}"
        if abs(_advance(before.marks, index) - _advance(after.marks, index)) > _PIXELS_OF_SLACK:
            return f"the space before {new_mark.character!r} has changed"
    if before.background != after.background:
        return f"the background is {after.background}, and was {before.background}"
    return "an image is missing or changed" if before.images != after.images else None


def _advance(marks: Sequence[Mark], index: int) -> float:
    return marks[index].x - marks[index - 1].x if index and not marks[index].breaks else 0


def _error_kind(message: str) -> str:
    """Minifying moves and renames things, so only an error's class can be compared."""
    return next((word for word in message.split() if word.endswith("Error:")), "")
