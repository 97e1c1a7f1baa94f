"""Pairs of expressions that give the same value and have the same effects."""

from collections import defaultdict
from functools import cache

from golf.compiler.js import tree
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import Binary, Spread, Ternary, Variable
from golf.compiler.js.library import (
    is_big,
    is_boolean,
    is_new_array,
    is_number,
    is_primitive,
    is_string,
)
from golf.compiler.js.parse import parsed
from golf.compiler.js.patterns import Rule
from golf.compiler.js.tree import Js


def _keeps(name: Js, code: Js) -> bool:
    return isinstance(name, Variable) and name not in effects(code).writes


IDENTITIES = (
    Rule("$a ? $x : $b ? $x : $y", "$a || $b ? $x : $y"),
    Rule("$a ? $b ? $x : $y : $y", "$a && $b ? $x : $y"),
    Rule("$a ? $x : $b ? $y : $x", "$a || !$b ? $x : $y"),
    Rule("$a ? $b ? $y : $x : $y", "$a && !$b ? $x : $y"),
    Rule("$a ? $x : $x", "$a, $x"),
    Rule("$a ? $a : $b", "$a || $b", lambda a: effects(a).pure),
    Rule("$a ? $b : $a", "$a && $b", lambda a: effects(a).pure),
    Rule("($v = $a) ? $v : $b", "($v = $a) || $b", lambda v: isinstance(v, Variable)),
    Rule("$a ? 1 : 0", "+$a", lambda a: is_boolean(a)),
    Rule("$a ? 0 : 1", "+!$a"),
    Rule("$a + $b * -1n", "$a - $b", lambda a: is_big(a)),
    Rule("$a + -$b", "$a - $b", lambda a: is_number(a) or is_big(a)),
    Rule("BigInt($a)", "$a", lambda a: is_big(a)),
    Rule("BigInt(+$a)", "BigInt($a)", lambda a: isinstance(a, Variable)),
    Rule("$a * 1 / $b", "$a / $b"),
    Rule("$a.flatMap($x => [$b])", "$a.map($x => $b)", lambda b: not isinstance(b, Spread)),
    Rule(
        "$a.flatMap(($x, $i) => [$b])",
        "$a.map(($x, $i) => $b)",
        lambda b: not isinstance(b, Spread),
    ),
    Rule("$a.flatMap($x => $t ? [$x] : [])", "$a.filter($x => $t)", lambda x, t: _keeps(x, t)),
    Rule("$a.flatMap($x => $t ? [] : [$x])", "$a.filter($x => !$t)", lambda x, t: _keeps(x, t)),
    Rule(
        "$a.flatMap($x => $t ? $x : [])",
        "$a.filter($x => $t)",
        lambda x, t: _keeps(x, t) and is_primitive(x),
    ),
    Rule("$a * 1", "$a", lambda a: is_number(a)),
    Rule("$a / 1", "$a", lambda a: is_number(a)),
    Rule("$a + ''", "$a", lambda a: is_string(a)),
    Rule("+$a", "$a", lambda a: is_number(a)),
    Rule("[...new Set($a)].length", "new Set($a).size"),
    Rule("$a.some($x => 1)", "!!$a.length"),
    Rule("new Set([...$a])", "new Set($a)"),
    Rule("$a.slice(0, 1)[0]", "$a[0]"),
    Rule("new Map([...new Map($a)])", "new Map($a)"),
    Rule("[...new Map($a)].length", "new Map($a).size"),
    Rule("$a.toSorted()", "$a.sort()", lambda a: is_new_array(a)),
    Rule("$a.toSorted($f)", "$a.sort($f)", lambda a: is_new_array(a)),
    Rule("$a.toReversed()", "$a.reverse()", lambda a: is_new_array(a)),
    Rule("$a.slice($i).toReversed()", "$a.slice($i).reverse()"),
    Rule("$a.slice($i, $j).toReversed()", "$a.slice($i, $j).reverse()"),
    Rule("[$a].includes($b)", "$a === $b", lambda a: not isinstance(a, Spread)),
    Rule("$a.map($x => $x)", "[...$a]", lambda x: isinstance(x, Variable)),
)


@cache
def _by_label() -> dict[tuple[object, ...], list[Rule]]:
    found = defaultdict(list)
    for rule in IDENTITIES:
        found[parsed(rule.before).label].append(rule)
    return dict(found)


def _regrouped(js: Js) -> Js:
    """`a&&(b&&c)?x:y` needs no parentheses."""
    match js:
        case Ternary(Binary(op, left, right), yes, no):
            return tree.ternary(tree.binary(op, left, right), yes, no)
    return js


def use_identities(js: Js) -> Js:
    for rule in _by_label().get(js.label, ()):
        if (new := rule.applied(js)) and (new := _regrouped(new)).size <= js.size:
            js = new
    return js
