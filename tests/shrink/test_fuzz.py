"""Seeded random pages, judged by html5lib and QuickJS, which shrinking itself does not use."""

import random
from contextlib import suppress

import pytest
import quickjs
from bs4 import BeautifulSoup

from golf.base.charset import decode_page
from golf.base.errors import GolfError
from golf.graph.minimise import minimise
from golf.graph.model import Screen
from golf.graph.read import NotPlain, is_game, read_graph
from golf.shrink import routes, shrink
from golf.shrink.checks.scripts import script_meaning
from golf.shrink.javascript import tight_script

TAGS = "p a b div pre li ul table td select option svg textarea style script title h1 hr br body"
SCRAPS = [" ", "\n", "\r\n", "a", "é", "日", "&", "&amp;", "&lt", "&#128;", "<", ">", '"', "'", "{"]
SCRAPS += ["}", "<!--", "-->", "<?", "`", "/", "\xa0", "<template>", "<frameset>", "<plaintext>"]
ATTRIBUTES = [
    "",
    "",
    " id=a",
    " id=b",
    " name=c",
    " href=#a",
    " href='#b'",
    " href=#%63",
    " hidden",
]
ATTRIBUTES += [' style="white-space: pre"', " title='a \"b'", ' onclick="a ( )"', " x=&amp;lt"]


@pytest.fixture(autouse=True)
def only_our_own_tricks(monkeypatch):
    monkeypatch.setattr(routes, "minify", lambda html, code: html)


def tag_soup(chance):
    def piece():
        tag = chance.choice(TAGS.split())
        return chance.choice(
            [f"<{tag}{chance.choice(ATTRIBUTES)}>", f"</{tag}>", *chance.sample(SCRAPS, 2)]
        )

    return "".join(piece() for _ in range(chance.randint(1, 40)))


def visible(page):
    tree = BeautifulSoup(decode_page(page, guess_utf8=True), "html5lib")
    for hidden in tree(["script", "style", "template"]):
        hidden.decompose()
    return "".join(tree.text.split())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_tag_soup_keeps_its_text_and_never_grows(seed):
    chance = random.Random(seed)
    for _ in range(100):
        html = "x" + tag_soup(chance)
        with suppress(NotPlain):
            read_graph(html)
        shrunk = shrink(html.encode())
        assert len(shrunk.page) <= len(html.encode())
        # html5lib predates today's rules for these two.
        if "<select" not in html and "<template" not in html:
            assert visible(shrunk.page) == visible(html.encode()), html


def test_damaged_bytes_give_a_page_or_a_message():
    chance = random.Random(0)
    starts = [
        b"",
        b"\xff\xfe",
        b"\xef\xbb\xbf",
        b"<meta charset=sjis>",
        b"<meta charset=iso-2022-kr>",
    ]
    pages = 0
    for _ in range(150):
        page = bytearray(chance.choice(starts) + tag_soup(chance).encode())
        for _ in range(3):
            page[chance.randrange(len(page))] = chance.randrange(256)
        with suppress(GolfError):
            assert len(shrink(bytes(page)).page) <= len(page)
            pages += 1
    assert pages > 30


def random_game(chance, texts=("a", "b\nc", "é <")):
    """Its first screen offers a choice, and each other one leads on, and perhaps back."""
    count = chance.randint(6, 14)
    screens = []
    for number in range(count):
        others = chance.choices(range(number), k=chance.randint(0, 1)) if number else [2]
        targets = [(number + 1) % count, *others]
        parts = [chance.choice(texts), *["go", " "] * len(targets)]
        screens.append(Screen((*parts[:-1], ""), tuple(targets)))
    return screens


def drawn(screens, opening):
    return "".join(
        opening.format(number)
        + "".join(
            text if to is None else f'<a href="#room{to}">{text}</a>'
            for text, to in screen.pieces()
        )
        for number, screen in enumerate(screens)
    )


@pytest.mark.parametrize("opening", ["<hr id=room{}>", "\n\n<a name=room{}></a>", "<p id=room{}>"])
def test_the_reader_recovers_random_games(opening):
    chance = random.Random(opening)
    for _ in range(60):
        screens = random_game(chance)
        assert is_game([screen.targets for screen in screens])
        assert read_graph("<pre>" + drawn(screens, opening)).screens == minimise(screens)


def test_rich_games_merge_as_far_as_plain_ones():
    chance = random.Random(0)
    for _ in range(40):
        first, *others = random_game(chance, texts=["a"])
        screens = [first, *(Screen(s.parts, s.targets[:1] * len(s.targets)) for s in others)]
        shrunk = shrink(drawn(screens, "<p id=room{}><img src=a>").encode())
        assert shrunk.page.count(b"<img") == len(minimise(screens))


@pytest.mark.slow
def test_tightened_scripts_do_what_they_did():
    words = [
        "a",
        "b",
        "1",
        "2.",
        ".5",
        "+",
        "-",
        "++",
        "/",
        "*",
        "=",
        "(",
        ")",
        "?",
        ":",
        ";",
        "`${",
        "}`",
    ]
    words += ["`${a} ${b}`", "` `", "let", "of", "async", "yield", "?.", "**", "--", "="]
    words += ["/ a/", "' '", "typeof", "{", "}", "if(a)", ".length", "<", "!", ",", "in", "[a]"]
    gaps = ["", " ", " ", "\n", "/* */", "// c\n"]
    chance, context, valid = random.Random(0), quickjs.Context(), 0
    names = "var a=3,b=4,of=5,let=6,async=7,yield=8"
    run = context.eval("c=>{" + names + ";try{return ''+[eval(c),a,b]}catch(e){return e.name}}")
    for _ in range(16_000):
        code = "".join(
            chance.choice(words) + chance.choice(gaps) for _ in range(chance.randint(2, 7))
        )
        tight = tight_script(code)
        if run(code) != "SyntaxError":
            valid += 1
            assert run(tight) == run(code), code
            squeezed = code.replace(chance.choice(" \n"), "")
            if script_meaning(squeezed) == script_meaning(code):
                assert run(squeezed) == run(code), code
    assert valid > 300
