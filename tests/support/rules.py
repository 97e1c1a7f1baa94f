"""Loading rules that a test has written."""

from golf.rules.load import load_game


def rules_from(folder, text, **settings):
    (folder / "game.py").write_text(text, "utf-8")
    return load_game(folder / "game.py", settings)
