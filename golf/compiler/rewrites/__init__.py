"""Rewrites of a whole program, each into one that is equal where its precondition holds."""

from typing import Any

from golf.compiler.rewrites import one_line_test, stencil
from golf.compiler.rewrites.rewrite import Rewrite

# In the order that they are applied.
REWRITES: tuple[Rewrite[Any], ...] = (one_line_test.REWRITE, stencil.REWRITE)
