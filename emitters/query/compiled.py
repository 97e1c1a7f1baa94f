"""Compiling a grid game, and searching the ways to do so for the smallest page."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

from emitters.query.cells import Cells
from emitters.query.computer import Computer
from emitters.query.drawing import Drawing
from emitters.query.footer import Footer
from emitters.query.look import pick_look
from emitters.query.urls import DigitUrls, MoveUrls, StateUrls, Urls
from emitters.query.wrapper import readable_page, wrapped, written_head
from golf.compiler.choices import Choices, Picks, Search
from golf.compiler.encodings.layout import Layout
from golf.compiler.encodings.sequence import SequenceEncoding
from golf.compiler.js import tree
from golf.compiler.js.tidy import tidy
from golf.compiler.js.tree import Js
from golf.compiler.machine import Machine, pick_machine
from golf.compiler.meanings import meanings
from golf.compiler.program import Program
from golf.compiler.variants import Variants
from golf.emitter import Candidate, Job, Stage, Unsupported
from golf.rules.grid_game import GridGame, Position

_WORK_PER_EFFORT = 14_000


@dataclass(frozen=True)
class Compiled:
    page: str
    program: Js
    untidied: Js
    urls: Urls
    impossible_line: int | None


def compiled_pages(game: GridGame, job: Job) -> list[Candidate]:
    """The smallest page found, and a plainer one in case that fails verification."""
    compiler = Compiler(game, job)
    trials = Search(compiler.attempt, job.options.effort * _WORK_PER_EFFORT).run(compiler.seeds())
    if not trials:
        raise Unsupported(
            "the page's own search cannot play a game that repeats positions or keeps the turn"
            if job.options.cpu
            else "the compiler found no way to hold these rules' numbers",
            file=game.source.path,
            line=game.source.line_of("click"),
            fix="use --cpu hard with --side first or second."
            if job.options.cpu
            else "use smaller numbers.",
        )
    first, best = trials[0].result, trials[-1].result

    if job.options.readable:
        return [
            Candidate(
                readable_page(best.program, job.options, game.name), partial(_url, game, best)
            )
        ]
    plain = wrapped(first.untidied, job.cost)
    stages = [
        Stage("best encoding, as compiled", job.cost(plain)),
        Stage("subexpressions shared", trials[0].cost),
        Stage("layout, loop and markup searched", trials[-1].cost),
    ]
    return [
        Candidate(best.page, partial(_url, game, best), stages),
        Candidate(plain, partial(_url, game, first)),
    ]


def _url(game: GridGame, compiled: Compiled, position: Position) -> str | None:
    board = game.board(position)
    if compiled.impossible_line and board.has_line(board.player, compiled.impossible_line):
        return None
    return compiled.urls.url(position)


class Compiler:
    def __init__(self, game: GridGame, job: Job) -> None:
        self._game, self._job, self._options = game, job, job.options
        self._digits = job.options.url == "digits"
        self._computer = Computer(game, job.options) if job.options.cpu else None
        self._variants = Variants(game, any_board=self._digits, any_turn=job.options.cpu == "hard")
        self._start = self._computer.start if self._computer else game.start

    def seeds(self) -> Iterator[Picks]:
        """The choices that pay only together, in every combination."""
        names = ("move list", "stencil", "offset", "turn", "backwards", "guard column", "storage")
        for values in product((0, 1), (0, 1), (0, 1), range(3), (0, 1), (0, 1), range(3)):
            picks = dict(zip(names, values, strict=True))
            guarded = picks["guard column"]
            picks |= {
                "offset": picks["offset"] ^ guarded,
                "search while drawing": picks["backwards"],
                "spill over the edges": guarded,
            }
            yield from (picks, picks | {"helpers as tables": 1})

    def attempt(self, choices: Choices) -> tuple[int, Compiled]:
        options = self._options
        program, impossible_line = self._variants.pick(choices)
        machine = self._machine(program, choices)
        urls = self._urls(machine, choices)
        reading = urls.reading()
        reply = self._computer.statements(machine) if self._computer else tree.EMPTY
        look = pick_look(self._game, choices)
        cells = Cells(machine, urls, look, choices)
        footer = Footer(machine, cells, look, choices)
        if options.side == "choose" and self._game.moves(self._start).clicks:
            footer.add_opening_link(urls.url(self._start) or "")
        if options.restart:
            footer.add_restart_link()
        drawing = Drawing(machine, look, choices)
        untidied = tree.block(
            reading, reply, drawing.statements(cells, footer, written_head(options))
        )
        with_helpers = choices.flag("helper functions")
        choices.work += machine.speller.work
        script = tidy(untidied, with_helpers, meanings(machine) if options.readable else None)
        script = drawing.reading_late(script)
        choices.work += script.size * (4 if with_helpers else 1) // 4
        page = wrapped(script, self._job.cost)
        return self._job.cost(page), Compiled(page, script, untidied, urls, impossible_line)

    def _machine(self, program: Program, choices: Choices) -> Machine:
        if not self._digits:
            return pick_machine(
                self._game, program, choices, plain_turn=self._options.cpu == "hard"
            )
        layout, codes = Layout(program.grid, backwards=True), range(program.grid.glyphs)
        kind = choices.pick("storage", ("string", "list"))
        return Machine(
            self._game,
            program,
            SequenceEncoding(layout, codes, choices, "list" if kind == "list" else "string"),
        )

    def _urls(self, machine: Machine, choices: Choices) -> Urls:
        options = self._options
        if self._digits:
            return DigitUrls(machine, self._start)
        if not (options.cpu or options.restart) and choices.flag("move list"):
            return MoveUrls(machine, self._start)
        return StateUrls(machine, self._start, choices, options.cpu == "hard", options.restart)
