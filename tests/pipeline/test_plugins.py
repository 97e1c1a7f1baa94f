"""Emitters from files and entry points. A broken one gets a message and harms no other."""

import pytest
from support.places import HOSTILE, ROOT

from golf import api
from golf.api import CheckFailed, GolfError

EXAMPLE = ROOT / "examples/cards/golf_cards.py"
EMIT = "from golf.emitter import Candidate\ndef emit(job):\n"
BROKEN = {
    "import fails": ("import nowhere\n", "plugin.py:1: "),
    "syntax error": ("def emit(:\n", "plugin.py:1: "),
    "exits": ("raise SystemExit\n", "SystemExit"),
    "no emit": ("OPTIONS = ()\n", "has no emit()"),
    "crashes": (EMIT + "    yield 1 / 0\n", "plugin.py:3: "),
    "proposes nothing": (EMIT + "    return []\n", "proposed no page"),
    "proposes text": (EMIT + "    yield '<p>'\n", "no Candidate"),
    "half a character": (EMIT + "    yield Candidate('\\ud800')\n", "UnicodeEncodeError"),
    "raises golf's error": (
        "from golf.base.errors import GolfError\n" + EMIT + "    raise GolfError('no luck')\n",
        "no luck",
    ),
}


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Register a module as the emitter `extra`, the way that an installer does."""

    def install(code):
        metadata = tmp_path / "extra-1.0.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: extra\nVersion: 1.0\n")
        (metadata / "entry_points.txt").write_text("[golf.emitters]\nextra = plugin\n")
        (tmp_path / "plugin.py").write_text(code)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    return install


@pytest.mark.parametrize("game", ["nim", "cellar", HOSTILE / "hostile_text.py"], ids=str)
def test_the_example_works_from_its_file(game):
    built = api.build(game, EXAMPLE, restart=True)
    assert (built.emitter, built.verification.warnings) == ("golf_cards", ())


def test_the_docs_show_the_example_as_it_is():
    assert EXAMPLE.read_text() in (ROOT / "docs/emitters.md").read_text()


def test_an_entry_point_is_listed_and_builds(golf, installed, tmp_path):
    installed(EXAMPLE.read_text())
    assert "extra Each screen on a card" in " ".join(golf("list").stdout.split())
    assert golf("build", "cellar", "-e", "extra").returncode == 0
    assert "<pre id=0>" in (tmp_path / "out/cellar-extra.html").read_text()


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_file_gets_a_message(tmp_path, case):
    code, expected = BROKEN[case]
    (tmp_path / "plugin.py").write_text(code)
    with pytest.raises(GolfError) as error:
        api.build("cellar", tmp_path / "plugin.py")
    assert expected in str(error.value)


@pytest.mark.parametrize("case", ["import fails", "crashes", "half a character"])
@pytest.mark.slow
def test_a_broken_entry_point_leaves_the_others_working(golf, installed, case):
    installed(BROKEN[case][0])
    listed, built = golf("list"), golf("build", "nim", "--set", "HEAPS=1,2", "--effort", "0")
    assert (listed.returncode, built.returncode) == (0, 0)
    assert "anchor" in listed.stdout
    assert "emitter extra is broken" in built.stderr


def test_a_wrong_page_is_never_written(tmp_path):
    (tmp_path / "plugin.py").write_text(EMIT + "    yield Candidate('You win')\n")
    with pytest.raises(CheckFailed, match="at the start"):
        api.build("cellar", tmp_path / "plugin.py", output=tmp_path / "page.html")
    assert not (tmp_path / "page.html").exists()


def test_the_smallest_candidate_that_verifies_is_kept(tmp_path):
    code = EXAMPLE.read_text() + (
        "\nright = emit\ndef emit(job):\n    [good] = right(job)\n"
        "    return [Candidate(good.page + '<!---->'), Candidate('You win'), good]\n"
    )
    (tmp_path / "plugin.py").write_text(code)
    assert api.build("cellar", tmp_path / "plugin.py").page == api.build("cellar", EXAMPLE).page


def test_an_option_that_the_emitter_does_not_claim_is_refused():
    with pytest.raises(GolfError, match="cannot honour --focus"):
        api.build("cellar", EXAMPLE, focus=True)
