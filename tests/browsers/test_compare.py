"""Comparing two pages on screen."""

import pytest

from emitters.anchor.markup import PADDING
from golf import api
from golf.api import CheckFailed
from golf.browsers.compare import compare_in

PLAIN = b"<!doctype html><h1>Title</h1>\n<pre>X  O</pre>\n<div style='border:solid'></div>"
STORY = (
    "<pre>Hall\n<a href=#attic>up</a><hr id=attic>Attic  <i>dust</i>\n<a href=#roof>out</a>"
    f"<hr id=roof>Roof{PADDING}"
).encode()


@pytest.fixture(autouse=True)
def less_patience(monkeypatch):
    monkeypatch.setattr("golf.browsers.sight.PATIENCE_SECONDS", 2)


def test_other_ids_order_and_separators_are_no_difference(any_browser):
    pages = [
        api.build("nim", "anchor", settings={"HEAPS": (1, 2)}, readable=readable).page
        for readable in (True, False)
    ]
    assert compare_in(any_browser, *pages) == []


def test_a_difference_two_clicks_in(any_browser):
    with pytest.raises(CheckFailed, match=r"after 2 clicks, (?s:.*)Room"):
        compare_in(any_browser, STORY, STORY.replace(b"Roof", b"Room"))


def test_markup_that_draws_the_same_pixels(browser_for):
    assert compare_in(browser_for("chromium"), PLAIN, PLAIN.replace(b"\n", b"")) == []


@pytest.mark.parametrize(
    ("page", "old", "new", "expected"),
    [
        (PLAIN, b"X  O", b"X O", "the space before 'O'"),
        (PLAIN, b"solid", b"dotted", "the picture is not"),
        (PLAIN, b"</div>", b"</div><script>missing()</script>", "script fails"),
        (STORY, b"<i>", b"", "'d' is .* and was .*italic"),
    ],
    ids=["spaces", "border", "script", "emphasis"],
)
def test_a_visible_difference(browser_for, page, old, new, expected):
    with pytest.raises(CheckFailed, match=expected):
        compare_in(browser_for("chromium"), page, page.replace(old, new))


def test_a_page_that_differs_from_itself_is_said_to(browser_for):
    page = b"<script>document.write(Math.random())</script>"
    [note] = compare_in(browser_for("chromium"), page, page)
    assert "changes on every load" in note
