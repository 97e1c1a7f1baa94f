"""A tiny script that keeps the state in the query string: every move is a link to the next."""

from collections.abc import Iterator

from emitters.query.compiled import compiled_pages
from emitters.query.table import table_page
from golf.base.errors import TooManyStates
from golf.emitter import Candidate, Job, Unsupported
from golf.graph.explore import explore
from golf.rules.grid_game import GridGame

OPTIONS = frozenset({"url", "cpu", "side", "readable", "title", "restart", "mobile"})
_BASE = 36
# A table of more states than this cannot be smaller than the rules that make it.
_TINY = 12


def emit(job: Job) -> Iterator[Candidate]:
    game = job.game
    if not isinstance(game, GridGame):
        line = game.source.line_of("screen")
        fix = "make the game smaller, raise --max-states, or write it with Board and click()."
        problem = "screen() is not compiled"
        yield _fallback(job, Unsupported(problem, file=game.source.path, line=line, fix=fix))
        return
    if job.options.url == "digits" and max(len(game.glyphs), len(game.players)) > _BASE:
        raise Unsupported(
            f"--url digits has one digit a cell, and there are {len(game.glyphs)} glyphs",
            file=game.source.path,
            line=game.source.line_of("GLYPHS"),
            fix=f"use --url short, or at most {_BASE} glyphs.",
        )
    try:
        yield from compiled_pages(game, job)
    except TooManyStates:
        raise
    except Unsupported as reason:
        yield _fallback(job, reason)
        return
    if job.options.url == "short" and not job.options.readable and _is_tiny(game):
        yield table_page(job, [])


def _fallback(job: Job, reason: Unsupported) -> Candidate:
    try:
        return table_page(job, [f"built as a table of states, because of {reason.summary}"])
    except TooManyStates as limit:
        problem = f"{reason.problem}, and a table will not do: {limit.problem}"
        raise Unsupported(problem, file=reason.file, line=reason.line, fix=reason.fix) from None


def _is_tiny(game: GridGame) -> bool:
    try:
        explore(game, _TINY)
    except TooManyStates:
        return False
    return True
