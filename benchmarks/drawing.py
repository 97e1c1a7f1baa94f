"""How long each page takes to draw a position in Chromium, over seeded play.

A draw ends when the position is laid out. It starts at the click in an app or an anchor page, and
when the file has arrived in a query page. A computer's reply is not timed in an app. A query page
with a computer replies as it loads, so there the time includes its thinking.
"""

import argparse
import statistics
from collections.abc import Iterator
from pathlib import Path
from random import Random

from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from golf.browsers.drivers import open_driver
from golf.browsers.server import serving
from golf.verify.players.opening import open_page

OUT = Path(__file__).parent.parent / "out"
LIMIT_MS = 200
# The quicker of these counts, since the browser's other work delays a load now and then.
LOADS = 2

# Runs before each page. The dice follow the URL, and an app's replies wait to be called.
PREPARE = """{
    let seed = [...location.search].reduce((sum, c) => sum * 31 + c.charCodeAt() & 0xffffff, 1);
    Math.random = () => (seed = (seed * 48271 + 1) % 2147483647) / 2147483647;
    const timers = new Map();
    window.setTimeout = reply => (timers.set(reply, reply), reply);
    window.clearTimeout = reply => timers.delete(reply);
    window.__reply = () => timers.forEach(reply => (timers.delete(reply), reply()));
    const poll = setInterval(() => {
        if (document.readyState != 'complete' || !document.body?.offsetHeight) return;
        const [{responseEnd}] = performance.getEntriesByType('navigation');
        window.__loaded = performance.now() - responseEnd;
        clearInterval(poll);
    });
}"""
# Links that lead back to the start are left out.
LINKS = """return [...document.links]
    .filter(link => link.checkVisibility() && link.getAttribute('href').length > 1)
    .map(link => link.href)"""
# Clicks one of the first links that are shown from the target on.
FOLLOW_FRAGMENT = """
    const target = document.getElementById(location.hash.slice(1));
    const near = [];
    for (const link of document.links) {
        const follows = !target || target == link || target.compareDocumentPosition(link) & 4;
        if (follows && link.hash && link.checkVisibility() && near.push(link) > 8) break;
    }
    if (!near.length) return null;
    const start = performance.now();
    near[arguments[0] * near.length | 0].click();
    document.body.offsetHeight;
    return performance.now() - start;
"""
# Tries buttons from a seeded one on, until one changes the page.
CLICK = """
    __reply();
    const buttons = [...document.querySelectorAll('[id] button')], before = document.body.innerHTML;
    const first = arguments[0] * buttons.length | 0;
    for (const button of [...buttons.slice(first), ...buttons.slice(0, first)]) {
        document.body.offsetHeight;
        const start = performance.now();
        button.click();
        document.body.offsetHeight;
        const time = performance.now() - start;
        if (document.body.innerHTML != before) return time;
    }
    return null;
"""


def load(driver: WebDriver, url: str) -> float:
    if driver.current_url.startswith(url + "#"):  # It would only scroll.
        driver.get("about:blank")
    driver.get(url)
    waiting = WebDriverWait(driver, 60, 0.01)
    return float(waiting.until(lambda _: driver.execute_script("return window.__loaded")))


def draws(driver: WebDriver, url: str, kind: str, moves: int) -> Iterator[float]:
    """In milliseconds. A game that ends is started again."""
    random, step = Random(0), CLICK if kind == "app" else FOLLOW_FRAGMENT
    for _ in range(moves):
        if kind == "query":
            link = random.choice(driver.execute_script(LINKS) or [url])
            yield min(load(driver, link) for _ in range(LOADS))
        elif (time := driver.execute_script(step, random.random())) is None:
            load(driver, url)
        else:
            yield time


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="by default, those in out/")
    parser.add_argument("--moves", type=int, default=40)
    arguments = parser.parse_args()
    pages = arguments.pages or sorted(set(OUT.glob("*.html")) - {OUT / "index.html"})
    print("| Page | Opening, ms | Moves | Median draw, ms | Slowest draw, ms |")
    print("|---|--:|--:|--:|--:|")
    slowest = {}
    with open_driver("chromium") as driver, serving() as server:
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": PREPARE})
        load(driver, server.publish(b"<p>The first page also starts the browser."))
        for path in pages:
            page = path.read_bytes()
            opening = load(driver, url := server.publish(page))
            times = list(draws(driver, url, open_page(page).kind, arguments.moves))
            slowest[path.name] = max(times)
            row = [opening, len(times), statistics.median(times), max(times)]
            print("|", " | ".join([path.name, *(f"{each:.0f}" for each in row)]), "|", flush=True)
    over = [name for name, time in slowest.items() if time > LIMIT_MS]
    print(f"\nOver {LIMIT_MS} ms for a move: {', '.join(over) or 'none'}.")


if __name__ == "__main__":
    main()
