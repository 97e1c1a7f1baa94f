"""Pages of each kind for 2×2 Lights Out, small enough to open many times."""

from functools import cache

from golf import api

SETTINGS = {"WIDTH": 2, "HEIGHT": 2, "FONT_SIZE": None}
SOLUTION = (0, 1, 2, 3)
START, AFTER_ONE, AFTER_TWO = "⚪⚪\n⚪⚪", "⚫⚫\n⚫⚪", "⚪⚪\n⚫⚫"


@cache
def built(emitter, **options):
    return api.build("lightsout", emitter, settings=SETTINGS, **options).page


def query_page(reads="URL.split('?')[1]"):
    """A click flips every light but the one across from it."""
    return f"""<svg onload="off = +({reads}) || 0;
        for (cell = 0; cell < 4; cell++) write(
            '<a href=?' + (off ^ 15 ^ 8 >> cell) + '>&#' + (9898 + (off >> cell & 1)) + ';</a>',
            cell % 2 ? '<br>' : '');
        if (off == 15) bgColor = 'black';
        close()">""".encode()
