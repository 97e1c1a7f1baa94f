"""`?cell?cell`: the moves, replayed on load. Every move must fill a cell, so the list is short."""

from golf.compiler.facts import filled_glyph
from golf.compiler.ir.node import Node
from golf.compiler.js import tree
from golf.compiler.js.expressions import Call, Member
from golf.compiler.js.node import Js
from golf.compiler.js.parse import fragments
from golf.compiler.program import Program
from golf.compiler.spell.forms import DIGITS, PRINTABLE
from golf.compiler.spell.text import Pieces
from golf.emitter import Options
from golf.rules.fixed_board import Position
from golf.script.urls.format import Urls

js = fragments("cell")

_MOST_ROUTE_STEPS = 20_000


class MoveUrls(Urls):
    @classmethod
    def suits(cls, program: Program, options: Options) -> bool:
        is_plain = options.url == "short" and not (
            options.cpu or options.restart or options.polished
        )
        return is_plain and filled_glyph(program) is not None

    def reading(self) -> Js:
        """The fields change one after another: such a move's next turn reads only the turn."""
        machine, spell = self.machine, self.machine.speller.spell
        starts = [_setting(name, spell(value)) for name, value in self._stored_start.items()]
        after = machine.after_click(machine.position(form=DIGITS))
        step = tree.comma(*[_setting(name, spell(value)) for name, value in after.items()])
        return tree.block(*starts, js("for (cell of URL.split`?`.slice(1)) $step", step=step))

    def link(self, position: Node) -> Pieces:
        return [js("location.search"), "?", self.machine.speller.spell(position, PRINTABLE)]

    def _url(self, position: Position) -> str | None:
        """A search through the moves that put only marks which the position has."""
        game, places = self.machine.program.game, self.machine.layout.positions
        stack, seen = [(self.start, "")], {self.start}
        while stack and len(seen) < _MOST_ROUTE_STEPS:
            state, url = stack.pop()
            if state == position:
                return url
            for cell, after in zip(*game.moves(state), strict=True):
                cells = zip(state.cells, after.cells, position.cells, strict=True)
                if after not in seen and all(new in (old, wanted) for old, new, wanted in cells):
                    seen.add(after)
                    stack.append((after, f"{url}?{places[cell]}"))
        return None


def _setting(name: str, value: Js) -> Js:
    variable = tree.variable(name)
    match value:
        case Call(Member(owner, "with"), [at, member]) if owner is variable:  # Nothing shares it.
            return tree.assign(tree.index(variable, at), member)
    return tree.assign(variable, value)
