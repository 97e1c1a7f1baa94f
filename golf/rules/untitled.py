"""Rules that show their own title, as a polished page plays them: it has the title already."""

from golf.rules.scene import State
from golf.rules.screen_rules import ScreenRules
from golf.rules.source import Source
from golf.rules.words import Heading


class Untitled(ScreenRules):
    def __init__(self, source: Source, title: str) -> None:
        self.title = title
        super().__init__(source)

    def _pieces(self, state: State) -> list[object]:
        pieces = super()._pieces(state)
        return [p for p in pieces if not (isinstance(p, Heading) and p.text == self.title)]
