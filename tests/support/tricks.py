"""Each trick on and off: a game where it pays, and what it does to the script there."""

from typing import NamedTuple

from support.places import GAMES, ROOT

from golf.compiler.encodings import encoding_of
from golf.compiler.encodings.apart import TURN_AS_CODE, Apart
from golf.compiler.encodings.array import Array
from golf.compiler.encodings.bits import SPILL, Bits
from golf.compiler.encodings.board import BESIDE, CODES, NEIGHBOURS_BY_OFFSET
from golf.compiler.encodings.digit_string import DigitString
from golf.compiler.encodings.from_marks import FromMarks
from golf.compiler.encodings.layout import BACKWARDS, GUARD, OFFSET
from golf.compiler.encodings.low_bit import LowBit
from golf.compiler.encodings.relations import Formula
from golf.compiler.encodings.sequence import LINE_BY_LOOP, PUT_BY_MAPPING, REACH
from golf.compiler.rewrites.one_line_test import LINE_TEST, Whose
from golf.compiler.rewrites.stencil import STENCIL
from golf.compiler.variants import DIRECTLY, HELPERS_AS_TABLES, UNROLLING
from golf.script.drafts import HELPER_FUNCTIONS
from golf.script.links.cells import COMPUTED_ENTITIES
from golf.script.links.drawing import (
    BREAK_AFTER_ROWS,
    COUNTER,
    LEADING_BREAK,
    ONE_WRITE,
    TRAILING_BREAK,
)
from golf.script.links.footer import BACKGROUND_BY_TEST
from golf.script.links.look import OPEN_LINKS, ROWS, Rows
from golf.script.links.survey import SURVEY
from golf.script.urls import URL_FORMAT
from golf.script.urls.fields import EXACT_BOARD, NO_DEFAULTS, ONE_STRING, FieldUrls
from golf.script.urls.moves import MoveUrls

BOARD, TURN = encoding_of("board"), encoding_of("turn")
SAMPLES = ROOT / "tests/samples/tricks"

# A game, and its settings.
TICTACTOE = "tictactoe", {}
CONNECT = "connect4", {"WIDTH": 3, "HEIGHT": 3, "LINE": 3}
LIGHTS = "lightsout", {"WIDTH": 3, "HEIGHT": 3}
SLIDING = "fifteen", {"WIDTH": 2, "HEIGHT": 2}

GUARDED_BITS = {BOARD: Bits, GUARD: True}
COUNTING_DOWN = {**GUARDED_BITS, BACKWARDS: True}


class Trick(NamedTuple):
    choice: object
    off: object
    on: object
    game: tuple
    others: dict
    """The other choices that are off their defaults."""
    before: str
    after: str
    saves: int


