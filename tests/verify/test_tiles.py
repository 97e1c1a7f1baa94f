"""On a polished page, any element may be the tile, and so may the link itself."""

import pytest

from golf import api

GAME = '''
"""Fill: fill them."""
from golf import Grid
START = "____"
def screen(cells):
    fill = lambda n: cells[:n] + "X" + cells[n + 1 :] if cells[n] == "_" else None
    return [Grid(cells, fill, width=2)]
'''
BOX = "display:inline-block;width:2em"
# The sheet, the board's element, what ends a row, and the tiles that are a move and are none.
MARKUPS = {
    "inside the link": (f"x{{{BOX}}}", "pre", "\\n", "<a @><x> </x></a>", "<x>X</x>"),
    "around the link": (f"x{{{BOX}}}", "pre", "\\n", "<x><a @> </a></x>", "<x>X</x>"),
    "the link": (f"pre>a{{{BOX}}}", "pre", "\\n", "<a @> </a>", "<a>X</a>"),
    "an empty link": (f"div>a{{{BOX}}}", "div", "<br>", "<a @></a>", "<a>X</a>"),
    "a link left open": (f"pre>a{{{BOX}}}", "pre", "</a>\\n", "<a @>", "<a>X"),
    "every link": (f"a{{{BOX}}}", "pre", "\\n", "<a @></a>", "<a>X</a>"),
    "a least width": (
        "pre>a{display:inline-flex;min-width:2em}",
        "pre",
        "\\n",
        "<a @></a>",
        "<a>X</a>",
    ),
    "in a grid": ("div{display:grid;grid:none/repeat(2,2em)}", "div", "", "<a @></a>", "<a>X</a>"),
    "in counted columns": (
        "body{--c:2}body>div{display:grid;grid:auto-flow 2em/repeat(var(--c),2em)}",
        *("div", "", "<a @></a>", "<div>X</div>"),
    ),
    "in listed columns": (
        "div{display:inline-grid;grid-template-columns:1fr minmax(1em, 1fr)}",
        *("div", "", "<a @></a> ", "<b>X</b> "),
    ),
}
BINDINGS = {
    "query": ("href=?!${c.with(n,1).join``}!", "d([...URL.split`!`[1]||'0000'].map(Number))"),
    "live": ("href onclick='return!!d([${c.with(n,1)}])'", "d([0,0,0,0])"),
}


def page(binding, sheet, board, row_end, move, other):
    link, start = BINDINGS[binding]
    home = "href=?" if binding == "query" else "href onclick=return!!d([0,0,0,0])"
    return f"""<style onload="d=c=>close(write(`<title>Fill</title><style>{sheet}</style>
    <h1>Fill</h1><p>Fill them.</p><{board}>`,...c.map((x,n)=>(x?`{other}`:`{move}`)+
    (n%2?`{row_end}`:'')),`</{board}><p><a {home}>New game</a>`));{start}">""".replace("@", link)


@pytest.mark.parametrize("binding", BINDINGS)
@pytest.mark.parametrize("markup", MARKUPS)
def test_a_tile_is_read_whatever_its_element(rules, binding, markup):
    game, right = rules(GAME), page(binding, *MARKUPS[markup])
    assert game.verify(right, polished=True).states == 16
    assert "the page shows" in game.fault(right.replace("with(n,", "with(n^1,"), polished=True)


@pytest.mark.parametrize(
    "sheet", ["div{display:grid;grid:none/repeat(4,2em)}", "div{display:grid}", ""]
)
def test_tiles_must_be_boxes_in_the_right_rows(rules, sheet):
    wrong = page("query", sheet, *MARKUPS["in a grid"][1:])
    assert "the page shows" in rules(GAME).fault(wrong, polished=True)


def test_an_empty_colour_is_none(rules):
    game = rules("""
        from golf import Grid, Tile
        START = 0
        def screen(n):
            return [Grid([Tile("a", "", "navy")], lambda cell: 1 - n, 1)]
    """)
    assert b"#fff" in api.build(game.path, "live", effort=0, readable=True).page
