"""Outlining code that repeats with small differences: `a*a%7,b*b%7` becomes `f(a),f(b)`.

Every variable that the code reads becomes a parameter, so the function means the same wherever
it is called. Its only effect may be to roll dice. Arguments run before the body, so one that does
anything, or may throw, must be one that the code was sure to work out, and just once.
"""

from collections import Counter, defaultdict
from itertools import combinations, islice

from golf.compiler.js import tree
from golf.compiler.js.effects import (
    ACTS,
    CALLS,
    CHANGES,
    GUARDED,
    JUMPS,
    PAINTS,
    RISKY,
    bound_by,
    effects,
    evaluation,
    may_allocate,
)
from golf.compiler.js.expressions import (
    Again,
    Assign,
    Empty,
    Global,
    Hole,
    KnownCall,
    Member,
    RandomCall,
    Recur,
    Spread,
    Update,
    Variable,
)
from golf.compiler.js.node import Js, remembered
from golf.compiler.js.scopes import NO_NAMES, Names, declared_by
from golf.compiler.js.statements import Arrow, Statement
from golf.compiler.js.subexpressions import may_be_shared, share_subexpressions

_SMALLEST, _LARGEST = 14, 500
_MOST_PARAMETERS = 3
_MOST_PAIRS = 1500
_TRIED_IN_FULL = 4
_NOT_VALUES = Spread | Arrow | Member | Again | Empty | Statement
Arguments = dict[Js, Js]


def outline_repeats(program: Js) -> Js:
    """The program with whichever helper functions make it shorter once it is shared."""
    best = share_subexpressions(program).size
    for number in range(1, 5):
        name = Variable(f"helper{number}")
        outlined = (_outlined(program, pattern, name) for pattern in _patterns(program))
        hopeful = sorted(outlined, key=lambda js: js.size)[:_TRIED_IN_FULL]
        sizes = [share_subexpressions(js).size for js in hopeful]
        if not sizes or min(sizes) >= best:
            break
        best, program = min(sizes), hopeful[sizes.index(min(sizes))]
    return program


def _patterns(program: Js) -> list[Js]:
    """What pairs of expressions have in common, with holes where they differ."""
    alike = defaultdict(list)
    for js in tree.walk(program, _SMALLEST):
        if js.size <= _LARGEST and not (effects(js).flags & JUMPS or isinstance(js, _NOT_VALUES)):
            alike[js.label, len(js.kids)].append(js)
    pairs = (
        pair
        for group in alike.values()
        for pair in (*zip(group, group, strict=True), *combinations(group, 2))
    )
    found: dict[Js, None] = {}
    for a, b in islice(pairs, _MOST_PAIRS):
        holes: dict[tuple[Js, Js], Js] = {}
        pattern = _common(a, b, NO_NAMES, holes)
        is_useful = pattern and pattern.size >= _SMALLEST and len(holes) <= _MOST_PARAMETERS
        if pattern and is_useful and _is_tame(pattern):
            found[pattern] = None
    return list(found)


@remembered
def _is_tame(pattern: Js) -> bool:
    """Whether it does nothing but give a value, perhaps by chance."""
    return not (_sets_any(pattern) or effects(pattern).flags & (CHANGES | CALLS | PAINTS))


@remembered
def _sets_any(js: Js) -> bool:
    return isinstance(js, Assign | Update | Statement) or any(map(_sets_any, js.kids))


def _common(a: Js, b: Js, bound: Names, holes: dict[tuple[Js, Js], Js]) -> Js | None:
    """The most specific pattern that fits both. Parts that read a `bound` name are no holes."""
    if a is b and effects(a).reads <= bound and _is_tame(a):
        return a
    same_head = (a.label, len(a.kids)) == (b.label, len(b.kids))
    may_be_hole = _is_argument(a, bound) and _is_argument(b, bound)
    if same_head and a.kids and len(holes) <= _MOST_PARAMETERS and (a, b) not in holes:
        inner, before = bound | _binds(a), dict(holes)
        kids = [_common(x, y, inner, holes) for x, y in zip(a.kids, b.kids, strict=True)]
        if all(kids) and _is_tame(made := a.with_kids([kid for kid in kids if kid])):
            return made
        holes.clear()
        holes.update(before)
    return holes.setdefault((a, b), Hole(str(len(holes) + 1))) if may_be_hole else None


