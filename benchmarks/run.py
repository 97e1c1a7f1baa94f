"""Measure sizes, time and memory, and rewrite the tables in docs/sizes.md and the README.

Give the names of some tables to measure only those.

With --against, print instead the time of each built-in game's default build, or of the builds that
are named, beside that of another revision.
"""

import argparse
import compileall
import os
import platform
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import corpus
from rivals import COLUMNS, Rivals

from golf.rules.load import built_in_games, built_in_rules, load_game
from golf.size.metrics import measure

ROOT = Path(__file__).parent.parent
NO_FONT = "--set FONT_SIZE=None"
CHECKERBOARD = "⚪⚫⚪⚫⚪/⚫⚪⚫⚪⚫/⚪⚫⚪⚫⚪/⚫⚪⚫⚪⚫/⚪⚫⚪⚫⚪"
VEU = "235, [veu/lights-out](https://github.com/veu/lights-out)"
# What is built, and the smallest published page of its kind that we know.
PUBLISHED = {
    "Lights Out": ("lightsout --url shortest", VEU),
    "Lights Out, with that page's URLs and start": (
        f"lightsout --url digits --start {CHECKERBOARD}",
        "235, the same",
    ),
    "Tic-tac-toe": (
        f"tictactoe --url shortest {NO_FONT}",
        "236, [ETHproductions/golf](https://github.com/ETHproductions/golf)",
    ),
    "Tic-tac-toe against a perfect computer": (
        f"tictactoe --url shortest --cpu perfect {NO_FONT}",
        "none found",
    ),
    "Connect Four": (
        f"connect4 --url shortest {NO_FONT}",
        "1,270 with three other games, [codegolf/2Pgames](https://github.com/codegolf/2Pgames)",
    ),
    "Tic-tac-toe with menu, levels and score": (
        "tictactoe -e app",
        "29,636, never minified, "
        "[ramazancetinkaya/tictactoe](https://github.com/ramazancetinkaya/tictactoe)",
    ),
    "Tic-tac-toe with no script": (
        "tictactoe -e css",
        "18,383 with a random computer, never minified, "
        "[QuarkNerd/noJS](https://github.com/QuarkNerd/noJS)",
    ),
    "Tic-tac-toe with no script or style sheet": (
        "tictactoe -e anchor",
        "about 375,800, as stated by Pablo Rauzy",
    ),
}
VARIATIONS = [
    "tictactoe -e anchor --metric gzip",
    "tictactoe -e anchor --metric brotli",
    "tictactoe -e anchor --merge-endings --fold-symmetry --skip-forced",
    "tictactoe -e anchor --cpu perfect",
    "tictactoe -e anchor --cpu perfect --side choose",
    "tictactoe -e app --pack",
    "lightsout --url shortest --set WIDTH=7 --set HEIGHT=6",
]
# Usual builds, each followed by one with about ten times the states or cells.
SCALES = [
    "tictactoe -e anchor",
    "lightsout -e anchor --set WIDTH=4 --set HEIGHT=3",
    "lightsout -e anchor --set WIDTH=8 --set HEIGHT=2",
    "lightsout -e query",
    "lightsout -e query --set WIDTH=16 --set HEIGHT=16",
    "tictactoe -e query",
    "tictactoe -e query --set WIDTH=10 --set HEIGHT=9 --set LINE=5",
    "tictactoe -e app",
    "tictactoe -e app --set WIDTH=10 --set HEIGHT=9 --set LINE=5",
]


LARGE_BOARDS = [
    "lightsout --set WIDTH=32 --set HEIGHT=32",
    "tictactoe --set WIDTH=32 --set HEIGHT=32 --set LINE=5",
]


class Run(NamedTuple):
    output: bytes
    messages: str
    seconds: float
    processor_seconds: float
    mebibytes: int


def golf(arguments: Sequence[str], folder: Path = ROOT, python: str = sys.executable) -> Run:
    print("golf", *arguments[:12], file=sys.stderr)
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
        began = time.perf_counter()
        command = [python, "-m", "golf", *arguments]
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        output.seek(0)
        messages.seek(0)
        cost = seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024
        run = Run(output.read(), messages.read().decode(), *cost)
    if status:
        sys.exit(run.messages)
    return run


@cache
def build(flags: str) -> Run:
    return golf(["build", *shlex.split(flags), "-o", "-"])


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def cell(value: object) -> str:
        return f"{value:,}" if isinstance(value, int) else "–" if value is None else str(value)

    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)


