from textwrap import dedent

import pytest

from golf import api
from golf.api import CheckFailed


class Rules:
    """A rules file, and what the verifier says of pages for it."""

    def __init__(self, path):
        self.path = path

    def verify(self, page, **options):
        return api.verify(page.encode(), self.path, **{"effort": 0, **options})

    def fault(self, page, **options):
        with pytest.raises(CheckFailed) as failure:
            self.verify(page, **options)
        return str(failure.value)


@pytest.fixture
def rules(tmp_path):
    def write(text):
        (tmp_path / "game.py").write_text(dedent(text).lstrip("\n"), "utf-8")
        return Rules(tmp_path / "game.py")

    return write
