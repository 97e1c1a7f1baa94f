"""Whole random games play as their rules do, at the first try, by each way of compiling."""

from random import Random

import pytest
from support.python_features import FEATURES
from support.random_games import board_game, screen_game
from support.random_python import RandomProgram
from support.rules import rules_from

from golf.emitter import Job, Options
from golf.script import link_pages
from golf.verify.page import Hints, verify_page

pytestmark = pytest.mark.slow

# The others may raise, or be refused.
TOTAL = [name for name, each in FEATURES.items() if not each.may_be_refused and name != "order"]


def random_game(form, seed):
    random = Random(seed)
    features = [FEATURES[random.choice(TOTAL)]]
    return form(random, RandomProgram(random, features, statements=seed % 3).source())


def check(source, folder):
    """Every page is played: a build would pass over a wrong one for the next."""
    game, options = rules_from(folder, source), Options(effort=0)
    pages = list(link_pages(Job(game, options)))
    assert pages
    for page in pages:
        verify_page(page.data, game, options, "page", Hints(page.kind, page.url_of, page.state_of))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("form", [board_game, screen_game])
def test_a_random_game_plays(form, seed, tmp_path):
    check(random_game(form, seed), tmp_path)
