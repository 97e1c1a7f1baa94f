"""From a name or a path to a checked `Game`."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from golf.base.errors import GolfError, suggest
from golf.rules.fixed_board import FixedBoard
from golf.rules.game import Game
from golf.rules.grid_game import GridGame
from golf.rules.screen_rules import ScreenRules
from golf.rules.source import Source, run_source
from golf.rules.words import Grid

_CSS_SIZE = re.compile(r"(\d+\.?\d*|\.\d+)(%|[a-z]{1,5})|((x+-)?(small|large)|medium)", re.I)


def built_in_games() -> dict[str, Path]:
    folder = Path(__file__).parent.parent / "games"
    return {path.stem: path for path in sorted(folder.glob("[a-z]*.py"))}


def find_rules(game: str | PathLike[str]) -> Path:
    """The rules file of a built-in name or a path. The `.py` may be left off."""
    built_in = built_in_games()
    if isinstance(game, str) and game in built_in:
        return built_in[game]
    for path in (Path(game), Path(f"{game}.py")):
        try:
            if path.is_file():
                return path
        except OSError:
            break
    nearby = [path.name for path in Path().glob("*.py")][:20]
    raise GolfError(
        f"{str(game)!r} is neither a built-in game nor a rules file",
        fix=suggest(str(game), [*built_in, *nearby]),
    )


def load_game(
    game: str | PathLike[str],
    settings: Mapping[str, object] | None = None,
    start: str | None = None,
) -> Game:
    source = run_source(find_rules(game), settings or {})
    _check_shared_names(source)
    if "screen" in source.names and ("click" not in source.names or source.uses(Grid)):
        loaded = Game(source, ScreenRules(source))
    else:
        loaded = GridGame(source, FixedBoard(source))
    if start is not None:
        board = loaded.need_board("--start", "use --set START=VALUE for a screen game.")
        loaded.start = board.parse_position(start)
    return loaded


def _check_shared_names(source: Source) -> None:
    if "START" not in source.names:
        raise source.error(
            "START",
            "START is missing",
            'add the first state, such as START = Board.filled("_", width=3, height=3).',
        )
    size = source.names.get("FONT_SIZE")
    if size is not None and not (isinstance(size, str) and _CSS_SIZE.fullmatch(size)):
        raise source.error(
            "FONT_SIZE", f"FONT_SIZE is {size!r:.80}", 'give a CSS size such as "9vh", or None.'
        )
    clicks = source.names.get("SOLUTION") or []
    if not isinstance(clicks, list | tuple | range) or not all(type(c) is int for c in clicks):
        raise source.error(
            "SOLUTION", f"SOLUTION is {clicks!r:.80}", "give a list of the cells to click."
        )
