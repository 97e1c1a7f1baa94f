"""A message for CSS that is past what its parser can take, wherever that is noticed."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from golf.base.errors import GolfError


@contextmanager
def refusing_excessive_css(name: str) -> Iterator[None]:
    """tinycss2 recurses over brackets, and Python reads no integer of more than 4,300 digits."""
    try:
        yield
    except (RecursionError, ValueError) as error:
        frames = traceback.walk_tb(error.__traceback__)
        if not any(frame.f_globals.get("__package__") == "tinycss2" for frame, _ in frames):
            raise
        is_deep = isinstance(error, RecursionError)
        raise GolfError(
            "has CSS with "
            + ("brackets nested hundreds deep" if is_deep else "a number of thousands of digits"),
            file=name,
            fix="close the brackets that are left open." if is_deep else "shorten the number.",
        ) from None
