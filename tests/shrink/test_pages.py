"""Shrinking any page: our tricks, the proof, minify-html's faults, encodings and bad input."""

import codecs

import pytest
from bs4 import BeautifulSoup

from golf.base.charset import declared_encoding, decode_page
from golf.base.errors import GolfError
from golf.shrink import minifier, routes, shrink
from golf.shrink.checks.same_content import Content
from golf.shrink.checks.same_text import text_in_place_of
from golf.shrink.checks.scripts import script_meaning, spells_out_every_id
from golf.shrink.checks.sheets import sheet_tokens
from golf.shrink.checks.sight import doubts_about
from golf.shrink.css import tight_sheet
from golf.shrink.intake import MAX_BYTES
from golf.shrink.javascript import tight_script
from golf.shrink.tidy import LEVELS, tidied
from golf.shrink.tree import parse
from golf.shrink.write import markup
from golf.verify.players.window import Window
from golf.verify.shown import Fault

SLACK = "<!--" + " " * 60 + "-->"


def soup(page):
    return BeautifulSoup(decode_page(page), "html5lib")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "<!DOCTYPE html>\n<html>\n<head>\n</head>\n<body>\n<p>a</p>\n</body>\n</html>\n",
            "<!doctypehtml><p>a",
        ),
        (
            "<ul>\n <li>a  b</li>\n <li><b>c</b> <i>d</i></li>\n</ul>e",
            "<ul><li>a b<li><b>c</b> <i>d</i></ul>e",
        ),
        (
            "<table><tbody><tr><td>a</td><td>b</td></tr></tbody></table>c",
            "<table><tr><td>a<td>b</table>c",
        ),
        (
            '<input type="text" checked="checked" class=" a  b " value="">',
            '<input checked class="a b"value>',
        ),
        (
            "<p title='\"a\" &amp;lt; b'>a &amp; b &lt;i &lt; c",
            "<p title='\"a\" &#38lt; b'>a & b &#60i < c",
        ),
        ('<a href="?a=1&amp;copy=2">a</a>', "<a href=?a=1&copy=2>a"),
        ("<pre>\n\n a  b</pre>c", "<pre>\n\n a  b</pre>c"),
        ('<svg>\n <path d="M0"></path>\n</svg>a', "<svg><path d=M0 /></svg>a"),
        ("a <!-- b --> c", "a c"),
        ("<p><b> <i> a </i> b </b></p>c <b> d </b>e", "<p><b><i>a </i> b</b></p>c <b> d </b>e"),
        ("<body><script> a ( ) </script>", "<body><script>a()</script>"),
        (
            '<p onclick="if (a &amp;&amp; b) go( )" style="top: 0.50em; ">',
            "<p onclick=if(a&&b)go() style=top:.5em>",
        ),
        ("<template> <b> a </b> </template>", "<template> <b> a </b> </template>"),
        ("a <div hidden> b </div> c", "a <div hidden>b</div> c"),
        (
            "<style>li{display:inline}</style><li>a</li> <li>b",
            "<style>li{display:inline}</style><li>a</li> <li>b",
        ),
        (
            '<script type="application/ld+json">{ "a": "b c" }</script>',
            '<script type=application/ld+json>{"a":"b c"}</script>',
        ),
    ],
)
def test_markup_tricks(before, after):
    content = Content(before)
    assert markup(tidied(parse(before), LEVELS[0], content.dependencies)) == after
    content.check(after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a > b , c :hover { color : #FFFFFF ; }", "a>b,c :hover{color:#FFF}"),
        (
            "#aabbcc{margin:0.50em 10.0px 100px -0.5em /* x */}",
            "#aabbcc{margin:.5em 10px 100px -.5em}",
        ),
        ("a{width:calc( 1px + 2px * 3 ) !important}", "a{width:calc(1px + 2px*3)!important}"),
        (
            "@media screen and (min-width: 1px) { a { b: c } }",
            "@media screen and (min-width:1px){a{b:c}}",
        ),
        ('a{content:"  b  ";--c: 0.50 }', 'a{content:"  b  ";--c:0.50}'),
        ("a { b: c } } d", "a { b: c } } d"),
    ],
)
def test_css(before, after):
    assert tight_sheet(before) == after
    assert sheet_tokens(before) == sheet_tokens(after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("let a = 1 // b\nlet c = a + +a - -a", "let a=1\nlet c=a+ +a- -a"),
        ("f(\n  a,\n  b\n)\n  .c()", "f(a,b).c()"),
        ("a\n++b", "a\n++b"),
        ("return /* \n */ a", "return\na"),
        ("a = `b\n  ${ c + `d ${ { e } }` }  f`", "a=`b\n  ${c+`d ${{e}}`}  f`"),
        ("a = b / c / d; e = / f [/] /g . test(' // ')", "a=b/c/d;e=/ f [/] /g.test(' // ')"),
        ("if (a) / b /.test(c)", "if(a)/ b /.test(c)"),
        ("1 .toString(); a ? .5 : /b/ in c", "1 .toString();a? .5:/b/ in c"),
        ("a < /script/ ; b < !--c", "a< /script/;b< !--c"),
        ("{ } / a / g", "{ } / a / g"),
    ],
)
def test_javascript(before, after):
    assert tight_script(before) == after
    assert script_meaning(before) == script_meaning(after)


