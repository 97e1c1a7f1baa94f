"""Who may import whom. The verifier proves nothing if it shares code with what it checks."""

import ast
from importlib.util import resolve_name

import pytest
from support.places import ROOT

import golf


def imports(path):
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("golf", ["emitters"]),
        ("golf/verify", ["golf.emitter", "golf.graph", "golf.compiler", "golf.opponent"]),
        ("golf/browsers", ["golf.emitter", "golf.graph", "golf.compiler", "golf.opponent"]),
        ("golf/rules", ["golf.graph", "golf.compiler", "golf.verify", "golf.cli"]),
        ("emitters", ["golf.verify", "golf.games"]),
    ],
)
def test_layer(folder, forbidden):
    found = [(path, name) for path in (ROOT / folder).rglob("*.py") for name in imports(path)]
    assert found
    prefixes = tuple(f"{module}." for module in forbidden)
    assert [(path, name) for path, name in found if f"{name}.".startswith(prefixes)] == []


def test_built_in_games_use_only_the_public_vocabulary():
    used = {name for path in (ROOT / "golf/games").glob("*.py") for name in imports(path)}
    ours = {name for name in used if name.startswith("golf.")}
    assert ours == {f"golf.{word}" for word in golf.__all__}
