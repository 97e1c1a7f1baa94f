"""A second opinion on anchor pages, from BeautifulSoup and html5lib instead of golf's verifier."""

import re
import tempfile
from itertools import islice
from pathlib import Path

import html5lib
import pytest
from bs4 import BeautifulSoup, NavigableString
from hypothesis import given, settings
from hypothesis import strategies as st
from support.places import HOSTILE

from emitters.anchor.ids import shortest_ids
from golf import api
from golf.rules.load import load_game

SMALL_GAMES = [
    ("tictactoe", {}),
    ("lightsout", {"WIDTH": 3, "HEIGHT": 2}),
    ("connect4", {"WIDTH": 3, "HEIGHT": 2, "LINE": 2}),
    ("nim", {}),
    ("fifteen", {"WIDTH": 3, "HEIGHT": 2}),
    ("sokoban", {"LEVEL": "######/#@$_.#/#____#/######"}),
    ("cellar", {}),
    (HOSTILE / "hostile_glyphs.py", {}),
    (HOSTILE / "hostile_text.py", {}),
]
NASTY = st.lists(
    st.sampled_from([*"<>&#;/\"'=!-a1 \n\xa0é€⚪", "&lt", "</pre>", "<!--", "  ", "word " * 9]),
    max_size=8,
).map("".join)


def soup_of(page):
    """As a browser reads it from a server that names no charset."""
    declared = re.search(rb'<meta charset="?utf-?8', page[:1024])
    return BeautifulSoup(page.decode("utf-8" if declared else "cp1252"), "html5lib")


def screens_by_id(soup):
    """Each screen's characters, without spaces, and where a click on each would lead."""
    screens, line, current = {}, [], []
    screens[""] = current
    for node in soup.body.descendants:
        if isinstance(node, NavigableString):
            link = node.find_parent("a", href=True)
            for character in node:
                if character == "\n" and node.find_parent("pre"):
                    current += line
                    line = []
                elif not character.isspace():
                    line.append((character, link and link["href"][1:]))
            continue
        if node.name != "a":
            current += line
            line = []
        if node.has_attr("id") and node["id"] not in screens:
            current = screens[node["id"]] = [] if current else current
    assert [character for character, _ in line or current[-1:]] == ["."], "the padding"
    del current[len(current) - (not line) :]
    return screens


@pytest.mark.parametrize(("name", "changes"), SMALL_GAMES, ids=str)
@pytest.mark.slow
def test_html5lib_finds_the_game_in_the_page(name, changes):
    game = load_game(name, changes)
    soup = soup_of(api.build(name, "anchor", settings=changes).page)
    assert not soup.select("script, style, [style], [onload]")
    screens = screens_by_id(soup)
    pairs = [("", game.start)]
    seen = set(pairs)
    for identity, state in pairs:
        following = game.moves(state).states
        wanted = [
            (character, index // 2 if index % 2 else None)
            for index, part in enumerate(game.parts(state))
            for character in "".join(part.split())
        ]
        for (character, link), (shown, target) in zip(wanted, screens[identity], strict=True):
            assert (shown, target is None) == (character, link is None)
            if link is not None and (target, following[link]) not in seen:
                seen.add((target, following[link]))
                pairs.append((target, following[link]))
    assert {id(screens[identity]) for identity, _ in pairs} == set(map(id, screens.values()))


@pytest.mark.parametrize("game", ["nim", "cellar", HOSTILE / "hostile_text.py"], ids=str)
def test_readable_pages_are_valid(game):
    page = api.build(game, "anchor", readable=True, focus=True, mobile=True, title="<&>").page
    html5lib.HTMLParser(strict=True).parse(page)
    assert soup_of(page).title.string == "<&>"
    assert b"\n    <section" in page


def test_a_title_stays_text():
    title = "</title><script>é&amp;"
    soup = soup_of(api.build("cellar", "anchor", title=title).page)
    assert (soup.title.string, soup.script) == (title, None)


@pytest.mark.slow
@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(NASTY, NASTY, NASTY), min_size=1, max_size=3),
    st.sampled_from([{}, {"focus": True}, {"readable": True}, {"metric": "gzip", "restart": True}]),
)
def test_any_story_builds(rooms, options):
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, "story.py")
        rules.write_text(
            f"from golf import Link\nSTART = 0\nROOMS = {rooms!a}\ndef screen(n):\n"
            "    if n == len(ROOMS): return ['End', ROOMS[0][0]]\n"
            "    text, label, rest = ROOMS[n]\n"
            "    return [text, Link(f'{label}{n}{rest}', n + 1), rest]\n"
        )
        assert api.build(rules, "anchor", **options).verification.states == len(rooms) + 1


def test_short_ids_differ_even_where_case_is_ignored_and_survive_parsing():
    names = list(islice(shortest_ids(), 6000))
    assert len({name.lower() for name in names}) == len(names)
    soup = BeautifulSoup("".join(f"<a id={name} href=#{name}>x" for name in names), "html5lib")
    assert [(a["id"], a["href"]) for a in soup("a")] == [(name, f"#{name}") for name in names]


def test_a_large_page_comes_with_a_warning(monkeypatch):
    monkeypatch.setattr("emitters.anchor._SLOW_BYTES", 100)
    assert "-e query" in api.build("cellar", "anchor").notes[0]


def test_a_link_that_is_only_a_space_comes_with_a_warning(tmp_path):
    (tmp_path / "gap.py").write_text(
        "from golf import Board\nGLYPHS = ' X'\nSTART = Board.parse('X X')\n"
        "def click(board, cell): return board.put(cell, 'X')\n"
    )
    assert "only a space" in api.build(tmp_path / "gap.py", "anchor").notes[0]
