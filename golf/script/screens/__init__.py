"""A query page for any game: the script runs `screen` on the state in the URL, and writes it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from golf.compiler.choices import Choices, flag
from golf.compiler.direct import streams
from golf.compiler.direct.context import Context
from golf.compiler.direct.screen_rules import ScreenRules
from golf.compiler.direct.values import Value
from golf.compiler.js import tree
from golf.compiler.js.parameters import with_common_parameters
from golf.compiler.js.parse import js
from golf.compiler.js.tree import Js
from golf.compiler.refine import refined
from golf.compiler.refine.writing import with_one_text, with_short_writes
from golf.emitter import Candidate, Job, Unsupported
from golf.explore.states import explore
from golf.markup.flow import has_long_lines
from golf.rules.game import Game, State
from golf.rules.words import RESTART_LABEL
from golf.script.drafts import Draft, page_of, smallest
from golf.script.keys import key_handler
from golf.script.screens.address import Address
from golf.script.screens.lines import with_line_ends
from golf.script.screens.painting import ENDING_MARK, Painting
from golf.script.screens.polished import PolishedPainting
from golf.script.screens.writing import written
from golf.script.wrapper import written_head

REFINED = flag("whole script refined", finishing=True)
_REFINING_PER_EFFORT = 50_000
_CLICKS_PER_EFFORT = 15_000
# Whether lines are long enough to need wrapping is judged on this many screens.
_SCREENS_LOOKED_AT = 40
_RESTART = (
    "($page = $pieces.join``) + (/<a/.test($page) > $has_ending ? '' : '\\n' + $label.link($start))"
)


def screen_pages(job: Job) -> list[Candidate]:
    """Raises `Unsupported` for rules that do not compile."""
    game, options = job.game, job.options
    if options.cpu or options.url == "digits":
        raise Unsupported(
            f"{'--cpu' if options.cpu else '--url digits'} is not compiled for this kind of game",
            file=game.source.path,
            line=game.chance_line or game.source.line_of("screen"),
            fix="leave it out, or make the game small enough for a table.",
        )
    found = _pages(job, ())
    if states := _all_states(job):
        with suppress(Unsupported):
            found += _pages(job, states)[:1]
    return sorted(found, key=lambda candidate: job.cost(candidate.data))


def _all_states(job: Job) -> list[State]:
    """Empty unless they are few enough to list. They give exact ranges, where inference widens."""
    game, effort = job.game, job.options.effort
    if not effort or job.options.readable or game.has_chance:
        return []
    first = game.screen(game.start)
    tried = len(first.links) + sum(len(grid.glyphs) for grid in first.grids)
    try:
        return explore(game, effort * _CLICKS_PER_EFFORT // max(tried, 3)).states
    except Unsupported:
        return []


def _pages(job: Job, states: Sequence[State]) -> list[Candidate]:
    game, options = job.game, job.options
    polished = PolishedPainting(job) if options.polished else None
    painting = polished or Painting(marks_endings=options.restart)
    painting.rules = rules = ScreenRules(game, painting.paint, True, states)
    opening = "" if polished else written_head(options) + opening_tag(game)

    restarts = options.restart and not polished

    def attempt(choices: Choices, polishes: bool = True) -> Draft:
        refines = polishes and not options.readable and choices.pick(REFINED)

        def main(ctx: Context) -> tuple[Js, Context]:
            ctx.polishes, ctx.sinks = polishes, not refines
            start = rules.start(ctx)
            painting.address = Address(ctx, rules, choices) if ctx.spelling else None
            return _script(ctx, rules, painting, start, opening, restarts), ctx

        script, ctx = rules.translate(main)
        address = painting.address
        assert address
        choices.spend(2 * script.size)
        if refines:
            script = refined(script, ctx.tuples, ctx.kinds, options.effort * _REFINING_PER_EFFORT)
        script = with_short_writes(with_line_ends(with_one_text(script)))
        script = script if options.readable or not polishes else with_common_parameters(script)
        made = Draft(script, address.url_of, state_of=address.state_of)
        return polished.fence.draft(made) if polished else made

    found = smallest(job, attempt)
    if found and not (options.readable or states):
        # In case one of the rewrites is at fault.
        plain = attempt(Choices(), polishes=False)
        page = page_of(job, plain, plain.script)
        found.append(Candidate(page, plain.url_of, kind="query", state_of=plain.state_of))
    return found


def _script(
    ctx: Context, rules: ScreenRules, painting: Painting, start: Value, opening: str, restarts: bool
) -> Js:
    page = ctx.temporary("page") if restarts else tree.EMPTY
    state = painting.address.read(start, page) if painting.address else start.js
    pieces = streams.array(ctx, rules.pieces(ctx, state, painting.text, painting.needs_escaping))
    if restarts:
        whole = ctx.temporary("whole")
        has_ending = tree.method(whole, "includes", tree.string(ENDING_MARK))
        pieces = tree.array(
            js(
                _RESTART,
                page=whole,
                pieces=pieces,
                has_ending=has_ending,
                label=tree.string(RESTART_LABEL),
                start=page,
            )
        )
    keys = key_handler() if painting.has_keys else tree.EMPTY
    closing = tree.EMPTY
    if isinstance(painting, PolishedPainting):  # Its sheet depends on the grids that it has met.
        opening, closing = painting.tiling.opening(), painting.tiling.closing()
    return tree.block(written(ctx, opening, pieces), closing, keys, js("close()"))


def opening_tag(game: Game) -> str:
    states = [game.start]
    for state in islice(states, _SCREENS_LOOKED_AT):
        states += [
            after for after in game.moves(state).states if after not in states[:_SCREENS_LOOKED_AT]
        ]
    scenes = map(game.screen, states[:_SCREENS_LOOKED_AT])
    wraps = has_long_lines("".join(scene.parts(())) for scene in scenes if not scene.grids)
    styles = [f"font-size:{game.font_size}"] * bool(game.font_size) + [
        "white-space:pre-wrap"
    ] * wraps
    return f"<pre style={';'.join(styles)}>" if styles else "<pre>"
