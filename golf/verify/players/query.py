"""A page whose script reads the URL and writes the screen."""

import re
from collections.abc import Collection
from contextlib import closing, suppress
from urllib.parse import quote

from golf.base import workers
from golf.base.kinds import LONGEST_LINK, PageKind
from golf.rules.colours import parse_colour
from golf.verify.engine import Hang
from golf.verify.layout import Layout, parse
from golf.verify.players import styles
from golf.verify.players.barriers import check_stays
from golf.verify.players.frame import Frame
from golf.verify.players.shapes import Shapes
from golf.verify.players.window import ARROWS, ORIGIN, PATH, Result, Window, key_press
from golf.verify.shown import Control, Fault, Place, Shown, Step, as_url

# What a browser leaves as it is when it parses a query.
_QUERY_SAFE = "".join(set(map(chr, range(33, 127))) - set("\"#<>'"))
_PLAIN_QUERY = re.compile(f"\\?[{re.escape(_QUERY_SAFE)}]*")
_SAME_PAGE = re.compile(f"(?:{re.escape(ORIGIN)})?{re.escape(PATH)}(?=[?#]|$)")
_MORE_THAN_STYLES = ["<base", "http-equiv", "bgcolor"]
_BACKGROUND = re.compile(r"background(?:-color)?\s*:([^;]*)")
_MOST_REDIRECTS = 5
# Screens are remembered until their links take this many characters.
_MOST_REMEMBERED = 50_000_000