@pytest.mark.parametrize(
    ("original", "broken"),
    [
        ('<div style="white-space:pre">X  O</div>', "<div style=white-space:pre>X O</div>"),
        ("<xmp>X  O</xmp>", "<xmp>X O</xmp>"),
        ("<a href=a>a</a> <a href=b>b</a>", "<a href=a>a</a><a href=b>b</a>"),
        ("a</p>b", "ab"),
        ("<p>a<b> c</b>", "<p>a<b>c</b>"),
        ("<p><b>a </b><img>", "<p><b>a</b><img>"),
        ("&#128;", "\x80"),
        (r'<script>a="\ud83d"+"b"</script>', '<script>a="\ufffdb"</script>'),
        ('<script>a="<!"+"--<script>"</script>b', '<script>a="<!--<script>"</script>b'),
        (
            "<p onclick=go()><script>function go(){}</script>",
            "<p onclick=go()><script>function a(){}</script>",
        ),
        ("<p onclick=a&amp;&amp;b>", "<p onclick=a&amp;amp;&amp;amp;b>"),
        ("<script>a=`b\nc`</script>", "<script>a=`bc`</script>"),
        ("<script>a\nb</script>", "<script>a b</script>"),
        ("<script>a+ +b</script>", "<script>a++b</script>"),
        ("<style>a :b{c:d}</style>", "<style>a:b{c:d}</style>"),
        ("<style>a{b:calc(1px + 2px)}</style>", "<style>a{b:calc(1px+2px)}</style>"),
        ("<!doctype html>a", "a"),
        ("<textarea>a  b</textarea>", "<textarea>a b</textarea>"),
        ("<pre>\n\na</pre>", "<pre>\na</pre>"),
        ("a&nbsp;b", "a b"),
        ("a <p hidden></p> b", "a<p hidden></p>b"),
        ("<template>a</template>", "<template>b</template>"),
        ("<p id=a>", "<p>"),
    ],
)
def test_the_proof_rejects(original, broken):
    with pytest.raises(Fault):
        Content(original).check(broken)


@pytest.mark.parametrize(
    ("context", "original", "broken"),
    [
        (
            "<style>@media print{main .a{white-space:pre}}</style>",
            "<p class=a>b  c",
            "<p class=a>b c",
        ),
        ("<style>.a{white-space:pre}</style><p onclick=className='a'>", "b  c", "b c"),
        ("<style>nav li{display:inline-block}</style>", "<li>a</li> <li>b", "<li>a<li>b"),
        ("<style>p{float:left}</style>", "a <p></p> b", "a<p></p>b"),
        ("<style>p:before{content:'a'}</style>", "<p> b", "<p>b"),
        ("<style>b:before{content:'a'}</style>", "<p><b> c", "<p><b>c"),
        ("<style>p:empty{display:none}</style>", "<p> </p>", "<p></p>"),
        ("<style>[type=text]{color:red}</style>", "<input type=text>", "<input>"),
        ("<link rel=stylesheet href=a.css>", "<p>a  b", "<p>a b"),
        ("<script>onload=()=>document.body.firstChild.data</script>", "<body><!--a-->", "<body>"),
    ],
)
def test_the_proof_heeds_sheets_and_scripts(context, original, broken):
    Content(original).check(broken)
    with pytest.raises(Fault):
        Content(context + original).check(context + broken)
    assert shrink((context + SLACK + original).encode()).method in ("tightened", "unchanged")


@pytest.mark.parametrize(
    ("original", "text"),
    [
        ('<div style="white-space:pre">X  O</div>', "X  O"),
        ("<xmp>X  O</xmp>", "X  O"),
        ("<body><a href=a>a</a> <a href=b>b</a></body>", "a b"),
        ("<p>&#128;</p>", "€"),
    ],
)
def test_text_that_minify_html_changes_is_kept(original, text):
    shrunk = shrink((SLACK + original).encode())
    assert shrunk.size < shrunk.original_size
    assert soup(shrunk.page).text == text


