"""Polished pages that tests share. Each is built once in a process, and is not yet verified."""

from functools import cache

from support.unpacking import unpacked

from golf.emitter import Job, Options
from golf.pipeline.plugins import load_emitter
from golf.rules.load import load_game
from golf.verify.page import verify_page

TWO_BY_TWO = (("WIDTH", 2), ("HEIGHT", 2))
# Tic-tac-toe from a late position, which has a few dozen states and every ending.
LATE = "XO_/_X_/__O"


@cache
def polished(game, emitter="query", settings=(), **given):
    """The page as text, its game and its options."""
    options = Options(**{"polished": True, "effort": 0, "settings": dict(settings), **given})
    rules = load_game(game, options.settings, options.start)
    pages = [candidate.data for candidate in load_emitter(emitter).propose(Job(rules, options))]
    return min(pages, key=len).decode(), rules, options


def verified(page, game, options):
    return verify_page(page.encode(), game, options, "the page")


def spoilt(page, old, new):
    page = unpacked(page)
    assert old in page, page[:2000]
    return page.replace(old, new)