def published() -> str:
    rows = (
        (name, f"`{flags}`", len(build(flags).output), theirs)
        for name, (flags, theirs) in PUBLISHED.items()
    )
    return table(["Page", "`golf build`", "html-golf", "Smallest published"], rows)


def commands() -> str:
    def sizes(flags: str) -> list[int]:
        return [measure(build(flags).output, metric) for metric in ("raw", "gzip", "brotli")]

    everything = [flags for flags, _ in PUBLISHED.values()] + VARIATIONS
    rows = [(f"`{flags}`", *sizes(flags), f"{build(flags).seconds:.1f}") for flags in everything]
    return table(["`golf build`", "Raw", "gzip", "brotli", "Seconds"], rows)


def bare_emitter(game: str) -> str:
    needs_variables = load_game(game).extras.keys() & {"After", "Input", "right_click"}
    return "live" if needs_variables else "query --url shortest"


def against_minifiers(scratch: Path) -> str:
    rivals, rows = Rivals(scratch), []
    pages = [f"{game} -e {bare_emitter(game)}" for game in built_in_rules()]
    for flags in [
        *pages,
        "tictactoe -e app",
        "tictactoe -e anchor",
        "nim -e anchor",
        "cellar -e anchor",
    ]:
        readable = build(flags + " --readable").output
        theirs = rivals.sizes(readable.decode())
        rows.append((f"`{flags}`", len(build(flags).output), len(readable), *theirs))
    return table(["Page", "html-golf", "`--readable`", *COLUMNS], rows)


def scaling() -> str:
    rows = []
    for flags, run in zip(SCALES, map(build, SCALES), strict=True):
        played = re.search(r"verified: (.*) and ([\d,]+) links", run.messages)
        assert played
        per_link = f"{run.seconds / int(played[2].replace(',', '')) * 1e6:.0f}"
        figures = (f"{run.seconds:.1f}", run.mebibytes, per_link if "anchor" in flags else None)
        rows.append((f"`{flags}`", len(run.output), played[1], *figures))
    return table(["`golf build`", "Bytes", "Verified", "Seconds", "Peak MiB", "µs a link"], rows)


def long_rules(lines: int) -> str:
    """Each line may change the board, which the next one then reads."""
    swaps = [(f"(cell + {n}) % 16", f"(cell + {2 * n + 1}) % 16") for n in range(1, lines + 1)]
    return "\n".join(
        [
            "from golf import Board",
            'GLYPHS, START = "_X", Board.filled("_", 4, 4)',
            "def click(board, cell):",
            '    if board[cell] == "X": return None',
            *[f"    if board[{a}] != board[{b}]: board = board.swap({a}, {b})" for a, b in swaps],
            '    return board.put(cell, "X")',
        ]
    )


def quick_builds(scratch: Path) -> str:
    builds = {f"`{flags}`": flags for flags in [*built_in_games(), *LARGE_BOARDS]}
    for lines in (6, 20, 60, 200):
        (path := scratch / f"lines_{lines}.py").write_text(long_rules(lines), "utf-8")
        builds[f"{lines} `if` lines that each change the board"] = shlex.quote(str(path))
    runs = {name: build(f"{flags} --effort 0") for name, flags in builds.items()}
    rows = [
        (name, len(run.output), f"{run.seconds:.1f}", run.mebibytes) for name, run in runs.items()
    ]
    return table(["`--effort 0`", "Bytes", "Seconds", "Peak MiB"], rows)


def whole_commands(scratch: Path) -> str:
    shutil.copy(ROOT / "golf.toml", scratch)
    everything = golf(["build"], scratch).seconds
    small = sorted((scratch / "out").iterdir(), key=lambda path: path.stat().st_size)[:10]
    check = ["check", *map(str, small), "--budget", "13 KiB"]
    checks = statistics.median(golf(check, scratch).seconds for _ in range(9))
    rows = [
        ("`golf build`, for all of `out/`", f"{everything:.1f}"),
        ("`golf check` on ten small files, median of nine", f"{checks:.2f}"),
    ]
    return table(["Command", "Seconds"], rows)


