"""One page that shows each of a config's games, playable, with its pages' sizes and budgets."""

import glob
import os
import re
from collections.abc import Sequence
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
from golf.base.wording import counted
from golf.check.formats import printable, room_text
from golf.check.report import Row
from golf.check.rows import target_rows
from golf.check.targets import page_target
from golf.check.tree import WorkTree, tidy_path
from golf.config.pages import Config, Page
from golf.rules.load import built_in_games, load_any_game
from golf.rules.terminal.game import TerminalGame
from golf.share.fit import POLISHED, fit_for
from golf.verify.terminal.session import is_terminal_page
from golf.verify.unpack import page_text

_SIGNATURE = b'<meta name="generator" content="golf gallery">'
# A larger page would hold up the rest for seconds, so it loads only when asked.
_MOST_BYTES_TO_PRELOAD = 1_000_000
_LINKS_TO_FRAGMENT = re.compile(r"""href\s*=\s*["']?#""", re.IGNORECASE)
_FOLLOWS_THE_HEIGHT = re.compile(r"\d[dls]?v(h|min|max)\b")
# These say how a page was searched for, and not what it is.
_UNSAID = ("effort", "max_states")


class Listing(NamedTuple):
    page: Page
    rows: list[Row]
    """Of one file, or of one total."""


# All the pages of one game, or a page that names none.
Card = Sequence[Listing]


def cards_of(config: Config, output: Path) -> list[Card]:
    """In the config's order. The gallery leaves itself out, or each run would change the next."""
    own_path = tidy_path(os.path.relpath(output, config.folder))
    _refuse_to_overwrite(config, output)
    tree = WorkTree(config.folder).without([f"./{glob.escape(own_path)}"])
    cards: dict[object, list[Listing]] = {}
    for page in config.pages:
        by_file: dict[str, list[Row]] = {}
        for row in target_rows(page_target(page), tree, None):
            by_file.setdefault("" if row.total else row.path, []).append(row)
        for path, rows in by_file.items():
            if path != own_path:
                cards.setdefault(page.game or len(cards), []).append(Listing(page, rows))
    return list(cards.values())


def shown_page(card: Card) -> Listing:
    """A polished app, or the first polished page, or else one that shows a single screen."""

    def rank(entry: Listing) -> tuple[bool, ...]:
        is_missing = entry.rows[0].fault == "missing"
        is_bare, emitter = not entry.page.options.polished, entry.page.emitter
        return is_missing, is_bare, is_bare or emitter != "app", emitter == "anchor"

    return min(card, key=rank)


def gallery_html(cards: list[Card], folder: Path, output: Path) -> bytes:
    template = Template(files("golf.share").joinpath("gallery.html").read_text("utf-8"))
    entries = [entry for card in cards for entry in card]
    budgets = [row for entry in entries for row in entry.rows if row.limit is not None]
    games = sum(card[0].page.game is not None for card in cards)
    counts = [counted(games, "game")] if games else []
    counts.append(counted(len(entries), "page"))
    if budgets:
        counts.append(f"{sum(row.ok for row in budgets)} of {len(budgets)} within budget")
    articles = [_Article(folder, output).of(card, f"frame{n}") for n, card in enumerate(cards)]
    return template.substitute(summary=" · ".join(counts), cards="\n".join(articles)).encode()


def _refuse_to_overwrite(config: Config, output: Path) -> None:
    built = (os.path.realpath(config.folder / page.path) for page in config.pages if page.game)
    old = read_bytes(output, MAX_PAGE_BYTES) if output.is_file() else b""
    if os.path.realpath(output) in built or (old and _SIGNATURE not in old):
        raise GolfError(
            "is not a gallery, and would be overwritten",
            file=output,
            fix="name another file with -o, or remove this one.",
        )


