"""A polished app's markup, and the parts of the polished sheet that suit its game."""

import re

from emitters.app.page import VIEWPORT, button, has_opponent, menus, offers_undo, selector_of
from emitters.app.polished.frame import has_counter, has_score, player_colours
from emitters.app.polished.saving import with_its_key
from emitters.app.polished.surfaces import may_have_maps
from golf.emitter import Design, Job, escape
from golf.script import Live, Script

_FOCUS_HINT, _ARROWS_HINT = "Arrow keys and Enter work too.", "Arrow keys work too."
_WITH_KEYS = "@media(width>99vh)and (not (pointer:coarse))"
_LONGEST_CAPTION = 40
_KNIGHT = re.compile(r"[♘♞]|\\u265[8e]")
_PARTS = {"Tile": "chip", "Input": "field", "left": "clues", "top": "clues"}


class Page:
    def __init__(self, job: Job, design: Design) -> None:
        self._job, self._design = job, design
        self._has_grids, self._has_arrows, self._parts = True, False, set[str]()

    def suit(self, live: Live) -> None:
        """Choose the parts of the sheet that the compiled screens may need."""
        self._has_grids, self._has_arrows = live.has_grids, live.has_arrows
        self._parts = {
            _PARTS[name] for name in _PARTS.keys() & {*live.words, *self._job.game.extras}
        }
        has_prose = live.texts is None or any(len(text) > _LONGEST_CAPTION for text in live.texts)
        wanted = {"prose": has_prose or not live.has_grids, "map": may_have_maps(live)}
        wanted |= {"pad": live.has_arrows, "held": live.has_right_clicks}
        self._parts |= {name for name, is_wanted in wanted.items() if is_wanted}

    def markup(self, script: Script) -> str:
        job, design, name = self._job, self._design, script.name

        def words(text: str) -> str:
            return escape(text, script.encoding, before="<")

        undo = button(script, "undo", "Undo") if offers_undo(job) else ""
        # A story's own text is its status.
        is_live = "" if self._has_grids else " aria-live=polite"
        footer = self._footer(script)
        lines = [
            "<!doctype html>",
            "<html lang=en>",
            "<meta charset=utf-8>" if script.readable else "",
            VIEWPORT,
            f"<title>{words(design.title)}</title>",
            design.style_element({"": [self._sheet(script, bool(footer))]}),
            f"<header><h1>{words(design.title)}</h1>{undo}",
            button(script, "newGame", "New game") + "</header>",
            f"<small>{words(design.look.help or '')}</small>",
            f"<main id={name('grid')}{is_live}></main>",
            f"<div><output id={name('statusLine')} role=status></output></div>",
            f"<nav id={name('again')} hidden>{button(script, 'newGame', 'Play again')}</nav>",
            f"<footer>{footer}</footer>" if footer else "",
            script.element,
        ]
        return with_its_key(
            "\n".join([*filter(None, lines), ""]) if script.readable else "".join(lines)
        )

    def _footer(self, script: Script) -> str:
        job, name, parts = self._job, script.name, []
        if has_opponent(job):
            sides, levels = menus(job, script, ["Two players"], " autocomplete=off")
            parts += [f"<label>You play{sides}</label>", f"<label>Opponent{levels}</label>"]
        if has_counter(job):
            parts.append(f"<div id={name('counter')}></div>")
        if has_score(job):
            parts.append(
                f"<div><u id={name('scoreHead')}></u> <b id={name('scoreLine')}></b></div>"
            )
        return "".join(parts)

    def _sheet(self, script: Script, has_footer: bool) -> str:
        job, design, look = self._job, self._design, self._design.look
        is_squares = look.shape == "squares"
        has_figures = look.shape == "chequer" and _KNIGHT.search(script.element)
        wanted = {
            "frame": True,
            "ending": True,
            "footer": has_footer,
            "dot": player_colours(job, design),
            "turned": has_opponent(job) and design.side_at_top is not None,
            "readable": is_squares and ("chip" in self._parts or look.colours),
            "ruled": look.blocks,
            "raised": is_squares and not look.blocks and self._has_grids,
            "figures": has_figures,
            "stones": look.shape == "lines" or (look.shape == "chequer" and not has_figures),
            "card faces": look.shape == "cards",
            **dict.fromkeys(("board", "wide", "short", look.shape), self._has_grids),
        }
        names = self._parts | {name for name, is_wanted in wanted.items() if is_wanted}
        css = design.parts(names, "x", "x>button", selector_of(script, "grid"))
        if look.background:
            ink = Design.ink_on(look.background)
            scheme = "dark" if ink == "#fff" else "light"
            background = design.css_colour(look.background)
            css += f"html{{background:{background};color:{ink};color-scheme:{scheme}}}"
        return css + self._hints()

    def _hints(self) -> str:
        """They follow the help. A wide window with no touch is likely to have a keyboard."""
        keys = self._design.key_hint or (
            _ARROWS_HINT if self._has_arrows else _FOCUS_HINT if self._has_grids else ""
        )
        touch = [self._design.swipe_hint] if self._has_arrows else []
        css = "".join(f"small:after{{content:' {hint}'}}" for hint in touch)
        return css + (f"{_WITH_KEYS}{{small:after{{content:' {keys}'}}}}" if keys else "")
