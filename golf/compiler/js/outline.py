"""Making a function of code that repeats with small differences: `f(a),f(b)` for `a*a%7,b*b%7`.

The code has no effects, and every variable that it reads becomes a parameter, so the function
means the same wherever it is called. Arguments run before the body, so they must not be risky.
"""

from collections import defaultdict
from itertools import combinations, islice

from golf.compiler.js import tree
from golf.compiler.js.share import share_subexpressions
from golf.compiler.js.tree import Js

_SMALLEST, _LARGEST = 14, 500
_MOST_PARAMETERS = 3
_MOST_PAIRS = 1500
_TRIED_IN_FULL = 4
_NOT_VALUES = ("spread", "arrow", "member", "again", "empty")
Arguments = dict[Js, Js]


def outline_repeats(program: Js) -> Js:
    """The program with whichever helper functions make it shorter once it is shared."""
    best = share_subexpressions(program).size
    for number in range(1, 5):
        name = tree.variable(f"helper{number}")
        outlined = (_outlined(program, pattern, name) for pattern in _patterns(program))
        hopeful = sorted(outlined, key=lambda js: js.size)[:_TRIED_IN_FULL]
        sizes = [share_subexpressions(js).size for js in hopeful]
        if not sizes or min(sizes) >= best:
            break
        best, program = min(sizes), hopeful[sizes.index(min(sizes))]
    return program


def _patterns(program: Js) -> list[Js]:
    """What pairs of expressions have in common, with `hole` nodes where they differ."""
    alike = defaultdict(list)
    for js in tree.walk(program):
        if _SMALLEST <= js.size <= _LARGEST and not (js.has_effects or js.kind in _NOT_VALUES):
            alike[js.kind, js.value, len(js.kids)].append(js)
    pairs = (
        pair
        for group in alike.values()
        for pair in (*zip(group, group, strict=True), *combinations(group, 2))
    )
    found: dict[Js, None] = {}
    for a, b in islice(pairs, _MOST_PAIRS):
        holes: dict[tuple[Js, Js], Js] = {}
        pattern = _common(a, b, frozenset(), holes)
        if pattern and len(holes) <= _MOST_PARAMETERS and pattern.size >= _SMALLEST:
            found[pattern] = None
    return list(found)


def _common(a: Js, b: Js, bound: frozenset[Js], holes: dict[tuple[Js, Js], Js]) -> Js | None:
    if a is b and a.reads <= bound:
        return a
    same_head = (a.kind, a.value, len(a.kids)) == (b.kind, b.value, len(b.kids))
    may_be_hole = _is_argument(a, bound) and _is_argument(b, bound)
    if same_head and a.kids and len(holes) <= _MOST_PARAMETERS and (a, b) not in holes:
        inner, before = bound | _binds(a), dict(holes)
        kids = [_common(x, y, inner, holes) for x, y in zip(a.kids, b.kids, strict=True)]
        if all(kids):
            return a.with_kids([kid for kid in kids if kid])
        holes.clear()
        holes.update(before)
    return holes.setdefault((a, b), tree.node("hole", len(holes))) if may_be_hole else None


def _binds(js: Js) -> frozenset[Js]:
    names = js.kids[:-1] if js.kind == "arrow" else js.kids[:1] if js.kind == "recur" else ()
    return frozenset().union(*[name.reads for name in names])


def _is_argument(js: Js, bound: frozenset[Js]) -> bool:
    is_global = js.kind == "raw" and js.value[0].isalpha()
    return js.reads.isdisjoint(bound) and not (js.risky or is_global or js.kind in _NOT_VALUES)


def _matches(pattern: Js, js: Js, bound: frozenset[Js], arguments: Arguments) -> bool:
    if pattern.kind == "hole":
        return _is_argument(js, bound) and arguments.setdefault(pattern, js) is js
    if (pattern.kind, pattern.value, len(pattern.kids)) != (js.kind, js.value, len(js.kids)):
        return False
    inner = bound | _binds(js)
    return all(_matches(p, k, inner, arguments) for p, k in zip(pattern.kids, js.kids, strict=True))


def _outlined(program: Js, pattern: Js, name: Js) -> Js:
    holes = [js for js in tree.walk(pattern) if js.kind == "hole"]
    done: dict[Js, Js] = {}

    def calling(js: Js) -> Js:
        if js.size >= _SMALLEST and js not in done:
            given: Arguments = {}
            if not js.has_effects and _matches(pattern, js, frozenset(), given):
                done[js] = tree.node("helper", js.risky, name, *[calling(given[h]) for h in holes])
            else:
                done[js] = js.with_kids(list(map(calling, js.kids)))
        return done.get(js, js)

    def own_name(js: Js) -> Js:
        """Names of its own, so that nothing in the body is taken for the same thing outside."""
        if js.kind == "hole":
            return tree.variable(f"{name.value}Argument{js.value + 1}")
        return tree.variable(f"{name.value}_{js.value}") if js.kind == "var" else js

    function = tree.node("arrow", None, *map(own_name, holes), tree.transform(pattern, own_name))
    return tree.block(tree.assign(name, function), calling(program))
