"""From a name or a path to a checked `Game`."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from golf.base.errors import GolfError, suggest
from golf.rules.fixed_board import FixedBoard
from golf.rules.game import Game
from golf.rules.hints import near_misses
from golf.rules.quoting import quoted
from golf.rules.screen_rules import ScreenRules
from golf.rules.source import Source, run_source
from golf.rules.terminal.game import TerminalGame, is_terminal_game, load_terminal_game
from golf.rules.words import Grid

AnyGame = Game | TerminalGame
_CSS_SIZE = re.compile(r"(\d+\.?\d*|\.\d+)(%|[a-z]{1,5})|((x+-)?(small|large)|medium)", re.I)


def built_in_games() -> dict[str, Path]:
    folder = Path(__file__).parent.parent / "games"
    return {path.stem: path for path in sorted(folder.glob("[!_]*.py"))}


def built_in_rules() -> list[str]:
    """The built-in games that have a `START`. The others are terminal games."""
    return [name for name, path in built_in_games().items() if not is_terminal_game(path)]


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
    if str(game).endswith(".py"):
        nearby = [path.name for path in Path(game).parent.glob("*.py")][:20]
        fix = suggest(Path(game).name, nearby) if nearby else "write it, or run `golf new NAME`."
        raise GolfError("there is no such file", file=game, fix=fix)
    nearby = [path.name for path in Path().glob("*.py")][:20]
    raise GolfError(
        f"{str(game)!r} is neither a built-in game nor a rules file",
        fix=suggest(str(game), [*built_in, *nearby]),
    )


def load_any_game(
    game: str | PathLike[str],
    settings: Mapping[str, object] | None = None,
    start: str | None = None,
) -> AnyGame:
    path = find_rules(game)
    if not is_terminal_game(path):
        return load_game(path, settings, start)
    if start is not None:
        raise GolfError("a terminal game has no board for --start", file=path, fix="use --set.")
    return load_terminal_game(path, settings or {})


def load_game(
    game: str | PathLike[str],
    settings: Mapping[str, object] | None = None,
    start: str | None = None,
) -> Game:
    """Rules with a `START`."""
    path = find_rules(game)
    if is_terminal_game(path):
        raise GolfError(
            "this is a terminal game, which has no positions",
            file=path,
            fix="`golf build` makes a page that plays it from its start.",
        )
    source = run_source(path, settings or {})
    hints = [
        (source.line_of(name), f"{name} is never used; did you mean {meant}?")
        for name, meant in near_misses(source)
    ]
    try:
        loaded = _game(source)
    except GolfError as error:
        error.fix = " ".join([str(error.fix), *(f"On line {n}, {hint}" for n, hint in hints)])
        raise
    loaded.notes += [f"{source.path}:{line}: {hint}" for line, hint in hints]
    if source.fixed_roll:
        loaded.notes.append(
            f"{source.path}:{source.fixed_roll.line}: {source.fixed_roll.function}() runs once, "
            "as the page is built, so every player gets this one deal. For a new deal in each "
            "game, draw inside `def deal():`, return the first state with what was drawn in it, "
            "and write `START = deal`."
        )
    if start is not None:
        board = loaded.need_board("--start", "use --set START=VALUE for a screen game.")
        loaded.start, loaded.deal, loaded.opening = board.parse_position(start), None, None
    return loaded


def _game(source: Source) -> Game:
    _check_shared_names(source)
    if "screen" in source.names and ("click" not in source.names or source.uses(Grid)):
        return Game(source, ScreenRules(source))
    return Game(source, FixedBoard(source))


def _check_shared_names(source: Source) -> None:
    if "START" not in source.names:
        raise source.error(
            "START",
            "START is missing",
            'add the first state, such as START = Board.filled("_", width=3, height=3). '
            "A terminal game needs none, but must call input().",
        )
    size = source.names.get("FONT_SIZE")
    if size is not None and not (isinstance(size, str) and _CSS_SIZE.fullmatch(size)):
        raise source.error(
            "FONT_SIZE", f"FONT_SIZE is {quoted(size)}", 'give a CSS size such as "9vh", or None.'
        )
    clicks = source.names.get("SOLUTION") or []
    if not isinstance(clicks, list | tuple | range) or not all(
        type(c) in (int, str) for c in clicks
    ):
        raise source.error(
            "SOLUTION",
            f"SOLUTION is {quoted(clicks)}",
            "list the cells to click, or links' labels.",
        )
