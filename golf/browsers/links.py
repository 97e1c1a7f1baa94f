"""Playing a page whose moves are links: an anchor, query or live page."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import NamedTuple

from golf.base.kinds import PageKind
from golf.browsers.guides import Guide, ParsedGuide, seed_dice
from golf.browsers.routes import Route
from golf.browsers.sight import Browser, Mark, Match, Sight, check_no_errors, match, polling
from golf.verify.layout import EMPTY_TILE, TILE
from golf.verify.oracle.referee import After
from golf.verify.oracle.views import Entry, View, layouts
from golf.verify.players.frame import Frame
from golf.verify.shown import Fault, picture
from golf.verify.walk import name_of

_RANDOM_CLICKS = 10
# Checks the geometry of the screen in view, and is told whether to do so on a phone too.
Measure = Callable[[View, bool], None]


class Seen(NamedTuple):
    views: list[View]
    """Every view that the screen fits. A symmetric board may fit several."""
    place: Match
    new_game: Mark | None = None


class LinkPlayer:
    def __init__(
        self,
        browser: Browser,
        kind: PageKind,
        guide: Guide,
        has_focus: bool,
        frame: Frame | None,
        measure: Measure,
    ) -> None:
        self.clicks = 0
        self.warnings: set[str] = set()
        self.steps: list[str] = []
        """What has been done in this game, for messages."""
        self._browser, self._guide, self._has_script = browser, guide, kind != "anchor"
        self._has_history = kind != "live"
        self._frame, self._measure = frame, measure
        hides_others = (has_focus or bool(frame)) and browser.is_graphical
        self._shows_one_screen = self._has_script or hides_others

    def play(self, url: str, route: Route | Random) -> None:
        """One game, by a route or by chance. Its first and last moves are also taken back."""
        self.steps = []
        if not self._has_history:  # The same URL again would be a reload, which keeps the game.
            self._browser.open("about:blank")
        self._browser.open(url)
        seen = self._expect(self._views([Entry.START]))
        self._measure(seen.views[0], True)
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
            self._measure(seen.views[0], turn in (1, length - 1) or not seen.place.links)
        if self._has_script and self._has_history:
            self.steps.append("a reload")
            self._browser.reload()
            seen = self._expect(seen.views)
        if seen.new_game:
            self.steps.append("New game")
            start: After = Entry.START
            if self._has_script and isinstance(self._guide, ParsedGuide):
                start = self._guide.new_game(seen.views[0], seen.new_game.href or "")
            seed_dice(self._browser, start)
            self._browser.click(seen.new_game)
            self._expect(self._views([start]))

    def _click(self, seen: Seen, link: int) -> tuple[Seen, bool]:
        """The next screen, and whether Back should put the last one at the top again."""
        self.clicks += 1
        seed_dice(self._browser, self._guide.after(seen.views[0], link))
        key, scrolled = self._guide.key_of(seen.views[0], link), False
        if key and self._has_script and self.clicks % 2:
            self.steps.append(f"the key {key!r}")
            self._browser.press(key)
        else:
            self.steps.append(name_of(seen.views[0].clicks[link]))
            scrolled = self._browser.click(seen.place.links[link])
        after = self._expect(self._views(self._guide.after(view, link) for view in seen.views))
        moved = after.views[0].marked != seen.views[0].marked
        return after, moved and self._has_history and (self._has_script or not scrolled)

    def _views(self, afters: Iterable[After]) -> list[View]:
        return list(self._guide.allowed(dict.fromkeys(afters)))

    def _expect(self, allowed: list[View]) -> Seen:
        framed = self._frame.around if self._frame else str
        length = max((4 * len(framed(view.marked)) for view in allowed), default=0) + 1
        for _ in polling():
            sight = self._browser.look(length, whole_page=self._shows_one_screen)
            if self._frame and not self._browser.is_graphical:  # Headings are bold, as links are.
                sight = sight._replace(false_links=True)
            check_no_errors(self._browser)
            fits = list(self._fitting(allowed, sight))
            if fits and sight.loaded:
                # One screen may begin with the whole of another.
                best, place = max(fits, key=lambda fit: fit[1].length)
                self._take_note(best, place)
                is_framed = self._frame and self._shows_one_screen
                new_game = place.links.pop(len(best.clicks)) if is_framed else None
                return Seen([v for v, _ in fits if v.marked == best.marked], place, new_game)
        raise Fault("the page never finishes loading" if fits else _difference(allowed, sight))

    def _fitting(self, allowed: list[View], sight: Sight) -> Iterator[tuple[View, Match]]:
        for view in allowed:
            background = view.background or (self._frame and self._frame.background)
            if self._has_script and background != sight.background:
                continue
            for marked in self._texts(view):
                place = match(marked, sight)
                if place and not (place.following and self._shows_one_screen):
                    yield view, place
                    break

    def _texts(self, view: View) -> Iterator[str]:
        for lines in layouts(view):
            marked = "\n".join(text for text, _ in lines)
            if not self._frame:
                yield marked
            elif self._shows_one_screen:
                yield self._frame.around(marked.replace(TILE, "").replace(EMPTY_TILE, ""))
            else:  # A text browser has the heading only at the top of the file.
                yield from (marked, "\n".join([*self._frame.heading, marked]))

    def _take_note(self, view: View, place: Match) -> None:
        has_board = any(isinstance(click, int) for click in view.clicks)
        if place.wrapped and has_board and not self._frame:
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
