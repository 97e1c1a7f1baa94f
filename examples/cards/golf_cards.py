"""Each screen on a card of its own, in large type."""

from collections.abc import Iterator
from html import escape

from golf.emitter import GRAPH_OPTIONS, Candidate, Job, Screen

OPTIONS = GRAPH_OPTIONS
AUTO = False  # These pages are for looks, so they stay out of the contest for the smallest.

HEAD = "<meta charset=utf-8><style>pre{font-size:2em;padding:1em;background:#eee}</style>"
ROOM_TO_SCROLL = "<p>" + "<br>" * 99 + "."


def emit(job: Job) -> Iterator[Candidate]:
    cards = (card(number, screen) for number, screen in enumerate(job.graph().screens))
    yield Candidate(HEAD + "".join(cards) + ROOM_TO_SCROLL)


def card(number: int, screen: Screen) -> str:
    content = "".join(
        escape(text) if target is None else f"<a href=#{target}>{escape(text)}</a>"
        for text, target in screen.pieces()
    )
    return f"<pre id={number}>{content}</pre>"
