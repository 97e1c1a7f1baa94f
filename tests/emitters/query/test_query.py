"""The query emitter as its users meet it."""

import re

import pytest
import quickjs
from support.drafts import Pages
from support.places import GAMES

from golf import api
from golf.api import CheckFailed, GolfError
from golf.emitter import Job, Options
from golf.rules.load import load_game
from golf.script import link_pages
from golf.script.board.symbolic.methods import Methods
from golf.verify import page as verifier
from golf.verify.players.query import legacy_colour

pytestmark = pytest.mark.slow

NO_FONT = {"settings": {"FONT_SIZE": None}}
UNKNOWN = """\
from sys import getsizeof as sizeof
from golf import Board, Solved
WIDTH = 3
GLYPHS = "_#"
START = Board.filled("_", width=WIDTH, height=2)
def fill(board, cell):
    return board if cell % WIDTH == 0 else fill(board.put(sizeof(board) and cell, "#"), cell - 1)

def click(board, cell):
    return fill(board, cell).put(cell, "#" if board[cell] == "_" else "_")

def result(board):
    return None if "_" in board else Solved(background="#0a0")
"""


def write(folder, text):
    (folder / "game.py").write_text(text, encoding="utf-8")
    return folder / "game.py"


@pytest.fixture(scope="module")
def lightsout():
    return api.build("lightsout", "query", effort=1)


def test_lights_out_is_within_its_target(lightsout):
    assert lightsout.size <= 170


@pytest.mark.parametrize(
    ("game", "options", "target"),
    [
        ("tictactoe", NO_FONT, 235),
        ("tictactoe", {**NO_FONT, "cpu": "perfect"}, 450),
        ("connect4", NO_FONT, 370),
        ("lightsout", {"settings": {"WIDTH": 7, "HEIGHT": 6}}, 300),
        (GAMES / "knight.py", {}, 270),
    ],
)
def test_byte_targets(game, options, target):
    """Those of the pages in out/ are held by their budgets."""
    built = api.build(game, "query", url="shortest", **options)
    assert built.size <= target
    assert built.notes == ()


def test_a_sample_says_so_and_reaches_the_ending(lightsout):
    assert "a sample of" in str(lightsout.verification)
    assert lightsout.verification.unreached_endings == ()


def test_a_page_without_its_win_check_is_rejected(lightsout):
    assert b"bgColor=" in lightsout.page
    with pytest.raises(CheckFailed, match=r"(?s)after clicking cell.*#000000 background"):
        api.verify(lightsout.page.replace(b"bgColor=", b""), "lightsout")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (b"close(", b"(", "never finishes loading"),
        (b"8em", b"2em", "FONT_SIZE is 8em"),
        (b"9898", b"9899", "the rules give"),
        (b"href=?", b"href=/", "leaves the page"),
        (b"write(", b"wrote(", "the script fails"),
    ],
)
def test_a_damaged_page_is_rejected(lightsout, old, new, complaint):
    assert old in lightsout.page
    with pytest.raises(CheckFailed, match=complaint):
        api.verify(lightsout.page.replace(old, new), "lightsout")


def test_a_page_that_hangs_on_a_mangled_query_is_rejected(monkeypatch):
    small = {"settings": {"WIDTH": 2, "HEIGHT": 2}}
    page = api.build("lightsout", "query", effort=0, **small).page
    monkeypatch.setattr("golf.verify.engine.SECONDS_PER_CALL", 1)
    with pytest.raises(CheckFailed, match="mangled query"):
        api.verify(
            page.replace(b'onload="', b'onload="for(;/%/.test(URL););'), "lightsout", **small
        )


def test_junk_is_the_start_and_not_an_empty_board_for_the_computer_to_solve():
    pages = Pages("tictactoe", cpu="perfect", side="second", url="shortest", effort=0)
    _, script = pages.with_options({})
    [reading] = re.findall(r"board=URL[^;]*", script)
    junk, bare = (quickjs.Context().eval(f"URL={url!r};{reading}") for url in ("/?x", "/"))
    assert junk == bare != 0


def test_an_ending_that_was_not_reached_is_named():
    built = api.build(
        GAMES / "reversi.py", "app", effort=0, start="XO..../....../....../....../....../......"
    )
    assert "Draw" in built.verification.unreached_endings
    assert "endings not reached" in str(built.verification)


