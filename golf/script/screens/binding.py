"""Where a page keeps its state, and so how a link is bound to the state that it leads to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from zlib import crc32

from golf.compiler.choices import Choices, Inapplicable, require
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import PLACEHOLDER, Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.library.constants import NAMED
from golf.compiler.direct.screen_translation import ScreenTranslation
from golf.compiler.direct.values import Value
from golf.compiler.js import names, tree
from golf.compiler.js.expressions import Assign, Global, Literal, String, Template, Variable
from golf.compiler.js.liveness import live_before
from golf.compiler.js.parse import js
from golf.compiler.js.statements import Arrow
from golf.compiler.js.strings import joined, summed
from golf.compiler.js.tree import Js
from golf.rules.game import Game, State
from golf.rules.words import Link
from golf.script.drafts import Draft, Kind
from golf.script.events import FOLLOW, TYPED_IN
from golf.script.hosts import Fence
from golf.script.screens.address import Address
from golf.script.screens.in_place import InPlace

# The optimiser takes a script to run once. It leaves globals alone, so these outlast a drawing.
STATES, _NUMBER = Global("S"), Global("N")
_BUILD = Global("BUILD")
_FIELDS, _AGAIN = "PQRTUVWXYZ", f",{FOLLOW.name}(1)"
_START = "($follow = $draw)()"
_RESUME = "($follow = $draw)(($states = history.state) && $states[0] == $key && 2)"


def attempted(code: Js) -> Js:
    """Its value, or `undefined` if it throws. A fragment cannot hold a `try` of its own."""
    return tree.call(Literal("(f=>{try{return f()}catch{}})"), Arrow((), code))


class Binding(ABC):
    kind: Kind
    home: str
    """The attributes of a link to the start."""
    is_guarded = False
    """Whether a state may come from outside, so that it is none that play can reach."""

    @property
    def unescapes(self) -> bool:
        """Whether the state's text may hold any character at all."""
        return False

    @property
    def needs_quotes(self) -> bool:
        """Whether only `short_link` can write its links."""
        return False

    @property
    def runs_once(self) -> bool:
        """Whether the script may be taken to run only once, as the optimiser takes it to."""
        return True

    @abstractmethod
    def state(self, ctx: Context, rules: ScreenTranslation, choices: Choices) -> Js:
        """The state to draw. Each pass of the translation asks for it first."""

    @abstractmethod
    def target(self, ctx: Context, state: Value) -> list[Js]:
        """The attributes that make an <a> lead to the state."""

    @abstractmethod
    def link_home(self, label: str) -> Js: ...

    @abstractmethod
    def has_moves(self, page: Js) -> Js:
        """Whether the screen that has just been drawn, as this markup, has any."""

    @abstractmethod
    def draft(self, script: Js) -> Draft:
        """`script` draws one screen."""

    def live(self, feature: str) -> "InVariables":
        """For what only a live page can do."""
        raise Refusal(f"{feature}, which a link cannot do", "use -e live or -e app.")

    def with_short_words(self, script: Js) -> Js:
        """The whole script, once nothing else will add a loop to it."""
        return script

    def short_link(self, label: Js, target: list[Js]) -> Js | None:
        """Another way to write a plain link."""
        return None


class InQuery(Binding):
    """Each link is the URL of its state."""

    kind, home, is_guarded = "query", "href=?", True

    def __init__(self, fence: Fence, links_home: bool) -> None:
        self._fence, self._links_home = fence, links_home
        self._address: Address | None = None
        self._page: Js = tree.EMPTY

    @property
    def unescapes(self) -> bool:
        return bool(self._address and self._address.unescapes)

    @property
    def needs_quotes(self) -> bool:
        return bool(self._address and self._address.has_spaces)

    def state(self, ctx: Context, rules: ScreenTranslation, choices: Choices) -> Js:
        start = rules.start(ctx)
        if cls := rules.changeable_part:
            fix = "use -e live or -e app, or build states from tuples and frozen dataclasses."
            raise Refusal(f"how to put a state that holds a {cls.__name__} in a link", fix)
        self._address = Address(ctx, rules, choices, self._fence) if ctx.emitting else None
        self._page = ctx.temporary("page") if self._links_home else tree.EMPTY
        return self._address.read(start, self._page) if self._address else start.js

    def target(self, ctx: Context, state: Value) -> list[Js]:
        if self._address and self._address.is_home(state):
            return [tree.string("href="), tree.string("?")]
        query = self._address.link(state) if self._address else [PLACEHOLDER]
        parts = ["href=", *self._fence.link(query)]
        return [tree.string(part) if isinstance(part, str) else part for part in parts]

    def with_short_words(self, script: Js) -> Js:
        assert self._address
        return self._address.shortened(script)

    def short_link(self, label: Js, target: list[Js]) -> Js:
        return tree.method(label, "link", joined(target[1:]))

    def link_home(self, label: str) -> Js:
        return tree.method(tree.string(label), "link", self._page)

    def has_moves(self, page: Js) -> Js:
        return js("/<a/.test($page)", page=page)

    def draft(self, script: Js) -> Draft:
        assert self._address
        address = self._address
        facts = partial(address.facts, script)
        made = Draft(script, address.url_of, state_of=address.state_of, facts=facts)
        return self._fence.draft(made)


