"""Noticing a name that golf would have read, had it been spelt right."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from golf.rules.source import Source, bound_by

_KNOWN = (
    *("START", "GLYPHS", "PLAYERS", "SHOW_TURN", "LABELS", "FONT_SIZE", "SOLUTION"),
    *("click", "result", "screen"),
)


def near_misses(source: Source) -> Iterator[tuple[str, str]]:
    """Each top-level name that nothing reads, with the missing name that it is close to."""
    names = (node for node in ast.walk(source.tree) if isinstance(node, ast.Name))
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    missing = {name.lower(): name for name in _KNOWN if name not in source.names}
    defined = dict.fromkeys(name for node in source.tree.body for name in bound_by(node))
    for name in defined:
        if name not in read and name not in _KNOWN:
            for meant in get_close_matches(name.lower(), missing, n=1, cutoff=0.8):
                yield name, missing[meant]
