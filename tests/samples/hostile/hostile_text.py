"""A story whose text and labels look like markup."""

from golf import Link

START = 0
LINES = [
    "<script>alert(1)</script>",
    "</pre><!-- &amp; &lt &#65; &copy",
    "<_ <3 <<b a<b ]]> &",
    "été é1 é; é= ñx € 日本 <",
]


def screen(state):
    if state == len(LINES):
        return ["</a>The end &"]
    return [LINES[state], "\n", Link(LINES[state - 1], state + 1), "<", Link("&", 0), "amp;"]
