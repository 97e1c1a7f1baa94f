"""The verifier's front door: open a page of any kind, and prove that it plays."""

from string import ascii_lowercase, digits

from golf.base.errors import CheckFailed
from golf.base.options import Options
from golf.rules.game import Game
from golf.rules.grid_game import GridGame, Position
from golf.verify.anchor_page import AnchorPage
from golf.verify.layout import parse
from golf.verify.referee import Referee
from golf.verify.report import Verification
from golf.verify.sample import UrlOf, play_sample
from golf.verify.shown import Fault, Page, picture
from golf.verify.unpack import page_text
from golf.verify.walk import Walk

# A script page is run once for each state, which is affordable for about this many cells in all.
_AFFORDABLE_CELLS = 330_000
_AFFORDABLE_REVISITS = 10_000
_BASE_36 = digits + ascii_lowercase
_FOCUS_SAMPLES = 4
_MANGLED_QUERIES = ("?", "?-1", "?x", "?%", "?1e99", "?" + "9" * 400, "?0,,.5&a=b")


def open_page(data: bytes) -> Page:
    """The page as a browser gets it from a server that names no charset."""
    html = page_text(data)
    tree = parse(html)
    if tree.css_first("script, style[onload], svg[onload], body[onload]") is None:
        return AnchorPage(tree)
    from golf.verify.script_page import ScriptPage

    return ScriptPage(html)


def verify_page(
    data: bytes, game: Game | None, options: Options, name: str, url_of: UrlOf | None = None
) -> Verification:
    """Play the page against the rules, or only follow its links if there are none."""
    try:
        page = open_page(data)
        if (
            page.has_script
            and isinstance(game, GridGame)
            and "<button" in (text := page_text(data))
        ):
            from golf.verify.app import verify_app

            return verify_app(text, game)
        if game is None:
            return _crawl(page)
        walk = Walk(page, Referee(game, options, page.has_script))
        if isinstance(page, AnchorPage):
            return _verify_anchors(page, walk, options)
        return _verify_script(walk, options, url_of)
    except Fault as fault:
        problem = f"does not play {game.name}: {fault}" if game else str(fault)
        raise CheckFailed(problem, file=name) from None


def _verify_anchors(page: AnchorPage, walk: Walk, options: Options) -> Verification:
    walk.enter()
    walk.expand_all()
    walk.judge()
    if options.focus:
        from golf.verify.focus import check_focus

        urls = [spot.url for spot in walk.spots]
        check_focus(page, [*urls[:: len(urls) // _FOCUS_SAMPLES + 1], urls[-1]])
    return Verification(
        complete=True,
        states=len(walk.states_played),
        links=walk.links_followed,
        warnings=tuple(page.warnings()),
    )


def _verify_script(walk: Walk, options: Options, url_of: UrlOf | None) -> Verification:
    complete = _is_affordable(walk.referee.game, options)
    unreached, warnings = [], walk.page.warnings()  # type: ignore[attr-defined]
    if complete:
        walk.enter()
        if not walk.expand_all(_AFFORDABLE_REVISITS):
            warnings.append("many URLs show each state; links were followed from only some of them")
    else:
        unreached = play_sample(walk, url_of)
    walk.judge()
    if options.url == "digits" and isinstance(walk.referee.game, GridGame):
        _check_digit_urls(walk, walk.referee.game)
    _try_mangled_queries(walk)
    return Verification(
        complete=complete,
        states=walk.states_seen,
        links=walk.links_followed,
        unreached_endings=tuple(unreached),
        warnings=tuple(warnings),
    )


def _is_affordable(game: Game, options: Options) -> bool:
    cells = getattr(game, "size", 1)
    limit = options.max_states if options.cpu == "perfect" else _AFFORDABLE_CELLS // cells
    states, seen = [game.start], {game.start}
    for state in states:
        fresh = set(game.moves(state).states) - seen
        seen |= fresh
        states += fresh
        if len(states) > limit:
            return False
    return True


def _check_digit_urls(walk: Walk, game: GridGame) -> None:
    """The format is a promise to those who keep links, so playing rightly is not enough."""
    for url, after_click in walk.spots:
        if isinstance(position := getattr(after_click, "state", after_click), Position):
            numbers = [*map(game.glyphs.index, position.cells[::-1]), position.turn]
            wanted = "".join(_BASE_36[n] for n in numbers[: game.size + bool(game.players)])
            if url != "?" + wanted:
                raise Fault(f"{game.describe(position)} is at {url}, and its digits are ?{wanted}")


def _try_mangled_queries(walk: Walk) -> None:
    """They may show anything, or fail, but must not hang."""
    from golf.verify.engine import Hang

    real = walk.spots[-1].url
    for query in (*_MANGLED_QUERIES, real[: len(real) // 2], real + "x", real * 2):
        try:
            walk.page.show(query)
        except Hang as fault:
            raise Fault(f"at the mangled query {query[:20]}, {fault}") from None
        except Fault:
            continue


def _crawl(page: Page) -> Verification:
    """Without rules: dead links, and screens that no link leads to."""
    limit = _AFFORDABLE_REVISITS if page.has_script else None
    urls, seen, links = [""], {""}, 0
    problems = []
    for url in urls:
        shown = page.show(url)
        for label, href in zip(shown.labels, shown.hrefs, strict=True):
            if not href.strip().startswith("?" if page.has_script else "#"):
                continue
            links += 1
            try:
                target = page.follow(url, href)
            except Fault as fault:
                problems.append(f"at {url or 'the start'}, on {label!r}, {fault}")
                continue
            if target not in seen and len(urls) != limit:
                seen.add(target)
                urls.append(target)
    if isinstance(page, AnchorPage):
        lost = page.unreached(seen)
        problems += [f"no link leads to this screen:\n{picture(shown.marked)}" for shown in lost]
    if problems:
        more = [f"and {len(problems) - 10:,} more"] if len(problems) > 10 else []
        raise Fault("\n".join(["has dead links or unreachable screens:", *problems[:10], *more]))
    return Verification(
        complete=len(urls) != limit,
        states=len(urls),
        links=links,
        against="dead links and unreachable screens only",
        warnings=tuple(page.warnings()) if isinstance(page, AnchorPage) else (),
    )
