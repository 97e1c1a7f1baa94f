"""The one escaper: short spellings, and whatever it writes reads back as the same text."""

import html5lib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.markup.escape import attribute_value, escape

PIECES = [*"<>&#;=x1a/!\"' \n\ré⚪€", "amp", "lt", "not", "in;", "copy", "&#", "&amp"]
NASTY = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
ENCODINGS = st.sampled_from(["ascii", "utf-8", "cp1252"])
seeded = settings(max_examples=400, derandomize=True, deadline=None)


def first_element(markup):
    return html5lib.parseFragment(markup, namespaceHTMLElements=False)[0]


@pytest.mark.parametrize(
    ("text", "before", "markup"),
    [
        ("a < b & c", None, "a < b & c"),
        ("R&D;", None, "R&D;"),
        ("R&D", "<", "R&D"),
        ("R&D", None, "R&#38D"),
        ("<b>", None, "&#60b>"),
        ("a<", "<", "a<"),
        ("a<", None, "a&lt;"),
        ("&notin;", "<", "&#38notin;"),
        ("⚪⚪x⚪1⚪", "<", "&#9898&#9898x&#9898;1&#9898"),
    ],
)
def test_text(text, before, markup):
    assert escape(text, before=before) == markup


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("a < b & c", "a < b & c"),
        ("<_", "&lt;_"),
        ("&amp", "&#38;amp"),
        ("⚪⚪", "&#9898&#9898"),
        ("⚪x", "&#9898;x"),
        ("é é", "&#233 &#233"),
    ],
)
def test_text_for_text_browsers(text, markup):
    assert escape(text, text_browsers=True) == markup


@pytest.mark.parametrize(
    ("value", "markup"),
    [
        ("", '""'),
        ("f(a&b);c&d;", "f(a&b);c&d;"),
        ("a=>b>c>d", '"a=>b>c>d"'),
        ('say "a" "b"', """'say "a" "b"'"""),
        ("?a&copy=1&ltd", "?a&copy=1&ltd"),
        ("f('&lt')", "f('&#38lt')"),
        ("f(`&#989${a}`)", "f(`&#38#989${a}`)"),
        ("f(`&#${a}`)", "f(`&#${a}`)"),
        ("f('é1')", "f('&#233;1')"),
    ],
)
def test_attribute_value(value, markup):
    assert attribute_value(value) == markup


@seeded
@given(NASTY, NASTY, ENCODINGS)
def test_pieces_of_text_read_back_when_joined(first, second, encoding):
    markup = escape(first, encoding) + escape(second, encoding, before="<")
    assert first_element(f"<p>.{markup}<a>".encode(encoding).decode(encoding)).text == (
        f".{first}{second}"
    )


@seeded
@given(NASTY, ENCODINGS)
def test_text_for_text_browsers_reads_back(text, encoding):
    markup = escape(text, encoding, text_browsers=True)
    assert first_element(f"<p>.{markup}<a>".encode(encoding).decode(encoding)).text == f".{text}"


@seeded
@given(NASTY, ENCODINGS)
def test_a_value_reads_back(value, encoding):
    markup = f"<p title={attribute_value(value, encoding)}>".encode(encoding).decode(encoding)
    assert first_element(markup).attrib == {"title": value}
