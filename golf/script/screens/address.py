"""A state as a query: its fields' words, with a question mark before each."""

from typing import Any

from golf.compiler.choices import Choices, flag
from golf.compiler.direct.context import Context
from golf.compiler.direct.holds import holds
from golf.compiler.direct.screen_rules import ScreenRules
from golf.compiler.direct.types import of_scalar
from golf.compiler.direct.values import Value
from golf.compiler.js import tree
from golf.compiler.js.parse import js
from golf.compiler.js.tree import Js
from golf.compiler.spell.text import literal
from golf.rules.game import State
from golf.script.screens.encodings import pick_encoding
from golf.script.screens.encodings.fields import Fields, Parts
from golf.script.screens.encodings.number import Number

# The start is a value of its own, and not the words that a bare URL lacks.
START_AS_VALUE = flag("start as a value")
# A link joins the fields of a state that it was given whole, where each prints as its word.
JOINED_FIELDS = flag("fields joined in a link")
_WORD = of_scalar("") | of_scalar(0)
_MARK, _NO_TEXT = tree.string("?"), tree.string("")


class Address:
    def __init__(self, ctx: Context, rules: ScreenRules, choices: Choices) -> None:
        self._ctx, self._rules, self._choices = ctx, rules, choices
        self._encoding = pick_encoding(ctx, rules.state_type, choices)
        self.unescapes = self._encoding.unescapes
        self._has_defaults = rules.is_start_fixed and not choices.pick(START_AS_VALUE)

    def read(self, start: Value, page: Js = tree.EMPTY) -> Js:
        """The state. `page` is set to the URL without its query."""
        encoding = self._encoding
        words = [self._ctx.temporary("word") for _ in range(encoding.words)]
        targets = list(words)
        for name in words:
            self._ctx.holds(name, _WORD)
        if self._has_defaults:
            leaves = (
                encoding.leaves() if isinstance(encoding, Parts) else [encoding] * encoding.words
            )
            for at, (leaf, word) in enumerate(
                zip(leaves, encoding.dump(self._rules.first), strict=True)
            ):
                if (default := leaf.default(word)) is not None:
                    is_number = isinstance(leaf, Number) and abs(int(default)) < 2**53
                    targets[at] = tree.assign(
                        words[at], tree.number(int(default)) if is_number else literal(default)
                    )
        self._ctx.did(js("$targets = URL.split`?`", targets=tree.array(page, *targets)))
        state = encoding.read(words)
        if self._has_defaults or not words:
            return state
        # An empty word is falsy, but only a missing one makes NaN.
        is_given = (
            words[0] if encoding.is_never_empty else tree.binary("+", words[0], tree.number(1))
        )
        return tree.ternary(is_given, state, start.js)

    def link(self, state: Value) -> list[Js]:
        """Strings to join."""
        if state.known() and (query := self._query((state.known() or [None])[0])):
            return [tree.string(query)]
        state = self._rules.as_typed(state)
        is_joinable = (
            isinstance(self._encoding, Fields) and self._encoding.is_joinable and not state.parts
        )
        if is_joinable and self._choices.pick(JOINED_FIELDS):
            return [_MARK, self._ctx.js("$state.join`?`", state=state)]
        words = [tree.binary("+", word, _NO_TEXT) for word in self._encoding.write(state)]
        return [part for word in words for part in (_MARK, word)] or [_MARK]

    def url_of(self, state: State) -> str | None:
        """None for a board of a shape that the rules never make."""
        url = self._query(self._rules.as_held(state))
        return url if url and self._rules.covers(state) and self.state_of(url) == state else None

    def _query(self, held: Any) -> str | None:
        """The page is right for every state of the type that play was found to keep to."""
        return (
            "?" + "?".join(self._encoding.dump(held))
            if holds(self._rules.state_type, held)
            else None
        )

    def state_of(self, url: str) -> State | None:
        try:
            held = self._encoding.load(iter(url.split("?")[1:]))
            return self._rules.as_state(held) if holds(self._rules.state_type, held) else None
        except (ValueError, LookupError, TypeError, StopIteration, RuntimeError):
            return None
