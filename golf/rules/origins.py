"""Which line of the rules made a value. It is found by calling them again, for a message."""

import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

from golf.rules.source import Source


def origins(source: Source, call: Callable[[], object]) -> list[tuple[object, int]]:
    """Each object that the rules build from a class or return, with the line, in order."""
    made: list[tuple[object, int]] = []

    def watch(frame: FrameType, event: str, result: object) -> None:
        maker: FrameType | None = frame
        if frame.f_code.co_name in ("__new__", "__init__"):
            maker, result = frame.f_back, frame.f_locals.get("self", result)
        if event == "return" and maker and maker.f_globals is source.names:
            made.append((result, maker.f_lineno))

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        with suppress(Exception):
            call()
    finally:
        sys.setprofile(before)
    return made
