"""From attempts at a script to the candidates for a page: the search, tidying and wrapping."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from golf.compiler.choices import Choices, TooMuchWork, flag
from golf.compiler.js import tree
from golf.compiler.js.node import Js
from golf.compiler.js.tidy import tidy
from golf.compiler.search import Search
from golf.emitter import Candidate, Job, Stage
from golf.markup.head import BYTE_ORDER_MARK
from golf.rules.game import State
from golf.script.script import Script
from golf.script.wrapper import readable_page, wrapped

Kind = Literal["query", "app"]
# Code that repeats with small differences becomes a function.
HELPER_FUNCTIONS = flag("helper functions", finishing=True)
# An app has fewer choices, and its longer script takes longer to tidy.
_WORK_PER_EFFORT = {"query": 14_000, "app": 7000}
# An expression is written out wherever it is used, which can double a script at every `if`.
_MOST_REPETITION = 40


@dataclass(frozen=True)
class Draft:
    script: Js
    url_of: Callable[[State], str | None] | None = None
    markup: Callable[[Script], str] | None = None
    """The page around the script. Without one, the script writes its page from a handler."""
    meanings: Callable[[], Mapping[Js, str]] = dict
    """Names for expressions, which a readable page gives to the variables that hold them."""
    polish: Callable[[Js], Js] | None = None
    """A last rewrite, of the tidied script."""
    state_of: Callable[[str], State | None] | None = None


def smallest(
    job: Job, attempt: Callable[[Choices], Draft], kind: Kind = "query", share: float = 1
) -> list[Candidate]:
    """The smallest page found, and a plainer one in case that fails. Empty if nothing fits.

    `share` is the part of the effort that this search may take.
    """

    def measured(choices: Choices) -> tuple[int, tuple[Draft, Js]]:
        draft = attempt(choices)
        script = finished(job, draft, choices)
        return job.cost(page_of(job, draft, script)), (draft, script)

    trials = Search(measured, int(job.options.effort * _WORK_PER_EFFORT[kind] * share)).run()
    if not trials:
        return []
    (first, _), (best, script) = trials[0].result, trials[-1].result
    if job.options.readable:
        return [
            Candidate(_readable(job, best, script), best.url_of, kind=kind, state_of=best.state_of)
        ]
    plain = page_of(job, first, first.script)
    stages = [
        Stage("best encoding, as compiled", job.cost(plain)),
        Stage("subexpressions shared", trials[0].cost),
        Stage("layout, loop and markup searched", trials[-1].cost),
    ]
    return [
        Candidate(
            page_of(job, best, script), best.url_of, stages, kind=kind, state_of=best.state_of
        ),
        Candidate(plain, first.url_of, kind=kind, state_of=first.state_of),
    ]


def finished(job: Job, draft: Draft, choices: Choices) -> Js:
    distinct = sum(js.size - sum(kid.size for kid in js.kids) for js in tree.walk(draft.script))
    if draft.script.size > _MOST_REPETITION * distinct:
        raise TooMuchWork
    with_helpers = choices.pick(HELPER_FUNCTIONS)
    script = tidy(draft.script, with_helpers, draft.meanings() if job.options.readable else None)
    choices.spend(script.size if with_helpers else script.size // 4)
    return draft.polish(script) if draft.polish else script


def page_of(job: Job, draft: Draft, script: Js) -> str:
    if draft.markup is None:
        return wrapped(script, job.cost)
    pages = [draft.markup(Script(script, "utf-8", readable=False))]
    if not pages[0].isascii():
        pages = [draft.markup(Script(script, "ascii", readable=False)), BYTE_ORDER_MARK + pages[0]]
    return min(pages, key=job.cost)


def _readable(job: Job, draft: Draft, script: Js) -> str:
    if draft.markup is None:
        return readable_page(script, job.options, job.game)
    return draft.markup(Script(script, "utf-8", readable=True))
