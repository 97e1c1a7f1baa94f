"""Word ladder."""

from golf import Heading, Link, Solved

WORDS = "cold cord card ward warm word worm bold bolt boat coat corn worn".split()
GOAL = "warm"
START = ("cold",)


def differs_by_one(a, b):
    return sum(x != y for x, y in zip(a, b)) == 1


def screen(path):
    page = [Heading(f"Get to {GOAL}"), " > ".join(path) + "\n"]
    if path[-1] == GOAL:
        return page + [Solved(f"Done in {len(path) - 1} steps")]
    for word in WORDS:
        if word not in path and differs_by_one(word, path[-1]):
            page += [Link(word, path + (word,)), " "]
    if len(path) > 1:
        page.append(Link("Back", path[:-1]))
    return page
