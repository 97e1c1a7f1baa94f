"""`--code minify`: which names stay, that scripts do what they did, and tools that fail."""

import random
from string import ascii_lowercase

import pytest
import quickjs
from support.projects import HARBOUR, written
from support.scripts import outcome, scripts_of

from golf.shrink import minifier, shrink
from golf.shrink.code.embed import embeddable_script, joined
from golf.shrink.code.enclose import enclosed
from golf.shrink.code.minifiers import Minifiers, MinifyPlan, Snippet
from golf.shrink.code.roadroller import rolled

UNRUN = {"code": "minify", "browsers": ["none"]}
FILLER = "function helperWithLongName(item){log(item)}" + "helperWithLongName(1);" * 3


@pytest.mark.parametrize(
    ("code", "around", "probe"),
    [
        ("function target(){log(++count)}let count=0", "<p onclick=target()>", "target()"),
        ("let target=1;f=()=>log(target)", "<p onclick=target++>", "target++;f()"),
        ("const target={a:1},b=2;log(b)", "<a href='javascript:log(target.a)'>", "log(target.a)"),
        ("class target{a=1}log(1)", "<template><p onclick='new target'></template>", "new target"),
        ("var target=1", "<p><script>log(target)</script>", ""),
        ("for(var target of[1]){var other=2}log(other)", "<p><script>log(target)</script>", ""),
        ("var {a:[target],b=2}={a:[1]};log(b)", "<script type=module>log(target)</script>", ""),
        ("function target(){log(1)}markup='<p onclick=\"target()\">'", "", "target()"),
        ("function target1(){log(1)}markup=n=>`<p onclick=target${n}()>`", "", "target1()"),
        ("let target=1;later=()=>setTimeout('target++')", "", "log(++target)"),
        ("var target=1;log(window.target)", "", ""),
        ("var target=1;log(this.target)", "", ""),
        ("var target=1;(function(top){log(top.target)})(window)", "", ""),
        ("function target(){log(1)}window['tar'+'get']()", "", ""),
        ("class target{}log(new target().constructor.name)", "", ""),
        ("let target=1;run=code=>()=>eval(code)", "", "log(run('target')())"),
        ("'use strict';function target(){log(this)}", "<p onclick=target()>", "target()"),
        (
            "function target(){target=()=>log(2);log(1)}",
            "<p onclick=target()>",
            "target();target()",
        ),
    ],
)
def test_a_name_that_other_code_can_reach_stays(code, around, probe):
    original = f"<script>{code};{FILLER}</script>{around}".encode()
    page = shrink(original, **UNRUN).page
    assert b"target" in page
    assert outcome(*scripts_of(page), probe) == outcome(*scripts_of(original), probe)
    assert "Error" not in outcome(*scripts_of(page), probe)
    assert (b"helperWithLongName" in page) == any(s in code for s in ("eval", "['tar"))


@pytest.mark.parametrize(
    ("around", "note"),
    [
        ("<script src=https://example.com/p.js></script>", "example.com/p.js was not read"),
        ("\n<p onclick=eval(a)>", "page.html:2 uses eval"),
    ],
)
def test_the_report_says_why_all_names_stay(around, note):
    shrunk = shrink(
        f"<script>{FILLER}x=function(long){{return long}}</script>{around}".encode(), **UNRUN
    )
    assert b"helperWithLongName" in shrunk.page and b"(long)" not in shrunk.page
    assert note in " ".join(shrunk.notes)


def test_a_handler_declared_with_var_is_still_the_windows():
    page = shrink(f"<script>var onkeydown=e=>log(e);{FILLER}</script>".encode(), **UNRUN).page
    assert outcome(*scripts_of(page), "window.onkeydown(7)") == "1|1|1|7"


STATEMENTS = [
    "var {0}={1}+1",
    "var {0},{1}=3",
    "let {0}=2,{1}",
    "const [{0},{1}=5]=[{2}]",
    "function {0}(){{return typeof {1}}}",
    "function*{0}(){{yield 1}}",
    "class {0}{{static a=1}}",
    "for(var {0} in[7,8])log({0})",
    "for(var {0}=0;{0}<2;{0}++)log(typeof {1})",
    "if(typeof {1}){{var {0}=4}}",
    "{{function {0}(){{}}}}",
    "try{{{0}()}}catch{{log('no')}}",
    "log(typeof {0},typeof {1})",
]


