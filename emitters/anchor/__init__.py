"""HTML only: every state is an anchor, and every move a link to one."""

from collections.abc import Iterator

from emitters.anchor.markup import Style
from emitters.anchor.polished import polished_writer
from emitters.anchor.readable import readable_page
from emitters.anchor.search import smallest_page
from golf.emitter import GRAPH_OPTIONS, Candidate, Job

OPTIONS = GRAPH_OPTIONS | {"focus", "polished", "readable", "title", "mobile"}
_SLOW_BYTES = 2_000_000


def emit(job: Job) -> Iterator[Candidate]:
    if job.options.readable and job.options.polished:
        numbers = range(len(job.graph().screens))
        names, style = [f"screen-{n}" for n in numbers], Style(quoted=True, utf8=True)
        yield Candidate(polished_writer(job).page(numbers, names, style))
        return
    if job.options.readable:
        yield Candidate(readable_page(job.graph(), job.options))
        return
    page, stages = smallest_page(job)
    yield Candidate(page, stages=stages, notes=list(_advice(page, job)))


def _advice(page: str, job: Job) -> Iterator[str]:
    if len(page) > _SLOW_BYTES:
        yield "a page this large takes seconds to load; try -e query, or --focus, which is faster"
    labels = (label for screen in job.graph().screens for label in screen.parts[1::2])
    if not job.options.polished and any(map(str.isspace, labels)):
        yield "text browsers drop a link that is only a space; use a glyph such as _ or ."
