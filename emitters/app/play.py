"""What every app's script does round the game: the computer and the score, or Undo.

`grid`, `statusLine`, `tally`, `sideMenu` and `levelMenu` are elements, reached by their ids.
"""

from golf.script import Js, Opponent, fragments, text

js = fragments("""board turn number newGame show timer side level sideMenu levelMenu options moves
    reply score statusLine tally winning wins blocking trail undo grid outcome""")

# The glyph that an app shows as an empty tile.
BLANK = "_"
# Hues this far apart stay distinct however many there are. The first two are cyan and pink.
FIRST_HUE, HUE_STEP = 50, 137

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
            // Outcomes 1 and 2 swap when the person is second, and a tie is 3 either way.
            : score[$ended * (side + 1) % 3]++,
        statusLine.innerText = $status,
        tally.innerText = $tally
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
_ALONE = """
    newGame = unused => show(trail = [$start]);
    undo = unused => show(trail[1] && trail.pop());
    show = unused => ($paint, tally.innerText = 'Moves: ' + (trail.length - 1))
"""


def against_computer(opponent: Opponent, start: Js, paint: Js, thinks: Js, status: Js) -> Js:
    """`show(move)` goes on to a move. `thinks` tells whether the computer is to move."""
    ended = js("outcome(board, turn) || 3" if opponent.may_be_stuck else "outcome(board, turn)")
    clicks_are_turns = opponent.clicks is js("moves")
    return js(
        _AGAINST_COMPUTER,
        definitions=opponent.definitions,
        clicks=opponent.clicks,
        whole_turns=js(";" if clicks_are_turns else "options = moves(board, turn)"),
        best=opponent.best,
        block=opponent.block,
        centre=opponent.centre,
        start=start,
        paint=paint,
        thinks=thinks,
        ended=ended,
        status=status,
        tally=text("You ", js("score[1]"), " · Ties ", js("score[0]"), " · CPU ", js("score[2]")),
    )


def alone(start: Js, paint: Js) -> Js:
    """`trail` holds the states so far, and `show()` paints the last."""
    return js(_ALONE, start=start, paint=paint)
