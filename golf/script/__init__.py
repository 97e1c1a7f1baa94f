"""For emitters whose pages have a script: compiled rules, a state in the URL, and the search.

These names are public, and the modules inside are not. docs/emitters.md shows them in use.
"""

from golf.compiler.choices import Choice, Choices, flag, require
from golf.compiler.js.node import Js
from golf.compiler.js.parse import fragments
from golf.script.compiling import search
from golf.script.links import link_pages
from golf.script.rules import Cell, Opponent, Rules
from golf.script.scenes.screens import Screens, search_screens
from golf.script.script import Script
from golf.script.table import table_pages
from golf.script.texts import text, text_width

__all__ = [
    "Cell",
    "Choice",
    "Choices",
    "Js",
    "Opponent",
    "Rules",
    "Screens",
    "Script",
    "flag",
    "fragments",
    "link_pages",
    "require",
    "search",
    "search_screens",
    "table_pages",
    "text",
    "text_width",
]
