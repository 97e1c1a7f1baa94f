"""Rock, paper, scissors against the computer. First to three."""

from dataclasses import dataclass, replace
from random import choice

from golf import Link, Lost, Solved

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


@dataclass(frozen=True)
class Match:
    wins: int = 0
    losses: int = 0
    message: str = "Choose a hand"

    def throw(self, mine):
        theirs = choice(list(BEATS))
        if mine == theirs:
            return replace(self, message=f"Both chose {mine}")
        if BEATS[mine] == theirs:
            return replace(self, wins=self.wins + 1, message=f"Your {mine} beats {theirs}")
        return replace(self, losses=self.losses + 1, message=f"Your {mine} loses to {theirs}")


START = Match()


def screen(match):
    lines = [f"You {match.wins}, computer {match.losses}\n", match.message + "\n"]
    if match.wins == 3:
        return lines + [Solved("You win"), Link("Play again", START)]
    if match.losses == 3:
        return lines + [Lost("You lose"), Link("Play again", START)]
    for hand in BEATS:
        lines += [Link(hand, match.throw(hand)), " "]
    return lines[:-1]