class InVariables(Binding):
    """Drawing a screen lists the states that it leads to, and link n calls `FOLLOW(n)`."""

    kind, home = "live", f"href onclick=return!!{FOLLOW.name}()"

    def __init__(self, game: Game, keeps_the_game: bool = False, is_golfed: bool = False) -> None:
        self._keeps_the_game = keeps_the_game
        self._tries_in_place = is_golfed and not keeps_the_game and "Input" not in game.extras
        self._has_large_deal = self._tries_in_place and game.opening and not game.opening.outcomes()
        self._has_chance, self._holds_constants = game.has_chance, False
        self.redraws = game.has_chance or "Input" in game.extras
        self._press = ""
        # A tick between the press and the release would lose the click, so the press counts.
        if "After" in game.extras:
            is_left = "event.button||" if "right_click" in game.extras else ""
            self._press = f"onpointerdown={is_left}click() "

    def live(self, feature: str) -> "InVariables":
        return self

    def new_list(self, state: Js) -> Js:
        """Where a screen is drawn again before a move, the first on the list is its own state."""
        return tree.assign(STATES, tree.array(state) if self.redraws else tree.array())

    @property
    def runs_once(self) -> bool:
        """A function or a top-level object in a state must be the same at the next drawing."""
        return not self._holds_constants

    def state(self, ctx: Context, rules: ScreenTranslation, choices: Choices) -> Js:
        self._ctx, self._rules, self._holds_constants = ctx, rules, rules.states_hold_constants
        if self._has_large_deal:
            ctx.facts.mark(Mark.ORDERED_ROLLS)  # The verifier cannot read a state that is in parts.
        before, start = ctx.apart(lambda: rules.start(ctx))
        first = tree.comma(before, start.js)
        state = ctx.kept(Value(rules.state_type, tree.ternary(_NUMBER, listed(_NUMBER), first))).js
        ctx.did(self.new_list(state))
        if self._keeps_the_game and not (self._holds_constants or rules.states_hold_boxes):
            ctx.did(
                attempted(js("history.replaceState([$key, $state], '')", key=_BUILD, state=state))
            )
        return state

    def target(self, ctx: Context, state: Value) -> list[Js]:
        """Returning false keeps the browser from following the empty `href`."""
        unless_pressed = "!event.detail&&" if self._press else ""
        return [
            tree.string(f"href {self._press}onclick=return{unless_pressed}!!"),
            *self.call(state),
        ]

    def handlers(self, state: Value) -> list[Js]:
        """The attributes that make a <button> lead to the state."""
        unless_pressed = "event.detail||" if self._press else ""
        return [tree.string(f"{self._press}onclick={unless_pressed}"), *self.call(state)]

    def field(self, ctx: Context, submit: Callable[[Callable[[Value], Js]], Js]) -> Js:
        """A field's number. While its text is tried, `submit(then)` runs, and may give a state."""
        if not self.redraws:
            raise Refusal("an Input that only another module names", "import and use it here too.")
        number = ctx.temporary("field")
        ctx.did(tree.assign(number, tree.method(STATES, "push", tree.number(0))))

        def taken(state: Value) -> Js:
            return js("$at = $state, $typed = 0", at=listed(number), state=state.js, typed=TYPED_IN)

        tried = tree.comma(*ctx.apart(lambda: submit(taken)))
        ctx.did(js("$number == $typed && $tried", number=number, typed=TYPED_IN, tried=tried))
        return number

    def call(self, state: Value) -> list[Js]:
        """With chance, the screen is first drawn again, so the dice are rolled at the click."""
        again = _AGAIN if self._has_chance else ""
        number = tree.method(STATES, "push", state.js)
        return [summed([tree.string(f"{FOLLOW.name}("), number, tree.string(f"{again})")])]

    def link_home(self, label: str) -> Js:
        return tree.string(f"<a {self.home}>{label}</a>")

    def has_moves(self, page: Js) -> Js:
        return js(f"$states.length > {self.redraws:d}", states=STATES)

    def draft(self, script: Js) -> Draft:
        number = tree.variable("link_number")
        steps = tree.block(tree.substituted(script, {_NUMBER: number})).kids
        drafts = [self._listing(steps, number)]
        if self._tries_in_place and self.runs_once and self._ctx.simplifies:
            with suppress(Inapplicable):
                drafts.append(self._in_place(steps, number))
        return min(drafts, key=lambda draft: draft.script.size)

    def _in_place(self, steps: Sequence[Js], number: Js) -> Draft:
        end = max(at for at, step in enumerate(steps, 1) if js("write") in tree.walk(step))
        made = InPlace(steps[:end], loops_may_roll=Link not in self._rules.seen.words)
        body = _as_body([*made.draw.body.kids, *steps[end:]])
        require(not live_before(tree.block(*steps[end:])))
        require({number, STATES}.isdisjoint(tree.walk(body)))
        require(names.golfed(body).count(_AGAIN) == made.links * self._has_chance)
        draw = made.draw.with_body(tree.transform(body, _without_redrawing))
        # Once it is compacted, the fields get fixed names by which the verifier can set them.
        held = [name for name in tree.walk(made.fields) if isinstance(name, Variable)]
        require(len(held) <= len(_FIELDS))
        fixed: dict[Js, Js] = dict(zip(held, map(Global, _FIELDS), strict=False))
        named = partial(tree.substituted, changes=fixed)
        way = partial(_way_to_fields, self._ctx, self._rules, named(made.fields))
        return Draft(tree.block(js(_START, follow=FOLLOW, draw=draw)), polish=named, script_to=way)

    def _listing(self, steps: Sequence[Js], number: Js) -> Draft:
        functions = [] if self.runs_once else list(takewhile(_defines_a_function, steps))
        for at, step in enumerate(steps):
            if isinstance(step, Assign) and step.target is NAMED:
                functions = list(steps[: at + 1])
        draw = Arrow((number,), _as_body(steps[len(functions) :]))
        first = js(_START, follow=FOLLOW, draw=draw)
        if _BUILD in tree.walk(draw):
            # The number tells this build's state from that of another at the same address.
            build = tree.number(crc32(names.readable(draw).encode()) % 1_000_000)
            first = js(_RESUME, follow=FOLLOW, draw=draw, states=STATES, key=_BUILD)
            first = tree.transform(first, lambda part: build if part is _BUILD else part)
        way = partial(script_to, self._ctx, self._rules)
        return Draft(tree.block(*functions, first), script_to=way)


