"""What `--code keep` tightens, what it leaves, and that it says why."""

import sys

import pytest
from support.projects import written

from golf.base.errors import GolfError
from golf.shrink import shrink
from golf.shrink.checks import scripts
from golf.shrink.checks.same_content import Content
from golf.shrink.checks.sight import understood_members
from golf.verify.shown import Fault

LIST = "<ul>\n    <li>Rope</li>\n    <li>Oar  lock</li>\n</ul>"
TIGHT_LIST = b"<ul><li>Rope<li>Oar lock"


@pytest.mark.parametrize(
    "code",
    [
        "// Trim any whitespace, and see firstChild --> innerHTML.\no.append('a'.trim())",
        "const sign = { text: 'Harbour' } /* inline */\nc.getContext('2d').fillText(sign.text)",
    ],
)
def test_a_word_in_a_comment_or_of_a_plain_object_changes_nothing(code):
    page = shrink(f"{LIST}<script>\n  {code}\n</script>".encode()).page
    assert TIGHT_LIST in page
    assert b"//" not in page and b"/*" not in page and b"  " not in page


@pytest.mark.parametrize(
    ("code", "note", "keeps_code"),
    [
        ("f( a.firstChild )", "page.html:7 uses firstChild, which finds text nodes", True),
        ("f( a.textContent )", "page.html:7 uses textContent, which reads", True),
        ("f( a.newInTheDom )", "page.html:7 uses newInTheDom, which is not known", False),
        ("f( a.style.whiteSpace = b )", "page.html:7 uses whiteSpace, which can make", False),
    ],
)
def test_the_report_names_the_line_that_keeps_white_space(code, note, keeps_code):
    shrunk = shrink(f"{LIST}\r\n<script>\r\nf()\r\n{code}</script>".encode())
    assert note in " ".join(shrunk.notes)
    assert b"Oar  lock" in shrunk.page
    assert (code.encode() in shrunk.page) == keeps_code


@pytest.mark.parametrize(
    ("files", "kept_for"),
    [
        ({"s.css": "li { color: navy } /* white-space: pre */"}, None),
        ({"s.css": "@import 'sub/t.css';", "sub/t.css": "li { color: navy }"}, None),
        ({"s.css": "@import 'sub/t.css';", "sub/t.css": "ul { white-space: pre }"}, ""),
        ({"s.css": "@import url(https://example.com/t.css);"}, "example.com/t.css was not read"),
        ({"s.css": "@import '../t.css';", "../t.css": ""}, "../t.css was not read"),
        ({"s.css": "", "a.js": "import './b.js'", "b.js": "\nf(a.childNodes)"}, "b.js:2 uses"),
        ({}, "s.css was not read"),
    ],
)
def test_the_files_beside_a_page_are_read(tmp_path, files, kept_for):
    page = f"<link rel=stylesheet href=s.css><script type=module src=a.js></script>{LIST}"
    folder = written(tmp_path / "site", {"index.html": page, "a.js": "f()"} | files)
    shrunk = shrink(folder / "index.html")
    assert (TIGHT_LIST in shrunk.page) == (kept_for is None)
    assert (kept_for or "") in " ".join(shrunk.notes)


@pytest.mark.parametrize(
    ("code", "may_notice"),
    [
        ("f(l['child' + 'Nodes'])", True),
        ("for (s of 'first,last'.split(',')) f(l[`${s}Child`])", True),
        ("const { [g('next-sibling')]: n } = l", True),
        ("f(Reflect.get(l, atob(s)))", True),
        ("for (const k in l) f(l[k])", True),
        ("let a; a = []; for (const k in a) f(a[k])", False),
        ("let a = []; g(a => f(a)); for (const k in a) f(a[k])", False),
        ("let a = []; g(a => { for (const k in a) f(a[k]) })", True),
        ("let a = []; a = l; for (const k in a) f(a[k])", True),
        ("f(l[l.dataset.field])</script><p data-field=innerHTML><script>", True),
        ("f(l[i], l['child' + n])", False),
        ("f(l[i + 1], l[i * 2], atob(s))", False),
        ("const own = {}; f(own['child' + 'Nodes'])", False),
    ],
)
def test_white_space_stays_where_a_script_may_build_a_name_that_shows_it(code, may_notice):
    shrunk = shrink(f"{LIST}<!--a--><script>{code} // Gone\n</script>".encode())
    assert (b"<ul>\n    <li>Rope" in shrunk.page) == (b"<!--a-->" in shrunk.page) == may_notice
    assert ("name that is put together" in " ".join(shrunk.notes)) == may_notice
    assert b"Gone" not in shrunk.page


