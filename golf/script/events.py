"""What a page's script does beside clicks: keys, swipes, long presses, typing and the clock."""

from collections.abc import Collection
from string import ascii_letters

from golf.compiler.direct.screen_translation import Contents
from golf.compiler.js import tree
from golf.compiler.js.expressions import Global
from golf.compiler.js.parse import fragments
from golf.compiler.js.tree import Js
from golf.markup.escape import attribute_value
from golf.rules.words import After, Input

js = fragments("event")

# Markup names these three, so their names cannot be changed as a variable's is.
FOLLOW, TYPE, CLOCK = Global("F"), Global("I"), Global("A")
# Properties of FOLLOW need no first value, and outlast a drawing.
TYPED_IN, TYPED = js("F.n"), js("F.t")

# A link's id is the number of these that are down with its key, and then the key. So Ctrl+R finds
# no link, and stays the browser's. No variable or global starts so, and no frame's index.
_NAME = "event.ctrlKey + event.altKey + event.metaKey + event.key"
KEY_PREFIX = "0"
MODIFIER_KEYS = ("Control", "Alt")
# Or the id is the key's code, negated. With a modifier this asks for a frame, and there is none.
_LINK_BY_CODE = js("self[event.ctrlKey | event.altKey | event.metaKey || -event.which]")
# Digits and signs are left out, since their codes depend on the layout and on the number pad.
_CODES = {letter: ord(letter.upper()) for letter in ascii_letters + " "}
_CODES |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
_CODES |= {"Backspace": 8, "Enter": 13, "Escape": 27}

# A held finger makes a `contextmenu` on Android, and nothing on an iPhone. Scrolling cancels it.
_LONG_PRESS = """
    self.ontouchstart = event => F.p = event.timeStamp,
    self.onpointercancel = event => F.p = 1 / 0,
    self.ontouchend = event => !(event.timeStamp - F.p > 400 && $held) || event.oncontextmenu()
"""
_HELD = js("event = event.target.closest('[oncontextmenu]')")
_SHIFT_ENTER = "event.shiftKey && event.key == 'Enter' ? !$held || event.oncontextmenu() : $press"
# A query page has no FOLLOW, so an object that every page has holds where a swipe began.
_SWIPES = """
    self.onpointerdown = event => Math.s = event,
    self.onpointerup = (up, x = up.x - Math.s.x, y = up.y - Math.s.y) =>
        x * x + y * y > 900 && self.onkeydown((
            up.key = 'Arrow' + (x * x > y * y ? x > 0 ? 'Right' : 'Left' : y > 0 ? 'Down' : 'Up'),
            up
        ))
"""
# Drawing makes new fields, so what was typed and the focus are handed on to them.
_KEEPING_FIELDS = """((old, at = old.indexOf(document.activeElement)) => (
    $drawing,
    $fields.map((field, n) => (field.value = (old[n] || field).value, n == at && field.focus()))
))($fields)"""
_FIELDS = js("[...document.querySelectorAll('input')]")
_FOCUS = js("$fields.reverse().map(field => field.focus())", fields=_FIELDS)
# The screen is drawn again, which tries the text. If the rules take it, that clears TYPED_IN.
_TYPE = """I = (number, event) => event.key == 'Enter' && (
    F.n = number, F.t = event.target.value, $redraw, F.n ? F.n = 0 : (F(number), $focus)
)"""
# It runs on through every screen that has a clock, and does nothing while the tab is hidden.
_TICKS = """F.c = self.A
    ? F.c || setInterval(unused => $is_paused || $tick, $milliseconds)
    : clearInterval(F.c)"""
# Where waits differ, each tick stops it, and the next screen starts it with its own.
_STOP, _OWN_WAIT = js("F.c = clearInterval(F.c)"), js("A.title * 1e3")
_HIDDEN = js("document.hidden")
# The next tick's `write` would call off the load of the page that a player is leaving for. So the
# clock pauses until the page is gone, and runs if Back restores it, or a new screen is drawn.
# Of the two events' names, only "beforeunload" has a tenth letter.
_LEAVING = js("F.l = 0, onbeforeunload = onpagehide = event => F.l = event.type[9]")
_HIDDEN_OR_LEFT = js("document.hidden || F.l")