def test_random_scripts_do_the_same_when_they_are_enclosed():
    chance, names, valid = random.Random(0), ["ant", "bee", "cat", "dog", "elk", "fox"], 0
    for _ in range(1500):
        lines = [s.format(*chance.sample(names, 3)) for s in chance.choices(STATEMENTS, k=4)]
        code = chance.choice(["", "'use strict';"]) + chance.choice([";", "\n"]).join(lines)
        kept = chance.sample(names, 2)
        probe = "".join(f"log(typeof {n}=='number'?{n}:typeof {n});" for n in kept)
        # At the top level, QuickJS lets some names be declared twice.
        if "Error" not in (expected := outcome(code, probe)) + outcome(f"()=>{{{code}}}"):
            valid += 1
            closure = enclosed(code, frozenset(kept))
            inside = closure.around(closure.body) if closure else code
            assert outcome(inside, probe) == expected, (code, kept)
    assert valid > 300


@pytest.mark.slow
def test_random_pages_of_several_scripts_do_the_same_when_they_are_minified():
    chance, names, valid = random.Random(0), ["ant", "bee", "cat", "dog", "elk", "fox"], 0
    uses = ["{0}=9", "window.{0}=8", "log(typeof window.{0})", "show=()=>log(typeof {0},{0}+1>2)"]
    statements = STATEMENTS + uses * 2
    while valid < 60:
        scripts = [
            ";".join(s.format(*chance.sample(names, 3)) for s in chance.choices(statements, k=4))
            for _ in range(3)
        ]
        scripts = ["show=log", *scripts, "show()"]
        if "Error" not in outcome(*scripts) + outcome("()=>{" + ";".join(scripts) + "}"):
            valid += 1
            page = "".join(
                f"<script>{code}</script>{chance.choice(['', '<p>'])}" for code in scripts
            )
            assert outcome(*scripts_of(shrink(page.encode(), **UNRUN).page)) == outcome(*scripts), (
                page
            )


@pytest.mark.parametrize("kept", [None, frozenset({"scale", "unset", "step", "show"})])
def test_a_global_that_another_script_changes_is_no_constant(kept):
    code = (
        f"let scale=1,unset;function step(){{}}function show(){{log(scale*2,unset,step())}}{FILLER}"
    )
    small = Minifiers({}).minified(Snippet(code, "script", kept), MinifyPlan(("golf",), True))
    assert len(small) < len(code)
    assert outcome(small, "scale=4;unset=5;step=()=>6;show()") == "1|1|1|8,5,6"


@pytest.mark.parametrize(
    ("code", "fits"),
    [
        ("log('</script>', /<!--/.test('<!--<script>'), `</SCRIPT ${1}`) // </script>", True),
        ("log(String.raw`</script>`)", False),
        ("log('\\</script>')", False),
    ],
)
def test_a_script_can_stand_between_its_tags(code, fits):
    inside = embeddable_script(code)
    assert (inside is not None) == fits
    if fits:
        assert outcome(*scripts_of(f"<script>{inside}</script>".encode())) == outcome(code)


@pytest.mark.parametrize(
    ("scripts", "runs"),
    [
        (["var a=1", "function f(){}", "f(a)"], [[0, 1, 2]]),
        (["'use strict';a()", "b=1", "c=1"], [[0], [1, 2]]),
        (["function f(){}f()", "function f(){}"], [[0], [1]]),
        (["log(typeof a)", "let a"], [[0], [1]]),
        (["a=1", "let a"], [[0], [1]]),
        (["f=()=>a", "let a"], [[0, 1]]),
        (["a()", "b(", "c()"], [[0], [1], [2]]),
        (["document.write('<p>')", "a()"], [[0], [1]]),
        (["Promise.resolve().then(a)", "b()"], [[0], [1]]),
        (["async function f(){await 0;a()}f()", "b()"], [[0], [1]]),
        (["async function f(){await 0;a()}", "f()"], [[0, 1]]),
        (["a()", "function reportError(){}", "b()"], [[0], [1], [2]]),
    ],
)
def test_scripts_are_joined_only_where_that_means_the_same(scripts, runs):
    assert joined(scripts) == runs


def despite_errors(scripts):
    """What they log, where each runs whatever became of the one before."""
    context = quickjs.Context()
    context.eval("var said=[],log=(...a)=>said.push(a+''),reportError=e=>log(e.name)")
    for script in scripts:
        try:
            context.eval(script)
        except quickjs.JSException as error:
            context.eval(f"log('{str(error).partition(':')[0]}')")
    return context.eval("said.join('|')")


def test_an_error_in_one_script_does_not_stop_the_next():
    chance, joins = random.Random(0), 0
    statements = ["missing()", "log(null.a)", "log(1)", "var {}=log(2)", "var {}=3", "let {}=4/5"]
    statements += [
        "const {{a:{}=log(6)}}={{}}",
        "class {} extends Array{{}}",
        "let {{}}=log // 7\n",
    ]
    for _ in range(25):
        names = iter(ascii_lowercase)
        lines = [[s.format(next(names)) for s in chance.sample(statements, 4)] for _ in range(3)]
        scripts = [";".join([*own, f"function go{n}(){{log({n})}}"]) for n, own in enumerate(lines)]
        scripts.append("go0(),go1(),go2()")
        page = "".join(f"<script>{code}</script>" for code in scripts) + f"<!--{' ' * 200}-->"
        shrunk = scripts_of(shrink(page.encode(), **UNRUN).page)
        assert despite_errors(shrunk) == despite_errors(scripts), page
        joins += len(shrunk) == 1
    assert joins == 25