def test_ids_stay_where_a_script_computes_them():
    rooms = [("one", "two"), ("two", "three"), ("three", "one")]
    page = "".join(f'<div id=room_{a}><p>{a} <a href="#room_{b}">go</a></div>' for a, b in rooms)
    page += "<script>for (const n of ['one']) globalThis['room_' + n].hidden = 1</script>"
    assert shrink(page.encode()).page.count(b"id=room_") == 3


@pytest.mark.parametrize("options", [{}, {"code": "minify", "browsers": ["none"]}, {"pack": True}])
def test_code_that_a_policy_pins_keeps_every_byte(options):
    policy = "<meta http-equiv=Content-Security-Policy content=\"default-src 'sha256-AAAA'\">"
    code = "<style> p { top: 0px } </style><script> // Hello\n f( 1 ) </script>" * 30
    shrunk = shrink(f"{policy}{code}{LIST}".encode(), **options)
    assert code.encode() + TIGHT_LIST in shrunk.page
    assert "names its hash" in " ".join(shrunk.notes)


@pytest.mark.parametrize(
    "last", ["<textarea>a</textarea>", "<svg><g/></svg>", "<math><mi>a</mi></math>"]
)
def test_nothing_is_left_open_to_swallow_what_a_host_appends(last):
    original = f"<div>  <p>Notes</p>{last}</div></body></html>"
    assert shrink(original.encode()).page.endswith(last.encode())
    with pytest.raises(Fault, match="swallow"):
        Content(original).check(original[: original.index(last)] + last.rpartition("</")[0])


@pytest.mark.parametrize("name", ["a.js", "a.txt", "a.css"])
def test_a_script_is_not_taken_for_a_page(tmp_path, name):
    written(tmp_path, {name: "// Count.\nlet ferries = 2;\nconsole.log('<b>' + ferries);\n"})
    with pytest.raises(GolfError, match=r"is a (script|style sheet), not a page"):
        shrink(tmp_path / name)


def test_the_report_says_what_minifying_would_save():
    code = "".join(
        f"function launchBoat{n}(howMany){{f(howMany)}}launchBoat{n}();" for n in range(9)
    )
    page = f"<script>{code}</script>".encode()
    kept, minified = shrink(page), shrink(page, code="minify", browsers=["none"])
    assert (
        kept.notes[-1] == f"--code minify would save about {kept.size - minified.size} more bytes"
    )


def test_without_quickjs_scripts_stay_as_they_are(monkeypatch):
    monkeypatch.setitem(sys.modules, "quickjs", None)
    scripts.has_engine.cache_clear()
    understood_members.cache_clear()
    try:
        shrunk = shrink(f"<script> noEngine( 1 ) </script>{LIST}".encode())
    finally:
        scripts.has_engine.cache_clear()
        scripts.script_meaning.cache_clear()
        understood_members.cache_clear()
    assert b" noEngine( 1 ) </script>" + TIGHT_LIST in shrunk.page
    assert "needs the package quickjs-ng" in " ".join(shrunk.notes)


def test_no_understood_member_shows_white_space_in_a_real_browser(chromium, serve):
    """Every one is read and called, on two trees that differ only in how they are spelt."""
    chromium.get(serve("<body>"))
    telling = """
    const probe = (markup, name) => {
      const page = document.implementation.createHTMLDocument();
      page.body.innerHTML = markup;
      return String([page, ...page.body.querySelectorAll("*")].map((node) => {
        try {
          const value = typeof node[name] == "function" ? node[name]() : node[name];
          return value?.nodeName ?? value?.length ?? value;
        } catch { return "fails"; }
      }));
    };
    return arguments[0].filter((name) => probe(arguments[1], name) != probe(arguments[2], name));
    """
    trees = "<div> <!--c--> <a>a  b</a> <p></p> </div>", "<div><a>a b</a><p></p></div>"
    names = [*understood_members(), "firstChild", "text"]
    assert chromium.execute_script(telling, names, *trees) == ["firstChild", "text"]
