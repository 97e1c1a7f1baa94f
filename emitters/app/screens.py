"""A bare app for any game: a frame round its live drawing, in which each move is a button."""

from emitters.app import play
from emitters.app.page import has_opponent
from emitters.app.play import BLANK, HUE_STEP
from golf.emitter import Job
from golf.script import ANY_INK, Js, Live, Theme, fragments, text

js = fragments("""board turn side show options trail grid buttons focused pitch number event
    element cell label""")

# The button in the same place takes the keyboard's focus back.
_PAINT = """
    focused = buttons.indexOf(document.activeElement),
    grid.innerHTML = $markup, $tiles,
    buttons = [...grid.querySelectorAll('button')],
    buttons[focused] && buttons[focused].focus(),
    $after
"""
# Tiles are as wide as the longest label, and the board fits the window.
_TILES = f"""[...grid.querySelectorAll('p')].map((
    element, at, all, cells = [...element.querySelectorAll('button')], width = +element.dataset.w
) => (
    pitch = Math.max(1.6, ...cells.map(cell => cell.textContent.length * .65 + .5)),
    element.style = `grid:auto-flow minmax(${{pitch}}em,auto)/`
        + `${{$clues}}repeat(${{width}},${{pitch}}em);font-size:min(${{$across / pitch / width}}vw,`
        + `${{50 / pitch * width / cells.length}}vh,3em)`,
    cells.map((cell, at, all, label = cell.textContent) => (
        label == '{BLANK}' && (cell.innerText = ''), $hue
    ))
))"""
_HUE = f"cell.style.color = `hsl(${{(label.codePointAt() + label.length) * {HUE_STEP}}},99%,80%)`"
# A key that moves nothing adds nothing to Undo.
_NEW_STEP = "JSON.stringify($after) == JSON.stringify(trail.at(-1)) || trail.push($after)"
# A menu keeps its own keys, and so does a button that the keyboard has gone to.
OWN_KEYS = js("/^select|^button( |Enter)$/.test(event.target.localName + event.key)")
# A click leaves the focus where it was, so Enter still means what the rules say.
KEEPS_FOCUS = js("onmousedown = event => !event.target.closest('button')")


class Buttons(Theme):
    """Every link and every cell is a button, and a grid is a paragraph of them."""

    row_start = row_gap = ""
    any_backdrop = "<style>body{{background:{colour};" + ANY_INK + "}}</style>"
    templates = Theme.templates | {
        "link": "<button {key}{handlers}{extras}>{label}</button>",
        "idle cell": "<button{extras}>{label}</button>",
        "held cell": "<button{extras}>{label}</button>",
        "cell": "{label}",
        "painted cell": "{label}",
        "grid": "<p data-w={width}>{rows}</p>",
        "clue": "<i>{label}</i>",
        "clued grid": "<p data-w={width} data-c=auto>{rows}</p>",
        "row": "<nav>{pieces}</nav>",
        "row of grids": "<nav>{pieces}</nav>",
        "beside a grid": "{piece}",
        "field": "<div><label>{label} <input{typing}></label></div>",
        "turn": "<h4>{text}</h4>",
        "ending": "<h3>{text}</h3>",
        "ending with backdrop": "<h3>{text}</h3>{backdrop}",
    }

    def backdrop(self, colour: str) -> str:
        return f"<style>body{{{play.page_colours(colour)}}}</style>"


def screens_script(job: Job, live: Live) -> Js:
    after = live.after(js("number"))
    if has_opponent(job):
        thinks = js("turn + side == 1")
        move = js("$thinks || show($next)", thinks=thinks, next=live.opened(after))
        status = js("options[0] ? $thinks ? 'Thinking' : 'Your turn' : ''", thinks=thinks)
        paint = _paint(job, live, js("board.state"))
        game = play.against_computer(
            job, live.opponent(), live.opened(live.start), paint, thinks, status
        )
    else:
        step = _NEW_STEP if live.has_keys and live.states_are_json else "trail.push($after)"
        step = "trail = [$after]" if "After" in live.words else step
        move = js(f"show(number - 1 && ({step}))" if live.redraws else f"show({step})", after=after)
        game = play.alone(job, live.start, _paint(job, live, js("trail.at(-1)")), text())
    return js(
        "$follow = number => $move; $listeners; $focus; $swipes; buttons = []; $game",
        follow=live.follow,
        move=js("!($move, 1)", move=move) if live.has_right_clicks else move,
        listeners=live.listeners(OWN_KEYS),
        focus=KEEPS_FOCUS if live.has_keys else js(";"),
        swipes=js("document.body.style.touchAction = 'pinch-zoom'" if live.has_arrows else ";"),
        game=game,
    )


def _paint(job: Job, live: Live, state: Js) -> Js:
    """A game with tiles has colours of its own, and one with clues needs room for them."""
    extras = job.game.extras.keys()
    has_clues = bool(extras & {"left", "top"})
    tiles = js(
        _TILES if live.has_grids else ";",
        hue=js(";" if "Tile" in extras else _HUE),
        clues=js("element.dataset.c ? 'auto ' : ''" if has_clues else "''"),
        across=js(
            "(element.parentNode == grid ? $all : $all / element.parentNode.children.length)"
            if "Row" in extras
            else "$all",
            all=js("70" if has_clues else "92"),
        ),
    )
    return js(_PAINT, markup=live.markup(state), tiles=tiles, after=live.after_drawing)
