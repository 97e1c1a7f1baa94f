"""The smallest query page for a fixed board: a loop that writes a link for each move."""

from functools import partial

from golf.compiler.choices import Choices
from golf.compiler.js import tree
from golf.compiler.meanings import meanings
from golf.emitter import Candidate, Job
from golf.script.compiling import Compiler
from golf.script.drafts import Draft
from golf.script.links.cells import Cells
from golf.script.links.drawing import Drawing
from golf.script.links.footer import make_footer
from golf.script.links.look import pick_look
from golf.script.links.polished import PolishedBoard
from golf.script.scenes.replying import replying_pages
from golf.script.screens import screen_pages
from golf.script.wrapper import written_head


def link_pages(job: Job) -> list[Candidate]:
    """Compiled query pages with no markup to spare. Raises `Unsupported` if there are none."""
    options = job.options
    looks_ahead = options.cpu == "search" and options.side != "choose" and options.url == "short"
    if job.game.fixed_board is None and looks_ahead:
        return replying_pages(job)
    if job.game.fixed_board is None or job.game.has_chance:
        return screen_pages(job)
    compiler = Compiler(job, "query")
    polished = PolishedBoard(job) if options.polished else None
    return compiler.candidates(partial(draft, job, compiler, polished=polished))


def draft(
    job: Job, compiler: Compiler, choices: Choices, polished: PolishedBoard | None = None
) -> Draft:
    urls = compiler.urls(choices)
    machine, loading = urls.machine, compiler.loading(urls)
    if polished:
        look, head = polished.look(machine, choices), polished.head(machine)
        footer = polished.footer(urls, choices)
    else:
        look, head = pick_look(machine.program, choices), written_head(job.options)
        footer = make_footer(urls, look, job.options, choices)
    drawing = Drawing(machine, look, footer, choices)
    cells = Cells(urls, look, footer.notes, choices)
    script = tree.block(loading, drawing.statements(cells, head))
    choices.spend(machine.speller.work)
    made = Draft(script, urls.url_of, None, partial(meanings, machine), drawing.reading_late)
    return polished.fence.draft(made) if polished else made
