"""A game written with `Board`, `click` and `result`."""

from collections.abc import Sequence
from typing import NamedTuple

from golf.base.errors import GolfError
from golf.rules.board import Board
from golf.rules.game import Game, Moves
from golf.rules.glyphs import split_glyphs, unshowable
from golf.rules.source import Source
from golf.rules.words import TURN_SUFFIX, Outcome, Solved, Win, is_final


class Position(NamedTuple):
    cells: tuple[str, ...]
    turn: int = 0
    """An index into PLAYERS."""


class GridGame(Game):
    start: Position

    def __init__(self, name: str, source: Source) -> None:
        super().__init__(name, source)
        board: Board = source.names["START"]
        self.width, self.height, self.size = board.width, board.height, len(board)
        self.glyphs = self._symbols("GLYPHS")
        self.players = self._symbols("PLAYERS") if source.names.get("PLAYERS") else ()
        self.shows_turn = bool(source.names.get("SHOW_TURN") and self.players)
        self.labels = self._labels()
        self.padding = _padding(self.labels)
        self._allowed = frozenset(self.glyphs)
        self._orders = [self.players[n:] + self.players[:n] for n in range(len(self.players) or 1)]
        self._outcomes: dict[Position, Outcome | None] = {}
        self.start = Position(tuple(board))
        self._check_glyphs(board, "START", "START")

    def board(self, position: Position) -> Board:
        return Board(position.cells, self.width, self._orders[position.turn])

    def outcome(self, state: Position) -> Outcome | None:
        if state not in self._outcomes:
            self._outcomes[state] = self._find_outcome(state)
        return self._outcomes[state]

    def caption(self, position: Position) -> str:
        """The line under the board: the result, whose turn it is, or nothing."""
        if outcome := self.outcome(position):
            return outcome.text
        return self.players[position.turn] + TURN_SUFFIX if self.shows_turn else ""

    def parts(self, state: Position) -> tuple[str, ...]:
        clickable = set(self.moves(state).clicks)
        parts, text = [], ""
        for cell, glyph in enumerate(state.cells):
            text += self.padding[glyph] if cell % self.width else self._row_start(cell, glyph)
            if cell in clickable:
                parts += [text, self.labels[glyph]]
                text = ""
            else:
                text += self.labels[glyph]
        caption = self.caption(state)
        return (*parts, f"{text}\n{caption}" if caption else text)

    def describe(self, state: Position) -> str:
        turn = f":{self.players[state.turn]}" if self.players else ""
        return f"{self.board(state)}{turn}"

    def parse_position(self, text: str) -> Position:
        """A board as `--start` takes it. The turn comes from a suffix like `:O`, or the marks."""
        rows, colon, suffix = text.rpartition(":")
        named = bool(colon) and suffix.strip() in self.players
        example = f"write it like {self.describe(self.start)}"
        try:
            board = Board.parse(self._tidy(rows if named else text))
        except ValueError as error:
            raise GolfError(f"board {text!r}: {error}", fix=f"{example}.") from None
        if strange := [glyph for glyph in board if glyph not in self._allowed]:
            raise GolfError(
                f"board {text!r} has {strange[0]!r}, which is not in GLYPHS",
                fix=f"use only {' '.join(self.glyphs)}, and {example}.",
            )
        if (board.width, board.height) != (self.width, self.height):
            raise GolfError(
                f"board {text!r} is {board.width}×{board.height}, "
                f"and {self.name} is {self.width}×{self.height}",
                fix=f"{example}, or change the game's size with --set.",
            )
        if named:
            return Position(tuple(board), self.players.index(suffix.strip()))
        first: Board = self.source.names["START"]
        marks = [board.count(player) - first.count(player) for player in self.players]
        return Position(tuple(board), marks.index(min(marks)) if marks else 0)

    def _tidy(self, text: str) -> str:
        """Drop the spaces and variation selectors that typing adds, unless they are glyphs."""
        for stray in " \ufe0f":
            if not any(stray in glyph for glyph in self.glyphs):
                text = text.replace(stray, "")
        return text

    def _row_start(self, cell: int, glyph: str) -> str:
        return ("\n" if cell else "") + self.padding[glyph][1:]

    def _find_moves(self, state: Position) -> Moves:
        if is_final(self.outcome(state)):
            return Moves((), ())
        board, click = self.board(state), self.source.names["click"]
        next_turn = (state.turn + 1) % len(self._orders)
        clicks, states = [], []
        for cell in range(self.size):
            try:
                after = click(board, cell)
            except (Exception, SystemExit) as error:
                raise self.source.raised(error, self._clicking(state, cell)) from None
            if after is None:
                continue
            if not self._fits(after):
                self._reject(after, self._clicking(state, cell))
            clicks.append(cell)
            states.append(Position(after._cells, state.turn if after._keeps_turn else next_turn))
        return Moves(tuple(clicks), tuple(states))

    def _clicking(self, position: Position, cell: int) -> str:
        return f"click() on board {self.describe(position)}, cell {cell},"

    def _fits(self, board: object) -> bool:
        try:
            return (
                isinstance(board, Board)
                and board._width == self.width
                and len(board._cells) == self.size
                and self._allowed.issuperset(board._cells)
            )
        except TypeError:
            return False

    def _reject(self, board: object, during: str) -> None:
        if not isinstance(board, Board):
            raise self.source.error(
                "click",
                f"{during} returned {board!r:.80}",
                "return a Board, or None where the cell is no move.",
            )
        self._check_glyphs(board, "click", during)
        raise self.source.error(
            "click",
            f"{during} returned a {board.width}×{board.height} board",
            f"keep every board {self.width}×{self.height}, like START.",
        )

    def _check_glyphs(self, board: Board, name: str, during: str) -> None:
        for cell, glyph in enumerate(board):
            if glyph not in self.glyphs:
                raise self.source.error(
                    name,
                    f"{during} puts {glyph!r} in cell {cell}, and that is not in GLYPHS",
                    f"add it to GLYPHS, or use one of {' '.join(self.glyphs)}.",
                )

    def _find_outcome(self, position: Position) -> Outcome | None:
        if "result" not in self.source.names:
            return None
        try:
            outcome: Outcome | None = self.source.names["result"](self.board(position))
        except (Exception, SystemExit) as error:
            during = f"result() on board {self.describe(position)}"
            raise self.source.raised(error, during) from None
        if outcome is not None and (fix := self._outcome_fix(outcome)):
            problem = f"result() on board {self.describe(position)} returned {outcome!r:.80}"
            raise self.source.error("result", problem, fix)
        return outcome

    def _outcome_fix(self, outcome: object) -> str | None:
        if not isinstance(outcome, Outcome):
            return "return Win(player), Draw(), Solved() or None."
        if isinstance(outcome, Win) and not isinstance(outcome.player, str):
            return "give Win the winner's mark, as a string."
        if not isinstance(outcome.text, str) or unshowable(outcome.text):
            return "give the result a string without control characters."
        if isinstance(outcome, Solved) and outcome.background is not None:
            from golf.rules.colours import parse_colour

            if not parse_colour(outcome.background):
                return 'give the background as a CSS colour, such as "black" or "#0a0".'
        return None

    def _symbols(self, name: str) -> tuple[str, ...]:
        value = self.source.names[name]
        symbols = split_glyphs(value) if isinstance(value, str) else value
        if not (isinstance(symbols, Sequence) and symbols and all(map(_is_label, symbols))):
            raise self.source.error(
                name,
                f"{name} is {value!r:.80}",
                'make it a string such as "XO", or a list of strings, without control characters.',
            )
        if len(set(symbols)) < len(symbols):
            raise self.source.error(name, f"{name} lists an entry twice", "list each one once.")
        return tuple(symbols)

    def _labels(self) -> dict[str, str]:
        given = self.source.names.get("LABELS") or {}
        if not isinstance(given, dict) or not all(
            glyph in self.glyphs and _is_label(label) for glyph, label in given.items()
        ):
            raise self.source.error(
                "LABELS",
                f"LABELS is {given!r:.80}",
                'map glyphs from GLYPHS to one line of text each, such as {"A": "10"}.',
            )
        return {glyph: given.get(glyph, glyph) for glyph in self.glyphs}


def _is_label(text: object) -> bool:
    return (
        isinstance(text, str) and text != "" and not (unshowable(text) or set(text) & set("\n\t"))
    )


def _padding(labels: dict[str, str]) -> dict[str, str]:
    """The spaces before each label that keep columns apart and aligned, if any label is long."""
    lengths = {glyph: len(split_glyphs(label)) for glyph, label in labels.items()}
    longest = max(lengths.values())
    column = longest + 1 if longest > 1 else 1
    return {glyph: " " * (column - length) for glyph, length in lengths.items()}
