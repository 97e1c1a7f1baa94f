"""Grids among text, endings, emphasis and keys, on a query page and in an app."""

import pytest
from support.walker import APP, QUERY, RULES


@pytest.mark.parametrize("page", [QUERY, APP], ids=["query", "app"])
def test_every_piece_passes(rules, page):
    verification = rules(RULES).verify(page, url="shortest")
    [warning] = verification.warnings
    assert verification.states == 4 and "with Ctrl, Alt or Meta too" in warning
    assert verification.unreached_endings == ()


@pytest.mark.parametrize("page", [QUERY, APP], ids=["query", "app"])
def test_lost_emphasis_is_a_warning(rules, page):
    warnings = rules(RULES).verify(page.replace("<b>", "")).warnings
    assert warnings[-1] == "Bold('1') is shown as plain text"


@pytest.mark.parametrize(
    ("page", "old", "new", "complaint"),
    [
        (QUERY, "body.onkeydown", "onkeydown", "the key 'ArrowLeft' does not follow the link '<'"),
        (QUERY, "37:-1", "37:oops", "not defined, on the key 'Arrow"),
        (QUERY, "37:-1", "37:1", "the key 'ArrowLeft' does not follow"),
        (QUERY, ",false)", ")", "may also scroll"),
        (QUERY, "&&on?(", "?(", "has no link here"),
        (QUERY, "'Game over'", "''", "Game over"),
        (QUERY, "At <b>", "At<b>", "the rules give"),
        (QUERY, "'16':'1'", "on?'16':'1 6':'1'", "the rules give"),
        (APP, "ArrowLeft:-1,", "", "the key 'ArrowLeft' does not follow"),
        (APP, ",false)", ")", "may also scroll"),
        (APP, "ontouchend", "unheard", "a swipe for ArrowLeft"),
        (APP, "'Game over'", "''", "should say 'Game over'"),
        (APP, "**2==1&&", "**2>0&&", "no move should change nothing"),
        (APP, "t.pop()", "0", "Undo should take a move back"),
        (APP, "onclick=show(t=[1])", "onclick=show()", "Restart should bring the start back"),
    ],
    ids=lambda value: value[:24],
)
def test_a_wrong_piece(rules, page, old, new, complaint):
    assert old in page
    assert complaint in rules(RULES).fault(page.replace(old, new))


def test_a_key_handler_that_is_set_before_the_page_is_written_is_lost(rules):
    early = QUERY.replace("a=+", "self.onkeydown=e=>f(e);a=+").replace("body.onkeydown", "f")
    assert "does not follow" in rules(RULES).fault(early)


def test_a_key_may_find_its_link_by_any_id(rules):
    page = QUERY.replace("write(on?`At", "write('<a id=ArrowLeft- href=?'+(a-1)+'></a>',on?`At")
    page = page.replace("onkeydown=e=>", "onkeydown=e=>on&&e.which==37?!!self[e.key+'-'].click():")
    assert rules(RULES).verify(page).complete


@pytest.mark.parametrize(
    ("cells", "row", "passes"),
    [
        ("1, 16, 2", "1\\t16\\t2", True),
        ("1, 16, 2", "11\\t6\\t2", False),
        ("' ', 16, ' '", " \\t16\\t ", True),
        ("' ', 1, 2", " \\t1\\t2", True),
        ("' ', 16, ' '", "16\\t \\t ", False),
    ],
)
def test_tabs_may_line_a_grid_up(rules, cells, row, passes):
    game = rules(
        f"from golf import Grid\nSTART=0\ndef screen(s): return [Grid([{cells}], width=3)]"
    )
    page = f"<script>document.write('<pre>{row}',location.search&&'')</script>"
    assert game.verify(page) if passes else "the rules give" in game.fault(page)
