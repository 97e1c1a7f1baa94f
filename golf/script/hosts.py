"""URLs that survive what hosts add to them, such as `?v=1782253839` or `&fbclid=…`.

A fence puts marks round a link's state. A host's own query lacks them, so it shows the start, and
what is added to a link falls after the last.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from golf.compiler.choices import require
from golf.compiler.js import tree
from golf.compiler.js.expressions import Array, Assign, Literal, Member, String, Tagged
from golf.compiler.js.parse import js
from golf.compiler.js.tree import Js
from golf.emitter import Job
from golf.rules.fixed_board import FixedBoard
from golf.rules.game import State
from golf.script.drafts import Draft

WORDS, QUERY = js("URL.split`?`"), js("URL.split`?`[1]")
_SOURCES = (js("URL"), js("location"))


class Fence:
    """Scripts are written to read `?a?b`, and a fence changes that. This one changes nothing."""

    before, mark, after = "", "?", ""

    def link(self, pieces: Sequence[str | Js]) -> list[str | Js]:
        return [self.before, *map(self._marked, pieces), self.after]

    def url(self, query: str) -> str:
        return self.before + query.replace("?", self.mark) + self.after

    def draft(self, draft: Draft) -> Draft:
        """Its links must have gone through `link`."""
        state_of = draft.state_of
        return replace(
            draft,
            script=self.reading(draft.script),
            url_of=draft.url_of and self._fenced(draft.url_of),
            state_of=state_of and (lambda url: state_of(self._inside(url))),
        )

    def reading(self, script: Js) -> Js:
        """A trial that reads its URL in any other way is dropped."""
        done: dict[Js, Js] = {}

        def moved(part: Js) -> Js:
            if part not in done:
                require(part not in _SOURCES)
                done[part] = self._read(part) or part.with_kids(list(map(moved, part.kids)))
            return done[part]

        return moved(script)

    def _read(self, part: Js) -> Js | None:
        """What takes the place of a part that reads the URL."""
        return part

    def _marked(self, piece: str | Js) -> str | Js:
        """No word holds a question mark, so each is one that parts two words."""
        match piece:
            case str():
                return piece.replace("?", self.mark)
            case String(text):
                return tree.string(text.replace("?", self.mark))
            case Tagged(Member(_, "join") as join, "?"):
                return tree.tagged(join, self.mark)
        return piece

    def _fenced(self, bare: Callable[[State], str | None]) -> Callable[[State], str | None]:
        return lambda state: (query := bare(state)) and self.url(query)

    def _inside(self, url: str) -> str:
        return url.removeprefix(self.before).removesuffix(self.after).replace(self.mark, "?")


class _OneMore(Fence):
    """`??a?b?`, the cheapest. It takes a host's query to have no second question mark."""

    before = after = "?"

    def _read(self, part: Js) -> Js | None:
        match part:
            case Assign("=", Array([page, *fields]), words) if words is WORDS:
                return tree.assign(tree.array(page, tree.EMPTY, *fields), words)
        return js("URL.split`?`[2]") if part is QUERY else None


class _Doubled(Fence):
    """`??a??b??`, which also survives `?next=/a?b=2`."""

    mark = after = "??"

    def _read(self, part: Js) -> Js | None:
        return js("URL.split`??`") if part is WORDS else None


class _Digits(Fence):
    """These links may not change, so a pattern finds them."""

    def __init__(self, board: FixedBoard) -> None:
        digit = "\\w" if max(len(board.glyphs), len(board.players)) > 10 else "\\d"
        count = board.size + bool(board.players)
        self._pattern = Literal(f"/^[^?#]*\\?({digit}{{{count}}})(&|#|$)|$/")

    def _read(self, part: Js) -> Js | None:
        return js("$pattern.exec(URL)[1]", pattern=self._pattern) if part is QUERY else None


def fence_for(job: Job) -> Fence:
    options, board = job.options, job.game.fixed_board
    # A polished page's New game leads to `?`, which only a fence tells from one empty word.
    if not (options.survives_hosts or options.polished):
        return Fence()
    if board and options.url == "digits":
        return _Digits(board)
    return _Doubled() if options.polished else _OneMore()
