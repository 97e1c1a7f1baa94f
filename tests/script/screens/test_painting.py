"""Every word of a screen, compiled: the page shows what the rules show."""

import re

import pytest
from selenium.webdriver.support.wait import WebDriverWait
from support.rules import TICTACTOE_AS_SCREENS
from support.screens import Compiled

from golf import api
from golf.compiler.direct import context
from golf.compiler.js import tree
from golf.emitter import Job, Unsupported
from golf.script import table_pages
from golf.testing import open_page

COUNTER = """
START = 0
def screen(count):
    if count == 3:
        return [{}]
    return [f"at {{count}} ", Link("up", count + 1)]
"""
HOSTILE = ["<b>x</b>", "&amp;", "</script><!--", "`${1}`\\", "'\"", "é💣\u2028", "$& $1"]


@pytest.mark.parametrize(
    ("pieces", "shown"),
    [
        ("Win('Ann')", "Ann wins"),
        ("Draw()", "Draw"),
        ("Lost('Boom')", "Boom"),
        ("'a', Turn('O'), 'b'", "a/O to move/b"),
        ("Heading('End'), Bold('x'), 'y'", "End/xy"),
        ("Grid([1, 22, 333, 4], width=2)", "1 22/333 4"),
        ("Grid('abcdef', width=3), 'z'", "abc/def/z"),
        ("Grid(['a', 'long enough', 'bb', 'c'], width=2)", "a long enough/bb c"),
    ],
)
def test_a_piece_is_shown(tmp_path, pieces, shown):
    compiled = Compiled(tmp_path, COUNTER.format(pieces))
    compiled.play().click("up", "up", "up").assert_shows(shown)
    assert compiled.verify().states == 4


@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text_wherever_it_is_shown(tmp_path, text):
    rules = f"""
START = 1
def screen(count):
    made = {text!r} * count
    pieces = [made, Bold(made), Grid([made, "a"], lambda cell: 3 - count, 2), Link(made, 3 - count)]
    return [*pieces, {text!r}]
"""
    compiled = Compiled(tmp_path, rules)
    assert compiled.verify().states == 2
    assert text.split()[0] in compiled.play().text


@pytest.mark.parametrize("label", ["'<'", "'<&'[count % 2]"])
def test_the_end_of_a_link_keeps_its_label_from_starting_a_tag(tmp_path, label):
    rules = f"START = 0\ndef screen(count):\n    return [Link({label}, 1 - count), 'amp;']"
    compiled = Compiled(tmp_path, rules)
    assert compiled.verify().states == 2
    assert "&#" not in compiled.page and "<!>" not in compiled.page


@pytest.mark.parametrize("key", ["1", "0", "e", ".", " ", "F1"])
def test_a_key_is_not_taken_for_a_variable_or_a_frame(chromium, serve, tmp_path, key):
    link = f"Link('on', count + 1, key={key!r})"
    rules = f"START = 0\ndef screen(count):\n    return [f'at {{count}}', {link}][: 2 - count]"
    chromium.get(serve(Compiled(tmp_path, rules).candidate.data))
    press = "return document.body.dispatchEvent(new KeyboardEvent('keydown', arguments[0]))"
    for other in "2nt":
        assert chromium.execute_script(press, {"key": other, "bubbles": True, "cancelable": True})
    assert not chromium.execute_script(press, {"key": key, "bubbles": True, "cancelable": True})
    WebDriverWait(chromium, 20).until(lambda driver: "?" in driver.current_url)


@pytest.mark.parametrize("second", ["7", "random.randint(5, 7)"])
def test_a_number_that_is_dealt_is_the_default_of_its_word(tmp_path, second):
    rules = f"""import random
def START():
    return random.randrange(4), {second}
def screen(state):
    a, b = state
    return [f"{{a}} {{b}}", Link("on", (a, b - 1)) if b else ""]
"""
    compiled = Compiled(tmp_path, rules, effort=2)
    assert compiled.verify().states > 20
    assert re.search(r"\[,,\w=[^,]*\(.*\]=URL", compiled.page)


@pytest.mark.parametrize("long", ["abc", "abcdefg", "abcdefgh", "a" * 20])
def test_the_columns_of_a_grid_line_up(tmp_path, long):
    compiled = Compiled(tmp_path, COUNTER.format(f"Grid(['a', '1', {long!r}, '2'], width=2)"))
    rows = compiled.play().click("up", "up", "up").soup.pre.text.expandtabs().split("\n")
    first, second = filter(None, rows)
    assert first.index("1") == second.index("2") > len(long)


def test_a_grid_links_only_the_cells_that_lead_somewhere(tmp_path):
    compiled = Compiled(tmp_path, TICTACTOE_AS_SCREENS)
    player = compiled.play().click(4, 0)
    assert player.links == ["_"] * 7
    player.click(1, 2, 7).assert_shows("OXO/_X_/_X_/X wins")


def test_keys_follow_their_links_and_cost_nothing_when_absent(tmp_path):
    rules = """
START = 0
def screen(count):
    return [f"{{count}} ", Link("up", min(count + 1, 3){0}), " ", Link("reset", 0{1})]
"""
    compiled = Compiled(tmp_path, rules.format(", key='ArrowUp'", ", key=' '"))
    compiled.play().press("ArrowUp", "ArrowUp", " ", "ArrowUp").assert_shows("1 up reset")
    assert compiled.verify().states == 4
    assert "key" not in Compiled(tmp_path, rules.format("", "")).page


