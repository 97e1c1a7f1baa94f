"""Programs as pages. Each build plays its page against CPython, so a wrong page fails here."""

import json
import re
import subprocess
import sys
from random import Random

import pytest
from support.places import ROOT

from golf import api
from golf.base.errors import Unsupported
from golf.base.options import Options
from golf.browsers.graphical import GraphicalBrowser
from golf.browsers.terminal import TerminalTrial
from golf.pack.data_url import playable_url
from golf.pipeline.plugins import emitter_names
from golf.rules.load import load_any_game
from golf.testing import assert_plays, open_page

ECHO = '"""Echo: say something."""\nprint("Hello")\nprint(input("Say? ") * 2)'


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr("golf.verify.terminal.sample._SEARCH_WORK", 100_000)


def played(path, *answers, **options):
    built = api.build(path, effort=0, **options)
    return open_page(built, path, **options).type(*answers).text


def test_every_way_to_print(program):
    path = program("""
        import sys
        from sys import stdout as out
        name = input()
        print()
        print(1, 2.0, None, [name], sep=name, end="!\\n")
        print("a", "b", sep=None, end=None, flush=True)
        print(*name, *[1, 2], sep="-", file=sys.stderr)
        out.write("</script><b>" + name)
        sys.stdout.flush()
        print(len(name), end="")
        print(input(7), input("é? "))
        sys.exit("Bye " + name)
    """)
    assert played(path, "<i", "x", "y").split("\n") == [
        "<i",
        "",
        "1<i2.0<iNone<i['<i']!",
        "a b",
        "<-i-1-2",
        "</script><b><i27x",
        "é? y",
        "x y",
        "Bye <i",
    ]


def test_what_is_printed_before_an_exception_stays(program):
    path = program("word = input()\nprint('so')\nprint(int(word))")
    last = "ValueError: invalid literal for int() with base 10: 'x'"
    assert played(path, "x") == f"x\nso\n{last}"


def test_dice_are_rolled_in_pythons_order_even_if_unused(program):
    path = program("""
        from random import choice, randint, random, shuffle
        def die(): return randint(1, 6)
        while input("Again? ") != "no":
            first, unused, second = random(), die(), die()
            cards = list("abcd")
            shuffle(cards)
            print(second, choice(cards), first < 0.5)
    """)
    assert len(set(played(path, *"yyyyyy").split("\n"))) > 3


def test_the_clock_runs_while_the_program_waits(program):
    path = program("""
        import time
        began = time.time()
        time.sleep(2.5)
        print(time.time() - began, end=" ")
        asked = time.perf_counter()
        input()
        print(time.perf_counter() > asked)
    """)
    assert played(path, "x") == "2.5 x\nTrue"


def test_a_pause_of_a_typed_length(program):
    path = program("import os, time\nos.system('')\nwhile True: time.sleep(float(input()))")
    assert played(path, "1.5", "-1") == "1.5\n-1\nValueError: sleep length must be non-negative"


@pytest.mark.parametrize("polished", [False, True])
def test_a_program_that_never_gets_to_ask(program, polished):
    assert played(program("def ask(): input()\nprint(1)"), polished=polished).startswith("1")


def test_files_and_modules_beside_it(program):
    path = program(
        """
        import json, os.path
        from pathlib import Path
        from words import WORDS
        HERE = Path(__file__).resolve().parent
        with open(HERE / "rooms.json") as file:
            rooms = json.load(file)
        notes = open(os.path.join(os.path.dirname(__file__), "notes.txt"), encoding="utf-8")
        print(repr(notes.readline()), [line.strip() for line in notes])
        notes.close()
        print(WORDS, rooms[input()][0], len((HERE / "notes.txt").read_text()))
        print(os.path.exists("score.txt"), os.name)
        """,
        **{
            "words.py": "with open('notes.txt') as f:\n    WORDS = f.read().split()",
            "notes.txt": "\ufeffé\r\nb\r\nc".encode(),
            "rooms.json": json.dumps({"hall": ["north"]}),
        },
    )
    expected = "'é\\n' ['b', 'c']\nhall\n['é', 'b', 'c'] north 5\nFalse posix"
    assert played(path, "hall") == expected
    assert path.parent.name.encode() not in api.build(path, effort=0).page


