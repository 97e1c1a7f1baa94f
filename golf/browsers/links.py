"""Playing a page whose moves are links: an anchor page or a query page."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from golf.base.kinds import PageKind
from golf.browsers.guides import Guide
from golf.browsers.routes import Route
from golf.browsers.sight import Browser, Match, Sight, match, polling
from golf.verify.rulings.referee import After
from golf.verify.rulings.views import Entry, View, layouts
from golf.verify.shown import Fault, picture
from golf.verify.walk import name_of

_RANDOM_CLICKS = 10


class Seen(NamedTuple):
    views: list[View]
    """Every view that the screen fits. A symmetric board may fit several."""
    place: Match


class LinkPlayer:
    def __init__(self, browser: Browser, kind: PageKind, guide: Guide, has_focus: bool) -> None:
        self.clicks = 0
        self.warnings: set[str] = set()
        self.steps: list[str] = []
        """What has been done in this game, for messages."""
        self._browser, self._guide, self._has_script = browser, guide, kind == "query"
        self._shows_one_screen = self._has_script or (has_focus and browser.is_graphical)

    def play(self, url: str, route: Route | Random) -> None:
        """One game, by a route or by chance. Its first and last moves are also taken back."""
        self.steps = []
        self._browser.open(url)
        seen = self._expect(self._views([Entry.START]))
        length = _RANDOM_CLICKS if isinstance(route, Random) else len(route)
        for turn in range(length):
            choices = [
                n for n in seen.place.links if self._guide.after(seen.views[0], n) is not None
            ]
            if not choices:
                break
            link = route.choice(choices) if isinstance(route, Random) else route[turn]
            if link not in choices:
                self.warnings.add("a link was out of view, so one game was not played to its end")
                break
            after, can_undo = self._click(seen, link)
            if can_undo and (turn in (0, length - 1) or not after.place.links):
                self.steps.append("Back")
                self._browser.back()
                after, _ = self._click(self._expect(seen.views), link)
            seen = after
        if self._has_script:
            self.steps.append("a reload")
            self._browser.reload()
            self._expect(seen.views)

    def _click(self, seen: Seen, link: int) -> tuple[Seen, bool]:
        """The next screen, and whether Back should put the last one at the top again."""
        self.clicks += 1
        key, scrolled = self._guide.key_of(seen.views[0], link), False
        if key and self._has_script and self.clicks % 2:
            self.steps.append(f"the key {key!r}")
            self._browser.press(key)
        else:
            self.steps.append(name_of(seen.views[0].clicks[link]))
            scrolled = self._browser.click(seen.place.links[link])
        after = self._expect(self._views(self._guide.after(view, link) for view in seen.views))
        moved = after.views[0].marked != seen.views[0].marked
        return after, moved and (self._has_script or not scrolled)

    def _views(self, afters: Iterable[After]) -> list[View]:
        return list(self._guide.allowed(dict.fromkeys(afters)))

    def _expect(self, allowed: list[View]) -> Seen:
        length = max((4 * len(view.marked) for view in allowed), default=0) + 1
        for _ in polling():
            sight = self._browser.look(length, whole_page=self._shows_one_screen)
            if errors := self._browser.script_errors():
                raise Fault(f"the script fails: {errors[0]}")
            fits = list(self._fitting(allowed, sight))
            if fits and sight.loaded:
                # One screen may begin with the whole of another.
                best, place = max(fits, key=lambda fit: fit[1].length)
                self._take_note(best, place)
                return Seen([view for view, _ in fits if view.marked == best.marked], place)
        raise Fault("the page never finishes loading" if fits else _difference(allowed, sight))

    def _fitting(self, allowed: list[View], sight: Sight) -> Iterator[tuple[View, Match]]:
        for view in allowed:
            if self._has_script and view.background != sight.background:
                continue
            for lines in layouts(view):
                place = match("\n".join(text for text, _ in lines), sight)
                if place and not (place.following and self._shows_one_screen):
                    yield view, place
                    break

    def _take_note(self, view: View, place: Match) -> None:
        if place.wrapped and any(isinstance(click, int) for click in view.clicks):
            self.warnings.add("the board is wider than the window, so its rows wrap")
        if place.following and place.following.breaks < 2:
            self.warnings.add("screens touch, with no blank line or rule between them")


def _difference(allowed: list[View], sight: Sight) -> str:
    wanted = allowed[0] if allowed else View(None, "", (), ())
    top = "\n".join(sight.marked.split("\n")[: wanted.marked.count("\n") + 4])
    return (
        f"the top of the window shows (links in brackets)\n{picture(top, sight.background)}\n"
        f"and should show{', for one,' if len(allowed) > 1 else ''}\n"
        + picture(wanted.marked, wanted.background)
    )
