"""A state as a query: its fields' words, with a question mark or a comma before each."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, TypeVar

from golf.compiler.choices import Choices, flag, require, required
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.types import of_scalar
from golf.compiler.direct.library.holds import has_one_value, holds
from golf.compiler.direct.screen_translation import ScreenTranslation
from golf.compiler.direct.values import Value
from golf.compiler.js import library, tree
from golf.compiler.js.arrays import array_of
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import Comma, Spread
from golf.compiler.js.parse import js
from golf.compiler.js.tree import Js
from golf.compiler.selection.text import literal
from golf.rules.game import State
from golf.rules.words import Tile
from golf.script.hosts import QUERY, WORDS, Fence
from golf.script.screens.encodings import pick_encoding
from golf.script.screens.encodings.encoding import Encoding
from golf.script.screens.encodings.fields import Fields, Parts
from golf.script.screens.encodings.listed import EnumNumber
from golf.script.screens.encodings.number import Number
from golf.script.screens.encodings.numbers import Numbers
from golf.script.screens.numerals import with_bare_numerals, with_masks_for_sizes
from golf.script.screens.words import (
    with_bare_word,
    with_short_links,
    with_spread_in_pattern,
    with_words_named,
    word_facts,
)

Word = TypeVar("Word")
# `[,a=1,b=2]=URL.split`,`` reads what `['?',a,b]` writes, so a link needs no marks of its own.
COMMAS = flag("commas between words", major=True)
# Separate words often pay only once the whole program is optimised, which the search does last.
LATE_COMMAS = flag("commas in the optimised program", finishing=True)
_MOST_OPTIONS = 99
_WORD = of_scalar("") | of_scalar(0)
_MARK, _NO_TEXT = tree.string("?"), tree.string("")
_AFTER_COMMAS = js("URL.split`,`")


class Address:
    def __init__(
        self, ctx: Context, rules: ScreenTranslation, choices: Choices, fence: Fence
    ) -> None:
        """A fence is made of question marks, and a comma in a host's query would get past it."""
        self._ctx, self._rules, self._choices = ctx, rules, choices
        self._is_fenced = bool(fence.after)
        self._has_or = self._needs_or = False
        """Whether the only word is read as `word || start`, and whether a link relies on that."""
        self._has_commas = not fence.after and (choices.pick(COMMAS) or choices.pick(LATE_COMMAS))
        self._encoding = encoding = pick_encoding(ctx, rules.state_type, choices, self._has_commas)
        self._leaves = encoding.leaves()
        self._first = encoding.dump(rules.first)
        self._words = [ctx.temporary("word") for _ in self._leaves]
        lists = [at for at, leaf in enumerate(self._leaves) if self._has_commas and leaf.has_commas]
        require(len(lists) < 2)
        self._rest = lists[0] if lists else None
        """The place of the word that is a list of all the last words."""
        self._zeros: list[Js] = []
        """The words that have no default, since a missing one reads as the start has it."""
        self.unescapes = encoding.unescapes
        self.has_spaces = any(leaf.has_spaces for leaf in self._leaves)
        self._may_end_in_space = self.has_spaces and not fence.after
        require(not (self._may_end_in_space and lists))

    def read(self, start: Value, page: Js = tree.EMPTY) -> Js:
        """The state. `page` is set to the URL without its query."""
        words, leaves, dealt = self._words, self._leaves, self._dealt_words(start)
        rest, dealt_rest = self._rest, None
        if rest is not None:
            dealt = required(dealt)
            if dealt_rest := dealt.pop(rest, None):  # It is dealt last, so it may pass others.
                passed = effects(tree.array(*[word for at, word in dealt.items() if at > rest]))
                require(passed.pure and not effects(dealt_rest).may_alter(passed))
        defaults: list[Js | None] = [None] * len(words)
        for at, name in enumerate(words):
            self._ctx.holds(name, leaves[at].type if at == self._rest else _WORD)
            if dealt is not None and at not in dealt and at != rest:
                defaults[at] = _default(leaves[at], self._first[at])
                self._zeros += [] if defaults[at] else [name]
        self._split(page, defaults)
        for at, word in (dealt or {}).items():
            self._ctx.did(tree.assign(words[at], word, "??="))
        if rest is not None and (first := dealt_rest or self._first_members(rest)):
            given = tree.ternary(self._is_given(rest, defaults), words[rest], first)
            words = [*words[:rest], given, *words[rest + 1 :]]
        if dealt is not None or not words:
            return self._encoding.read(words)
        # An empty word is falsy, but only a missing one makes NaN.
        is_given = words[0] if leaves[0].is_never_empty else js("$word + 1", word=words[0])
        return tree.ternary(is_given, self._encoding.read(words), start.js)

    def _first_members(self, rest: int) -> Js | None:
        leaf = self._leaves[rest]
        if not self._first[rest]:
            return None
        words = (leaf.default(self._first[rest]) or "").split(",")
        ways = [array_of(list(map(tree.string, words)))]
        if isinstance(leaf, Numbers) and leaf.reads_itself and not leaf.type.members.bools:
            ways.append(tree.array(*[tree.number(int(word)) for word in words]))
        return tree.shortest(*ways)

    def _is_given(self, rest: int, defaults: Sequence[Js | None]) -> Js:
        """Whether the URL has words. A word is text, so it differs from a numeric default."""
        tests = [js("$rest[0]", rest=self._words[rest])] * self._leaves[rest].is_never_empty
        for word, leaf, default in zip(self._words, self._leaves, defaults, strict=True):
            if isinstance(leaf, Number) and (word in self._zeros or default is tree.number(0)):
                tests.append(word)
            elif default and library.is_number(default):
                tests.append(tree.binary("!==", word, default))
        require(tests)
        return tree.shortest(*tests)

    def _split(self, page: Js, defaults: Sequence[Js | None]) -> None:
        words = self._words
        if page is tree.EMPTY and len(words) == 1 and not self._has_commas:
            op = "||" if self._encoding.is_never_empty else "??"
            given = tree.binary(op, QUERY, defaults[0]) if defaults[0] else QUERY
            self._has_or = op == "||" and bool(defaults[0])
            self._ctx.did(tree.assign(words[0], given))
            return
        targets = [tree.assign(a, b) if b else a for a, b in zip(words, defaults, strict=True)]
        if self._rest is not None:
            targets = [*self._but_the_rest(targets), tree.spread(words[self._rest])]
        source = _AFTER_COMMAS if self._has_commas else WORDS
        self._ctx.did(tree.assign(tree.array(page, *targets), source))

    def _but_the_rest(self, words: Sequence[Word]) -> list[Word]:
        return [word for at, word in enumerate(words) if at != self._rest]

    def _dealt_words(self, start: Value) -> dict[int, Js] | None:
        """What a deal gives for each word that it draws. None if the start is a value instead."""
        encoding = self._encoding
        *before, listed = start.js.kids if isinstance(start.js, Comma) else [start.js]
        fields = [(encoding, start.type, listed)]
        if isinstance(encoding, Fields) and start.type.arity and tree.is_listed(listed):
            types = map(start.type.at, range(start.type.arity))
            fields = [*zip(encoding.parts, types, listed.kids, strict=False)]
        found, at = {}, 0
        for part, type, dealt in [] if self._rules.is_start_fixed else fields:
            if not (has_one_value(type) and effects(dealt).pure):
                if isinstance(part, Parts) or not (part.reads_itself or part.prints_itself):
                    return None
                if not part.reads_itself and at != self._rest:
                    dealt = tree.binary("+", part.write(Value(part.type, dealt))[0], _NO_TEXT)
                found[at], before = tree.comma(*before, dealt), []
            at += part.words
        return found

    def is_home(self, state: Value) -> bool:
        """Whether a bare `?` leads to it, as to the start."""
        known = state.known() if self._rules.is_start_fixed else None
        if not known or self._query(known[0]) != self._query(self._rules.first):
            return False
        if self._has_commas or self._is_fenced:
            return True
        # Else `?` is one empty word, which only `||` takes for none.
        self._needs_or = self._has_or and not self._leaves[0].is_numeral
        return self._needs_or

    def link(self, state: Value) -> list[Js]:
        """Strings to join."""
        if state.known() and (query := self._query((state.known() or [None])[0])):
            return [tree.string(query)]
        state = self._rules.as_typed(state)
        is_joinable = isinstance(self._encoding, Fields) and self._encoding.is_joinable
        # The join may yet become a sum, which would not print None as an empty word.
        is_plain = not any(leaf.has_spaces or leaf.type.none for leaf in self._leaves)
        if is_joinable and is_plain and not (state.parts or self._has_commas):
            return [_MARK, self._ctx.js("$state.join`?`", state=state)]
        words = self._encoding.write(state)
        if self._may_end_in_space and self._leaves[-1].has_spaces:
            words.append(tree.number(0))
        if self._has_commas:
            return self._listed(words)
        texts = [tree.binary("+", word, _NO_TEXT) for word in words]
        return [part for text in texts for part in (_MARK, text)] or [_MARK]

    def _listed(self, words: list[Js]) -> list[Js]:
        """A link with commas. The rest comes last, and leaves no comma where it is empty."""
        if self._encoding.has_commas:
            words = [tree.spread(words[0])]
        rest = [word for word in words if isinstance(word, Spread)]
        if words == rest:
            return [tree.binary("+", tree.array(_MARK, *rest), _NO_TEXT)]
        listed = tree.array(*[word for word in words if word not in rest], *rest)
        return [tree.string("?,"), tree.binary("+", listed, _NO_TEXT)]

    def shortened(self, script: Js) -> Js:
        """The finished script, with its words read and written in fewer bytes."""
        masks = [leaf.mask for leaf in self._leaves if isinstance(leaf, Numbers)]
        if masks and all(masks):
            script = with_masks_for_sizes(script, max(filter(None, masks)))
        if not self._ctx.simplifies:
            return script
        script = script if self._needs_or else with_words_named(script)
        if self._may_show_words:
            for word, leaf in zip(self._words, self._leaves, strict=True):
                if leaf.is_numeral:
                    script = with_bare_word(script, word, leaf.read([word]), word in self._zeros)
            script = with_bare_numerals(script, self._ctx.facts.marked(Mark.EXACT_NONE))
        return with_short_links(reduce(with_spread_in_pattern, self._words, script))

    @property
    def _may_show_words(self) -> bool:
        """A word must not get into a style."""
        return Tile not in self._rules.seen.words and not self._rules.seen.backgrounds

    def facts(self, script: Js) -> dict[Js, Js]:
        """What each word may be, where it is a number or a text with few values."""
        found: dict[Js, Js] = {}
        for word, leaf in zip(self._words, self._leaves, strict=True):
            is_plain = isinstance(leaf, Number) or (leaf.type.is_text and leaf.prints_itself)
            if is_plain and self._may_show_words and (options := leaf.type.options(_MOST_OPTIONS)):
                found |= word_facts(script, word, [leaf.dump(each)[0] for each in options])
        return found

    def url_of(self, state: State) -> str | None:
        """None for a board of a shape that the rules never make."""
        url = self._query(self._rules.as_held(state))
        return url if url and self._rules.covers(state) and self.state_of(url) == state else None

    def _query(self, held: Any) -> str | None:
        """The page is right for every state of the type that play was found to keep to."""
        if not holds(self._rules.state_type, held):
            return None
        words = self._encoding.dump(held)
        if not self._has_commas:
            return "?" + "?".join(words)
        rest = [] if self._rest is None else [words[self._rest]]
        return ",".join(["?", *self._but_the_rest(words), *filter(None, rest)])

    def state_of(self, url: str) -> State | None:
        words = url.split("," if self._has_commas else "?")[1:]
        if self._rest is not None and len(words) >= (others := len(self._words) - 1):
            rest = ",".join(words[others:])
            words = [*words[: self._rest], rest, *words[self._rest : others]]
        try:
            held = self._encoding.load(iter(words))
            return self._rules.as_state(held) if holds(self._rules.state_type, held) else None
        except (ValueError, LookupError, TypeError, StopIteration, RuntimeError):
            return None


def _default(leaf: Encoding, word: str) -> Js | None:
    if (default := leaf.default(word)) is None:
        return None
    is_number = isinstance(leaf, Number | EnumNumber) and abs(int(default)) < 2**53
    return tree.number(int(default)) if is_number else literal(default)
