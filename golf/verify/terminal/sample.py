"""Verifying a terminal game's page on a sample of games, and saying what that left out."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from golf.base import progress
from golf.base.errors import CheckFailed, GolfError
from golf.base.options import Options
from golf.rules.terminal.game import TerminalGame
from golf.verify.players.terminal import TerminalPage
from golf.verify.report import Verification
from golf.verify.shown import Fault
from golf.verify.terminal.plays import Play, is_mistake, is_overflow
from golf.verify.terminal.replay import Replay
from golf.verify.terminal.search import Search

# The share of the full work that each --effort gets. Higher ones get all of it.
_SHARES = (0.15, 0.4, 0.7)
# In steps of the program, and in pauses of the games that add no branch.
_SEARCH_WORK, _FURTHER_PAUSES = 3_000_000, 1500
_MOST_NOTES = 3


class Sample(NamedTuple):
    search: Search
    games: list[tuple[Play, int]]
    """Each with the number of its pauses that are worth playing. The most telling comes first."""


def verify_terminal_page(
    data: bytes, game: TerminalGame, options: Options, name: str
) -> Verification:
    share = share_of(options)
    search, games = sample_of(game, share)
    try:
        replay = Replay(TerminalPage(data), options.restart or options.polished)
        for number, (play, pauses) in enumerate(games):
            progress.report("Playing", number, len(games))
            replay.play(play, pauses)
    except Fault as fault:
        raise CheckFailed(f"does not play {game.name}: {fault}", file=name) from None
    taken = {feature for play in search.kept for feature in play.features}
    sites = {feature for feature in taken if isinstance(feature, int)}
    unchecked = [*_unfollowed(search)][:_MOST_NOTES]
    for source in game.own_modules:
        branches = search.probes.branches(sites, source)
        if branches.unreached_lines or branches.one_way_lines:
            unchecked.append(f"all of {source.path.name}: {branches}")
    if share < 1:
        unchecked.append(f"the full sample: --effort {options.effort} plays {share:.0%} of it")
    return Verification(
        complete=False,
        states=replay.screens,
        links=replay.answers,
        units=("screens", "answers"),
        against="CPython",
        branches=search.probes.branches(sites, game.source),
        warnings=tuple(_mistakes(search))[:_MOST_NOTES],
        unchecked=tuple(unchecked),
    )


def share_of(options: Options) -> float:
    return (*_SHARES, 1)[min(options.effort, len(_SHARES))]


@lru_cache(1)
def sample_of(game: TerminalGame, share: float) -> Sample:
    """It does not depend on the page, so a build's candidates share it."""
    search = Search(game)
    search.run(int(share * _SEARCH_WORK))
    if not any(map(_starts, search.kept)):
        ending = search.kept[0].ending
        stops = f"stops with {ending.last_line.strip()}" if is_mistake(ending) else "runs on here"
        raise GolfError(
            f"the program {stops}, and never gets to its first question",
            file=ending.file,
            line=ending.line,
            fix="run it with Python, and mend it so that it does.",
        )
    games, shown = [], set[Hashable]()
    for play in sorted(search.kept, key=lambda play: -len(play.features)):
        if fresh := [at for feature, at in play.features.items() if feature not in shown]:
            games.append((play, max(fresh)))
            shown.update(feature for feature, at in play.features.items() if at <= max(fresh))
    left = int(share * _FURTHER_PAUSES)
    for play in reversed(search.others):
        if left > 0:
            games.append((play, left))
            left -= len(play.pauses) + 1
    return Sample(search, [(play, pauses) for play, pauses in games if play.pauses])


def _starts(play: Play) -> bool:
    return any(pause.kind != "end" or not is_mistake(play.ending) for pause in play.pauses)


def _by_line(plays: list[Play]) -> list[Play]:
    """The shortest for each line at which they end."""
    longest_first = sorted(plays, key=lambda play: -len(play.pauses))
    found = {(play.ending.file, play.ending.line): play for play in longest_first}
    return [found[place] for place in sorted(found)]


def _unfollowed(search: Search) -> Iterator[str]:
    plays = [play for play in search.kept if play.ending.is_endless or is_overflow(play.ending)]
    for play in _by_line(plays):
        place = f"{play.ending.file}:{play.ending.line}"
        why = "goes on too long to follow" if play.ending.is_endless else "overflows"
        yield f"an answer on which Python {why}, at {place}, {play.after()}"


def _mistakes(search: Search) -> Iterator[str]:
    for play in _by_line([play for play in search.kept if play.ending in play.mistakes.values()]):
        ending = play.ending
        yield (
            f"{ending.file}:{ending.line}: {play.after()}, Python stops with "
            f"{ending.last_line.strip()}. So does the page."
        )
