"""Every script that a transform offers does what the first one did, even if it is longer."""

import re

import pytest
import quickjs
from support.transforms import OTHER_SCRIPTS, TRANSFORMS

from golf.compiler import whole_program
from golf.compiler.js import names, tree
from golf.compiler.js.compact import compacted
from golf.compiler.js.expressions import Call, Global, KnownCall, Variable
from golf.compiler.js.parse import fragments
from golf.compiler.whole_program.analysis import WholeProgram
from golf.compiler.whole_program.simplify import simplified

BY_NAME = {
    tactic.transform.__name__: tactic.transform
    for tactic in (*whole_program.TACTICS, *whole_program.LOWERINGS)
}
GIVEN = "abcnf"
js = fragments(f"{' '.join(GIVEN)} g i v w x y z")
# In a function, so that the given variables are shared with it and can change at any call.
SET_UP = """KEEP = z => [a, b, c, n] = [z, f];
    a = [3, 4]; b = 2; c = 0; n = 1; f = KEEP.f = z => (b++, a[0]++, z)"""


def script_of(source):
    def marked(part):
        match part:
            case Call(Global("COPY"), [original]):
                return tree.copy(original)
            case Call(Global("KNOWN"), [function, *given]):
                return KnownCall(function, tuple(given), True, False)
        return part

    return tree.block(js(SET_UP), tree.transform(js(source), marked), js("SEEN = [a, b, c, n]"))


def outcome(script):
    return quickjs.Context().eval(
        f"OUT = ''; write = text => OUT += text;{names.golfed(script)};JSON.stringify([OUT, SEEN])"
    )


def offers(transform, script):
    return [simplified(each) for each in transform(WholeProgram(script, {}))]


def without_names(script):
    steps = script.kids[len(js(SET_UP).kids) : -1]
    same = {
        each: each.name if each.name in GIVEN else "v"
        for each in tree.walk(script)
        if isinstance(each, Variable)
    }
    return names.golfed(tree.block(*steps), same)


def test_every_transform_has_its_cases():
    assert TRANSFORMS.keys() == BY_NAME.keys()


@pytest.mark.parametrize("name", TRANSFORMS)
def test_a_transform_makes_what_it_says(name):
    source, wanted, _ = TRANSFORMS[name]
    script = whole_program.variables.with_kinds(WholeProgram(script_of(source), {}))
    made = offers(BY_NAME[name], script)
    assert re.sub(r"(?<![/\\])\b[givwxyz]\b", "v", wanted) in list(map(without_names, made))
    assert {outcome(each) for each in made} == {outcome(script)}


@pytest.mark.parametrize(
    "source", [each for case in TRANSFORMS.values() for each in (case[0], *case[2])] + OTHER_SCRIPTS
)
def test_no_transform_changes_what_a_script_does(source):
    script = script_of(source)
    wanted = outcome(script)
    for start in (script, simplified(script)):
        for name, transform in BY_NAME.items():
            for made in offers(transform, start):
                assert outcome(made) == wanted, f"{name}: {names.golfed(made)}"
    assert (
        outcome(
            compacted(
                whole_program.lowered(whole_program.optimised(script, {}, {}, 2000)),
                with_helpers=True,
            )
        )
        == wanted
    )


def shortened(source):
    return whole_program.lowered(whole_program.optimised(js(source), {}, {}, 5000))


@pytest.mark.parametrize(
    ("source", "gone"),
    [
        ("x = +N; write(x ? x + 1 : [x ? 'never' : 'no', x])", "never"),
        (
            "write([...Array(19).keys()].filter(x => N >> x & 1).reduce((v, y) => v + y, 0))",
            "filter",
        ),
        ("write(N.map(x => x + 1).filter(y => y > 2).length)", "map"),
        ("x = +N; write([...Array(x < 5 ? x : 5)].map((y, i) => '<' + i).join``)", "Array"),
    ],
)
def test_the_optimiser_does_without(source, gone):
    assert gone not in names.golfed(shortened(source))


@pytest.mark.parametrize(
    ("reading", "writes"),
    [("[, x] = URL.split`?`", 2), ("x = JSON.parse(URL)", 1), ("x = BigInt(URL)", 1)],
)
def test_a_loop_writes_straight_out_only_if_nothing_can_throw(reading, writes):
    drawing = "[...Array(30)].map((y, i) => (i % 6 ? '' : '<pre>') + (x - i ? '.' : '@')).join``"
    made = shortened(f"{reading}; write({drawing} + (x > 9 ? x : 'lost'))")
    assert names.golfed(made).count("write") == writes


def test_a_count_that_a_query_could_make_endless_stays_an_array():
    made = shortened("[, x] = URL.split`?`; write([...Array(+x)].map((y, i) => '<' + i).join``)")
    assert "Array" in names.golfed(made)
