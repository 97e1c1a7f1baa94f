"""The search: down by changes that save bytes, and sideways by those that do not."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from golf.base import progress
from golf.compiler.js.tree import Js
from golf.script.whittling import edits, variables
from golf.script.whittling.judge import Judge
from golf.script.whittling.sites import Site, Sites

Kind = Callable[[Site], Iterable[Js]]

# In the judge's steps: making one edit, and looking through the script for terms.
_WORK_PER_EDIT, _WORK_PER_LOOK = 25, 500
# In bytes: what a step sideways may add, and how far above the best the search may stay.
_GROWTHS, _SLACK = (0, 0, 0, 0, 1, 1, 2, 4, 8), 2
_STEPS_SIDEWAYS = 3
# The odds that a step sideways is by a formula, and that it moves a variable.
_BY_FORMULA, _BY_VARIABLE = 0.3, 0.03
# It ends once this much work has saved nothing.
_PATIENCE = 10_000_000
_SHORTEST_DEEP = 6


class Whittler:
    def __init__(self, script: Js, judge: Judge, work: int) -> None:
        """The judge has just listed the cases."""
        self._judge, self._limit, self._places = judge, work, Sites(script)
        self._own_work, self._random = 0, Random(0)
        self._proof = self._proved_at = self._saved_at = judge.work
        """The work of one proof, and the work so far at the last proof and at the last saving."""
        self._unproved: list[Js] = []
        """Scripts shorter than the best, which have passed only the quick cases."""
        self._tried: set[object] = set()
        self._best = script
        self._go_to(script)

    def run(self) -> Js:
        cheap: list[Kind] = [self._cuts, self._variables, self._formulas]
        while self._has_work():
            self._tried.clear()
            self._descend([*cheap, self._deep_formulas])
            best = self._best
            while self._best is best and self._has_work():
                self._wander()
                self._descend(cheap)
        return self._best

    @property
    def _spent(self) -> int:
        return self._judge.work + self._own_work

    def _has_work(self) -> bool:
        progress.report("Whittling", min(self._spent, self._limit), self._limit)
        return self._spent < min(self._limit, self._saved_at + _PATIENCE)

    def _go_to(self, script: Js) -> None:
        self._script, self._sites = script, self._places.of(script)
        self._own_work += _WORK_PER_LOOK

    def _descend(self, kinds: list[Kind]) -> None:
        """The first kinds of change are tried again after any other has paid."""
        while any(map(self._sweep, kinds)) or not self._settle():
            pass

    def _sweep(self, kind: Kind) -> bool:
        before, at = self._script, 0
        while at < len(self._sites) and self._has_work():
            site = self._sites[at]
            key = kind, site.js, site.parent and site.parent.js, site.at
            if key in self._tried or not self._try(site, kind(site), -1):
                self._tried.add(key)
                at += 1
            elif self._spent - self._proved_at > self._proof // 2:
                self._settle()
        return self._script is not before

    def _settle(self) -> bool:
        """Go back to the last script that can be proved. True if that is the latest."""
        if not self._unproved:
            return True
        latest, proved = self._script, next(filter(self._judge.proves, self._unproved[::-1]), None)
        self._unproved.clear()
        if proved:
            self._best = proved
            self._proved_at = self._saved_at = self._spent
        if proved is not latest:
            self._tried.clear()
            self._go_to(self._best)
        return proved is latest

    def _wander(self) -> None:
        if self._script.size > self._best.size + _SLACK:
            self._go_to(self._best)
        steps, random = 0, self._random
        while steps < _STEPS_SIDEWAYS and self._has_work():
            site, growth = random.choice(self._sites), random.choice(_GROWTHS)
            if random.random() < _BY_VARIABLE:
                parts = list(self._variables(site := self._sites[0]))
            elif random.random() < _BY_FORMULA:
                parts = self._formulas(site, growth)
            else:
                parts = list(edits.turns(site))
            random.shuffle(parts)
            steps += self._try(site, parts, growth)

    def _try(self, site: Site, parts: Iterable[Js], growth: int) -> bool:
        """Take the first part that passes the quick cases, or for a saving the shortest."""
        listed = [part for part in dict.fromkeys(parts) if part is not site.js]
        self._own_work += _WORK_PER_EDIT * (len(listed) + 1) * (1 if site.parent else 10)
        level = site.precedence
        short = [part for part in listed if part.size_at(level) <= site.js.size_at(level) + growth]
        if growth < 0:
            short.sort(key=lambda part: part.size_at(level))
        while part := self._judge.first_fit(site, short):
            made = site.script_with(part)
            if made.size <= self._script.size + growth and self._places.keeps_guards(made):
                self._unproved += [made] * (made.size < self._best.size)
                self._go_to(made)
                return True
            short = short[short.index(part) + 1 :]
        return False

    def _cuts(self, site: Site) -> Iterator[Js]:
        return edits.cuts(site, variables.visible_at(site, self._script))

    def _variables(self, site: Site) -> Iterable[Js]:
        return () if site.parent else variables.rearranged(self._sites)

    def _formulas(self, site: Site, growth: int = -1, is_deep: bool = False) -> list[Js]:
        if not site.is_value or not edits.is_term(site.js) or site.js.size + growth < 2:
            return []
        self._own_work += _WORK_PER_LOOK
        terms = edits.terms_for(site, variables.visible_at(site, self._script), self._sites)
        longest = site.js.size_at(site.precedence) + growth
        return self._judge.formulas(site, terms, longest, is_deep)

    def _deep_formulas(self, site: Site) -> list[Js]:
        return self._formulas(site, is_deep=True) if site.js.size >= _SHORTEST_DEEP else []
