"""Last rewrites of how a script reads the words of its query, and writes those of its links."""

from collections.abc import Callable, Sequence
from functools import partial

from golf.compiler.js import tree
from golf.compiler.js.affine import whole_number
from golf.compiler.js.demands import as_printed, demands
from golf.compiler.js.effects import CHANGES, effects
from golf.compiler.js.expressions import (
    Array,
    Assign,
    Binary,
    Call,
    Comma,
    Copy,
    FrozenVariable,
    Global,
    Index,
    Member,
    Spread,
    String,
    Tagged,
    Ternary,
    Unary,
    Variable,
)
from golf.compiler.js.peepholes import with_peepholes
from golf.compiler.js.scopes import set_by, variables_in
from golf.compiler.js.statements import Block, For
from golf.compiler.js.strings import terms_of
from golf.compiler.js.tree import Js
from golf.script.hosts import QUERY, WORDS
from golf.script.work import may_decide_work

_NULL, _ZERO = tree.raw("null"), tree.number(0)


def with_words_named(script: Js) -> Js:
    """A pattern sets the only word for less, and `[,w]=…;w??=deal` is `[,w=deal]=…`."""
    steps: list[Js] = []
    for step in tree.block(script).kids:
        match step:
            case Assign("=", Variable() as name, word) if word is QUERY:
                step = tree.assign(tree.array(tree.EMPTY, name), WORDS)
            case Assign("=", Variable() as name, Binary("||" | "??", word, default)):
                if word is QUERY and not effects(default).reads:
                    step = tree.assign(tree.array(tree.EMPTY, tree.assign(name, default)), WORDS)
            case Assign("??=", name, dealt) if steps and _may_take_deal(steps[-1], step, script):
                step = _with_default(steps.pop(), name, tree.last(dealt))
                steps += tree.steps_unused(dealt)
        steps.append(step)
    return tree.block(*steps)


def _may_take_deal(split: Js, deal: Assign, script: Js) -> bool:
    """A default can hold no sequence, so a deal's first steps would run on every screen."""
    match split:
        case Assign("=", Array(words)) if deal.target in words:
            is_first = all(effects(each.value).pure for each in words if isinstance(each, Assign))
            is_quick = not any(isinstance(js, For) for js in tree.walk(script))
            return not isinstance(deal.value, Comma) or (is_first and is_quick)
    return False


def _with_default(split: Js, name: Js, default: Js) -> Js:
    members = [tree.assign(name, default) if each is name else each for each in split.kids[0].kids]
    return split.with_kid(0, tree.array(*members))


def _set_once(script: Js, word: Js) -> tuple[Js, Js, Js] | None:
    """The word's variable, the step whose pattern alone sets it, and the other steps."""
    names = [each for each in variables_in(script) if each.label[1] == word.label[1]]
    splits = [step for step in script.kids if set_by(step).intersection(names)]
    others = tree.block(*[step for step in script.kids if step not in splits])
    is_set_once = len(names) == len(splits) == 1 and names[0] not in effects(others).writes
    is_found = is_set_once and isinstance(splits[0].kids[0], Array)
    return (names[0], splits[0], others) if is_found else None


def _default_of(split: Js, name: Js) -> Js | None:
    given = (js for js in split.kids[0].kids if isinstance(js, Assign) and js.target is name)
    return next((js.value for js in given), None)


def word_facts(script: Js, word: Js, texts: Sequence[str]) -> dict[Js, Js]:
    """All that the word may hold, for a superoptimiser. Links give it one of the texts.

    Nothing is said of a word that may decide the work, since it would then lose its mask.
    """
    if not (found := _set_once(script, word)) or may_decide_work(found[2], found[0]):
        return {}
    name, split, _ = found
    values = list(map(tree.string, texts))
    match _default_of(split, name):
        case None:
            values.append(tree.raw("undefined"))
        case default if isinstance(default, String) or whole_number(default) is not None:
            values.append(default)
        case _:  # A deal may give a number in the place of its numeral.
            values += [tree.number(int(text)) for text in texts if text.lstrip("-").isdecimal()]
    return {name: tree.array(*values)}


def with_spread_in_pattern(script: Js, word: Js) -> Js:
    """`[,w='ab']=…;f(v=[...w])` to `[,[...v]='ab']=…;f(v)`, where nothing changes `v`."""
    if not (found := _set_once(script, word)) or tree.mentions(script)[found[0]] != 2:
        return script
    name, split, others = found
    for js in tree.walk(others) if _default_of(split, name) else ():
        match js:
            case Assign("=", Variable() as letters, Array([Spread(source)])) if source is name:
                if holds_one_value(script, letters):
                    pattern = tree.substituted(split, {name: tree.array(tree.spread(letters))})
                    made = tree.substituted(script, {split: pattern, js: letters})
                    return tree.block(*[step for step in made.kids if step is not letters])
    return script


def holds_one_value(script: Js, name: Js) -> bool:
    """Whether one node alone sets the variable, and nothing changes what it holds."""
    is_frozen = isinstance(name, FrozenVariable) or not effects(script).flags & CHANGES
    return is_frozen and sum(name in set_by(js) for js in tree.walk(script)) == 1


