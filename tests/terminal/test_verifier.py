"""The verifier against pages that are written by hand, with and without a fault."""

import pytest

from golf import api
from golf.testing import open_page

GUESS = """
    import random, time
    secret = random.randint(1, 900)
    while (word := input("Guess? ").strip()) != "swordfish":
        if word == str(secret):
            time.sleep(0.5)
            print("\\033[32mRight\\033[0m")
            break
        print("Not", word)
    else:
        raise ValueError("cheat")
"""
PAGE = """<pre><input id=i autofocus><script>
say = text => i.before(text);
ask = async text => {
  say(text);
  await new Promise(resume => i.onkeydown = key => key.which == 13 && resume());
  i.onkeydown = null; text = i.value; i.value = ''; say(text + '\\n');
  return text
};
(async () => {
  secret = Math.floor(Math.random() * 900) + 1;
  for (;;) {
    word = (await ask('Guess? ')).trim();
    if (word == 'swordfish') { say('ValueError: cheat'); break }
    if (word === '' + secret) {
      await new Promise(resume => setTimeout(resume, 500));
      green = document.createElement('span'); green.textContent = 'Right';
      green.setAttribute('style', 'color:#0c0'); say(green);
      break
    }
    say('Not ' + word + '\\n')
  }
  i.remove()
})()</script>"""
AS_MARKUP = "b = document.createElement('span'); b.innerHTML = 'Not ' + word + '\\n'; say(b)"


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr("golf.verify.terminal.sample._SEARCH_WORK", 400_000)


def test_it_finds_a_secret_number_and_a_password(program):
    report = api.verify(PAGE.encode(), program(GUESS), effort=0)
    assert (report.branches.taken, report.branches.total) == (4, 4)
    assert "answers, against CPython; 4 of 4 branches taken" in str(report)
    assert report.unchecked == ("the full sample: --effort 0 plays 15% of it",)


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("* 900", "* 901", "Python shows"),
        ("secret =", "Math.random(); secret =", "Python has rolled 1 times, and the page 2"),
        (".trim()", "", "Python shows"),
        ("say('Not ' + word + '\\n')", AS_MARKUP, "Not <i>"),
        ("say(text + '\\n')", "say('\\n')", "Python shows"),
        ("i.value = '';", "", "the field still holds"),
        (" autofocus", "", "does not have the focus"),
        ("500", "50", "Python sleeps for 0.5 s, and the page pauses for 0.05 s"),
        ("#0c0", "#c00", "Python shows 'Right' in #00cd00, and the page shows it in #cc0000"),
        ("ValueError: cheat", "cheat", "ValueError: cheat"),
        ("i.remove()", "", "has ended, and the page goes on"),
        ("i.onkeydown = null;", "i.onkeydown = () => say('!');", "Python shows"),
    ],
)
def test_a_planted_fault_is_found(program, right, wrong, complaint):
    assert right in PAGE
    with pytest.raises(api.CheckFailed, match="does not play game") as raised:
        api.verify(PAGE.replace(right, wrong).encode(), program(GUESS), effort=0)
    assert complaint in raised.value.problem


def test_a_page_without_a_new_game_is_not_polished(program):
    with pytest.raises(api.CheckFailed, match="no button to play again"):
        api.verify(PAGE.encode(), program(GUESS), effort=0, polished=True)


def test_it_says_what_it_left_out(program, monkeypatch):
    monkeypatch.setattr(
        "golf.verify.terminal.search.PER_CALL", type("Brief", (), {"steps": 50_000})
    )
    path = program("""
        word = input("Guess? ")
        while word == "spin":
            pass
        if word == "oops":
            print(2.0**9999)
        if len(word) > 99:
            for letter in word:
                print(letter)
    """)
    page = PAGE.replace("secret = ", "await ask('Guess? '); return i.remove(); secret = ")
    report = api.verify(page.encode(), path)
    assert (report.branches.unreached_lines, report.branches.one_way_lines) == ((8,), (2, 4, 6))
    assert report.unchecked == (
        f"an answer on which Python goes on too long to follow, at {path}:2, after typing 'spin'",
        f"an answer on which Python overflows, at {path}:5, after typing 'oops'",
    )


def test_a_program_that_never_asks_is_an_error(program, monkeypatch):
    monkeypatch.setattr(
        "golf.verify.terminal.search.PER_CALL", type("Brief", (), {"steps": 50_000})
    )
    with pytest.raises(api.GolfError, match=r"game\.py:1: the program runs on here"):
        api.verify(PAGE.encode(), program("while True: pass\ninput()"), effort=0)


def test_so_is_one_that_fails_before_it_asks(program):
    with pytest.raises(api.GolfError, match=r"game\.py:2: the program stops with NameError"):
        api.verify(PAGE.encode(), program("print(1)\ninput(prompt)"), effort=0)


@pytest.mark.parametrize("has_game", [True, False])
def test_the_helpers_for_tests_type_and_read(program, has_game):
    player = open_page(PAGE.encode(), program(GUESS) if has_game else None)
    player.type("a", "b").back().type("swordfish")
    assert player.text == "Guess? a\nNot a\nGuess? swordfish\nValueError: cheat"
    with pytest.raises(AssertionError, match="no field to type in"):
        player.type("more")


def test_the_helpers_for_tests_check_each_screen(program):
    player = open_page(PAGE.replace("'Not '", "'No '").encode(), program(GUESS))
    with pytest.raises(AssertionError, match="Python shows"):
        player.type("a")