def test_a_stray_end_tag_keeps_its_line_break():
    assert str(soup(shrink(f"{SLACK}a</p>b".encode()).page).body) == "<body>a<p></p>b</body>"


@pytest.mark.parametrize("value", [r'("\ud83d" + "b").charCodeAt()', '"<!" + "--<script>"'])
def test_a_script_keeps_its_meaning(value):
    def output(page):
        tree = soup(page)
        return Window(str(tree.script)).load("", 0).html.partition("</script>")[2], tree.p.text

    original = f"<script> document.write( {value} ) </script><p>after</p>".encode()
    shrunk = shrink(original)
    assert shrunk.size < len(original)
    assert output(shrunk.page) == output(original) != ("", "after")
    assert "what the page's scripts do when they run" in shrunk.not_checked


def test_a_golfed_page_does_not_grow():
    golfed = b'<svg onload="for(i=0;i<9;)document.write(i++%3?`<a href=?${i}>&#${9898}`:`<p>`)">'
    assert shrink(golfed).size <= len(golfed)


@pytest.mark.slow
def test_thousands_of_open_links_do_not_crash_the_interpreter():
    shrunk = shrink(b'<a href="x">y' * 12_000)
    assert shrunk.page == b"<a href=x>y" * 12_000


def test_a_crash_in_the_library_costs_only_its_candidate(monkeypatch):
    assert minifier.minify("<p>  a  </p>") == "<p>a"
    minifier.worker.stop()
    monkeypatch.setattr(minifier, "_CHILD", "import os; os._exit(139)")
    shrunk = shrink(b"<p>  a  </p>")
    assert shrunk.page == b"<p>a"
    assert shrunk.notes == ("minify-html crashed, so its candidate was left out",)
    monkeypatch.undo()
    assert minifier.minify("<p>  a  </p>") == "<p>a"


def test_the_library_wins_only_with_a_smaller_page_that_is_proved(monkeypatch):
    original = b"<p>&lArr;&lArr;&lArr; <b>a</b></p><p>b<table></table>"
    monkeypatch.setattr(routes, "minify", lambda html, code: "<p>a")
    assert shrink(original).method == "tightened"
    monkeypatch.setattr(routes, "LEVELS", ())
    monkeypatch.setattr(routes, "minify", lambda html, code: html.replace("</p>", ""))
    assert shrink(original).method == "minify-html"


TEXT = "Café – “€5” naïve"
SAVED_AS = {
    "UTF-8": ("", "utf-8"),
    "UTF-8, declared": ('<meta charset="UTF-8">', "utf-8"),
    "UTF-8 with a BOM": ("\ufeff", "utf-8"),
    "a BOM against a meta": ("\ufeff<meta charset=latin1>", "utf-8"),
    "UTF-16LE": ("\ufeff", "utf-16le"),
    "UTF-16BE": ("\ufeff", "utf-16be"),
    "windows-1252": ("", "cp1252"),
    "a pragma": (
        '<META HTTP-EQUIV=Content-Type CONTENT="text/html; charset=ISO-8859-1">',
        "cp1252",
    ),
    "a late meta": (f"<!--{' ' * 5000}--><meta charset=macintosh>", "mac-roman"),
}


@pytest.mark.parametrize(("start", "codec"), SAVED_AS.values(), ids=SAVED_AS)
def test_every_encoding_shows_the_same_text_afterwards(start, codec):
    original = f"{start}\r\n{SLACK}<p>{TEXT}</p>\r\n<script>a='{TEXT}'</script>".encode(codec)
    shrunk = shrink(original).page
    assert declared_encoding(shrunk)
    assert (soup(shrunk).p.text, soup(shrunk).script.string) == (TEXT, f"a='{TEXT}'")


@pytest.mark.parametrize(
    "page",
    [
        b'<meta name=description content="set charset=koi8-r">',
        b"<!-- <meta charset=koi8-r> -->",
        b"<script>'<meta charset=koi8-r>'</script>",
    ],
)
def test_talk_of_a_charset_declares_none(page):
    assert declared_encoding(page) is None


def test_a_guessed_encoding_is_reported():
    assert "was read as windows-1252" in shrink(f"{SLACK}café".encode("cp1252")).notes[-1]


def test_a_form_is_still_sent_in_the_same_encoding():
    original = f"<meta charset=windows-1252>{SLACK}<form>é".encode("cp1252")
    assert declared_encoding(shrink(original).page) == "windows-1252"
    for other in (b"<form>&eacute", codecs.BOM_UTF8 + "<form>é".encode(), "é".encode()):
        with pytest.raises(Fault):
            text_in_place_of(original, other)


