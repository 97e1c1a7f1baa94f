"""Packed pages in the three graphical browsers, from file:// and from a server."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from golf.pack.inflating import inflating_pages
from golf.pack.original import Original
from golf.pack.substituting import substituting_pages

ROOMS = "<pre>" + "".join(
    f"<hr id=r{n}>room {n} &eacute;<a id=go{n} href=#r{(n + 3) % 7}>on</a>" + "\n" * 60
    for n in range(7)
)
ANCHORS = "<!doctype html><title>Rooms</title><style>:target{color:red}</style>" + ROOMS + "\n" * 99
COUNTER = "n=+URL.split`?`[1]||0;write(`<a id=more href=?${n+1}>counter counter counter ${n}`)"
QUERY = f'<svg onload="with(document){{{COUNTER};close()}}">'
LOADING = (
    "<body onload=log.append('body,')><p id=log></p><script>log.append('script,');log.append('');"
    "addEventListener('DOMContentLoaded',()=>log.append('ready,'))</script>"
)


def packed_forms(markup):
    """By substrings, inflating from ASCII, and inflating from UTF-16."""
    original = Original(markup.encode())
    narrow, _, wide = inflating_pages(original, effort=0)
    return [form.page for form in (*substituting_pages(original, effort=0), narrow, wide)]


@pytest.fixture
def urls(serve, tmp_path):
    def publish(markup):
        forms = packed_forms(markup)
        assert len(forms) >= 3
        for number, page in enumerate(forms):
            path = tmp_path / f"{len(markup)}-{number}.html"
            path.write_bytes(page)
            yield from (path.as_uri(), serve(page))

    return publish


def expect(driver, expression, wanted):
    script = f"try{{return document.readyState=='complete'&&{expression}}}catch{{}}"
    WebDriverWait(driver, 20, poll_frequency=0.02).until(
        lambda _: driver.execute_script(script) == wanted,
        f"{expression} is not {wanted!r} at {driver.current_url}",
    )


def expect_room(driver, name):
    at_top = "Math.abs(document.querySelector(':target').getBoundingClientRect().top)<3"
    expect(driver, f"{at_top}&&document.querySelector(':target').id", name)


def test_fragments_back_and_reload(graphical, urls):
    for url in urls(ANCHORS):
        graphical.get(url)
        expect(graphical, "document.compatMode+document.title+go0.previousSibling.data",
               "CSS1CompatRoomsroom 0 é")  # fmt: skip
        for link, room in (("go0", "r3"), ("go3", "r6")):
            graphical.find_element("id", link).click()
            expect_room(graphical, room)
        graphical.refresh()
        expect_room(graphical, "r6")
        graphical.back()
        expect_room(graphical, "r3")


def test_a_page_that_takes_long_to_inflate_keeps_its_place_on_reload(graphical, serve):
    large = ANCHORS + "<b>filler</b>" * 20_000
    *_, packed = inflating_pages(Original(large.encode()), effort=0)
    graphical.get(serve(packed.page) + "#r0")
    expect_room(graphical, "r0")
    graphical.find_element("id", "go0").click()
    expect_room(graphical, "r3")
    graphical.refresh()
    expect_room(graphical, "r3")
    graphical.back()
    expect_room(graphical, "r0")


def test_a_shared_fragment_opens_its_screen_and_back_leaves(graphical, urls, serve):
    before = serve("<title>before</title>")
    for url in urls(ANCHORS):
        graphical.get(before)
        graphical.get(url + "#r4")
        expect_room(graphical, "r4")
        graphical.back()
        expect(graphical, "document.title", "before")


def test_query_pages(graphical, urls, serve, tmp_path):
    blank = tmp_path / "blank.html"
    blank.write_text("<p>")
    for url in urls(QUERY):
        graphical.get(blank.as_uri() if url.startswith("file:") else serve("<p>"))
        # Firefox's driver waits for ever on a page that replaces itself while it loads.
        graphical.execute_script("location=arguments[0]", url + "?4")
        expect(graphical, "document.body.innerText", "counter counter counter 4")
        # A real click: a scripted one just after loading may replace the history entry.
        graphical.find_element("id", "more").click()
        expect(graphical, "document.body.innerText", "counter counter counter 5")
        graphical.execute_script("history.back()")
        expect(graphical, "document.body.innerText", "counter counter counter 4")


def test_load_handlers_run_once_and_quirks_mode_stays(graphical, urls):
    for url in urls(LOADING):
        graphical.get(url)
        expect(graphical, "document.compatMode+log.innerText", "BackCompatscript,ready,body,")
