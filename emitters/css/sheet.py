"""The style sheet that plays a placement game.

Each cell has a radio button for each player, and shows only that of the player to move. A button
that is no move is not visible, so neither a click nor a key reaches it, but its label still is.

| Variable | Holds |
|---|---|
| `--g`, `--m` | A painted cell's label. A mark's own is `--m` where it may cover paint |
| `--l` | Something where the button is a move, and else nothing |
| `--e` | The result, once a pattern has ended the game |
| `--x`, `--o` | The `display` of each player's buttons |

CSS cannot ask whether any move is left, but it counts quotation marks. So each move opens one that
is not drawn, and the caption is an opening mark too: one text at depth 0, and another further in.
"""

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from emitters.css.selectors import Buttons, Case
from golf.script import Mark, Pattern, Placement

_LOCKED = "--l:initial"
# The first mark is an odd one from the end. WebKit misses a change if it is asked of the last.
_SECOND_TO_MOVE = ":has(&:nth-last-child(odd of &):not(&~*))"


class Look(NamedTuple):
    host: str
    """Selects an element round the board and its caption."""
    caption: str
    """Selects the element that the caption follows, from inside the host's rule."""
    own: list[str]
    """More of the host's declarations."""
    label: Callable[[str], str]
    colours: Callable[[str], str]
    """For a glyph, declarations that its label takes."""
    display: str = "0"
    """That of a button which is shown. What means nothing to a browser gives `inline`."""


def string(text: str) -> str:
    """A CSS string in ASCII, with nothing in it that could end a <style>."""
    escaped = re.sub(r"[^ -~]|[\\'<]", lambda found: f"\\{ord(found[0]):x} ", text)
    return "'" + re.sub(r"(\\[0-9a-f]+) (?![0-9a-fA-F ])", r"\1", escaped) + "'"