@pytest.mark.parametrize("metric", ["gzip", "brotli", "zip"])
def test_other_metrics(metric):
    shrunk = shrink(b"".join(b'<p class="a">  %d  </p>\n' % n for n in range(99)), metric=metric)
    assert (shrunk.metric, shrunk.size < shrunk.original_size < 500) == (metric, True)


@pytest.mark.parametrize(
    ("page", "problem"),
    [
        (b" \n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"\x1f\x8b\x08\x08abc", "binary"),
        ("<p>a".encode("utf-16le"), "UTF-16 without"),
        ("<p>a".encode("utf-32"), "UTF-32"),
        (b"<meta charset=utf-8>\ncaf\xe9", ":2: holds bytes that cannot be read as utf-8"),
        (b"<meta charset=iso-2022-kr>", "cannot be read as"),
        ("<p>Привет, это страница на русском".encode("cp1251"), "names no encoding"),
        ("<p>日本語".encode("iso2022_jp"), "names no encoding"),
        (b"<div>\n" * 500_000, ":513: nests elements more than 512 deep"),
        (b"<p>" * (MAX_BYTES // 3 + 1), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_and_the_old_output_survives(page, problem, tmp_path):
    (tmp_path / "in.html").write_bytes(page)
    (tmp_path / "out.html").write_bytes(b"old")
    with pytest.raises(GolfError, match=problem) as error:
        shrink(tmp_path / "in.html", output=tmp_path / "out.html")
    assert "in.html" in str(error.value) and "Fix:" in str(error.value)
    assert (tmp_path / "out.html").read_bytes() == b"old"


def test_nesting_just_within_the_limit():
    assert shrink(b"<div> " * 509 + b"a").page == b"<div>" * 509 + b"a"


def test_the_command_writes_beside_its_input_and_says_what_it_checked(golf, tmp_path):
    (tmp_path / "my page.HTML").write_text("<p>  a  </p><!-- b -->")
    done = golf("shrink", "my page.HTML")
    assert (tmp_path / "my page.min.html").read_text() == "<p>a"
    assert (tmp_path / "my page.HTML").read_text() == "<p>  a  </p><!-- b -->"
    assert done.stdout.startswith("my page.min.html: 4 bytes raw")
    assert all(part in done.stderr for part in ("comments removed: 1", " checked:", "not checked:"))


@pytest.mark.parametrize("arguments", [["-"], []])
def test_the_command_as_a_filter(golf, arguments):
    assert golf("shrink", *arguments, input="<p>  a  </p>").stdout == "<p>a"


def test_a_missing_file_is_bad_input(golf):
    done = golf("shrink", "absent.html")
    assert (done.returncode, "absent.html: cannot be read" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("code", "sees"),
    [
        ("a.firstChild.data", True),
        ("a['childNodes']", True),
        ("const {textContent} = a", True),
        ("f(a.innerHTML)", True),
        ("a.hasChildNodes()", True),
        ("a.style.whiteSpace = 'pre'", True),
        ("a.(", True),
        ("a.textContent += 'firstChild comes later' // childNodes", False),
        ("a.type = 'text'; b.text()", False),
        ("a.someMemberOfTheFuture", True),
        ("const {someMemberOfTheFuture: b} = a", True),
        ("a.innerText = 1; f(b.innerText)", True),
        ("list = {firstChild: 0}; f(a.firstChild)", True),
        ("let sign = {text: 1}; sign = a; f(sign.text)", True),
        ("let sign = {text: 1}; g = sign => f(sign.text)", True),
        ("eval(a)", True),
        ("a.style.cssText = 'top:0;white-space:pre'", True),
        ("const sign = {text: 1}; f(sign.text)", False),
        ("class A { hp = 1; hit() { this.x = 1 } }; a.hit(a.hp, a.x)", False),
        ("c.getContext('2d').fillRect(gl.TRIANGLES, a.style.gap, [].at(0))", False),
        ("alert('Mind the whitespace')", False),
    ],
)
def test_the_proof_knows_which_scripts_see_white_space(code, sees):
    assert any(doubts_about([code])) == sees


@pytest.mark.parametrize(
    ("code", "understood"),
    [
        ("document.getElementById('hall').title = Math.random()", True),
        ("let count = 0; onclick = e => hall.textContent = ++count", True),
        ("globalThis['room_' + n].hidden = true", False),
        ("document.getElementById('room' + n)", False),
        ("document.body.lastElementChild.remove()", False),
        ("location = '#room' + n", False),
        ("with (document) all.length", False),
    ],
)
def test_the_proof_lets_ids_change_only_for_scripts_that_it_understands(code, understood):
    assert spells_out_every_id([code], {"hall"}) == understood
