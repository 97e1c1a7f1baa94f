"""The script of an app for any game, which draws each screen anew from its pieces."""

from emitters.app.page import has_opponent
from emitters.app.play import BLANK, HUE_STEP, against_computer, alone
from golf.emitter import Job
from golf.script import Js, Screens, fragments

js = fragments("""board turn side show options trail grid newGame
    draw follow keys buttons focused pressed press across down pitch
    kind content move detail background element""")

# A piece's kind is the name of its tag.
_DRAW = """
    draw = (parent, piece, [kind, content, move, detail, background] = piece.map ? piece : [],
        element = kind && document.createElement(kind), number = buttons.length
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
    document.body.style.touchAction = 'pinch-zoom';
    onpointerdown = event => pressed = event;
    onpointerup = event => (
        across = event.x - pressed.x,
        down = event.y - pressed.y,
        across * across + down * down > 900 && press('Arrow' + (
            across * across > down * down ? across > 0 ? 'Right' : 'Left' : down > 0 ? 'Down' : 'Up'
        ))
    )
"""


def screens_script(job: Job, screens: Screens) -> Js:
    return js(
        "$draw; $play; $keys; $swipes; focused = -1; newGame()",
        draw=_draw(screens),
        play=_against_computer(screens)
        if has_opponent(job)
        else _alone(screens, job.game.has_chance),
        keys=js(_KEYS if screens.has_keys else ";"),
        swipes=js(_SWIPES if screens.has_arrows else ";"),
    )


def _against_computer(screens: Screens) -> Js:
    thinks = js("turn + side == 1")
    status = js("options[0] ? $thinks ? 'Thinking' : 'Your turn' : ''", thinks=thinks)
    paint = _paint(screens, js("board.pieces"))
    return js(
        "$play; follow = move => $thinks || show($next)",
        play=against_computer(
            screens.opponent(), screens.opened(screens.start), paint, thinks, status
        ),
        thinks=thinks,
        next=screens.opened(js("move[0]")),
    )


def _alone(screens: Screens, has_chance: bool) -> Js:
    pieces = screens.pieces(js("trail.at(-1)"))
    return js(
        "$play; follow = move => show(trail.push(...$move))",
        play=alone(screens.start, _paint(screens, pieces)),
        move=js(_ROLLED_AGAIN if has_chance else "move", pieces=pieces),
    )


def _draw(screens: Screens) -> Js:
    key = js("kind == 'button' && (keys[detail] = element)" if screens.has_keys else ";")
    background = "background && (document.body.style.background = background)"
    return js(
        _DRAW,
        extras=js(
            "$key, $background",
            key=key,
            background=js(background if screens.has_backgrounds else ";"),
        ),
        fill=js(_GRID if "p" in screens.kinds else "element.append(content)"),
    )


def _paint(screens: Screens, pieces: Js) -> Js:
    keys = js("keys = {}" if screens.has_keys else ";")
    background = js("document.body.style.background = ''" if screens.has_backgrounds else ";")
    reset = js("$keys, $background", keys=keys, background=background)
    return js(_PAINT, pieces=pieces, reset=reset)
