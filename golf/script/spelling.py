"""The last step: one script can be spelt in many ways, and what is measured decides between them.

A compressor or a packer likes repeats, so for those the shortest spelling is seldom the best.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

from golf.compiler.js import names
from golf.compiler.js.node import Js
from golf.compiler.js.properties import with_short_properties
from golf.emitter import Job
from golf.pack.estimate import packed_estimate
from golf.script.wrapper import self_unpacking
from golf.size.metrics import measure

Page = Callable[[Js, Mapping[Js, str] | None], str]
# In bytes. No shorter script has enough repeats to pay for unpacking them.
_SHORTEST_UNPACKED = 400
# The first, greedy choice of repeats is seldom beaten by more than this many bytes.
_HOPE = 20
_PACKING_PER_EFFORT = 12_000
_RENAMING_PER_EFFORT = 60_000


def best_spelt(job: Job, scripts: Sequence[Js], page: Page, in_handler: bool) -> str:
    """The scripts all do the same. The first is the shortest, and the others repeat more."""
    options = job.options
    pages = [page(scripts[0], None), page(with_short_properties(scripts[0]), None)]
    if options.pack or options.metric != "raw":
        pages += _compressible(job, scripts, page)
    if in_handler and options.metric == "raw" and scripts[0].size > _SHORTEST_UNPACKED:
        pages += _self_unpacking(job, scripts, min(map(job.cost, pages)))
    return min(dict.fromkeys(pages), key=lambda each: final_cost(job, each))


def final_cost(job: Job, page: str) -> int:
    return (
        packed_estimate(page.encode(), job.options.metric) if job.options.pack else job.cost(page)
    )


def _self_unpacking(job: Job, scripts: Sequence[Js], to_beat: int) -> Iterator[str]:
    named = {js: names.scoped_names(js) for js in scripts}
    greedy = {js: page for js in scripts if (page := self_unpacking(js, named[js], job.cost, 0))}
    if not greedy:
        return
    script = min(greedy, key=lambda js: job.cost(greedy[js]))
    yield greedy[script]
    if job.options.effort and job.cost(greedy[script]) < to_beat + _HOPE:
        rounds = job.options.effort * _PACKING_PER_EFFORT // script.size
        renamed = _renamed(job, script, named[script], names.golfed, "gzip")
        ways = {
            page: each
            for each in (named[script], renamed)
            if (page := self_unpacking(script, each, job.cost, 0))
        }
        yield (
            self_unpacking(script, ways[min(ways, key=job.cost)], job.cost, rounds)
            or greedy[script]
        )


def _compressible(job: Job, scripts: Sequence[Js], page: Page) -> Iterator[str]:
    """Variables share letters where they can, and then change them while that helps."""
    named = {js: names.scoped_names(js) for js in scripts}
    script = min(named, key=lambda js: final_cost(job, page(js, named[js])))
    yield page(script, named[script])
    # The exact size of a zip or a packed page takes too long for this, and follows gzip's.
    metric = "brotli" if job.options.metric == "brotli" else "gzip"
    yield page(script, _renamed(job, script, named[script], page, metric))


def _renamed(
    job: Job, script: Js, chosen: Mapping[Js, str], page: Page, metric: str
) -> Mapping[Js, str]:
    least, changed = (
        measure(page(script, chosen).encode(), metric),
        names.renamings(script, Random(0)),
    )
    for _ in range(job.options.effort * _RENAMING_PER_EFFORT // script.size if chosen else 0):
        other = changed(chosen)
        if (size := measure(page(script, other).encode(), metric)) <= least:
            chosen, least = other, size
    return chosen
