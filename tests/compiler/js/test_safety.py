"""What the JavaScript layer does not know, it leaves alone."""

import pytest
import quickjs

from golf.compiler.js import names, tree
from golf.compiler.js.compact import compacted
from golf.compiler.js.parse import fragments

js = fragments("first second other list")


@pytest.mark.parametrize("name", ["onkeydown", "Date", "innerWidth", "e", "somethingNew"])
def test_an_undeclared_name_is_never_renamed_or_reused(name):
    program = js(f"{name} = first => first + {name}")
    own = names.short_names(program)[js("first")]
    assert own != name
    assert names.golfed(program) == f"{name}={own}=>{own}+{name}"


def test_a_name_cannot_be_a_variable_and_a_global():
    with pytest.raises(ValueError, match="first is a variable in one fragment"):
        names.golfed(tree.block(js("first = 1"), fragments()("first + 1")))


def test_parameters_share_letters_once_they_run_out():
    functions = [js(f"first = p{n} => p{n} + other") for n in range(80)]
    chosen = names.short_names(tree.block(*functions))
    assert max(map(len, chosen.values())) == 1
    assert all(chosen[tree.variable(f"p{n}")] != chosen[js("other")] for n in range(80))


@pytest.mark.parametrize(
    "source",
    [
        "list = [1, 2, 3]; out = [list.shift() * 1000, list.shift() * 1000]",
        "list = [1, 2]; out = [list.unknown() * 1000, list.unknown() * 1000]",
        "first = [0, 0, 0, 0]; second = [0, 0, 0, 0]; first.push(1); out = [first, second]",
        "first = [[0, 0, 0]][0]; second = [[0, 0, 0]][0]; first[0] = 1; out = [first, second]",
        "other = list = [1]; out = [list[0] * 100 + 7, other[0]++, list[0] * 100 + 7]",
        "list = [1]; out = [list[list.length - 1]++, list[list.length - 1]++]",
        "first = 0; other = x => first++; out = [first * 100 + 7, [1].map(other), first * 100 + 7]",
        "first = 1; list = [first * 100 + 7, x => first * 100 + 7]; first++; out = list[1]()",
        "list = null; out = [list && list[0] * 100 + 7, list && list[0] * 100 + 7]",
        "0 && (first = 1); out = [0 && first * 100 + 7, 0 && first * 100 + 7]",
        "list = [3, 1]; out = [list.map(x => x + 1000).sort(), list.map(x => x + 1000)]",
        "out = [Array(1 + 1 + 1).fill(1), Array(1 + 1 + 1).fill(2)]",
        "list = [1]; first = list[0] + 1; list[0] = 5; out = first",
        "first = 1; second = first + 1; out = [5].map(first => first + second)",
        "first = null; out = [(first ?? 0) || 2, first ?? (0 || 3), 1 < !--first]",
        "out = 0; if (1) { if (0) out = 1 } else out = 2",
        "out = 0; for (first of [1, 2, 3]) { if (first > 2) break; for (; 0; ); out++ }",
        "first = x => ({ a: 1 })[x]; out = first('a')",
    ],
)
@pytest.mark.parametrize("with_helpers", [False, True])
def test_tidying_keeps_the_meaning(source, with_helpers):
    def run(code):
        engine = quickjs.Context()
        engine.eval("Array.prototype.unknown = Array.prototype.pop")
        return engine.eval(f"{code}\n;JSON.stringify(out)")

    assert run(names.golfed(compacted(js(source), with_helpers))) == run(source)
    assert run(names.readable(compacted(js(source), with_helpers))) == run(source)


def test_a_fragment_that_is_not_understood_is_refused():
    with pytest.raises(SyntaxError, match="class"):
        js("first = class {}")
