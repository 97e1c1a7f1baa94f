"""Polished anchor pages play without a script, and are rejected where they are broken."""

import pytest
from support.places import HOSTILE
from support.polished import LATE, TWO_BY_TWO, polished, spoilt, verified

from golf import api
from golf.browsers import TEXT
from golf.browsers.play import Trial

SMALL_NIM = (("HEAPS", (1, 2)),)


@pytest.mark.parametrize(
    ("game", "given", "tiles"),
    [
        ("tictactoe", {"start": LATE}, "letter-spacing"),
        ("tictactoe", {"start": LATE, "merge_endings": True, "skip_forced": True}, "pre>a"),
        ("tictactoe", {"start": LATE, "fold_symmetry": True, "metric": "gzip"}, "letter-spacing"),
        ("tictactoe", {"start": LATE, "cpu": "hard", "side": "choose", "restart": True}, "pre>a"),
        ("nim", {"settings": SMALL_NIM, "readable": True, "title": "</title>é"}, "pre>a"),
        ("lightsout", {"settings": TWO_BY_TWO, "mobile": True, "focus": True}, "pre>a"),
        ("cellar", {}, "<dd"),
        (HOSTILE / "hostile_glyphs.py", {}, "pre>a"),
        (HOSTILE / "hostile_text.py", {}, "<dd"),
    ],
)
def test_every_state_plays(game, given, tiles):
    page, rules, options = polished(game, "anchor", **given)
    report = verified(page, rules, options)
    assert report.complete and not report.warnings
    assert tiles in page and "<script" not in page and "onload" not in page


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("display:none", "color:red", "only one screen|should end with New game"),
        ("dl>:target,", "", "only one screen"),
        ("<a href=#>New", "<a href=#a>New", "New game does not lead to the start"),
        ("<title>Nim</title>", "", "<title>"),
        ("<h1>Nim</h1>", "", "should begin with"),
        ("B to move", "A to move", "B to move"),
        ("<center>", "<script>1</script><center>", "no script"),
    ],
)
def test_a_broken_page_is_rejected(old, new, complaint):
    page, game, options = polished("nim", "anchor", settings=SMALL_NIM)
    with pytest.raises(api.CheckFailed, match=complaint):
        verified(spoilt(page, old, new), game, options)


@pytest.mark.parametrize("name", TEXT)
def test_text_browsers_play_it(browser_for, name):
    for game, given in [("tictactoe", {"start": LATE}), ("nim", {"settings": SMALL_NIM})]:
        page, rules, options = polished(game, "anchor", **given)
        run = Trial(page.encode(), rules, options).run(browser_for(name))
        assert run.clicks and not run.warnings