class QueryPage:
    kind: PageKind = "query"

    def __init__(self, html: str, frame: Frame | None = None, extras: Collection[str] = ()) -> None:
        """A polished page has a `frame`, and only what is inside that is shown."""
        self.html, self.frame, self._extras = html, frame, extras
        self.warnings: list[str] = []
        self.unchecked: list[str] = []
        if parse(html).css_first("svg[onload]"):
            self.warnings = [
                "WebKit shows nothing for <svg onload>; <style onload> works everywhere"
            ]
        self._window = Window(html)
        self._screens: dict[Place, Shown] = {}
        self._shapes = Shapes(self._tiled) if frame else Shapes()
        self._remembered = 0
        self._hears_clicks = False

    def look(self, place: Place) -> Shown:
        shown = self._screens.get(place)
        if shown is None:
            if self._remembered > _MOST_REMEMBERED:
                self._screens, self._remembered = {}, 0
            self._remember(place, shown := self.read(self.load(place)))
        return shown

    def _remember(self, place: Place, shown: Shown) -> None:
        self._screens[place] = shown
        self._remembered += len(shown.marked) + sum(map(len, shown.hrefs))

    def look_ahead(self, most: int) -> None:
        """Load the nearest screens on every core, so that `look` finds them remembered."""
        if workers.cores() == 1:
            return
        level = [Place()]
        # Play will come upon a fault too, and say where.
        with closing(workers.Workers(self._look_and_tell)) as team, suppress(Fault):
            while level and self._remembered < _MOST_REMEMBERED and not self._hears_clicks:
                most -= len(level)
                looks = zip(level, team.answers(level), strict=True)
                for place, (shown, hears_clicks, unchecked, restarts) in looks:
                    if place not in self._screens:
                        self._remember(place, shown)
                    self._hears_clicks |= hears_clicks
                    self.unchecked += [note for note in unchecked if note not in self.unchecked]
                    if self.frame:
                        self.frame.hrefs |= restarts
                urls = (self.follow(at.url, to) for at in level for to in self.look(at).hrefs)
                places = map(Place, dict.fromkeys(urls))
                level = [place for place in places if place not in self._screens][:most]

    def _look_and_tell(self, place: Place) -> tuple[Shown, bool, list[str], set[str]]:
        """A screen, and what a worker has learnt of the page, which the parent needs too."""
        shown = self.look(place)
        return shown, self._hears_clicks, self.unchecked, self.frame.hrefs if self.frame else set()

    def click(self, place: Place, link: Control, seed: int = 0) -> Place:
        if not isinstance(link, int):
            raise Fault(f"a page of links cannot take {link}")
        href = self.look(place).hrefs[link]
        if self._hears_clicks:
            self.load(place)
            destination = self._window.perform(Step("clickLink", (href,), seed)).destination
            if destination is None:
                raise Fault("a script stops the link from being followed")
            href = destination
        if len(url := self.follow(place.url, href)) > LONGEST_LINK:
            raise Fault(f"the link takes {len(url):,} bytes, and servers refuse one so long")
        return Place(url, seed)

    def press(self, place: Place, key: str, seed: int = 0) -> tuple[Place, bool]:
        self.load(place)
        result = self._window.perform(key_press(key, seed))
        if result.destination is not None:
            place = Place(self.follow(place.url, result.destination), seed)
        return place, result.scrolls

    def swipe(self, place: Place, arrow: str, seed: int = 0) -> Place:
        self.load(place)
        to = self._window.perform(Step("swipe", ARROWS[arrow], seed)).destination
        return place if to is None else Place(self.follow(place.url, to), seed)

    def show(self, url: str) -> Shown:
        return self.look(Place(url))

    def follow(self, url: str, href: str) -> str:
        """Where a link on the screen at `url` leads."""
        if _PLAIN_QUERY.fullmatch(href):
            return href
        href = as_url(href)
        if same_page := _SAME_PAGE.match(href):
            href = href[same_page.end() :]
        elif href[:1] in ("", "#"):
            href = url.partition("#")[0] + href
        elif not href.startswith("?"):
            raise Fault(f"the link to {href!r} leaves the page")
        query, mark, fragment = href.partition("#")
        query = quote(query, safe=_QUERY_SAFE)
        if mark and query == url.partition("#")[0] and not re.search("hashch|popstate", self.html):
            return url  # Only the fragment changes, so the page is not loaded again.
        return query + mark + fragment

    def load(self, place: Place) -> Result:
        """Run the page's scripts, and those of any URL that they send the browser to."""
        url, dice = place.url, list[float]()
        for _ in range(_MOST_REDIRECTS):
            result = self._window.load(url, place.seed)
            self._hears_clicks |= result.hears_clicks
            if result.destination is None or result.destination.startswith("#"):
                return result._replace(dice=dice + result.dice) if dice else result
            url, dice = self.follow(url, result.destination), dice + result.dice
        raise Hang("the page sends the browser on from URL to URL")

    def limit_time(self, seconds: float) -> None:
        self._window.engine.limit_time(seconds)

    def read(self, result: Result) -> Shown:
        html, background, looks = result.html, result.bg_color, None
        if self.frame:
            whole = (not self._extras and self._shapes.read(html)) or self._tiled(html)
            return self.frame.inside(whole)._replace(dice=(*result.dice,))
        is_plain = styles.is_plain(html, _MORE_THAN_STYLES)
        if is_plain and not self._extras and (shown := self._shapes.read(html)):
            if background or result.dice:
                return shown._replace(background=legacy_colour(background), dice=(*result.dice,))
            return shown
        tree = parse(html)
        if not is_plain:
            check_stays(tree)
            looks = styles.looks_in(tree, sheets := styles.sheets_of(tree))
            if sheets and styles.UNCHECKED not in self.unchecked:
                self.unchecked.append(styles.UNCHECKED)
            background = background or (tree.body and tree.body.attributes.get("bgcolor")) or ""
        return Shown.drawn(
            Layout(tree, looks, extras=self._extras), legacy_colour(background), result.dice
        )

    def _tiled(self, html: str) -> Shown:
        """A result's background is in the body's own style."""
        assert self.frame
        check_stays(tree := parse(html))
        self.frame.check_title(tree)
        looks = styles.looks_in(tree, styles.sheets_of(tree))
        if styles.UNCHECKED not in self.unchecked:
            self.unchecked.append(styles.UNCHECKED)
        colour = _BACKGROUND.search((tree.body and tree.body.attributes.get("style")) or "")
        return Shown.drawn(
            Layout(tree, looks, True, self._extras), colour and parse_colour(colour[1]), ()
        )


def legacy_colour(value: str) -> str | None:
    """`bgColor` as the HTML standard reads it, where almost any text is some colour."""
    text = value.strip().lower()
    if not value or text == "transparent":
        return None
    if re.fullmatch("[a-z]+|#[0-9a-f]{3}", text) and (colour := parse_colour(text)):
        return colour
    digits = re.sub("[^0-9a-f]", "0", text[:128].removeprefix("#"))
    length = max(-(-len(digits) // 3), 1)
    parts = [digits.ljust(3 * length, "0")[n * length :][:length][-8:] for n in range(3)]
    while len(parts[0]) > 2 and all(part[0] == "0" for part in parts):
        parts = [part[1:] for part in parts]
    return "#" + "".join(part[:2].rjust(2, "0") for part in parts)
