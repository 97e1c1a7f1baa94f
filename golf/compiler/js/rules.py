"""Every rewrite of an expression that has a fixed shape: a pattern, a result and preconditions.

`tests/compiler/js/test_rules.py` runs both sides of each line, and compares values, types and
effects. It also shows that the line is wrong without any one of its preconditions.

The rules rely on what compiled Python is like: it does not throw, it compares no NaN, and the
arrays that it loops over have no gaps.
"""

from collections.abc import Iterator
from enum import Enum

from golf.compiler.js.node import Js, remembered
from golf.compiler.js.patterns import Rule
from golf.compiler.js.syntax import BINARY, SHORT_CIRCUITS


class Use(Enum):
    """What the code around an expression takes from it. Its effects always count."""

    VALUE = "all of its value"
    TEST = "whether it is true"
    BRANCH = "whether it is true, in the test of `?:`, `if` or `for`"
    NUMBER = "its value as a number"
    BITS = "the low 32 bits of that number"
    TEXT = "its value as a string"
    MEMBERS = "what `flatMap` adds to its array"
    EFFECT = "nothing"


_EAGER = [op for op in BINARY if op not in SHORT_CIRCUITS and op != "in"]
_COMPOUND = ["+", "-", "*", "/", "%", "^", "|", "&", ">>", "<<"]
_STEADY = "pure($v) && unaffected($v, $t)"
_SAME_ITEM = "variable($x) && unassigned($x, $t)"
_HARMLESS = "boolean($a) && boolean($b) && pure($b) && cannot_throw($b) && reads_no_more($b, $a)"

