"""The tiles and the frame of a table of screens."""

from golf.emitter import Job, Screen
from golf.markup.head import page_opening
from golf.polished.design import Design
from golf.rules.words import RESTART_LABEL
from golf.script.hosts import fence_for


class PolishedTable:
    def __init__(self, job: Job) -> None:
        self._graph = graph = job.graph()
        self._design = design = Design(job.game, job.options, (s.scene for s in graph.scenes))
        self.fence = fence_for(job.game.fixed_board, job.options.url)
        self.opening = page_opening(job.options) + design.opening(design.sheet())
        self.closing = design.closing()

    def screen(self, number: int, plain: Screen) -> Screen:
        """With markup for its text. New game is on every screen, so it needs no Play again."""
        scene, legal = self._graph.scenes[number]
        labels = self._graph.screens[number].parts[1::2][len(legal) :]
        added = [label for label in labels if label != RESTART_LABEL]
        parts = self._design.with_added_links(self._design.parts(scene.pieces, legal), added)
        return Screen(tuple(parts), plain.targets[: len(legal) + len(added)])
