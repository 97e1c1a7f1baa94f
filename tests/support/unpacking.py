"""For tests that read or spoil the script of a query page, which may have come out packed."""

import html
import json
import re

import quickjs
from bs4 import BeautifulSoup

_UNPACKER = re.compile(r"(for\(\$=.*\$=join\(shift\(\)\);)(.*)", re.DOTALL)


def unpacked(page):
    """A page that does the same, with its script in the open."""
    style = BeautifulSoup(page.removeprefix("\ufeff"), "html5lib").style
    if not (found := style and _UNPACKER.fullmatch(style.get("onload", ""))):
        return page
    text = quickjs.Context().eval(found[1] + "$")
    script = (
        text if found[2] == "eval($)" else f"$={json.dumps(text, ensure_ascii=False)};{found[2]}"
    )
    quoted = html.escape(script, quote=False).replace("&lt;", "<").replace("&gt;", ">")
    return '\ufeff<style onload="' + quoted.replace('"', "&quot;") + '">'