def test_a_function_that_is_given_the_names_of_files(program):
    path = program(
        """
        def words(name="a.txt"):
            with open(name) as file:
                return [line.strip() for line in file]
        with open("a.txt") as file:
            print([file.read() for _ in "12"])
        print(words("b.txt") if input() else words())
        """,
        **{"a.txt": "apple\nant", "b.txt": "bee\n"},
    )
    assert played(path, "b") == "['apple\\nant', '']\nb\n['bee']"


def test_a_program_may_take_the_names_of_builtins(program):
    path = program(
        """
        import sys
        map, list, next, iter, str = range(5)
        def print(text): sys.stdout.write(text + "!\\n")
        file = open("a.txt")
        print(file.readline().strip() + file.readlines()[0] + input())
        """,
        **{"a.txt": "a\nb"},
    )
    assert played(path, "c") == "c\nabc!"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("open(input())", "its name must be a constant"),
        ("open('gone.txt')", "there is no file gone.txt"),
        ("open('../game.py')", "outside the program's folder"),
        ("json.load(open('game.py'), parse_float=str)", "with no options"),
        ("open('a\\0b')", "no file can be called"),
        ("open('game.py', encoding=input())", "its encoding must be a constant"),
        ("print('\\33[' + str(len(input())) + 'A')", "cannot move the cursor"),
        ("print('\\33[38;5;9ma', '\\33[1;8m')", "cannot hide text"),
        pytest.param("print(" + "+".join("1" * 2000) + ")", "nested over", id="deep"),
        ("os.system('color a')", "this command for the shell"),
    ],
)
def test_refusals_name_their_line(program, line, reason):
    with pytest.raises(Unsupported, match=rf"game\.py:3: .*{reason}"):
        api.build(program(f"import json, os\ninput()\n{line}"), effort=0)


@pytest.mark.parametrize(
    ("data", "reading", "problem"),
    [
        ('{\n"a": 1,\n}', "json.load(open('data'))", r"data:[23]: the file is no JSON"),
        ("[" * 600 + "]" * 600, "json.load(open('data'))", "data: .*nested over"),
        ("[" * 50_000, "json.load(open('data'))", "data(:1)?: the file is no JSON"),
        ("1" * 5000, "json.load(open('data'))", "data: .*4300 digits"),
        (b"a\r\nb", "open('data', newline='').read()", r"game\.py:2: data has carriage returns"),
    ],
    ids=["comma", "deep", "deeper", "digits", "newline"],
)
def test_a_file_that_a_page_cannot_hold_is_named(program, data, reading, problem):
    with pytest.raises(Unsupported, match=problem):
        api.build(program(f"import json\nprint({reading})\ninput()", data=data), effort=0)


def test_what_is_beside_the_program_is_found_as_python_finds_it(program):
    path = program(
        """
        import os, queue
        bag = ["map"]
        if __name__ == "__main__":
            bag.append(input())
            print(bag, queue.bag(), os.path.exists("."), os.path.isfile("."))
        """,
        **{"queue.py": "def bag():\n    return game.bag\nimport game"},
    )
    assert played(path, "key") == "key\n['map', 'key'] ['map'] True False"


def test_clearing_and_carriage_returns(program):
    path = program(r"""
        import os, time
        input("Gone")
        os.system("cls" if os.name == "nt" else "clear")
        for percent in (5, 100):
            print(f"\r{percent}%", end="")
            time.sleep(0.1)
        print("\a?\b!")
    """)
    assert played(path, "too") == "100%!"


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("Loading...\rDone\nabc\b\bX", "Doneing...\naXc"),
        ("Loading...\rDone\33[K\nabc\33[2Kd\nabc\b\b\33[1K", "Done\n   d\n  c"),
        ("\33[31m<&🌻>\33[0m!\r\33[32mab\33[0m", "ab🌻>!"),
    ],
)
def test_a_cursor_that_goes_back_types_over_the_line(program, printed, shown):
    assert played(program(f"input()\nprint({printed!r})"), "") == shown


