"""HTML only: every state is an anchor, and every move a link to one."""

from collections.abc import Iterator

from emitters.anchor.readable import readable_page
from emitters.anchor.search import smallest_page
from golf.emitter import GRAPH_OPTIONS, Candidate, Job

OPTIONS = GRAPH_OPTIONS | {"focus", "readable", "title", "mobile"}
_SLOW_BYTES = 2_000_000


def emit(job: Job) -> Iterator[Candidate]:
    if job.options.readable:
        yield Candidate(readable_page(job.graph(), job.options))
        return
    page, stages = smallest_page(job)
    slow = len(page) > _SLOW_BYTES
    advice = "a page this large takes seconds to load; try -e query, or --focus, which loads faster"
    yield Candidate(page, stages=stages, notes=[advice] if slow else [])