def test_a_function_keeps_a_name_that_is_asked_for_in_pieces():
    page = f"<script>function target(){{}}log([target][0]['na'+'me']);{FILLER}</script>"
    assert outcome(*scripts_of(shrink(page.encode(), **UNRUN).page)) == "target|1|1|1"


def test_the_result_is_no_larger_than_that_of_minify_html():
    code = HARBOUR["js/boats.js"] + HARBOUR["js/main.js"]
    css = HARBOUR["css/base.css"]
    page = f"<style>{css}</style>\n<p style='color: #ff0000'>a<script>{code}</script>"
    assert shrink(page.encode(), **UNRUN).size < len(minifier.minify(page))


def test_without_minify_html_names_are_still_shortened(tmp_path, monkeypatch):
    monkeypatch.setattr(minifier, "_MODULE", "no_such_module")
    long = {"js/main.js": HARBOUR["js/main.js"] + "if (true) { drawNextFrame() }\n" * 299}
    shrunk = shrink(written(tmp_path, HARBOUR | long), **UNRUN)
    assert b"drawNextFrame" not in shrunk.page
    assert "`npm install terser`" in shrunk.notes[-1]


def test_terser_is_tried(tmp_path, tool):
    tool("terser", "print('log(7)')")
    shrunk = shrink(written(tmp_path, {"index.html": f"<script>{FILLER}</script>"}), **UNRUN)
    assert b"log(7)" in shrunk.page


@pytest.mark.parametrize("inside", [False, True])
def test_tools_come_from_the_working_folder_and_never_from_the_project(golf, tmp_path, inside):
    files = {"index.html": f"<script>{FILLER}</script>"}
    files["node_modules/.bin/terser"] = f"#!/bin/sh\ntouch {tmp_path}/ran"
    folder = written(tmp_path / "game", files)
    (folder / "node_modules/.bin/terser").chmod(0o755)
    done = golf("shrink", folder, "--browser=none", cwd=folder if inside else tmp_path)
    assert (done.returncode, (tmp_path / "ran").exists()) == (0, inside)


@pytest.mark.parametrize("name", ["terser", "roadroller"])
@pytest.mark.parametrize(
    ("code", "note"),
    [
        ("sys.exit('out of memory')", "failed: out of memory"),
        ("time.sleep(99)", "gave no answer in 0.5 s"),
        ("print('if(')", "gave a result that"),
        ("sys.stdout.buffer.write(b'\\xff')", "not UTF-8"),
    ],
)
def test_a_tool_that_fails_costs_only_its_candidate(tmp_path, tool, monkeypatch, name, code, note):
    folder = written(tmp_path, {"index.html": f"<script>{FILLER};log('{'a' * 3000}')</script>"})
    without = shrink(folder, **UNRUN)
    tool(name, code)
    if "sleep" in code:
        monkeypatch.setattr("golf.shrink.code.programs.patience", lambda *size: 0.5)
    shrunk = shrink(folder, **UNRUN)
    assert shrunk.files == without.files
    assert [note in each for each in shrunk.notes].count(True) >= 1


def test_a_library_that_hangs_is_ended(monkeypatch):
    minifier.worker.stop()
    monkeypatch.setattr(minifier, "_CHILD", "import time; time.sleep(99)")
    monkeypatch.setenv("GOLF_TOOL_SECONDS", "0.1")
    shrunk = shrink(f"<script>{FILLER} // Gone\n</script>".encode(), **UNRUN)
    assert outcome(*scripts_of(shrunk.page)) == "1|1|1"
    assert "minify-html gave no answer in 0.1 s" in " ".join(shrunk.notes)


def test_each_form_that_roadroller_is_given_rebuilds_the_page(tool):
    """The stand-in packs nothing, and shows what it was given and how."""
    program = tool(
        "roadroller",
        "import json; how = 'eval' if 'eval' in sys.argv else 'document.write'\n"
        "print(how + '(' + json.dumps(sys.stdin.read()).replace('<', '\\\\x3c') + ')//\\x1b')",
    )
    markup = "<p>`${a}`\\" + "b" * 3000
    page = f"<!doctypehtml>{markup}<script>log(1)</script>".encode()
    pages = list(rolled(page, program, "raw", 0))
    assert all(each.startswith("\ufeff<!doctypehtml>".encode()) for each in pages)
    ran = {outcome("document={write:log}", *scripts_of(each)) for each in pages}
    assert ran == {"1", f"{markup}|1", f"{markup}<script>log(1)</script>"}
