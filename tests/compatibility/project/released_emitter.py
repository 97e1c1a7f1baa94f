"""An emitter written for the first release, which uses all that `job.game` offered then."""

import json
from html import escape

from golf.emitter import Candidate

OPTIONS = {"title"}
AUTO = False


def emit(job):
    game = job.game
    numbers = {game.start: 0}
    states = [game.start]
    for state in states:
        for after in game.moves(state).states:
            if numbers.setdefault(after, len(states)) == len(states):
                states.append(after)
    screens = (screen(game, state, numbers) for state in states)
    facts = json.dumps(facts_of(game, states[-1]))
    page = "<meta charset=utf-8>" + "".join(screens) + "<pre>" + "\n" * 99 + f".<!--{facts}-->"
    # Positional, as plug-ins may be.
    yield Candidate(page, lambda state: f"#s{numbers[state]}" if state in numbers else None, (), ())


def screen(game, state, numbers):
    parts, (_, targets) = game.parts(state), game.moves(state)
    links = [
        f"<a href=#s{numbers[to]}>{escape(label)}</a>"
        for label, to in zip(parts[1::2], targets, strict=True)
    ]
    body = "".join(escape(text) + link for text, link in zip(parts[::2], [*links, ""], strict=True))
    return f"<pre id=s{numbers[state]}>{body}</pre>"


def facts_of(game, last):
    outcome = game.outcome(last)
    facts = {
        "game": [game.name, game.font_size, game.solution, game.source.path.name],
        "names": "START" in game.source.names,
        "start": [game.describe(game.start), game.moves(game.start).clicks],
        "last": [game.describe(last), game.is_ending(last), outcome and outcome.text],
    }
    if hasattr(game, "width"):
        cells, turn = last
        facts["board"] = [game.width, game.height, game.size, game.glyphs, game.players]
        facts["look"] = [game.labels, game.padding, game.shows_turn, game.caption(game.start)]
        facts["position"] = [cells, turn, last.cells, last.turn, str(game.board(last))]
        facts["parsed"] = game.parse_position(game.describe(last)) == last
    return facts
