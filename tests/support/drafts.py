"""The query page that one set of choices gives, without a search."""

from functools import cache

from golf.compiler.choices import Choices
from golf.emitter import Job, Options
from golf.rules.load import load_game
from golf.script import links
from golf.script.compiling import Compiler
from golf.script.drafts import finished, page_of
from golf.verify.page import verify_page


class Pages:
    def __init__(self, game, **options):
        self.options = Options(**options)
        self.game = load_game(game, self.options.settings, self.options.start)
        self._job = Job(self.game, self.options)
        self._compiler = Compiler(self._job, "query")
        self.plays = cache(self._plays)

    def made_by(self, choices):
        draft = links.draft(self._job, self._compiler, choices)
        return page_of(self._job, draft, finished(self._job, draft, choices))

    def with_options(self, picked):
        """Each choice in `picked` has that option, and must come up. Others have their defaults."""
        choices = Choices().among({choice: [option] for choice, option in picked.items()})
        page = self.made_by(choices)
        assert set(picked) <= set(choices.record.asked)
        return page

    def _plays(self, page):
        return verify_page(page.encode(), self.game, self.options, page).complete
