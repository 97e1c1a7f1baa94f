"""The colours that `Solved(background=...)` accepts."""

from tinycss2.color3 import parse_color


def parse_colour(text: object) -> str | None:
    """An opaque CSS colour as `#rrggbb`, or None if the text is not one."""
    colour = parse_color(text) if isinstance(text, str) else None
    if not isinstance(colour, tuple) or colour[3] != 1:
        return None
    return "#" + "".join(f"{round(min(max(part, 0), 1) * 255):02x}" for part in colour[:3])