class _Article:
    def __init__(self, folder: Path, output: Path) -> None:
        self._folder, self._output = folder, output

    def of(self, card: Card, frame: str) -> str:
        shown = shown_page(card)
        stage, action = self._stage(shown, frame)
        title, help_line = self._words(shown)
        name = self._linked(shown, _text(title)) if "<iframe" in stage else _text(title)
        lines = [
            f'<div class="stage">{stage}</div>',
            f'<div class="name"><h2>{name}</h2>{action}</div>',
        ]
        if help_line:
            lines.append(f'<p class="help">{_text(help_line)}</p>')
        lines += [*_played_size(shown), *map(self._listed, card)]
        return "\n".join(["<article>", *lines, "</article>"])

    def _words(self, entry: Listing) -> tuple[str, str]:
        """The title and the help. Rules that do not load are for `golf build` to complain of."""
        game, options, first = entry.page.game, entry.page.options, entry.rows[0]
        if game is None:
            is_file = not first.total and (self._folder / first.path).exists()
            return Path(first.path).name if is_file else first.path, ""
        try:
            path = game if game in built_in_games() else self._folder / game
            rules = load_any_game(path, options.settings, options.start)
        except GolfError:
            return game, ""
        help_line = rules.help if isinstance(rules, TerminalGame) else rules.look.help
        return options.title or rules.title, help_line or ""

    def _stage(self, entry: Listing, frame: str) -> tuple[str, str]:
        """The frame or a notice, and the link that starts the frame afresh."""
        first = entry.rows[0]
        path, href = self._folder / first.path, self._href(entry)
        if first.total or not path.exists():
            return _notice("Total" if first.total else "Not built yet"), ""
        if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
            return _notice("Measured only"), ""
        page = read_bytes(path, MAX_PAGE_BYTES)
        preload = len(page) <= _MOST_BYTES_TO_PRELOAD
        source, action = (f' src="{href}"', "Restart") if preload else ("", "Load")
        source += _fitted(page, entry.page.options.polished)
        # A polished app would only come back with its saved game, and has New game of its own.
        is_saved = preload and entry.page.options.polished and entry.page.emitter == "app"
        return (
            f'<iframe name="{frame}" title="{_text(path.name)}"{source}></iframe>',
            "" if is_saved else f'<a class="restart" href="{href}" target="{frame}">{action}</a>',
        )

    def _listed(self, entry: Listing) -> str:
        recipe = " ".join(f"<span>{_text(words)}</span>" for words in _recipe(entry.page))
        name = self._linked(entry, recipe) if entry.page.game else ""
        return "\n".join(_bar(row, name) for row in entry.rows)

    def _linked(self, entry: Listing, markup: str) -> str:
        return f'<a href="{self._href(entry)}">{markup}</a>'

    def _href(self, entry: Listing) -> str:
        path = self._folder / entry.rows[0].path
        return quote(os.fsencode(tidy_path(os.path.relpath(path, self._output.parent))))


def _played_size(shown: Listing) -> list[str]:
    rows = [row for row in shown.rows if shown.page.game and row.size is not None]
    return [
        f'<p class="played"><b>{row.size:,}</b> B {row.metric}, as played here</p>'
        for row in rows[:1]
    ]


def _fitted(page: bytes, is_polished: bool) -> str:
    """A board gets no scroll bar, which would be magnified with it."""
    fit = POLISHED if is_polished else fit_for(page)
    style = f"--zoom:{fit.zoom:.3f};--window:{fit.window:.0f}px;--indent:{fit.indent:.0f}px"
    attributes, html = f' style="{style}"', page_text(page)
    if is_terminal_page(html):  # With another origin, its field cannot take the focus unasked.
        return attributes + ' sandbox="allow-scripts"'
    if _LINKS_TO_FRAGMENT.search(html):
        attributes += " data-fragments"
        if not _FOLLOWS_THE_HEIGHT.search(html):
            attributes += " data-trimmed"
    return attributes + ' scrolling="no"' if fit.is_board else attributes


def _notice(text: str) -> str:
    return f'<p class="notice">{text}</p>'


def _recipe(page: Page) -> list[str]:
    """The emitter, and the flags that make the page what it is."""
    words = [page.emitter]
    for option in fields(page.options):
        value = getattr(page.options, option.name)
        if option.name == "settings":
            words += [f"--set {name}={setting}" for name, setting in value.items()]
        elif value != option.default and option.name not in _UNSAID:
            is_said = value is not True and option.name != "start"
            words.append(f"{flag(option.name)} {value}" if is_said else flag(option.name))
    return words


def _bar(row: Row, name: str) -> str:
    if name:
        name = f'<span class="recipe">{name}</span>'
    if row.size is None:
        return f'<p class="size over">{name}<span>{row.metric}: {row.status}</span></p>'
    limit = f" of {row.limit:,}" if row.limit not in (None, row.size) else ""
    size = f"<span><b>{row.size:,}</b>{limit} B {row.metric}</span>"
    if row.limit is None:
        return f'<p class="size">{name}{size}</p>'
    share = 100 * min(row.size, row.limit) / row.limit if row.limit else 100
    classes = "size over" if row.is_over else "size"
    room = f"<span>{room_text(row)}</span>" if limit else ""
    return (
        f'<p class="{classes}">{name}{size}{room}'
        f'<span class="bar" role="meter" aria-label="{row.metric} size" aria-valuemin="0" '
        f'aria-valuemax="{row.limit}" aria-valuenow="{row.size}">'
        f'<i style="width:{share:.1f}%"></i></span></p>'
    )


def _text(text: str) -> str:
    return escape(printable(text))
