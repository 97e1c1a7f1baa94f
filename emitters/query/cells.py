"""One cell's markup: its label, and its link where it is a move."""

from collections.abc import Sequence

from emitters.head import escape
from emitters.query.look import Look
from emitters.query.urls import Urls
from golf.compiler.choices import Choices
from golf.compiler.ir import boards
from golf.compiler.ir.logic import eq, facts_of, table
from golf.compiler.ir.node import TRUE, Node, const
from golf.compiler.js import tree
from golf.compiler.js.tree import Js
from golf.compiler.machine import Machine
from golf.compiler.spell.forms import ADDEND, PRINTABLE, TEST
from golf.compiler.spell.text import Pieces, chosen_text, concatenated, either


class Cells:
    """`on_link` are effects to run for each link; `on_glyph` is one to run for each such cell."""

    def __init__(self, machine: Machine, urls: Urls, look: Look, choices: Choices) -> None:
        self._machine, self._speller, self._urls, self._look = machine, machine.speller, urls, look
        self._choices = choices
        self._labels = [machine.game.labels[glyph] for glyph in machine.game.glyphs]
        self.on_link: list[Js] = []
        self.on_glyph: tuple[int, Js] | None = None

    def pieces(self, position: Node) -> Pieces:
        machine, program, speller = self._machine, self._machine.program, self._speller
        held = boards.get(program.board, program.cell)
        glyph, legal = machine.lower(held, position), machine.lower(program.legal, position)
        url = self._urls.link(position)
        padding = [machine.game.padding[each] for each in machine.game.glyphs]
        pieces = chosen_text(speller, glyph, dict(enumerate(padding)))
        label = self._label(glyph)
        if self.on_glyph:
            label = self._noting(glyph, label, *self.on_glyph)
        if self._look.anchor:
            if self.on_link:
                url = [*url[:-1], tree.comma(*self.on_link, concatenated(url[-1:]))]
            href: Pieces = ["href=", *url]
            if legal is not TRUE:  # Where it is no move, the tag gets an attribute like `false`.
                href = [speller.binary("&&", legal, concatenated(href), TEST)]
            return [*pieces, self._look.anchor + " ", *href, ">", *label]
        known = facts_of(program.legal).get(held)
        linked = self._label(known) if known and not self.on_glyph else label
        link = tree.method(
            concatenated(linked, as_string=True), "link", concatenated(url), *self.on_link
        )
        return [*pieces, *either(speller, legal, [link], label)]

    def _label(self, glyph: Node) -> Pieces:
        labels = self._labels
        single = all(len(label) == 1 for label in labels) and not "".join(labels).isascii()
        if single and self._choices.flag("computed entities"):
            code = table(glyph, dict(enumerate(map(ord, labels))))
            return (
                [f"&#{code.value}"]
                if code.is_const
                else ["&#", self._speller.spell(code, PRINTABLE)]
            )
        texts = {n: escape(label, ascii_only=False) for n, label in enumerate(labels)}
        return chosen_text(self._speller, glyph, texts)

    def _noting(self, glyph: Node, label: Pieces, wanted: int, effect: Js) -> Pieces:
        """The label, with the effect run if the cell holds the wanted glyph."""
        speller, is_wanted = self._speller, eq(glyph, const(wanted))
        ways: list[Sequence[str | Js]] = []
        for at, piece in enumerate(label):
            if isinstance(piece, Js):
                ways.append(
                    [
                        *label[:at],
                        tree.comma(speller.when(is_wanted, effect), piece),
                        *label[at + 1 :],
                    ]
                )
        ways.append([tree.comma(speller.when(is_wanted, effect), concatenated(label))])
        if effect.kids[-1] is tree.string("") and label[:1] == ["&#"]:
            # The effect gives '', and adding that to the wanted glyph's code only makes it text.
            base = ord(self._labels[wanted])
            steps = {n: ord(text) - base for n, text in enumerate(self._labels) if n != wanted}
            step = speller.branch(is_wanted, effect, speller.spell(table(glyph, steps), ADDEND))
            ways.append(["&#", tree.binary("+", tree.number(base), step)])
        return list(min(ways, key=lambda pieces: concatenated([">", *pieces]).size))