class Sheet:
    def __init__(self, game: Placement, buttons: Buttons, look: Look) -> None:
        self._game, self._buttons, self._look = game, buttons, look
        self._marks = [(c, p) for c in range(len(game.board.glyphs)) for p in range(game.players)]
        self._own_glyphs = {paints[cell] for (cell, _), paints in game.paints.items()}
        self._has_paint = any({*each.values()} - self._own_glyphs for each in game.paints.values())
        self._first, self._second = list[str](), list[str]()

    def rules(self) -> str:
        game, look = self._game, self._look
        asks_for_moves = game.stuck != game.captions
        caption = self._by_turn(game.stuck)
        caption = f"var(--e,{caption})" if game.endings else caption
        own = [*look.own, "--l:0"]
        if asks_for_moves:
            own[-1:] = ["--l:no-open-quote", f"quotes:{caption}''{self._by_turn(game.captions)}''"]
            caption = "open-quote"
        marked = [*self._unlocking(), *self._painting(), *self._endings()]
        buttons = self._buttons_rules("var(--l,)" if asks_for_moves else "")
        if self._second:
            marked.insert(0, f"{look.host}{_SECOND_TO_MOVE}{{{';'.join(self._second)}}}")
        host = f"{look.host}{{{';'.join(own + self._first)};{look.caption}{{content:{caption}}}}}"
        return f"{host}{buttons}:checked{{{''.join(marked)}}}"

    def _by_turn(self, texts: tuple[str, str]) -> str:
        if texts[0] == texts[1]:
            return string(texts[0])
        name = f"--{len(self._first)}"
        self._first.append(f"{name}:{string(texts[0])}")
        self._second.append(f"{name}:{string(texts[1])}")
        return f"var({name})"

    def _buttons_rules(self, quote: str) -> str:
        game, look, start = self._game, self._look, self._game.board.glyphs
        usual = max(start, key=start.count)
        own, inner = ["all:unset", "visibility:var(--l,hidden)"], ""
        if game.players > 1:
            own.append("display:var(--x)")
            inner = "&:nth-child(2n){display:var(--o)}"
            shown = [] if look.display == "0" else [f"--x:{look.display}"]
            self._first += ["--o:none", *shown]
            self._second += ["--x:none", f"--o:{look.display}"]
        elif look.display != "0":
            own.append(f"display:{look.display}")
        text = f"var(--g,{string(look.label(usual))})"
        text = f"var(--m,{text})" if self._has_paint else text
        label = [f"content:{text}{quote}", look.colours(usual)]
        inner += (
            f"&:after{{{';'.join(filter(None, label))};visibility:visible;pointer-events:none}}"
        )
        if late := [m for m in self._marks if frozenset() not in game.needs.get(m, ())]:
            inner += self._some(late, _LOCKED, ":where({})")
        for glyph in sorted(set(start) - {usual}):
            marks = [mark for mark in self._marks if start[mark[0]] == glyph]
            inner += self._some(marks, self._showing(glyph), "{}")
        return f"input{{{';'.join(own)};{inner}}}"

    def _some(self, marks: Collection[Mark], block: str, wrapper: str) -> str:
        test = self._buttons.only(marks, set(self._marks).difference(marks))
        return f"&{test and wrapper.format(test)}{{{block}}}"

    def _showing(self, glyph: str) -> str:
        is_on_top = self._has_paint and glyph in self._own_glyphs
        label = f"--{'m' if is_on_top else 'g'}:{string(self._look.label(glyph))}"
        colours = self._look.colours(glyph)
        if colours and is_on_top:
            colours = ";".join(each + "!important" for each in colours.split(";"))
        return label + (colours and f";&:after{{{colours}}}")

    def _unlocking(self) -> Iterator[str]:
        """:where() adds no weight, so what locks a button again wins."""
        needs = self._game.needs
        cases = [(mark, each) for mark, found in needs.items() for each in found if each]
        if cases:
            selector = self._buttons.selector(cases, lambda m, p: _implies(p, needs.get(m, ())))
            yield f"input:where({selector}){{--l:unset}}"

    def _painting(self) -> Iterator[str]:
        """A mark most often locks what it paints, and then one rule does both."""
        game, blocks = self._game, self._game.blocks

        def locks(mark: Mark, pattern: Pattern) -> bool:
            return mark not in blocks or _implies(pattern, blocks[mark])

        left = {(mark, each) for mark, found in blocks.items() for each in found}
        painted: dict[str, set[Case]] = {}
        for mark, paints in game.paints.items():
            for cell, glyph in paints.items():
                cases = {((cell, player), frozenset([mark])) for player in range(game.players)}
                painted.setdefault(glyph, set()).update(cases)
        for glyph, cases in sorted(painted.items()):
            block = self._showing(glyph)
            if all(locks(*case) for case in cases):
                left -= cases
                block = f"{_LOCKED};{block}"
            if glyph not in self._own_glyphs:
                cases |= _under_their_marks(cases, game)
            yield self._buttons.rule(cases, lambda *_: False, block)
        yield self._buttons.rule(left, locks, _LOCKED)

    def _endings(self) -> Iterator[str]:
        endings = self._game.endings
        for patterns, texts in reversed(endings):
            cases = [(max(pattern), pattern) for pattern in patterns]
            found = self._buttons.selector(cases, partial(_ends_it_too, patterns))
            test = f":where(:has({found}))" if endings[1:] else f":has({found})"
            yield f"{self._look.host}{test}{{{_LOCKED};--e:{self._by_turn(texts)}}}"


def _ends_it_too(patterns: Collection[Pattern], _: Mark, pattern: Pattern) -> bool:
    return _implies(pattern, patterns)


def _implies(pattern: Pattern, others: Collection[Pattern]) -> bool:
    return pattern in others or any(other <= pattern for other in others)


def _under_their_marks(cases: set[Case], game: Placement) -> set[Case]:
    """A paint may go where its own mark hides it, which closes the gap in a run."""
    marks = {mark for _, pattern in cases for mark in pattern}
    return {((m[0], player), frozenset([m])) for m in marks for player in range(game.players)}