def listed(number: Js) -> Js:
    """The state that the link with this number leads to."""
    return js("$states[$number - 1]", states=STATES, number=number)


def script_to(ctx: Context, rules: ScreenTranslation, state: State) -> str | None:
    """Every list inherits the state, far from any real place, so listing moves cannot lose it."""
    if (literal := rules.literal(ctx, state)) is None:
        return None
    kept = f"{{value:{names.golfed(literal)},configurable:true}}"
    return f"Object.defineProperty(Array.prototype,-1e9,{kept});{FOLLOW.name}(1-1e9)"


def _way_to_fields(ctx: Context, rules: ScreenTranslation, fields: Js, state: State) -> str | None:
    """It starts a new game, while the variables are locked against that."""
    if (literal := rules.literal(ctx, state)) is None:
        return None
    lock = f"for(let v of'{_FIELDS}')v in self&&Object.defineProperty(self,v,{{writable:%d}})"
    return f"{names.golfed(tree.assign(fields, literal))};{lock % 0};{FOLLOW.name}();{lock % 1}"


def _without_redrawing(js: Js) -> Js:
    """A move that is made at the click rolls its dice then."""
    if isinstance(js, Template):
        return Template(tuple(text.replace(_AGAIN, "") for text in js.texts), js.holes)
    return tree.string(js.text.replace(_AGAIN, "")) if isinstance(js, String) else js


def _defines_a_function(step: Js) -> bool:
    return isinstance(step, Assign) and isinstance(step.kids[-1], Arrow)


def _as_body(steps: Sequence[Js]) -> Js:
    """Without statements it needs no braces. Its last step, `close()`, gives nothing either way."""
    return tree.comma(*steps) if all(step.precedence for step in steps) else tree.block(*steps)
