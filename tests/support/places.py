"""Where the tests find the project's files."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
GAMES = ROOT / "tests/games"
HOSTILE = ROOT / "tests/samples/hostile"
