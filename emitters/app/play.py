"""What every app's script does round the game: the computer and the score, or Undo.

`grid`, `statusLine`, `sideMenu` and `levelMenu` are elements, reached by their ids. A polished
app has a fourth level, at which two people share the screen.
"""

from emitters.app.page import offers_undo
from emitters.app.tiles import FORGET
from golf.emitter import Design, Job
from golf.script import Js, Opponent, fragments, text

js = fragments("""board turn number newGame show timer side level sideMenu levelMenu options moves
    reply score statusLine winning wins blocking trail undo grid outcome""")

# The glyph that an app shows as an empty tile.
BLANK = "_"
# Hues this far apart stay distinct however many there are. The first two are cyan and pink.
FIRST_HUE, HUE_STEP = 50, 137
HAS_COMPUTER = js("level < 3")

_AGAINST_COMPUTER = """
    $definitions;
    newGame = unused => show(
        $start, clearTimeout(timer), side = sideMenu.selectedIndex, level = levelMenu.selectedIndex
    );
    show = move => (
        [board, turn] = move,
        options = $clicks(board, turn),
        $paint,
        options[0]
            ? $thinks && (timer = setTimeout(
                reply, 200 * (2 + level + Math.random() * [3, 5, 6][level])
            ))
            : $count,
        statusLine.innerText = $status
    );
    reply = unused => show((
        $whole_turns,
        level > 1 ? $best : (
            [winning] = wins(board, turn),
            blocking = $block,
            level ? Math.random() > .25 && (winning || blocking || moves(board, turn, $centre)[0])
                : blocking || Math.random() < .2 && winning
        ) || options[Math.random() * options.length | 0]
    ));
    score = [timer = 0, 0, 0]
"""
# Outcomes 1 and 2 swap when the person is second, and a tie is 3 either way.
_COUNT = "score[$ended * (side + 1) % 3]++"
# A browser may put the menus back as they were, after the script has run and before `pageshow`.
_FOLLOW_MENUS = "(onpageshow = onchange = newGame)()"
# A page that the browser kept whole goes on with its game.
_FOLLOW_MENUS_AND_KEEP = (
    "onpageshow = event => event.persisted || newGame(); (onchange = newGame)()"
)
_ALONE = """
    newGame = unused => show(trail = [$start]);
    $undo;
    show = unused => ($paint, statusLine.innerText = $status)
"""


def against_computer(
    job: Job, opponent: Opponent, start: Js, paint: Js, thinks: Js, status: Js
) -> Js:
    """`show(move)` goes on to a move. `thinks` tells whether the computer is to move."""
    ended = js("outcome(board, turn) || 3" if opponent.may_be_stuck else "outcome(board, turn)")
    clicks_are_turns = opponent.clicks is js("moves")
    count = js(_COUNT, ended=ended)
    tally = text("\nYou ", js("score[1]"), " | Ties ", js("score[0]"), " | CPU ", js("score[2]"))
    if job.options.polished:
        count = js("$has_computer && $count", has_computer=HAS_COMPUTER, count=count)
        tally = js("$has_computer ? $tally : ''", has_computer=HAS_COMPUTER, tally=tally)
    return js(
        _AGAINST_COMPUTER,
        definitions=opponent.definitions,
        clicks=opponent.clicks,
        whole_turns=js(";" if clicks_are_turns else "options = moves(board, turn)"),
        best=opponent.best,
        block=opponent.block,
        centre=opponent.centre,
        start=_afresh(job, start),
        paint=paint,
        thinks=thinks,
        count=count,
        status=text(status, tally),
    )


def alone(job: Job, start: Js, paint: Js, status: Js) -> Js:
    """`trail` holds the states so far, and `show()` paints the last."""
    back = _afresh(job, js("trail[1] && trail.pop()"))
    return js(
        _ALONE,
        start=_afresh(job, start),
        undo=js("undo = unused => show($back)", back=back) if offers_undo(job) else js(";"),
        paint=paint,
        status=text(status, "\nMoves: ", js("trail.length - 1")),
    )


def begin(job: Job, has_menus: bool) -> Js:
    """The first game, and a new one whenever a menu shows something else."""
    if not has_menus:
        return js("newGame()")
    return js(_FOLLOW_MENUS_AND_KEEP if job.options.polished else _FOLLOW_MENUS)


def page_colours(job: Job, background: str) -> str:
    """The body's style for a result's background. A bare app's own text is white."""
    ink = Design.ink_on(background)
    is_default = ink == "#fff" and not job.options.polished
    return f"background:{background}" + f";color:{ink}" * (not is_default)


def _afresh(job: Job, step: Js) -> Js:
    """A step that is no move, so that no tile is marked after it."""
    has_tiles = job.options.polished
    return js("$forget, $step", forget=FORGET, step=step) if has_tiles else step