@pytest.mark.parametrize(
    ("game", "board", "url"),
    [
        (
            "lightsout",
            "⚫⚪⚪⚪⚪/⚪⚪⚪⚪⚪/⚪⚪⚪⚪⚪/⚪⚪⚪⚪⚪/⚪⚪⚪⚫⚪",
            "?0100000000000000000000001",
        ),
        ("tictactoe", "X__/_O_/X__", "?0010200011"),
        ("tictactoe", "XXX/___/___:X", "?0000001110"),
        ("fifteen", "1234/5678/9ABC/DE_F", "?f0edcba987654321"),
    ],
)
def test_digit_urls_are_stable(golf, game, board, url):
    assert golf("link", game, board, "--url", "digits").stdout == url + "\n"


@pytest.mark.parametrize("emitter", ["query", "anchor"])
def test_a_link_opens_its_position(golf, emitter):
    flags = ["-e", emitter, "--effort", "0", "--set", "HEAPS=(2,3)"]
    [url] = golf("link", "nim", "|../|..:B", *flags).stdout.split()
    page = api.build("nim", emitter, effort=0, settings={"HEAPS": (2, 3)}).page
    assert verifier.open_page(page).show(url).text.split() == ["|..", "|..", "B", "to", "move"]


def test_a_link_to_a_board_that_the_page_cannot_show_says_what_to_do(golf):
    done = golf("link", "nim", ".|./...", "-e", "anchor", "--set", "HEAPS=(2,3)")
    assert (done.returncode, "Fix: build a page with --start" in done.stderr) == (2, True)


def test_a_page_with_other_urls_does_not_pass_as_digits(lightsout):
    with pytest.raises(CheckFailed, match="its digits are"):
        api.verify(lightsout.page, "lightsout", url="digits")


def test_digit_urls_refuse_more_than_36_glyphs(tmp_path):
    rules = UNKNOWN.replace('"_#"', '"_#" + "".join(map(chr, range(192, 227)))')
    with pytest.raises(GolfError, match="37 glyphs"):
        api.build(write(tmp_path, rules), "query", url="digits")


@pytest.mark.parametrize(
    ("emitter", "options"),
    [("query", {}), ("query", {"url": "digits"}), ("query", {"readable": True}), ("app", {})],
)
def test_rules_that_cannot_run_on_symbols_are_called(tmp_path, emitter, options):
    rules = write(tmp_path, UNKNOWN.replace("sizeof(board) and ", ""))
    built = api.build(rules, emitter, effort=0, settings={"WIDTH": 4}, **options)
    assert built.notes == ()
    assert b"=>" in built.page


def test_a_row_of_ifs_gives_way_to_the_direct_translation(tmp_path):
    def size(lines):
        swaps = "".join(
            f"    if board[(cell + {n}) % 16] == 'X':\n"
            f"        board = board.swap((cell + {n}) % 16, (cell + {2 * n + 1}) % 16)\n"
            for n in range(1, lines + 1)
        )
        rules = (
            "from golf import Board\nGLYPHS = '_X'\nSTART = Board.filled('_', 4, 4)\n"
            f"def click(board, cell):\n{swaps}    return board.put(cell, 'X')\n"
        )
        job = Job(load_game(write(tmp_path, rules)), Options(effort=0))
        return min(len(page.data) for page in link_pages(job))

    assert size(30) < 5 * size(6) < 4000


@pytest.mark.parametrize("options", [{}, {"url": "digits"}, {"restart": True}, {"readable": True}])
def test_rules_outside_the_subset_become_a_table_and_the_line_is_named(tmp_path, options):
    built = api.build(write(tmp_path, UNKNOWN), "query", **options)
    assert built.verification.complete
    assert "game.py:7: the compiler does not know getsizeof" in built.notes[0]


def test_a_long_table_is_packed_and_plays(tmp_path):
    built = api.build(write(tmp_path, UNKNOWN), "query", settings={"WIDTH": 4})
    anchor = api.build(tmp_path / "game.py", "anchor", settings={"WIDTH": 4})
    assert built.verification.complete
    assert built.size < anchor.size / 3


def test_that_line_is_the_error_if_the_game_is_also_too_large(golf, tmp_path):
    write(tmp_path, UNKNOWN)
    done = golf("build", "game.py", "-e", "query", "--set", "WIDTH=9", "--max-states", "500")
    assert done.returncode == 2
    assert "game.py:7: the compiler does not know getsizeof" in done.stderr


