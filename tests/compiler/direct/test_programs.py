"""A whole program prints what Python prints."""

import re
from pathlib import Path
from random import Random

import pytest
from support.programs import in_python, on_page, script_of
from support.random_whole_programs import RandomWholeProgram

from golf.emitter import Unsupported

PROGRAMS = {
    f"{path.stem}: {case.partition(':')[0]}": case.partition(":")[2].partition("\n")[::2]
    for path in sorted(Path(__file__).with_name("programs").glob("*.txt"))
    for case in path.read_text("utf-8").split("\n--- ")[1:]
}


def written(folder, **files):
    for name, source in files.items():
        (folder / f"{name}.py").write_text(source, "utf-8")
    return folder / "game.py"


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_prints_the_same(name, tmp_path):
    given, source = PROGRAMS[name]
    path, answers = written(tmp_path, game=source), [each.strip() for each in given.split("|")]
    wanted = in_python(path, answers)
    assert on_page(script_of(path), answers) == wanted != ""
    if name.startswith(("exceptions", "top_level")):
        assert on_page(script_of(path, optimises=True), answers) == wanted


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_random_program_prints_the_same(seed, tmp_path):
    random = Random(seed)
    path = written(tmp_path, game=RandomWholeProgram(random).source())
    script = script_of(path)
    for _ in range(3):
        answers = ["x" * random.randrange(4) for _ in range(3000)]
        assert on_page(script, answers) == in_python(path, answers) != ""


def test_modules_beside_it_keep_their_own_globals(tmp_path):
    path = written(
        tmp_path,
        bank="""
print("opening")
gold, RATE = 1, 2
limit = 5
def earn():
    global gold
    gold += RATE + limit
if __name__ == "__main__":
    print("alone")
""",
        shop="from bank import *\ndef price():\n    return gold * RATE\n",
        game="""
import bank, shop
from bank import earn, gold
earn()
bank.limit = len(input())
earn()
print(gold, bank.gold, shop.price())
""",
    )
    assert on_page(script_of(path), ["abc"]) == in_python(path, ["abc"]) == "opening\n1 13 2\n"


def test_only_what_waits_is_async_and_only_a_doubt_is_checked(tmp_path):
    source = """
def show(n):
    for at in range(3):
        print([n, 2, 3][at] // (at + 1))
def ask():
    return len(input()) + 1
show(ask())
show(ask())
"""
    script = script_of(written(tmp_path, game=source))
    assert script.count("async") == 2  # The program, and `ask`.
    assert "throw" not in script


@pytest.mark.parametrize(
    ("handler", "is_made"),
    [("ValueError: print(0)", False), ("ValueError as e: print(e)", True), ("KeyError: 0", True)],
)
def test_an_exception_is_made_only_where_something_looks_at_it(tmp_path, handler, is_made):
    source = f"try:\n    print(int(input()))\nexcept {handler}\n"
    script = script_of(path := written(tmp_path, game=source))
    assert ("throw" in script, script.count("try")) == (is_made, 1)
    assert on_page(script, ["x"]) == in_python(path, ["x"])


def test_all_refusals_are_listed_with_their_files(tmp_path):
    path = written(
        tmp_path,
        tools="def key(text):\n    return hash(text)\n",
        game="""import tools
name = input()
code = id(name)
print(code + 1)
if tools.key(name):
    print(memoryview(name))
""",
    )
    with pytest.raises(Unsupported) as refusal:
        script_of(path)
    found = re.findall(
        r"(\w+\.py):(\d+): the compiler does not know (.*)\nFix: ", str(refusal.value)
    )
    assert found == [
        ("game.py", "3", "id()"),
        ("game.py", "6", "memoryview()"),
        ("tools.py", "2", "hash()"),
    ]


def test_typed_letters_of_any_script_have_pythons_cases_and_classes(tmp_path):
    tests = ["alpha", "alnum", "numeric", "space", "upper", "lower", "title", "printable", "ascii"]
    changes = ["title", "capitalize", "swapcase", "casefold"]
    calls = [*[f"s.is{name}()" for name in tests], *[f"s.{name}()" for name in changes]]
    path = written(tmp_path, game=f"while s := input():\n    print({', '.join(calls)})")
    # An engine's Unicode may be older or newer than Python's, so these are long settled.
    letters = "aZ -'.éßẞİıŉǰǄǅǆǳΣσςΐᾳᾀᾈᾷևაꭰᎠⅷⒶª一½あﬁ𐐨🌻\u0301\xa0\u3000\u200b"
    random = Random(0)
    words = ["".join(random.choices(letters, k=random.randint(2, 5))) for _ in range(300)]
    answers = [*letters, *words, "ΟΔΟΣ ΑΣ'Α", ""]
    assert on_page(script_of(path), answers).split("\n") == in_python(path, answers).split("\n")


@pytest.mark.parametrize(
    ("refused", "instead"),
    [
        ("(n - 5) ** 0.5", "math.sqrt(n - 5)"),
        ("(n / 2) ** (n / 4)", "abs(n / 2) ** (n / 4)"),
        ("f'{0.5:.{n}e}'", "f'{0.5:.{min(n, 90)}e}'"),
    ],
)
def test_a_number_that_a_page_cannot_give_is_refused(refused, instead, tmp_path):
    start = "import math\nn = int(input())\n"
    with pytest.raises(Unsupported, match=r"game\.py:3: "):
        script_of(written(tmp_path, game=f"{start}print({refused})"))
    path = written(tmp_path, game=f"{start}print({instead})")
    assert on_page(script_of(path), ["4"]) == in_python(path, ["4"])