# fmt: off
RULES: dict[Use, list[Rule]] = {
    Use.VALUE: [
        # Branches.
        Rule("!$t ? $a : $b",               "$t ? $b : $a"),
        Rule("$t ? $a : $u ? $a : $b",      "$t || $u ? $a : $b"),
        Rule("$t ? $u ? $a : $b : $b",      "$t && $u ? $a : $b"),
        Rule("$t ? $a : $u ? $b : $a",      "$t || !$u ? $a : $b"),
        Rule("$t ? $u ? $b : $a : $b",      "$t && !$u ? $a : $b"),
        Rule("$t ? $a : $a",                "$t, $a"),
        Rule("$t ? $t : $a",                "$t || $a",                 "pure($t)"),
        Rule("$t ? $a : $t",                "$t && $a",                 "pure($t)"),
        Rule("($v = $a) ? $v : $b",         "($v = $a) || $b",          "variable($v)"),
        Rule("($t ? $a : $b) || $c",        "$t ? $a : $b || $c",       "truthy($a)"),
        Rule("($t ? $b : $a) || $c",        "$t ? $b || $c : $a",       "truthy($a)"),
        Rule("0 || $a",                     "$a"),
        Rule("$t ? 1 : 0",                  "+$t",                      "boolean($t)"),
        Rule("$t ? 0 : 1",                  "+!$t"),
        # A test that has just been made.
        Rule("$t ? $t ? $a : $b : $c",      "$t ? $a : $c",             "pure($t)"),
        Rule("$t ? $a : $t ? $b : $c",      "$t ? $a : $c",             "pure($t)"),
        Rule("$t ? $t && $a : $b",          "$t ? $a : $b",             "pure($t)"),
        Rule("$t ? $a : $t || $b",          "$t ? $a : $b",             "pure($t)"),
        Rule("$t && ($t ? $a : $b)",        "$t && $a",                 "pure($t)"),
        Rule("$t || ($t ? $a : $b)",        "$t || $b",                 "pure($t)"),
        Rule("$t && ($t && $a, $$b)",       "$t && ($a, $$b)",          "pure($t)"),
        Rule("$t || ($t || $a, $$b)",       "$t || ($a, $$b)",          "pure($t)"),
        # Branches that start alike.
        *[Rule(f"$t ? $v {op} $a : $v {op} $b", f"$v {op} ($t ? $a : $b)", _STEADY)
          for op in [*_EAGER, "=", *[f"{op}=" for op in _COMPOUND]]],
        # Arithmetic.
        Rule("$a + $b * -1n",               "$a - $b",                  "big($a)"),
        Rule("$a + -$b",                    "$a - $b",                  "numeric($a)"),
        Rule("BigInt($a)",                  "$a",                       "big($a)"),
        Rule("BigInt(+$v)",                 "BigInt($v)",               "variable($v)"),
        Rule("$a * 1 / $b",                 "$a / $b"),
        Rule("$a * 1",                      "$a",                       "number($a)"),
        Rule("$a / 1",                      "$a",                       "number($a)"),
        Rule("+$a",                         "$a",                       "number($a)"),
        Rule("$a + ''",                     "$a",                       "string($a)"),
        # Arrays, sets and maps.
        Rule("$a.flatMap($x => [$b])",              "$a.map($x => $b)"),
        Rule("$a.flatMap(($x, $i) => [$b])",        "$a.map(($x, $i) => $b)"),
        Rule("$a.flatMap($x => $t ? [$x] : [])",    "$a.filter($x => $t)",  _SAME_ITEM),
        Rule("$a.flatMap($x => $t ? [] : [$x])",    "$a.filter($x => !$t)", _SAME_ITEM),
        Rule("$a.flatMap($x => $t ? $x : [])",      "$a.filter($x => $t)",
             "primitive($x) && unassigned($x, $t)"),
        Rule("$a.flatMap($x => $x)",                "$a.flat()",            "variable($x)"),
        Rule("$a.map($x => $x)",                    "[...$a]",              "variable($x)"),
        Rule("$a.some($x => 1)",                    "!!$a.length"),
        Rule("$a.slice(0, 1)[0]",                   "$a[0]"),
        Rule("[$a].includes($b)",                   "$a === $b"),
        Rule("$a.toSorted($$f)",                    "$a.sort($$f)",         "new_array($a)"),
        Rule("$a.toReversed()",                     "$a.reverse()",         "new_array($a)"),
        Rule("$a.slice($$b).toReversed()",          "$a.slice($$b).reverse()"),
        Rule("[...new Set($a)].length",             "new Set($a).size"),
        Rule("new Map([...new Map($a)])",           "new Map($a)"),
        Rule("[...new Map($a)].length",             "new Map($a).size"),
        # Assignments. Only whole numbers are ever counted up or down like this.
        *[Rule(f"$v = $v {op} $a", f"$v {op}= $a", "pure($v)") for op in _COMPOUND],
        Rule("$n = -~$n",                   "++$n",                     "pure($n)"),
        Rule("$n = ~-$n",                   "--$n",                     "pure($n)"),
        # Two steps of a sequence, one straight after the other.
        Rule("$v = $a, $v += $b",           "$v = $a + $b",     "variable($v) && blind($b, $v)"),
        Rule("$v += $a, $v += $b",          "$v += $a + $b",
             "variable($v) && blind($b, $v) && string($a)"),
        Rule("$v.push($$a), $v.push($$b)",  "$v.push($$a, $$b)",
             "variable($v) && unassigned($v, $$a) && inert($$b)"),
    ],
    Use.EFFECT: [
        Rule("$v = [$$a], $v.push($$b)",    "$v = [$$a, $$b]",  "variable($v) && blind($$b, $v)"),
    ],
    Use.TEST: [
        Rule("!!$a",                        "$a"),
        Rule("+$a",                         "$a",                       "boolean($a)"),
        Rule("$a - $a",                     "0",                        "pure($a)"),
        Rule("$a && 1",                     "$a"),
        Rule("1 && $a",                     "$a"),
        Rule("$a || 0",                     "$a"),
        Rule("$t ? 1 : $a",                 "$t || $a"),
        Rule("$t ? 0 : $a",                 "!$t && $a"),
        Rule("$t ? $a : 1",                 "!$t || $a"),
        Rule("$t ? $a : 0",                 "$t && $a"),
        Rule("!($a == $b)",                 "$a != $b"),
        Rule("!($a != $b)",                 "$a == $b"),
        Rule("!($a === $b)",                "$a !== $b"),
        Rule("!($a !== $b)",                "$a === $b"),
        Rule("!($a && $b)",                 "!$a || !$b"),
        Rule("!($a || $b)",                 "!$a && !$b"),
    ],
    Use.BRANCH: [
        Rule("$a && $b",                    "$a & $b",                  _HARMLESS),
        Rule("$a || $b",                    "$a | $b",                  _HARMLESS),
    ],
    Use.NUMBER: [
        Rule("+$a",                         "$a"),
    ],
    Use.BITS: [
        Rule("+$a",                         "$a"),
        Rule("$a | 0",                      "$a"),
        Rule("~~$a",                        "$a"),
    ],
    Use.TEXT: [
        Rule("$a + ''",                     "$a"),
        Rule("'' + $a",                     "$a"),
    ],
    Use.MEMBERS: [
        Rule("[$a]",                        "$a",                       "primitive($a)"),
    ],
}
# fmt: on


def rewrites(js: Js, use: Use) -> Iterator[Js]:
    """What each rule that fits makes of the expression, in the table's order."""
    outline = tuple([kid.label if kid.kids else None for kid in js.kids])
    return filter(None, (rule.applied(js) for rule in _candidates(use, js.label, outline)))


@remembered
def _candidates(use: Use, label: object, outline: tuple[object, ...]) -> list[Rule]:
    """A first sieve, by the node and its kids, which spares most nodes every rule."""
    return [
        rule
        for rule in RULES[use]
        if rule.pattern.label == label
        if all(
            not wanted.kids or wanted.label == found
            for wanted, found in zip(rule.pattern.kids, outline, strict=False)
        )
    ]
