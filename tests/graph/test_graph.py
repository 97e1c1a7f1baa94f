"""Exploring, minimising and folding, against known counts and a slow plain method."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golf import api
from golf.base.options import Options
from golf.explore.states import explore
from golf.graph.folds import symmetries
from golf.graph.minimise import equivalence_classes, minimise
from golf.graph.model import Screen, reachable
from golf.graph.optimise import optimised_graph
from golf.rules.load import load_game

TICTACTOE = load_game("tictactoe")


def screens_of(game, **options):
    return optimised_graph(game, Options(**options)).screens


def test_the_known_counts_of_tictactoe():
    screens = screens_of(TICTACTOE)
    assert len(screens) == 5478
    assert sum(len(screen.targets) for screen in screens) == 16167
    results = Counter(screen.text.split("\n")[3] for screen in screens if not screen.targets)
    assert results == {"X wins": 626, "O wins": 316, "Draw": 16}


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"fold_symmetry": True}, 765),
        ({"merge_endings": True}, 5478 - 958 + 3),
        ({"fold_symmetry": True, "merge_endings": True}, 765 - 138 + 3),
        ({"fold_symmetry": True, "merge_endings": True, "skip_forced": True}, 596),
    ],
)
def test_folds(options, count):
    assert len(screens_of(TICTACTOE, **options)) == count


@pytest.mark.parametrize(
    ("game", "settings", "count"),
    [
        ("tictactoe", {"WIDTH": 2, "HEIGHT": 2}, 7),
        ("tictactoe", {"WIDTH": 3, "HEIGHT": 2}, 3),
        ("connect4", {"WIDTH": 3, "HEIGHT": 3}, 1),  # Gravity leaves only the mirror.
        ("nim", {"HEAPS": (1, 2, 3)}, 1),  # Heaps may be listed from the bottom up.
    ],
)
def test_symmetries_come_from_the_rules(game, settings, count):
    rules = load_game(game, settings)
    assert len(symmetries(rules, explore(rules, 10_000).states)) == count


@st.composite
def graphs(draw):
    size = draw(st.integers(1, 12))
    screens = []
    for _ in range(size):
        targets = draw(st.lists(st.integers(0, size - 1), max_size=2))
        screens.append(
            Screen((draw(st.sampled_from("ab")), *["x", ""] * len(targets)), (*targets,))
        )
    return screens


def alike_pairs(screens):
    """Strike out pairs that can be told apart, until no more can."""
    nodes = range(len(screens))
    pairs = {(a, b) for a in nodes for b in nodes if screens[a].parts == screens[b].parts}
    while apart := {
        (a, b)
        for a, b in pairs
        if not pairs.issuperset(zip(screens[a].targets, screens[b].targets, strict=True))
    }:
        pairs -= apart
    return pairs


@given(graphs())
def test_classes_are_exactly_what_a_player_cannot_tell_apart(screens):
    classes = equivalence_classes([s.parts for s in screens], [s.targets for s in screens])
    nodes = range(len(screens))
    assert {(a, b) for a in nodes for b in nodes if classes[a] == classes[b]} == alike_pairs(
        screens
    )


@given(graphs())
def test_a_minimised_graph_plays_the_same_and_has_nothing_to_spare(screens):
    least = minimise(screens)
    moved = [Screen(s.parts, tuple(t + len(screens) for t in s.targets)) for s in least]
    assert (0, len(screens)) in alike_pairs(screens + moved)
    assert len(alike_pairs(least)) == len(least) == len(reachable([s.targets for s in least]))


def test_a_cycle_of_look_alikes_becomes_one_turn_of_it():
    ring = [Screen(("ab"[n % 2], "on", ""), ((n + 1) % 1000,)) for n in range(1000)]
    assert [screen.targets for screen in minimise(ring)] == [(1,), (0,)]


def story(tmp_path, body):
    path = tmp_path / "story.py"
    path.write_text(f"from golf import Link\nSTART = 0\ndef screen(n):\n    return {body}\n")
    return path


def test_a_chain_far_deeper_than_the_stack(tmp_path):
    game = load_game(story(tmp_path, '[Link("on", n + 1)] if n < 20_000 else ["End"]'))
    assert len(screens_of(game)) == 20_001
    assert [screen.text for screen in screens_of(game, skip_forced=True)] == ["on", "End"]


def test_forced_moves_that_never_end_are_not_skipped(tmp_path):
    rules = story(tmp_path, '[str(n), Link("on", (n + 1) % 3)]')
    assert api.build(rules, "anchor", skip_forced=True).verification.states == 3