def with_bare_word(script: Js, word: Js, reading: Js, may_be_missing: bool) -> Js:
    """`n=w&7,'a'+n` to `'a'+w`, and `n=w?+w:null,n==null` to `!w`.

    `reading` turns the word into a number. In a link the word is just what that number prints as.
    """
    if not (found := _set_once(script, word)):
        return script
    name, split, others = found
    changed, reading, number = script, tree.substituted(reading, {word: name}), Unary("+", name)
    if isinstance(reading, Binary):
        if reading.op == "&" and may_decide_work(others, name):
            return script
        defaults = {split: _with_default(split, name, _ZERO)} if may_be_missing else {}
        changed = tree.substituted(tree.substituted(script, defaults), {reading: number})
        reading = number
    ways = [changed, _without_copies(changed, reading)]
    return tree.shortest(script, *[_used_bare(way, name, reading) for way in ways])


def _without_copies(script: Js, reading: Js) -> Js:
    """With the reading in the place of each variable that holds nothing else."""
    setters = [js for js in tree.walk(script) if set_by(js)]
    changes: dict[Js, Js] = {}
    for js in setters:
        match js:
            case Assign("=", Variable() as copy, value) if value is reading:
                is_default = any(js in each.kids[0].kids for each in setters)
                if not is_default and sum(copy in set_by(each) for each in setters) == 1:
                    changes |= {copy: reading, Assign("=", reading, reading): reading}

    def rewrite(js: Js) -> Js:
        js = changes.get(js, js)
        if isinstance(js, Block | Comma):
            steps = tree.steps_unused(js)
            kept = [step for step in steps if step is not reading]
            return tree.sequence(js, [*kept, *js.kids[len(steps) :]])
        return js

    return tree.transform(script, rewrite) if changes else script


def _used_bare(script: Js, word: Js, reading: Js) -> Js:
    number = Unary("+", word)
    as_given = partial(tree.substituted, changes={reading: number})

    def tested(js: Js) -> Js:
        """Only an empty word is None, and where a test has ruled that out, it is a number."""
        is_none, is_given = Unary("!", word), Unary("!", Unary("!", word))
        match js:
            case Binary("==" | "!=" as op, left, right) if left is reading and right is _NULL:
                return is_none if op == "==" else is_given
            case Ternary(test) | Binary("&&", test) if test is is_given:
                return js.with_kid(1, as_given(js.kids[1]))
            case Ternary(test) | Binary("||", test) if test is is_none:
                return js.with_kids([*js.kids[:-1], as_given(js.kids[-1])])
        return js

    if reading is not number:
        script = tree.transform(script, tested)
    return printed_bare(with_peepholes(script), lambda js: word if js is number else None)


def printed_bare(script: Js, unconverted: Callable[[Js], Js | None]) -> Js:
    """Without the conversions whose results are only printed, or used as keys."""

    def printed(js: Js) -> Js:
        return tree.with_results(js, lambda each: listed(unconverted(each) or each))

    def listed(js: Js) -> Js:
        match js:
            case Call(Member(members, "with") as method, [key, new]):
                return js.with_kids([method.with_kid(0, printed(members)), key, printed(new)])
            case Call(Member(Array() as members, "slice") as method):
                return js.with_kid(0, method.with_kid(0, listed(members)))
            case Array() | Spread() if not isinstance(js, Copy):
                return js.with_kids(list(map(printed, js.kids)))
        return js

    def bare(js: Js) -> Js:
        places = [at for at, demand in demands(js).items() if demand is as_printed]
        match js:
            case Index(_, key) | Call(Member(_, "with"), [key, _]) if word := unconverted(key):
                return js.with_kid(1, word)
            case Tagged(Member(members, "join") as join):
                return js.with_kid(0, join.with_kid(0, tree.with_results(members, listed)))
            case Call(Global("write")):
                places = list(range(1, len(js.kids)))
        kids = [printed(kid) if at in places else kid for at, kid in enumerate(js.kids)]
        return js.with_kids(kids)

    return tree.transform(script, bare)


def with_short_links(script: Js) -> Js:
    """`.link('?,'+[a,[b,c]])` to `.link(['?',a,b,c])`, since an array prints with commas."""

    def rewrite(js: Js) -> Js:
        match js:
            case Call(Member(_, "link") as link, [url]):
                match terms_of(tree.last(url)):
                    case [String(text)] if not isinstance(url, Comma):
                        return tree.tagged(link, text)
                    case [String("?,"), Array() as words]:
                        listed = tree.array(tree.string("?"), *_flattened(words))
                        return tree.call(link, tree.comma(*tree.steps_unused(url), listed))
        return js

    return tree.transform(script, rewrite)


def _flattened(words: Js) -> list[Js]:
    inner = (_flattened(w) if tree.is_listed(w) and w.kids else [w] for w in words.kids)
    return [word for each in inner for word in each]
