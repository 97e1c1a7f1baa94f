"""One page that shows all of a config's pages, playable, with their sizes against their budgets."""

import os
import re
from dataclasses import fields
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import quote

from golf.base.charset import MAX_PAGE_BYTES
from golf.base.errors import GolfError
from golf.base.files import read_bytes
from golf.base.options import flag
from golf.check.formats import printable, room_text
from golf.check.report import Row
from golf.check.rows import target_rows
from golf.check.targets import page_target
from golf.check.tree import WorkTree, tidy_path
from golf.config.pages import Config, Page
from golf.share.fit import fit_for
from golf.verify.unpack import page_text

_SIGNATURE = b'<meta name="generator" content="golf gallery">'
# A larger page would hold up the rest for seconds, so it loads only when asked.
_MOST_BYTES_TO_PRELOAD = 1_000_000
_LINKS_TO_FRAGMENT = re.compile(r"""href\s*=\s*["']?#""", re.IGNORECASE)


class Card(NamedTuple):
    page: Page
    rows: list[Row]
    """Of one file, or of one total."""


def cards_of(config: Config, output: Path) -> list[Card]:
    """In the config's order. The gallery leaves itself out, or each run would change the next."""
    own_path = tidy_path(os.path.relpath(output, config.folder))
    _refuse_to_overwrite(config, output, own_path)
    tree, cards = _Without(config.folder, own_path), []
    for page in config.pages:
        by_file: dict[str, list[Row]] = {}
        for row in target_rows(page_target(page), tree, None):
            by_file.setdefault("" if row.total else row.path, []).append(row)
        cards += [Card(page, rows) for path, rows in by_file.items() if path != own_path]
    return cards


def gallery_html(cards: list[Card], folder: Path, output: Path) -> bytes:
    template = Template(files("golf.share").joinpath("gallery.html").read_text("utf-8"))
    budgets = [row for card in cards for row in card.rows if row.limit is not None]
    kept = sum(row.ok for row in budgets)
    summary = f"{len(cards)} page{'s' * (len(cards) != 1)}"
    if budgets:
        summary += f" · {kept} of {len(budgets)} within budget"
    articles = [_article(card, f"frame{n}", folder, output) for n, card in enumerate(cards)]
    return template.substitute(summary=summary, cards="\n".join(articles)).encode()


class _Without(WorkTree):
    def __init__(self, root: Path, left_out: str) -> None:
        super().__init__(root)
        self._left_out = left_out

    def files_in(self, folder: str) -> list[str]:
        return [path for path in super().files_in(folder) if path != self._left_out]

    def find(self, pattern: str, metric: str) -> list[str]:
        return [path for path in super().find(pattern, metric) if path != self._left_out]


def _refuse_to_overwrite(config: Config, output: Path, own_path: str) -> None:
    is_built = any(page.game and page.path == own_path for page in config.pages)
    old = read_bytes(output, MAX_PAGE_BYTES) if output.is_file() else b""
    if is_built or (old and _SIGNATURE not in old):
        raise GolfError(
            "is not a gallery, and would be overwritten",
            file=output,
            fix="name another file with -o, or remove this one.",
        )


def _article(card: Card, frame: str, folder: Path, output: Path) -> str:
    first = card.rows[0]
    path = folder / first.path
    href = quote(os.fsencode(tidy_path(os.path.relpath(path, output.parent))))
    heading = f'<h2><a href="{href}">{_text(path.name)}</a></h2>'
    if first.total or not path.exists():
        stage = _notice("Total" if first.total else "Not built yet")
        heading = f"<h2>{_text(first.path)}</h2>"
    elif path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        stage = _notice("Measured only")
    else:
        page = read_bytes(path, MAX_PAGE_BYTES)
        preload = len(page) <= _MOST_BYTES_TO_PRELOAD
        source = f' src="{href}"' if preload else ""
        stage = (
            f'<iframe name="{frame}" title="{_text(path.name)}"{source}{_fitted(page)}></iframe>'
        )
        action = "Restart" if preload else "Load"
        heading += f'<a class="restart" href="{href}" target="{frame}">{action}</a>'
    recipe = " ".join(f"<span>{_text(words)}</span>" for words in _recipe(card.page))
    sizes = "\n".join(map(_bar, card.rows))
    return (
        f'<article>\n<div class="stage">{stage}</div>\n<div class="name">{heading}</div>\n'
        f'<p class="recipe">{recipe}</p>\n{sizes}\n</article>'
    )


def _fitted(page: bytes) -> str:
    """A board gets no scroll bar, which would be magnified with it."""
    fit = fit_for(page)
    style = f"--zoom:{fit.zoom:.3f};--window:{fit.window:.0f}px;--indent:{fit.indent:.0f}px"
    fragments = " data-fragments" if _LINKS_TO_FRAGMENT.search(page_text(page)) else ""
    return f' style="{style}"{fragments}' + ' scrolling="no"' * fit.is_board


def _notice(text: str) -> str:
    return f'<p class="notice">{text}</p>'


def _recipe(page: Page) -> list[str]:
    """The game, and the flags that build the page from it."""
    if page.game is None:
        return []
    words = [page.game] + [f"-e {page.emitter}"] * (page.emitter != "auto")
    for option in fields(page.options):
        value = getattr(page.options, option.name)
        if option.name == "settings":
            words += [f"--set {name}={setting}" for name, setting in value.items()]
        elif value != option.default:
            words.append(flag(option.name) + ("" if value is True else f" {value}"))
    return words


def _bar(row: Row) -> str:
    if row.size is None:
        return f'<p class="size over"><span>{row.metric}: {row.status}</span></p>'
    limit = "" if row.limit is None else f" of {row.limit:,}"
    size = f"<span><b>{row.size:,}</b>{limit} B {row.metric}</span>"
    if row.limit is None:
        return f'<p class="size">{size}<span>no budget</span></p>'
    share = 100 * min(row.size, row.limit) / row.limit if row.limit else 100
    return (
        f'<p class="size{" over" * row.is_over}">{size}'
        f"<span>{room_text(row)}</span>"
        f'<span class="bar" role="meter" aria-label="{row.metric} size" aria-valuemin="0" '
        f'aria-valuemax="{row.limit}" aria-valuenow="{row.size}">'
        f'<i style="width:{share:.1f}%"></i></span></p>'
    )


def _text(text: str) -> str:
    return escape(printable(text))
