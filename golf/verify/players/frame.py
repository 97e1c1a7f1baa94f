"""What a polished page of links has around every screen: a title, the help and New game."""

from selectolax.lexbor import LexborHTMLParser

from golf.base.options import Options
from golf.rules.game import Game
from golf.rules.words import NEW_GAME_LABEL
from golf.verify.layout import CLOSE, OPEN
from golf.verify.shown import Fault, Shown, picture, squeezed

LINK = OPEN + NEW_GAME_LABEL + CLOSE


class Frame:
    def __init__(self, game: Game, options: Options) -> None:
        self.title = options.title or game.title
        self.heading = [line for line in (self.title, game.look.help) if line and line.strip()]
        """The lines above a screen."""
        self.hrefs: set[str] = set()
        """Where New game has been seen to lead."""

    def inside(self, shown: Shown, is_whole: bool = True) -> Shown:
        """The screen alone. Unless `is_whole`, the heading or the link may be elsewhere."""
        lines, hrefs = shown.marked.split("\n"), shown.hrefs
        start, wanted = 0, squeezed("".join(self.heading))
        while wanted and start < len(lines) and wanted.startswith(words := squeezed(lines[start])):
            start, wanted = start + 1, wanted.removeprefix(words)
        if wanted and is_whole:
            lacking = " and ".join(map(repr, self.heading))
            raise Fault(f"the page should begin with {lacking}, and shows\n{picture(shown.marked)}")
        lines = lines[0 if wanted else start :]
        if lines[-1:] == [LINK] and (is_whole or self.hrefs <= {hrefs[-1]}):
            self.hrefs.add(hrefs[-1])
            lines, hrefs = lines[:-1], hrefs[:-1]
        elif is_whole:
            raise Fault(f"the page should end with New game, and shows\n{picture(shown.marked)}")
        return shown._replace(marked="\n".join(lines).strip("\n"), hrefs=hrefs)

    def around(self, marked: str) -> str:
        return "\n".join([*self.heading, marked, LINK])

    def check_title(self, tree: LexborHTMLParser) -> None:
        title = tree.css_first("title")
        if not title or squeezed(title.text()) != squeezed(self.title):
            raise Fault(f"the page should have the <title> {self.title!r}")


def frame_of(game: Game | None, options: Options) -> Frame | None:
    return Frame(game, options) if game and options.polished else None
