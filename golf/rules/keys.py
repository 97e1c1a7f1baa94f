"""The keys that a `Link` may have: values of `KeyboardEvent.key`."""

from golf.base.errors import suggest

NAMED_KEYS = (
    *("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "Home", "End", "PageUp", "PageDown"),
    *("Enter", "Escape", "Backspace", "Delete", "Insert", "Tab", "Shift", "Control", "Alt"),
    *(f"F{number}" for number in range(1, 13)),
)
_MEANT = {"space": " ", "spacebar": " ", "return": "Enter", "\n": "Enter", "ctrl": "Control"}
_MEANT |= {name[5:].lower(): name for name in NAMED_KEYS[:4]}
_MEANT |= dict(zip("←↑→↓", NAMED_KEYS, strict=False))


def key_fix(key: object) -> str | None:
    """How to mend a key's name, if no keyboard sends it."""
    if not isinstance(key, str):
        return 'give the key as a string, such as "ArrowLeft" or "1".'
    if key.lower() in _MEANT:
        return f'write key="{_MEANT[key.lower()]}".'
    if key in NAMED_KEYS or (len(key) == 1 and key.isprintable()):
        return None
    return f'{suggest(key, NAMED_KEYS)} One character, such as "a" or " ", is a key too.'