def key_codes(seen: Contents) -> dict[str, int] | None:
    """The `which` of every key, if that tells them apart. It is the same for a letter's two cases.

    `id=-37` is shorter than `id=0ArrowLeft`, and four arrows may then be a formula.
    """
    keys = sorted(key for key in seen.keys if key in _CODES)
    codes = {key: _CODES[key] for key in keys}
    return codes if len(set(codes.values())) == len(seen.keys) else None


def _link_by_name(keys: Collection[str | None]) -> Js:
    """The link for a key press, or something falsy. None among `keys` stands for any."""
    letters = [key or "aA" for key in keys if len(key or "a") == 1]
    cases = [
        (method, cased)
        for method, cased in (("toLowerCase", str.lower), ("toUpperCase", str.upper))
        if any(cased(letter) == letter != letter.swapcase() for letter in "".join(letters))
    ]
    for method, cased in cases:
        if all(key and cased(key) == key for key in keys):
            return js(f"self[{_NAME}.{method}()]")
    others = "".join(f" || self[event.{method}()]" for method, _ in cases)
    return js(f"self[event = {_NAME}]{others}" if cases else f"self[{_NAME}]")


def identified(key: str | None) -> str:
    prefix = "1" if key in MODIFIER_KEYS else KEY_PREFIX
    return f"id={attribute_value(prefix + key, 'utf-8')} " if key else ""


def has_arrows(keys: Collection[str | None]) -> bool:
    return any(key is None or key.startswith("Arrow") for key in keys)


def listeners(
    seen: Contents, takes_swipes: bool, own_keys: Js | None = None, by_code: bool = False
) -> Js:
    """On a page that writes itself they stand after write(), which would erase them.

    Where `own_keys` is truthy for an `event`, that key follows no link.
    """
    link = _LINK_BY_CODE if by_code else _link_by_name(seen.keys)
    press = js("(event = $link) && !!event.click()", link=link)  # False keeps it from scrolling.
    steps = []
    if Input in seen.words:
        press = js("event.target.localName == 'input' || $press", press=press)
        steps.append(js(_TYPE, redraw=_keeping_fields(js("F(1)")), focus=_FOCUS))
    if own_keys:
        press = tree.binary("||", own_keys, press)
    press = press if seen.keys else js("1")
    if seen.has_right_clicks:
        press = js(_SHIFT_ENTER, held=_HELD, press=press)
        steps.append(js(_LONG_PRESS, held=_HELD))
    if seen.keys or seen.has_right_clicks:
        steps.append(js("self.onkeydown = event => $press", press=press))
    if takes_swipes and has_arrows(seen.keys):
        steps.append(js(_SWIPES))
    return tree.comma(*steps)


def after_drawing(seen: Contents, writes: bool = False) -> Js:
    """Where links have keys, a field does not take the focus from them until it is used."""
    has_fields, wait = Input in seen.words, only_wait(seen)
    steps = [_FOCUS] if has_fields and not seen.keys else []
    if After in seen.words:
        tick = js("A.click()") if wait else js("A.click($stop)", stop=_STOP)
        tick = _keeping_fields(tick) if has_fields else tick
        is_paused = _HIDDEN_OR_LEFT if writes else _HIDDEN
        steps.append(js(_TICKS, tick=tick, is_paused=is_paused, milliseconds=wait or _OWN_WAIT))
        steps += [_LEAVING] if writes else []
    return tree.comma(*steps)


def only_wait(seen: Contents) -> Js | None:
    """In milliseconds, if every `After` has the same."""
    match list(seen.waits):
        case [int() | float() as seconds]:
            return tree.number(round(seconds * 1000))
    return None


def _keeping_fields(drawing: Js) -> Js:
    return js(_KEEPING_FIELDS, drawing=drawing, fields=_FIELDS)