@pytest.mark.parametrize("key", ["ArrowUp", "@", " ", '"'])
def test_a_table_follows_keys_too(tmp_path, key):
    rules = COUNTER.format("Win('you')").replace("count + 1)", f"count + 1, key={key!r})")
    compiled = Compiled(tmp_path, rules)
    [table] = table_pages(Job(compiled.game, compiled.options))
    open_page(table.data, compiled.game.source.path).press(key, key).assert_shows("at 2 up")


@pytest.mark.parametrize("pieces", ["'stuck'", "Lost('Boom'), Link('back', 2)"])
def test_restart_is_offered_on_endings_only(tmp_path, pieces):
    compiled = Compiled(tmp_path, COUNTER.format(pieces), restart=True)
    player = compiled.play()
    assert player.links == ["up"]
    player.click("up", "up", "up")
    assert player.click(player.links[-1]).text == compiled.play().text
    assert compiled.verify().states == 4


def test_a_grid_is_clicked_after_the_screen_is_complete(tmp_path):
    rules = """
START = 0
def screen(count):
    step = 1
    grid = Grid("ab", lambda cell: (count + step) % 5, 2)
    step = 2
    return [str(count), grid]
"""
    Compiled(tmp_path, rules).play().click(0).assert_shows("2/ab")


@pytest.mark.slow
def test_a_board_game_with_chance_is_compiled_as_screens(tmp_path):
    rules = """import random
PLAYERS = "XO"
GLYPHS = "_XO#"
START = Board.filled("_", 3, 1)
def click(board, cell):
    if board[cell] == "_":
        return board.put(cell, random.choice([board.player, "#"]))
def result(board):
    if "_" not in board:
        return Win("X") if board.count("X") > 1 else Draw()
"""
    assert Compiled(tmp_path, rules).verify().states > 10


@pytest.mark.parametrize(
    "building",
    [
        "page = [Heading('h')]; page.append(f'{count} ')",
        "page = ['a']; page += ['b'] * count; count and page.append('c')",
        "page = []; [page.append(f'{n}') for n in range(count)]",
        "page = ['a']; page.append(f'{len(page)}')",
        "page = ['a']; add = lambda: page.append('b') or 'c'; page.append(add()); add()",
        "page = ['a']; other = page; other.append('b')",
        "page = ['a']; any(page.append('b') or n > count for n in range(4))",
    ],
)
def test_a_page_may_be_built_up_in_a_list(tmp_path, building):
    rules = f"""
START = 0
def screen(count):
    {building}
    if count < 2:
        page += [Link("up", count + 1)]
    return page
"""
    assert Compiled(tmp_path, rules).verify().states == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "draw",
    [
        "sum(random.choices(range(3), k=2))",
        "random.choices([0, 1, 2], [1, 0, 3])[0]",
        "sum(random.choices((0, 1), cum_weights=(0.25, 1.0), k=3))",
        "int(random.uniform(0, 4))",
    ],
)
def test_draws_that_are_made_of_simpler_ones(tmp_path, draw):
    rules = f"""import random
START = 0
def screen(total):
    return [f"{{total}} ", Link("roll", {draw})]
"""
    compiled = Compiled(tmp_path, rules)
    assert "Math.random" in compiled.page
    assert compiled.verify().states > 1


@pytest.mark.plants_a_fault
def test_a_faulty_rewrite_costs_bytes_and_not_the_build(tmp_path, monkeypatch):
    def off_by_one(body, *rest):
        wrong = tree.transform(
            body, lambda js: tree.number(4999) if js is tree.number(5001) else js
        )
        return wrong, []

    monkeypatch.setattr(context, "simplified_function", off_by_one)
    rules = COUNTER.format("Win('you')").replace("at {count}", "at {count + 5001}")
    path = Compiled(tmp_path, rules.replace("== 3", "== 3000")).game.source.path
    built = api.build(path, emitter="query", effort=0)
    assert "golf's fault" in built.notes[0]
    assert b"5001" in built.page


def test_the_size_follows_the_rules_and_not_the_states(tmp_path):
    rules = COUNTER.format("Win('you')")
    few, many = (len(Compiled(tmp_path, rules.replace("== 3", f"== {n}")).page) for n in (3, 10**6))
    assert many - few < 10


def test_showing_a_number_is_refused_with_the_line(tmp_path):
    with pytest.raises(Unsupported, match="return strings") as refusal:
        Compiled(tmp_path, COUNTER.replace("== 3", "== 3000").format("count"))
    assert refusal.value.line


@pytest.mark.parametrize("other", ["Bold('b')", "Tile('t', colour='red')", "Row('<i', Bold('b'))"])
def test_text_to_escape_stands_beside_pieces_that_are_painted_early(tmp_path, other):
    rules = f"""from golf import Row, Tile
START = 0
def screen(count):
    return ["<a"[: count + 1], "a ", {other}, Link("on", 1 - count)]
"""
    compiled = Compiled(tmp_path, rules)
    assert compiled.verify().complete
    assert "<aa" in compiled.play().click("on").text
