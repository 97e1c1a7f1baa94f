"""The verifier rejects broken anchor pages, and gives the shortest run of clicks to the fault."""

import re

import pytest

from golf import api
from golf.api import CheckFailed
from golf.base.options import Options
from golf.graph.optimise import optimised_graph
from golf.rules.load import load_game

START = "XO_/XO_/___"


def plain_page(**options):
    """Each screen's id is its board, so that a test can say what it breaks."""
    screens = optimised_graph(load_game("tictactoe", start=START), Options(**options)).screens
    names = [screen.text.replace("\n", "")[:9].replace(" ", "") for screen in screens]
    return "<pre>" + "".join(
        f"<hr id={name}>"
        + "".join(
            text if target is None else f"<a href=#{names[target]}>{text}</a>"
            for text, target in screen.pieces()
        )
        for name, screen in zip(names, screens, strict=True)
    )


def broken(screen, old, new):
    page = plain_page()
    at = page.index(old, page.index(f"id={screen}>") + len(f"id={screen}>"))
    return (page[:at] + new + page[at + len(old) :]).encode()


def fault(page, game="tictactoe", **options):
    with pytest.raises(CheckFailed) as failure:
        api.verify(page, game, **({"start": START} if game == "tictactoe" else {}), **options)
    return str(failure.value)


def test_the_unbroken_page_passes_with_a_warning_about_its_end():
    verification = api.verify(plain_page().encode(), "tictactoe", start=START)
    assert verification.complete
    assert verification.warnings == ("the last screen cannot scroll to the top of a tall window",)


MUTATIONS = {
    "wrong target": ("XOXXO____", "#XOXXOO___", "#XOXXO_O__", "after clicking cell 2, cell 5,"),
    "dead link": ("XO_XO____", "#XO_XO___X", "#nowhere", "cell 8, the link to #nowhere is dead"),
    "open link over a taken cell": ("XO_XO__X_", "_</a>X", "_X", "after clicking cell 7, the"),
    "missing result": ("XO_XO_X__", "\nX wins", "", "after clicking cell 6, the"),
    "wrong winner": ("XOXXO__O_", "O wins", "X wins", "after clicking cell 2, cell 7, the"),
    "missing link": ("XO_XO____", "<a href=#XOXXO____>", "", "at the start"),
    "link after the end": ("XO_XO_X__", "_", "<a href=#>_</a>", "after clicking cell 6, the"),
    "hidden cell": ("XO_XOX___", "XO", "<b hidden>XO</b>", "after clicking cell 5, the"),
    "rows run together": ("XO_XO___X", "\n", "", "after clicking cell 8, the"),
    "outside link": ("XO_XO____", "#XOXXO____", "other.html", "leaves the page"),
}


@pytest.mark.parametrize("mutation", MUTATIONS)
def test_a_mutated_page_is_rejected(mutation):
    *change, expected = MUTATIONS[mutation]
    assert expected in fault(broken(*change))


def test_every_retargeted_link_and_every_dropped_closer_of_a_built_page_is_caught():
    settings = {"HEAPS": (2, 3)}
    page = api.build("nim", "anchor", settings=settings).page
    links = list(re.finditer(rb"(?<=href=#)[^>]+", page))
    closers = list(re.finditer(rb"<a>", page))
    assert len(links) > 30 and len(closers) > 10
    for found in links + closers:
        other = next(link[0] for link in links if link[0] != found[0]) if found in links else b""
        mutant = page[: found.start()] + other + page[found.end() :]
        assert "does not play nim" in fault(mutant, "nim", settings=settings)


@pytest.mark.parametrize("fold", ["merge_endings", "fold_symmetry", "skip_forced", "restart"])
def test_a_visible_change_must_be_declared(fold):
    page = api.build("tictactoe", "anchor", start=START, **{fold: True}).page
    assert "after clicking" in fault(page)


def test_focus_must_hide_the_other_screens():
    page = api.build("cellar", "anchor", focus=True).page
    assert "only one screen" in fault(page.replace(b":not", b":nut"), "cellar", focus=True)


def test_undeclared_utf8_is_read_as_a_server_would_send_it():
    settings = {"WIDTH": 2, "HEIGHT": 2}
    page = api.build("lightsout", "anchor", settings=settings).page
    assert "âšª" in fault(page.replace(b"<meta charset=utf8>", b""), "lightsout", settings=settings)


def test_without_a_game_dead_links_and_lost_screens_are_listed():
    message = fault(b"<a href=#a>on</a> <a href=#gone>off</a><p id=a>Here<p id=b>Lost", None)
    assert "#gone is dead" in message
    assert "no link leads to this screen:\n    Lost" in message


def test_the_command_exits_1_on_a_broken_page(golf, tmp_path):
    (tmp_path / "page.html").write_bytes(broken(*MUTATIONS["missing result"][:3]))
    done = golf("verify", "page.html", "--game", "tictactoe", "--start", START)
    assert (done.returncode, done.stdout) == (1, "")
    assert "page.html: does not play tictactoe: after clicking cell 6" in done.stderr
