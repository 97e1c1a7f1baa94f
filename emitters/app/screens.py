"""The script of an app for any game, which draws each screen anew from its pieces."""

import re

from emitters.app import play
from emitters.app.page import has_opponent
from emitters.app.play import BLANK, HAS_COMPUTER, HUE_STEP
from emitters.app.polished import board_size
from emitters.app.tiles import BEGIN, Tiles
from golf.emitter import Job
from golf.script import Js, Screens, fragments, text

js = fragments("""board turn side show options trail grid newGame
    draw follow keys buttons focused pressed press across down pitch
    kind content move detail background element said isOver tile at cell""")

# A piece's kind is the name of its tag.
_DRAW = """
    draw = (parent, piece, [kind, content, move, detail, background] = piece.map ? piece : [],
        element = kind && document.createElement($tag), number = buttons.length
    ) => kind ? (
        parent.append(element),
        kind == 'button' && (
            buttons.push(element),
            element.onclick = unused => move && follow(move, focused = number)
        ),
        $extras,
        $fill
    ) : parent.append(piece)
"""
# Tiles are as wide as the longest label, and the board fits the window.
_GRID = f"""
    kind == 'p' ? (
        pitch = Math.max(1.6, ...content.map(cell => cell[1].length * .65 + .5)),
        element.style = `grid:auto-flow ${{pitch}}em/repeat(${{detail}},${{pitch}}em);`
            + `font-size:min(${{92 / pitch / detail}}vw,`
            + `${{50 / pitch * detail / content.length}}vh,3em)`,
        content.map(([kind, label, move]) => (
            draw(element, [kind, label == '{BLANK}' ? '' : label, move]),
            buttons.at(-1).style.color =
                `hsl(${{(label.codePointAt() + label.length) * {HUE_STEP}}},99%,80%)`
        ))
    ) : element.append(content)
"""
_TILES = """
    kind == 'p' ? (
        element.style = $size,
        content.map((cell, at) => (
            draw(element, cell), tile(buttons.at(-1), cell[1], $is_move, detail, at)
        ))
    ) : element.append(content)
"""
# A polished app says the turn (h4) or the result (h3) on its status line, which a screen reader
# follows. An empty block stays in its place, and keeps the lines around it apart.
_IS_STATUS = "kind[1] > 2"
_STATUS = "$is_status ? (isOver || (said = content), isOver ||= kind == 'h3') : $fill"
# For a colour that only play can tell, the browser works out whether black or white reads better.
_ANY_BACKGROUND = "`background:${background};color:lch(from ${background} calc((50 - l)*999) 0 0)`"
# The button in the same place takes the keyboard's focus back.
_PAINT = """
    buttons = [], grid.innerHTML = '', $reset,
    $pieces.map(piece => draw(grid, piece)),
    buttons[focused] && buttons[focused].focus()
"""
# The dice are rolled at the click, so that the outcome is nowhere in the page before it.
_ROLLED_AGAIN = """
    $pieces.flatMap(piece => !piece.map ? [] : piece[0] == 'p' ? piece[1] : [piece])
        .filter(piece => piece[0] == 'button')[focused][2]
"""
# Returning false keeps the key from scrolling.
_KEYS = """
    press = key => !keys[key] || (keys[key].onclick(), false);
    onkeydown = event => event.altKey || event.ctrlKey || event.metaKey || press(event.key)
"""
_SWIPES = """
    $page.style.touchAction = 'pinch-zoom';
    onpointerdown = event => pressed = event;
    onpointerup = event => (
        across = event.x - pressed.x,
        down = event.y - pressed.y,
        across * across + down * down > 900 && press('Arrow' + (
            across * across > down * down ? across > 0 ? 'Right' : 'Left' : down > 0 ? 'Down' : 'Up'
        ))
    )
"""


def screens_script(job: Job, tiles: Tiles | None, screens: Screens) -> Js:
    """`tiles` are a polished app's."""
    script, has_menus = _Script(job, tiles, screens), has_opponent(job)
    # A background replaces the whole of the body's style.
    page = "document.documentElement" if screens.has_backgrounds else "document.body"
    has_grid = "p" in screens.kinds
    return js(
        "$tiles; $draw; $keys; $swipes; focused = -1; $play",
        tiles=tiles.definitions(not screens.has_arrows) if tiles and has_grid else js(";"),
        draw=script.draw(),
        play=script.against_computer() if has_menus else script.alone(),
        keys=js(_KEYS if screens.has_keys else ";"),
        swipes=js(_SWIPES if screens.has_arrows else ";", page=js(page)),
    )


