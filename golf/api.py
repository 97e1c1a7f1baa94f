"""The commands as typed functions.

Bad input raises `GolfError`, and a page that fails raises `CheckFailed`. Keyword arguments
mirror the flags; `golf.emitter.Options` lists them with their defaults.
"""

import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path

from golf.base.calls import called_like
from golf.base.charset import MAX_PAGE_BYTES
from golf.base.css_limits import refusing_excessive_css
from golf.base.errors import CheckFailed, GolfError
from golf.base.files import StrPath, read_bytes, write_atomically
from golf.base.inputs import keeping_inputs
from golf.base.options import Options
from golf.check.report import Report, Row
from golf.check.run import check
from golf.pipeline.build import Built, build_page, check_options
from golf.pipeline.compare import Comparison, compare_emitters
from golf.rules.load import AnyGame, load_any_game
from golf.shrink import Shrunk, shrink
from golf.verify.layout import NestedTooDeeply
from golf.verify.page import verify_page
from golf.verify.report import Verification
from golf.verify.shown import Fault

__all__ = [
    "Built",
    "CheckFailed",
    "Comparison",
    "GolfError",
    "Report",
    "Row",
    "Shrunk",
    "Verification",
    "build",
    "check",
    "compare",
    "shrink",
    "verify",
]


@dataclass(frozen=True)
class _Build(Options):
    game: StrPath
    emitter: StrPath = "auto"
    _: KW_ONLY
    output: StrPath | None = None


@called_like(_Build)
@keeping_inputs()
def build(call: _Build, options: Options) -> Built:
    """The smallest verified page for a built-in game or a rules file, written only to `output`."""
    built = build_page(_load(call.game, options), str(call.emitter), options)
    if call.output is not None:
        write_atomically(Path(call.output), built.page)
    return built


@dataclass(frozen=True)
class _Verify(Options):
    page: StrPath | bytes
    game: StrPath | None = None
    _: KW_ONLY
    browsers: Sequence[str] = ()
    screenshot: StrPath | None = None


@called_like(_Verify)
@keeping_inputs()
def verify(call: _Verify, options: Options) -> Verification:
    """Play a page against a game. Without one, look for dead links in a page, folder or zip."""
    from golf.base.archive import open_folder
    from golf.verify.site import verify_links, verify_site

    page, game, browsers, screenshot = call.page, call.game, call.browsers, call.screenshot
    if game is None and (options.requested() or options.settings or options.start):
        raise GolfError("these options describe a game, and none is given", fix="add --game GAME.")
    if screenshot and not browsers:
        raise GolfError("--screenshot needs a browser", fix="add --browser chromium.")
    rules = None if game is None else _load(game, options)
    if rules:
        check_options(rules, options)
    if browsers:
        from golf.browsers.programs import choose

        choose(browsers)  # A missing one is told of before the long check.
    name = "the page" if isinstance(page, bytes) else str(page)
    path = None if isinstance(page, bytes) else Path(page)
    if path and not os.path.exists(path):
        raise CheckFailed("there is no such page", file=path, fix="build it, or check the path.")
    try:
        with refusing_excessive_css(name):
            if path and not (rules or browsers) and (folder := open_folder(path)):
                return verify_site(folder)
            page = page if isinstance(page, bytes) else read_bytes(Path(page), MAX_PAGE_BYTES)
            verification = (
                verify_page(page, rules, options, name) if rules else verify_links(page, path)
            )
    except Fault as fault:
        raise CheckFailed(str(fault), file=name) from None
    except NestedTooDeeply as error:
        raise GolfError(error.problem, file=name, fix=error.fix) from None
    except CheckFailed as error:
        if rules and not error.fix:
            error.fix = "if it was built with options, such as --polished or --cpu, give them here."
        raise
    if not browsers:
        return verification
    from golf.browsers.play import play_in_browsers

    runs = play_in_browsers(
        page, rules, options, name, browsers, Path(screenshot) if screenshot else None
    )
    warnings = (*verification.warnings, *[warning for run in runs for warning in run.warnings])
    return replace(verification, warnings=warnings, browsers=tuple(map(str, runs)))


@dataclass(frozen=True)
class _Compare(Options):
    game: StrPath


@called_like(_Compare)
def compare(call: _Compare, options: Options) -> list[Comparison]:
    """Every installed emitter's page for the game, or its reason for having none."""
    return compare_emitters(_load(call.game, options), options)


def _load(game: StrPath, options: Options) -> AnyGame:
    return load_any_game(game, options.settings, options.start)
