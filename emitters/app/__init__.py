"""A complete small app: menu, levels and score against the computer, or undo for a puzzle."""

from collections.abc import Iterator
from itertools import product

from emitters.app.page import app_page
from emitters.app.script import app_script
from golf.compiler.choices import Choices, Search
from golf.compiler.js.tidy import tidy
from golf.compiler.js.tree import Js
from golf.compiler.machine import pick_machine
from golf.compiler.variants import Variants
from golf.emitter import Candidate, Job, Stage, Unsupported
from golf.rules.grid_game import GridGame

# Every app has a title, a viewport and a way to restart, so those options are met already.
OPTIONS = frozenset({"cpu", "side", "readable", "title", "restart", "mobile"})
AUTO = False
_WORK_PER_EFFORT = 7000


def emit(job: Job) -> Iterator[Candidate]:
    game, options = job.game, job.options
    if not isinstance(game, GridGame):
        raise Unsupported(
            "the app emitter needs a Board game",
            file=game.source.path,
            line=game.source.line_of("screen"),
            fix="use -e query or -e anchor for a screen() game.",
        )
    if options.cpu == "perfect":
        raise Unsupported(
            "the app's levels are Easy, Medium and Hard",
            fix="use --cpu hard to preselect Hard, or -e query or -e anchor for --cpu perfect.",
        )
    variants = Variants(game, any_turn=True)

    def attempt(choices: Choices) -> tuple[int, Js]:
        machine = pick_machine(game, variants.pick(choices)[0], choices, plain_turn=True)
        script = tidy(app_script(machine), choices.flag("helper functions"))
        choices.work += machine.speller.work + script.size // 4
        return job.cost(app_page(game, script, options, readable=False)), script

    names = ("storage", "guard column", "stencil")
    seeds = (dict(zip(names, picks, strict=True)) for picks in product(range(3), (0, 1), (0, 1)))
    trials = Search(attempt, options.effort * _WORK_PER_EFFORT).run(seeds)
    if not trials:
        raise Unsupported(
            "the compiler found no way to hold these rules' numbers", file=game.source.path
        )
    stages = [Stage("best encoding", trials[0].cost), Stage("layout searched", trials[-1].cost)]
    page = app_page(game, trials[-1].result, options, options.readable)
    yield Candidate(page, stages=[] if options.readable else stages)