def test_a_mistake_ends_the_page_as_it_ends_python(program):
    path = program("print(input() + 1)")
    last = 'TypeError: can only concatenate str (not "int") to str'
    assert played(path, "a") == f"a\n{last}"
    assert api.build(path, effort=0).verification.warnings[0].endswith(f"{last}. So does the page.")


@pytest.mark.parametrize(
    "body",
    [
        "count = 1 if input() else None\nprint(count + 1)",
        "if input(): count = 1\nprint(count)",
        "count = 1 if input() else None\ntry: print(*range(count))\nexcept Exception: print('No')",
    ],
)
def test_a_mistake_that_the_page_would_play_past_is_refused(program, body):
    with pytest.raises(Unsupported, match=r"game\.py:2: after typing '', Python raises \w+Error"):
        api.build(program(body), effort=0)


@pytest.mark.parametrize("resets", [True, False])
def test_colorama(program, resets):
    path = program(f"""
        from colorama import Back, Fore, init
        init(autoreset={resets})
        print(Fore.RED + "a", Back.BLUE + input(), "c")
    """)
    spans = open_page(api.build(path, effort=0), path).type("b").soup.find_all("span")
    red = "".join(span.text for span in spans if "225,60,60" in span["style"])
    assert red.strip() == ("a" if resets else "a b c")


CONTROLS = [
    *"\n\r\b\a",
    "ab",
    "<&lt;",
    "\33c",
    *(f"\33[{code}" for code in ["2J", "H", "K", "1K", "2K", "?25l"]),
]
CODES = ["", "0", "1;44", "2", "3", "4", "7", "22", "24", "27", "31", "39", "49", "97", "103"]
CODES += ["38;5;208", "38;5;240", "48;5;9", "48;2;1;200;3"]


