"""`golf verify` without a game, on gamebooks and sites that have scripts."""

import pytest
from support.projects import written

from golf import api
from golf.api import CheckFailed
from golf.size.metrics import zip_archive

BOOK = "<p>Quay <a href=#deck>board</a><hr><p id=deck>Deck <a href=#{}>on</a><hr><p id=sea>Sea"
SCRIPTS = {
    "a title": "<script>document.title = 'Ferry'</script>",
    "a year": "<script>document.write(new Date().getFullYear())</script>",
    "storage": "<script>localStorage.visits++</script>",
    "a library": "<script src=https://example.com/q.js></script><script>jq('a').hide()</script>",
    "a listener": "<script>addEventListener('click', e => console.log(e))</script>",
    "smooth scrolling": "<script>onclick = e => e.preventDefault()</script>",
    "a bookmark": "<script>onhashchange = () => localStorage.at = location.hash</script>",
    "the year and more": "<script>document.write(2026); matchMedia('a')</script>",
    "a module": "<script type=module>import a from 'https://example.com/a.js'</script>",
    "a button": "<button onclick=print()>Print</button>",
}
SITE = {
    "index.html": "<link rel=stylesheet href=s.css><script src=a.js></script>"
    "<a href='docs/'>docs</a> <a href=https://example.com/>out</a> <a href=#news>news</a>"
    "<hr><h2 id=news>News</h2><hr><h2 id=team>Team</h2>",
    "docs/index.html": "<a href='../index.html#team'>team</a><a href='a%20b.html?x#top'>on</a>",
    "docs/a b.html": "<script>gtag()</script><img src=../dot.png><a href=./>back</a>",
    "s.css": "a { background: url(dot.png) }",
    "a.js": "console.log(1)",
    "dot.png": "",
}


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_a_gamebook_is_followed_whatever_its_script(script):
    verified = api.verify((BOOK.format("sea") + script).encode())
    assert (verified.states, verified.links, bool(verified.unchecked)) == (3, 2, True)
    with pytest.raises(CheckFailed, match="#gone is dead"):
        api.verify((BOOK.format("gone") + script).encode())


@pytest.mark.parametrize(
    ("page", "unchecked"),
    [
        (
            '<body><script>document.body.append(window.document.createElement("hr"))</script>',
            "script",
        ),
        ("<input type=checkbox id=a><label for=a>Lamp</label><div id=foot>Foot</div>", "its ids"),
    ],
)
def test_an_ordinary_page_passes_and_says_what_was_not_checked(page, unchecked):
    assert unchecked in " ".join(api.verify(page.encode()).unchecked)


def test_a_site_from_its_folder_its_first_page_or_its_zip(tmp_path):
    archive = tmp_path / "site.zip"
    archive.write_bytes(zip_archive({name: text.encode() for name, text in SITE.items()}))
    for given in (written(tmp_path, SITE), tmp_path / "index.html", archive):
        verified = api.verify(given)
        assert (verified.links, "links to other hosts" in verified.unchecked) == (5, True)


@pytest.mark.parametrize("start", ["", "index.html"])
@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (
            {"docs/a b.html": None},
            "in docs/index.html, a%20b.html.* is dead: there is no such file",
        ),
        ({"dot.png": None}, "in s.css, dot.png is dead"),
        ({"a.js": None}, "in index.html, a.js is dead"),
        ({"docs/a b.html": "<script>a=1</script><a href=../#gone>"}, "gone is dead: nothing has"),
    ],
)
def test_a_dead_link_between_pages(tmp_path, start, change, problem):
    with pytest.raises(CheckFailed, match=problem):
        api.verify(written(tmp_path, SITE | change) / start)


def test_a_fragment_that_a_script_may_answer_is_not_called_dead(tmp_path):
    app = {"docs/a b.html": "<script>show(location.hash)</script><a href=#settings>"}
    assert (
        "fragments that a script may answer" in api.verify(written(tmp_path, SITE | app)).unchecked
    )


def test_a_page_that_nothing_links_to_is_checked_and_named(tmp_path):
    assert api.verify(written(tmp_path, SITE | {"404.html": "Lost"})).warnings == (
        "no link leads to 404.html",
    )
    with pytest.raises(CheckFailed, match=r"in 404\.html, home\.html is dead"):
        api.verify(written(tmp_path, {"404.html": "<a href=home.html>"}))