def _binds(js: Js) -> Names:
    return bound_by(js.name) if isinstance(js, Recur) else declared_by(js)


def _is_argument(js: Js, bound: Names) -> bool:
    return not isinstance(js, _NOT_VALUES | Global) and effects(js).reads.isdisjoint(bound)


def _may_go_first(pattern: Js, given: Arguments) -> bool:
    """Whether the arguments may be worked out ahead of the body, in the order of their holes."""
    sure, found = _sure_holes(pattern), [effects(js) for js in given.values()]
    for hole, js in given.items():
        own = effects(js)
        is_idle = own.pure and not (own.flags & (RISKY | GUARDED) or may_allocate(js))
        if hole not in sure and not (is_idle and not any(each.may_alter(own) for each in found)):
            return False
    is_in_order = [hole for hole in given if hole in sure] == sure
    both_roll = effects(pattern).flags & ACTS and any(each.flags & ACTS for each in found)
    return is_in_order and not (
        both_roll or any(each.flags & (CHANGES | CALLS) for each in found[1:])
    )


@remembered
def _sure_holes(pattern: Js) -> list[Js]:
    """Those that stand once and are always worked out, in that order."""

    def visit(js: Js, is_sure: bool) -> list[tuple[Js, bool]]:
        if isinstance(js, Hole):
            return [(js, is_sure)]
        uses = []
        for at, when in evaluation(js):
            uses += visit(js.kids[at], is_sure and when.is_sure)
        return uses

    uses = visit(pattern, True)
    times = Counter(hole for hole, _ in uses)
    return [hole for hole, is_sure in uses if is_sure and times[hole] == 1]


def _matches(pattern: Js, js: Js, bound: Names, arguments: Arguments) -> bool:
    if isinstance(pattern, Hole):
        return _is_argument(js, bound) and arguments.setdefault(pattern, js) is js
    if (pattern.label, len(pattern.kids)) != (js.label, len(js.kids)):
        return False
    inner = bound | _binds(js)
    return all(_matches(p, k, inner, arguments) for p, k in zip(pattern.kids, js.kids, strict=True))


def _outlined(program: Js, pattern: Js, name: Variable) -> Js:
    holes = [js for js in tree.walk(pattern) if isinstance(js, Hole)]
    if not (holes or effects(pattern).risky) and may_be_shared(pattern, program):
        return tree.block(tree.assign(name, pattern), tree.substituted(program, {pattern: name}))
    done: dict[Js, Js] = {}

    def calling(js: Js) -> Js:
        if js.size >= pattern.size and js not in done:
            given: Arguments = {}
            if _matches(pattern, js, NO_NAMES, given) and _may_go_first(pattern, given):
                arguments = tuple([calling(given[hole]) for hole in holes])
                rolls = not effects(pattern).pure
                done[js] = (RandomCall if rolls else KnownCall)(
                    name, arguments, effects(js).risky, rolls
                )
            else:
                done[js] = js.with_kids(list(map(calling, js.kids)))
        return done.get(js, js)

    def own_name(js: Js) -> Js:
        """Names of its own, so that nothing in the body is taken for the same thing outside."""
        if isinstance(js, Hole):
            return tree.variable(f"{name.name}Argument{js.name}")
        return tree.variable(f"{name.name}_{js.name}") if isinstance(js, Variable) else js

    function = Arrow(
        tuple(map(own_name, holes or [Hole("Unused")])), tree.transform(pattern, own_name)
    )
    return tree.block(tree.assign(name, function), calling(program))