@pytest.mark.parametrize("seed", range(10))
def test_any_mix_of_controls_shows_as_in_a_terminal(program, seed, monkeypatch):
    """With an odd seed, pauses cut the sequences apart."""
    monkeypatch.setattr("golf.verify.terminal.sample._SEARCH_WORK", 1000)
    picks = Random(seed)
    pieces = picks.sample(CONTROLS, 4) + [f"\33[{code}m" for code in picks.sample(CODES, seed)]
    text = "".join(picks.choices([*pieces, "x", "y"], k=60))
    cuts = sorted(picks.sample(range(len(text)), 9)) if seed % 2 else []
    parts = [text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    path = program(f"import time\nfor p in {parts}: print(p, end=''); time.sleep(1)\ninput()")
    assert api.build(path, effort=0).verification.states > len(parts)


def test_with_effort_a_page_unpacks_itself(program):
    path = program("".join(f"input('{n} green bottles hanging on the wall')\n" for n in range(9)))
    built = api.build(path, effort=1)
    assert built.size_stages[-1].name == "repeats taken out"
    assert open_page(built).type(1).text.endswith("1\n1 green bottles hanging on the wall")


def test_a_page_pays_only_for_what_it_uses(program):
    page = api.build(program(ECHO), effort=0).page.decode()
    assert not re.search("setTimeout|replace|innerHTML|button|random", page)


@pytest.mark.parametrize(
    "options",
    [
        {"polished": True, "pack": True},
        {"readable": True, "restart": True},
        {"title": "É", "mobile": True},
    ],
    ids=str,
)
def test_options(program, options):
    path = program(ECHO)
    built = api.build(path, effort=0, **options)
    assert_plays(built, path, effort=0, **options)
    assert playable_url(built.page).startswith("data:text/html")
    player = open_page(built, path, **options).type("a")
    assert player.text.startswith("Hello\nSay? a\naa")
    if "title" not in options:
        assert player.click("Play again").text == "Hello\nSay? "


def test_a_new_game_starts_from_the_first_values(program):
    path = program(
        """
        bag = ["map"]
        def take(new=[]):
            new.append(input())
            return new
        bag += take()
        print(bag)
    """
    )
    player = open_page(api.build(path, effort=0, restart=True), path)
    assert (
        player.type("key").click("Play again").type("rope").text.startswith("rope\n['map', 'rope']")
    )


@pytest.mark.parametrize(
    ("asked", "fix"),
    [
        *[({"emitter": name}, "use -e live") for name in emitter_names() if name != "live"],
        ({"cpu": "hard"}, "It takes --polished"),
        ({"url": "shortest"}, "It takes --polished"),
        ({"start": "X__"}, "use --set"),
    ],
    ids=str,
)
def test_what_cannot_be_honoured_names_what_can(program, asked, fix):
    with pytest.raises(api.GolfError, match="terminal game") as raised:
        api.build(program(ECHO), **asked)
    assert fix in raised.value.fix


def test_a_bom_and_crlf_change_nothing(program):
    text = 'print("""é\nb""")\ninput()\n'
    saved = [text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig")]
    assert len({api.build(program(data), effort=0).page for data in saved}) == 1


def test_a_config_builds_it_and_sees_that_it_is_stale(program, golf):
    path = program("import beside\ninput(beside.ASK)", **{"beside.py": "ASK = 'Well? '"})
    path.with_name("golf.toml").write_text(
        '[[page]]\npath = "a.html"\ngame = "game.py"\neffort = 0'
    )
    assert golf("build", input="").returncode == 0
    assert golf("check", "--fresh").returncode == 0
    assert golf("gallery").returncode == 0  # Its field must not take the gallery's focus.
    assert 'sandbox="allow-scripts"></iframe>' in (path.parent / "out/index.html").read_text(
        "utf-8"
    )
    path.with_name("beside.py").write_text("ASK = 'Yes? '")
    assert "stale" in golf("check", "--fresh").stdout


def test_the_manual(program, monkeypatch):
    text = (ROOT / "docs/terminal.md").read_text("utf-8")
    guess, example = re.findall(r"(?ms)^```python\n(.*?)^```", text)
    monkeypatch.chdir(program("", **{"guess.py": guess}).parent)
    exec(example, {})


def test_real_browsers_play_a_polished_and_packed_page(graphical, program):
    path = program(r"""
        import random, time
        name = input("Name? ")
        time.sleep(9)
        print("\033[1;31m<é\033[0m\n" * 99, name, random.randint(1, 999))
    """)
    options = {"polished": True, "pack": True, "effort": 0}
    page = api.build(path, **options).page
    trial = TerminalTrial(page, load_any_game(path), Options(**options), "page", None)
    assert trial.run(GraphicalBrowser(graphical.name, graphical)).games == 3


def test_a_browser_sees_what_the_stand_in_cannot(browser_for, program):
    path = program("input()\nprint('line\\n' * 200)\ninput()")
    page = api.build(path, effort=0).page

    def run(data):
        trial = TerminalTrial(data, load_any_game(path), Options(effort=0), "page", None)
        return trial.run(browser_for("chromium"))

    assert str(run(page)) == "chromium: played 2 games and 4 answers, from a file and over HTTP"
    with pytest.raises(api.CheckFailed, match="below the window"):
        run(page.replace(b"1e9", b"0"))
    with pytest.raises(api.CheckFailed, match="do not stand in columns"):
        run(page.replace(b"<pre>", b"<pre style=font-family:serif>"))


def test_the_benchmark_tells_pages_from_refusals(program):
    folder = program(ECHO, **{"saving.py": "open(input(), 'w')", "other.py": "print(1)"}).parent
    command = [sys.executable, ROOT / "benchmarks/programs.py", folder]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "2 programs: 1 verified, 1 refused" in done.stdout
    assert "1 a page cannot write files" in done.stdout