class _Script:
    def __init__(self, job: Job, tiles: Tiles | None, screens: Screens) -> None:
        self._job, self._tiles, self._screens = job, tiles, screens
        self._thinks = js("turn + side == 1")
        if tiles:
            self._thinks = js("$has && $thinks", has=HAS_COMPUTER, thinks=self._thinks)

    def against_computer(self) -> Js:
        screens, thinks = self._screens, self._thinks
        words, otherwise = js("turn + side == 1 ? 'Thinking' : 'Your turn'"), text()
        if self._tiles:
            words = js("$has_computer ? $words : said", has_computer=HAS_COMPUTER, words=words)
            otherwise = js("said")
        status = js("options[0] ? $words : $otherwise", words=words, otherwise=otherwise)
        start, paint = screens.opened(screens.start), self._paint(js("board.pieces"))
        return js(
            "follow = move => $thinks || show($next); $play",
            play=play.against_computer(self._job, screens.opponent(), start, paint, thinks, status),
            thinks=thinks,
            next=screens.opened(js("move[0]")),
        )

    def alone(self) -> Js:
        pieces = self._screens.pieces(js("trail.at(-1)"))
        status = js("said") if self._tiles else text()
        return js(
            "follow = move => show(trail.push(...$move)); $play",
            play=play.alone(self._job, self._screens.start, self._paint(pieces), status),
            move=js(_ROLLED_AGAIN if self._job.game.has_chance else "move", pieces=pieces),
        )

    def draw(self) -> Js:
        screens, fill, tag = self._screens, js("element.append(content)"), js("kind")
        key = js("kind == 'button' && (keys[detail] = element)" if screens.has_keys else ";")
        if "p" in screens.kinds:
            fill = self._polished_grid(self._tiles) if self._tiles else js(_GRID)
        if self._tiles and screens.kinds & {"h3", "h4"}:
            fill = js(_STATUS, is_status=js(_IS_STATUS), fill=fill)
            tag = js("$is_status ? 'div' : kind", is_status=js(_IS_STATUS))
        extras = js("$key, $colours", key=key, colours=self._colours())
        return js(_DRAW, tag=tag, extras=extras, fill=fill)

    def _polished_grid(self, tiles: Tiles) -> Js:
        holes = {"\0": js("detail"), "\1": js("content.length / detail")}
        style = board_size(tiles.design, *holes)
        size = text(*[holes.get(part, part) for part in re.split("([\0\1])", style)])
        thinks = self._thinks if has_opponent(self._job) else None
        return js(_TILES, size=size, is_move=tiles.offered(js("cell[2]"), thinks))

    def _colours(self) -> Js:
        """Text must be readable on a result's background."""
        if not self._screens.has_backgrounds:
            return js(";")
        style = js(_ANY_BACKGROUND)
        for colour in sorted(self._screens.backgrounds):
            known = text(play.page_colours(self._job, colour))
            is_only = len(self._screens.backgrounds) == 1
            choice = js(
                "background == $name ? $known : $other", name=text(colour), known=known, other=style
            )
            style = known if is_only else choice
        return js("background && (document.body.style = $style)", style=style)

    def _paint(self, pieces: Js) -> Js:
        screens = self._screens
        keys = js("keys = {}" if screens.has_keys else ";")
        background = js("document.body.style = ''" if screens.has_backgrounds else ";")
        painting = js(
            _PAINT, pieces=pieces, reset=js("$keys, $background", keys=keys, background=background)
        )
        if not self._tiles:
            return painting
        if "p" not in screens.kinds:
            return js("said = isOver = '', $painting", painting=painting)
        finish = self._tiles.finish(js("isOver"))
        return js(
            "said = isOver = '', $begin, $painting, $finish",
            begin=BEGIN,
            painting=painting,
            finish=finish,
        )