TRICKS = {
    "`click` on symbols": Trick(
        DIRECTLY["click"],
        True,
        False,
        TICTACTOE,
        {},
        "rules_click([...board],cell,",
        "board.slice(0,cell)+-~turn",
        150,
    ),
    "`result` on symbols": Trick(
        DIRECTLY["result"], True, False, TICTACTOE, {}, "rules_result([...board],", "/([12])(", 80
    ),
    "Loops written out": Trick(
        UNROLLING, 0, 2, TICTACTOE, COUNTING_DOWN, "'XO'[[0,1].find(callback)]", "'OX'[~~turn]", 152
    ),
    "Helpers as tables": Trick(
        HELPERS_AS_TABLES,
        False,
        True,
        (SAMPLES / "primes.py", {}),
        {},
        "[...Array(cell).keys()].filter(item=>cell%-~item<1).length-2",
        "83>>cell&1",
        41,
    ),
    "One line test": Trick(
        LINE_TEST,
        None,
        Whose.ANY_MARK,
        TICTACTOE,
        {GUARD: True},
        "shared?'X wins':shared?'O wins'",
        "shared?'OX'[~~turn]+' wins'",
        55,
    ),
    "Only the mover's line": Trick(
        LINE_TEST,
        Whose.ANY_MARK,
        Whose.MOVER,
        TICTACTOE,
        {BOARD: Bits, BACKWARDS: True},
        "[1,2].some(",
        "2>>turn",
        12,
    ),
    "A move as one mask": Trick(
        STENCIL,
        None,
        True,
        LIGHTS,
        COUNTING_DOWN,
        ".reduce((carriedA,item)=>carriedA^1<<",
        "board^313<<cell>>4",
        120,
    ),
    "A string of digits": Trick(
        BOARD,
        Array,
        DigitString,
        LIGHTS,
        {OPEN_LINKS: True, SURVEY: True, COUNTER: True},
        "board=[...URL.split`?`[1]||'000000000']",
        "[,board='000000000']=URL.split`?`",
        20,
    ),
    "An array": Trick(
        BOARD,
        DigitString,
        Array,
        SLIDING,
        {},
        "board.slice(0,cell)+board[shared]+board.slice(-~cell)",
        "board.with(cell,board[shared])",
        11,
    ),
    "Bit fields": Trick(
        BOARD,
        DigitString,
        Bits,
        TICTACTOE,
        {GUARD: True},
        "board.slice(0,cell)+-~turn+board.slice(-~cell)",
        "board|-~turn<<cell",
        42,
    ),
    "The turn from the marks": Trick(
        TURN,
        Apart,
        FromMarks,
        TICTACTOE,
        COUNTING_DOWN,
        "?${board|-~turn<<cell}?${turn^1}",
        "?${board|board%3+1<<cell}",
        5,
    ),
    "The turn in the lowest bit": Trick(
        TURN,
        Apart,
        LowBit,
        (GAMES / "last_one.py", {}),
        {**COUNTING_DOWN, SURVEY: False},
        "'BA'[~~turn]",
        "'BA'[board&1]",
        1,
    ),
    "The turn as a mark's code": Trick(
        TURN_AS_CODE,
        False,
        True,
        CONNECT,
        {BOARD: Array, GUARD: True},
        "(cell),-~turn)",
        "(cell),turn)",
        1,
    ),
    "A guard column": Trick(
        GUARD, False, True, TICTACTOE, {}, ".test(board.replace(/.../g,'$&-'))", ".test(board)", 97
    ),
    "Cells backwards": Trick(
        BACKWARDS,
        False,
        True,
        LIGHTS,
        {**GUARDED_BITS, SURVEY: True},
        "for(cell=0;++cell<12;)",
        "for(cell=12;--cell;)",
        2,
    ),
    "A spare first slot": Trick(
        OFFSET,
        0,
        1,
        TICTACTOE,
        COUNTING_DOWN,
        "for(cell=22;cell>-4;cell-=2)",
        "for(cell=26;cell;)",
        6,
    ),
    "Codes reordered": Trick(
        CODES,
        (1, 0),
        (0, 1),
        LIGHTS,
        COUNTING_DOWN,
        "[,board=3822]=URL.split`?`",
        "board=URL.split`?`[1]",
        5,
    ),
    "A mask that spills": Trick(
        SPILL, False, True, LIGHTS, COUNTING_DOWN, "313<<cell>>4&3822}", "313<<cell>>4}", 5
    ),
    "Puts in one pass": Trick(
        PUT_BY_MAPPING,
        False,
        True,
        SLIDING,
        {GUARD: True},
        ".slice(0,shared)+own+",
        "board.replace(/./g,(glyph,other)=>",
        23,
    ),
    "Lines by a loop": Trick(
        LINE_BY_LOOP,
        False,
        True,
        TICTACTOE,
        {},
        "/([12])(\\1\\1|..\\1..\\1|",
        "`([12])(.{${item}}\\\\1){2}`",
        10,
    ),
    "Beside, by distance": Trick(
        BESIDE,
        Formula.ELLIPSE,
        Formula.DISTANCE,
        LIGHTS,
        {GUARD: True, STENCIL: None},
        "**2+(~-cell%4-item%3)**2*8<17",
        "11%(shared=cell-item+~(item/3))<1",
        18,
    ),
    "In reach, by distance": Trick(
        REACH,
        Formula.ELLIPSE,
        Formula.DISTANCE,
        ("lightsout", {"WIDTH": 1, "HEIGHT": 4}),
        {GUARD: True},
        "(cell-other)**2+(0- -~other%2&1)*4<5",
        "!(cell-other&&(cell-other)**2-4)",
        7,
    ),
    "Neighbours by offset": Trick(
        NEIGHBOURS_BY_OFFSET,
        False,
        True,
        (GAMES / "pegs.py", {}),
        {BOARD: Array, GUARD: True, BACKWARDS: True},
        "[...Array(25).keys()]",
        "[-5,-1,1,5]",
        15,
    ),
    "A list of moves": Trick(
        URL_FORMAT,
        FieldUrls,
        MoveUrls,
        (SAMPLES / "crowd.py", {}),
        {BOARD: Array},
        "location.search.match(/\\d+/g)",
        "for(cell of URL.split`?`.slice(1))",
        4,
    ),
    "One string of digits": Trick(
        ONE_STRING,
        False,
        True,
        CONNECT,
        {BOARD: Array, GUARD: True},
        "URL.split`?`;board=[...board]",
        "[turn,...board]=URL.split`?`[1]",
        7,
    ),
    "No default for 0": Trick(
        NO_DEFAULTS,
        False,
        True,
        (GAMES / "chomp.py", {"WIDTH": 3, "HEIGHT": 3}),
        {BOARD: Bits, STENCIL: None},
        "[,board,turn=0]",
        "[,board,turn]",
        2,
    ),
    "A real number from the URL": Trick(
        EXACT_BOARD,
        False,
        True,
        TICTACTOE,
        {**COUNTING_DOWN, TURN: FromMarks},
        "~~board%3",
        "URL.split`?`[1]|0",
        2,
    ),
    "Answers while drawing": Trick(
        SURVEY,
        False,
        True,
        TICTACTOE,
        COUNTING_DOWN,
        "~board&~(board>>1)&5526612?'':'Draw'",
        "caption='Draw'",
        13,
    ),
    "Open links": Trick(
        OPEN_LINKS,
        False,
        True,
        LIGHTS,
        COUNTING_DOWN,
        ".link(`?${",
        "<a style=font:8em' href=?${",
        11,
    ),
    "A tag for each row": Trick(
        ROWS,
        Rows.ONE_TAG,
        Rows.TAG_FOR_EACH,
        TICTACTOE,
        COUNTING_DOWN,
        "write`<pre style=font-size:9vh>`",
        ":'<pre style=font-size:9vh>')",
        9,
    ),
    "Computed entities": Trick(
        COMPUTED_ENTITIES,
        False,
        True,
        LIGHTS,
        {**COUNTING_DOWN, OPEN_LINKS: True},
        "'⚪⚫'[shared]",
        "&#${9898+",
        10,
    ),
    "Background by a test": Trick(
        BACKGROUND_BY_TEST,
        False,
        True,
        ("lightsout", {"WIDTH": 3, "HEIGHT": 2}),
        GUARDED_BITS,
        "bgColor=~board&238?'':0",
        "~board&238?0:bgColor=0",
        1,
    ),
    "A counter": Trick(
        COUNTER,
        False,
        True,
        LIGHTS,
        {OPEN_LINKS: True, SURVEY: True, COMPUTED_ENTITIES: True},
        "board.replace(/./g,(own,cell)=>",
        "cell<9;++cell)",
        10,
    ),
    "One write": Trick(
        ONE_WRITE,
        False,
        True,
        ("tictactoe", {"FONT_SIZE": "2em"}),
        COUNTING_DOWN,
        "write`<pre style=font-size:2em>`",
        "page='<pre style=font-size:2em>'",
        5,
    ),
    "Breaks after rows": Trick(
        BREAK_AFTER_ROWS,
        False,
        True,
        (GAMES / "chomp.py", {}),
        {BOARD: Bits, STENCIL: None},
        "(cell%6?'':'<pre>')+",
        "+(~cell%6?'':markup)",
        2,
    ),
    "A leading break": Trick(
        LEADING_BREAK,
        False,
        True,
        ("lightsout", {"WIDTH": 3, "HEIGHT": 2}),
        COUNTING_DOWN,
        "for(cell=8;--cell;)",
        "for(cell=9;--cell;board=URL.split`?`[1])",
        1,
    ),
    "A trailing break": Trick(
        TRAILING_BREAK,
        False,
        True,
        TICTACTOE,
        COUNTING_DOWN,
        "for(cell=26;cell-=2;)",
        "for(cell=26;cell;)",
        2,
    ),
    "Helper functions": Trick(
        HELPER_FUNCTIONS,
        False,
        True,
        (GAMES / "pegs.py", {}),
        {BOARD: Array},
        "(cell-item)**2+(cell%5-item%5)**2*10>25",
        "helper(cell,item)",
        65,
    ),
}