def installed(revision: str, scratch: Path) -> str:
    """The Python of a new environment that has this revision, with its own pinned dependencies."""
    source, python = scratch / "revision", str(scratch / "venv/bin/python")
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    subprocess.run([sys.executable, "-m", "venv", scratch / "venv"], check=True)
    install = [python, "-m", "pip", "install", "-q", "-c", ".ci/constraints.txt", "."]
    subprocess.run(install, cwd=source, stdout=sys.stderr, check=True)
    return python


def games_of(revision: str) -> list[str]:
    """The built-in games that it has too."""
    files = subprocess.check_output(
        ["git", "ls-tree", "--name-only", f"{revision}:golf/games"], cwd=ROOT
    )
    return [game for game in built_in_games() if f"{game}.py".encode() in files.split()]


def beside(revision: str, builds: Sequence[str], scratch: Path) -> str:
    """Each build is run there and then here, so that both meet the machine in the same state."""
    pythons = installed(revision, scratch), sys.executable
    for package in ("golf", "emitters"):
        compileall.compile_dir(ROOT / package, quiet=1)  # As pip has done for the other.

    def pairs(runs: Sequence[Run]) -> list[str]:
        sizes = " → ".join(f"{len(run.output):,}" for run in runs)
        states = (re.search(r"verified: .*?([\d,]+) states", run.messages) for run in runs)
        return [sizes, " → ".join(found[1] if found else "?" for found in states)]

    def times(old: Sequence[Run], new: Sequence[Run]) -> list[str]:
        walls = [sum(run.seconds for run in runs) for runs in (old, new)]
        used = [sum(run.processor_seconds for run in runs) for runs in (old, new)]
        changes = [f"{before:.1f} → {after:.1f}" for before, after in (used, walls)]
        return [*changes, f"{walls[1] / walls[0]:.2f}"]

    rows, olds, news = [], [], []
    for flags in builds:
        old, new = (golf(["build", *shlex.split(flags), "-o", "-"], scratch, p) for p in pythons)
        rows.append([f"`{flags}`", *pairs([old, new]), *times([old], [new])])
        olds.append(old)
        news.append(new)
    rows.append(["**All**", "", "", *times(olds, news)])
    heads = ["Bytes", "States verified", "Processor seconds", "Seconds", "Ratio"]
    return table([f"`golf build`, {revision} → now", *heads], rows)


def against_golfed(games: tuple[Path, ...], with_tricks: bool = False) -> str:
    """Tricks are measured on the same builds, if they are wanted too."""
    heads = ["Game", "Lines", "html-golf", "Golfed for it", "Ratio"]
    return table(heads, corpus.sizes(games, with_tricks))


def tricks() -> str:
    return table(["Trick", "Games where it pays", "Bytes saved"], corpus.savings())


def efforts() -> str:
    totals = {effort: corpus.total(effort) for effort in (0, 3, 9)}
    rows = [(effort, size, f"{size / totals[3] - 1:+.1%}") for effort, size in totals.items()]
    return table(["`--effort`", f"Bytes of {len(corpus.SAMPLE)} games", "Against 3"], rows)


def machine() -> str:
    return (
        f"Measured on {platform.system()} {platform.machine()} with "
        f"{os.cpu_count()} cores and Python {platform.python_version()}."
    )


def rewrite(name: str, body: str) -> None:
    for document in (ROOT / "docs/sizes.md", ROOT / "README.md", ROOT / "benchmarks/README.md"):
        before, mark, rest = document.read_text("utf-8").partition(f"<!-- {name} -->")
        if mark:
            after = rest[rest.index("<!-- end -->") :]
            document.write_text(f"{before}{mark}\n\n{body}\n\n{after}", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="tables, or with --against, builds")
    parser.add_argument("--against", metavar="REVISION")
    arguments = parser.parse_args()
    wanted = arguments.names
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.against:
            print(beside(arguments.against, wanted or games_of(arguments.against), Path(scratch)))
            return
        tables: dict[str, Callable[[], str]] = {
            "published": published,
            "commands": commands,
            "minifiers": partial(against_minifiers, Path(scratch)),
            "scaling": scaling,
            "quick builds": partial(quick_builds, Path(scratch)),
            "whole commands": partial(whole_commands, Path(scratch)),
            "unseen": partial(against_golfed, corpus.UNSEEN),
            "corpus": partial(against_golfed, corpus.GAMES, not wanted or "tricks" in wanted),
            "tricks": tricks,
            "effort": efforts,
            "machine": machine,
        }
        for name in wanted or tables:
            rewrite(name, tables[name]())


if __name__ == "__main__":
    main()