@pytest.mark.parametrize("emitter", ["query", "app"])
@pytest.mark.parametrize("readable", [False, True])
@pytest.mark.parametrize(
    "glyphs", ['<&"', "'`\\", "$}{", "é😀❤️", " 0;", ["</script>", "&lt", "${x}"]]
)
def test_any_glyph_or_text_stays_text(tmp_path, emitter, readable, glyphs):
    rules = f"""\
from golf import Board, Solved
GLYPHS = {glyphs!r}
A, B, C = Board.parse(GLYPHS) if isinstance(GLYPHS, str) else GLYPHS
START = Board.filled(A, width=2, height=2)
def click(board, cell):
    return None if board[cell] == C else board.put(cell, B if board[cell] == A else C)
def result(board):
    return Solved("<b>&amp; `${{1}}` '\\"\\\\ </script><!--") if board.count(B) == 2 else None
"""
    built = api.build(
        write(tmp_path, rules), emitter, effort=0, readable=readable, title="</title>&"
    )
    assert built.notes == ()
    assert built.verification.states > 10


def test_a_story_keeps_the_characters_that_the_table_uses(tmp_path):
    rules = """\
from golf import Link
START = 0
def screen(n):
    return [f"~@{n}% $1 $& <i> é", "\\n  ", *([Link("%@~ on", n + 1)] if n < 120 else [])]
"""
    assert api.build(write(tmp_path, rules), "query").verification.states == 121


def test_the_readable_page_has_names_and_lines():
    page = api.build("tictactoe", "query", readable=True, effort=0).page.decode()
    assert "board" in page
    assert "document.write(" in page
    assert max(map(len, page.splitlines())) < 120


def test_compare_gives_sizes_and_reasons(golf):
    lines = golf("compare", "cellar", "--effort", "0").stdout.splitlines()
    assert lines[0].split() == ["emitter", "raw", "gzip", "brotli", "zip"]
    assert [line.split()[0] for line in lines[1:]] == ["query", "live", "app", "anchor", "css"]
    assert int(lines[1].split()[1].replace(",", "")) == api.build("cellar", "query", effort=0).size
    refused = golf("compare", "cellar", "--focus", "--effort", "0").stdout.splitlines()
    assert ["--focus" in line for line in refused[1:]] == [False, True, True, True, True]


def test_auto_keeps_the_smallest_and_never_the_app():
    small = {"settings": {"HEAPS": (2, 3)}, "effort": 0}
    assert api.build("nim", **small).emitter == "query"
    assert api.build("nim", focus=True, **small).emitter == "anchor"


def test_the_bytes_do_not_depend_on_the_hash_seed_or_earlier_builds(golf):
    flags = ["build", GAMES / "chase.py", "-e", "query", "--effort", "1", "-o", "-"]
    api.build("nim", "query", effort=0)
    here = api.build(GAMES / "chase.py", "query", effort=1).page.decode()
    assert golf(*flags).stdout == here


@pytest.mark.parametrize(
    ("value", "colour"),
    [("", None), ("0", "#000000"), ("red", "#ff0000"), ("#0a0", "#00aa00"), ("false", "#fa00e0")],
)
def test_bgcolor_is_read_as_browsers_read_it(value, colour):
    assert legacy_colour(value) == colour


@pytest.mark.parametrize("emitter", ["query", "app"])
@pytest.mark.parametrize("on_symbols", [True, False])
def test_lost_is_final(tmp_path, emitter, on_symbols):
    recursive = "cell < 3 and (board[cell] == 'X') + marks(board, cell + 1)"
    rules = f"""\
from golf import Board, Lost
GLYPHS = "_X"
START = Board.filled("_", 3, 1)
def click(board, cell):
    return board.put(cell, "X") if board[cell] == "_" else None
def marks(board, cell=0):
    return {"board.count('X')" if on_symbols else recursive}
def result(board):
    return Lost("Boom") if marks(board) == 2 else None
"""
    built = api.build(write(tmp_path, rules), emitter, effort=0, max_states=3)
    assert built.notes == ()
    assert b"Boom" in built.page
    assert built.verification.unreached_endings == ()


@pytest.mark.plants_a_fault
def test_a_fault_in_the_small_translation_falls_back_on_the_direct_one(monkeypatch):
    def faulty(self, owner, name, sound=Methods.attribute):
        return sound(self, owner, "opponent" if name == "player" else name)

    monkeypatch.setattr(Methods, "attribute", faulty)
    monkeypatch.setattr("golf.script.query.view_of", lambda game: None)  # Listing needs no symbols.
    small = {"WIDTH": 3, "HEIGHT": 1, "LINE": 2}
    built = api.build("tictactoe", "query", effort=0, settings=small, max_states=3)
    assert "passed over" in built.notes[0]
    assert b"Draw" in built.page
