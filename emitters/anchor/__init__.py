"""HTML only: every state is an anchor, and every move a link to one."""

from collections.abc import Iterator

from emitters.anchor.readable import readable_page
from emitters.anchor.search import smallest_page
from golf.emitter import GRAPH_OPTIONS, Candidate, Graph, Job

OPTIONS = GRAPH_OPTIONS | {"focus", "readable", "title", "mobile"}
_SLOW_BYTES = 2_000_000


def emit(job: Job) -> Iterator[Candidate]:
    if job.options.readable:
        yield Candidate(readable_page(job.graph(), job.options))
        return
    page, stages = smallest_page(job)
    yield Candidate(page, stages=stages, notes=list(_advice(page, job.graph())))


def _advice(page: str, graph: Graph) -> Iterator[str]:
    if len(page) > _SLOW_BYTES:
        yield "a page this large takes seconds to load; try -e query, or --focus, which is faster"
    if any(label.isspace() for screen in graph.screens for label in screen.parts[1::2]):
        yield "text browsers drop a link that is only a space; use a glyph such as _ or ."
