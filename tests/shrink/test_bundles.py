"""Modules, TypeScript and packages: bundled with esbuild, or refused with the way to get it."""

import pytest
from support.projects import HARBOUR, written
from support.scripts import outcome, scripts_of

from golf import api
from golf.api import GolfError
from golf.size.metrics import zip_archive

PACKAGE = {
    "node_modules/dice/package.json": '{"main": "roll.js"}',
    "node_modules/dice/roll.js": "/*! Dice, MIT */ export let roll = () => 4, spare = () => 'idle'",
    ".gitignore": "node_modules",
}
NEED_A_BUNDLER = {
    "TypeScript": ({"src/main.ts": "enum Life { Full = 3 } log(Life.Full as number)"}, "3"),
    "a package": ({"src/main.js": "import {roll} from 'dice'; log(roll())", **PACKAGE}, "4"),
    "no ending": (
        {"src/main.js": "import a from './a'; log(a)", "src/a.js": "export default 1"},
        "1",
    ),
    "JSON": ({"src/main.js": "import {a} from './a.json'; log(a)", "src/a.json": '{"a": 2}'}, "2"),
    "a shader": ({"src/main.js": "import a from './a.glsl?raw'; log(a)", "src/a.glsl": "b"}, "b"),
    "a picture": (
        {"src/main.js": "import a from './a.png'; log(a.slice(0, 14))", "src/a.png": b"\x89PNG"},
        "data:image/png",
    ),
    "the mode": ({"src/main.js": "log(import.meta.env.DEV ? 'debug' : 'live')"}, "live"),
}


def project(tmp_path, files):
    page = f"<!doctype html><p><script type=module src=/{next(iter(files))}></script>"
    return written(tmp_path / "game", {"index.html": page} | files)


def shrink(folder, **options):
    return api.shrink(folder, browsers=["none"], **options)


@pytest.mark.parametrize(("files", "logged"), NEED_A_BUNDLER.values(), ids=NEED_A_BUNDLER)
def test_sources_become_one_page(tmp_path, real, files, logged):
    folder = project(tmp_path, files)
    with pytest.raises(GolfError, match=r"src/main(?s:.*)`npm install esbuild`"):
        shrink(folder, output=tmp_path / "a.zip")
    assert not (tmp_path / "a.zip").exists()
    real("esbuild")
    shrunk = shrink(folder)
    assert list(shrunk.files) == ["index.html"] and shrunk.method.startswith("esbuild")
    assert outcome(*scripts_of(shrunk.page)) == logged


def test_a_bundled_module_costs_no_more_than_a_plain_script(tmp_path, real):
    real("esbuild")
    helper, main = (
        HARBOUR["js/boats.js"].replace("function d", "export function d"),
        HARBOUR["js/main.js"],
    )
    files = {"main.js": "import {drawEveryBoat} from './a.js';" + main, "a.js": helper}
    plain = {
        "index.html": "<!doctype html><p><script src=a.js></script>",
        "a.js": helper.replace("export ", "") + main,
    }
    [bundled] = scripts_of(shrink(project(tmp_path, files)).page)
    [script] = scripts_of(shrink(written(tmp_path / "plain", plain)).page)
    assert len(bundled) <= len(script)


def test_without_esbuild_plain_modules_are_carried(tmp_path):
    files = {"main.js": "import './a.js'", "a.js": "log(1)"}
    assert list(shrink(project(tmp_path, files)).files) == ["index.html", "a.js"]


def test_only_what_is_used_of_a_package_is_kept_and_its_licence(tmp_path, real):
    real("esbuild")
    page = shrink(project(tmp_path, NEED_A_BUNDLER["a package"][0])).page
    assert page.count(b"Dice, MIT") == 1 and b"idle" not in page


def test_an_imported_sheet_and_the_public_folder_reach_the_page(tmp_path, real):
    real("esbuild")
    files = {"main.js": "import './a.css'; fetch('map.txt')", "a.css": "p { top: 0 }"}
    shrunk = shrink(project(tmp_path, files | {"public/map.txt": "#"}))
    assert b"<style>p{top:0}" in shrunk.page and list(shrunk.files) == ["index.html", "map.txt"]


def test_two_classes_of_one_name_both_keep_it(tmp_path, real):
    real("esbuild")
    files = {"main.js": "import a from './a'; class Orc {} log(a.constructor.name, Orc.name)"}
    files["a.js"] = "class Orc {} export default new Orc"
    assert outcome(*scripts_of(shrink(project(tmp_path, files)).page)) == "Orc,Orc"


def test_an_import_map_is_followed(tmp_path):
    page = '<script type=importmap>{"imports": {"dice": "./lib/dice.js"}}</script>'
    files = {
        "index.html": page + "<script type=module>import 'dice'</script>",
        "lib/dice.js": "a()",
    }
    assert list(shrink(written(tmp_path, files)).files) == ["index.html", "lib/dice.js"]


def test_modules_that_run_apart_are_not_made_one(tmp_path, real):
    real("esbuild")
    files = {"a.js": "import './c.js'; missing()", "b.js": "log(2)", "c.js": "log(1)"}
    files["index.html"] = "".join(f"<script type=module src={name}.js></script>" for name in "ab")
    shrunk = shrink(written(tmp_path, files))
    assert "an error in one must not stop the rest" in " ".join(shrunk.notes)


def test_a_zip_of_sources_is_bundled_too(tmp_path, real):
    real("esbuild")
    folder = project(tmp_path, NEED_A_BUNDLER["TypeScript"][0])
    files = {name: (folder / name).read_bytes() for name in ("index.html", "src/main.ts")}
    (tmp_path / "in.zip").write_bytes(zip_archive(files))
    assert shrink(tmp_path / "in.zip").archive == shrink(folder).archive


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"main.ts": "\nimport 'dice'"}, 'main.ts:2: .*resolve "dice"\nFix: run `npm install`'),
        ({"main.ts": "\n\nlet a: = 1"}, "main.ts:3: esbuild: Unexpected"),
        ({"main.ts": "import {b} from './a'; b()", "a.ts": "export let a"}, "No matching export"),
        (
            {"main.ts": "import k from '../key.json'; f(k)", "../key.json": "1"},
            "outside the folder",
        ),
        (
            {"main.ts": "import W from './a?worker'; new W", "a.ts": "export default 1"},
            "own bundler",
        ),
        ({"main.ts": "f(import.meta.glob('./*.png'))"}, "import.meta.glob"),
        ({"main.ts": "f()", "index.html": "<!doctype html><p>"}, "does not load main.ts"),
    ],
)
def test_what_cannot_be_bundled_is_refused_with_its_cause(tmp_path, real, files, problem):
    real("esbuild")
    with pytest.raises(GolfError, match=problem):
        shrink(project(tmp_path, files), output=tmp_path / "a.zip")
    assert not (tmp_path / "a.zip").exists()
