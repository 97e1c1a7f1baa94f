"""Finding each file's earlier self, which may have had another name."""

import glob
import os
import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from golf.base.errors import GolfError
from golf.check.tree import WorkTree, composed, real_pattern, tidy_path

# What bundlers put before the extension: app.1a2b.js, or index-BxK3_a-Z.js.
_CONTENT_HASH = re.compile(
    r"""(?<=[._-])
    (?: (?=[a-f]*\d)[\da-f]{4,} | (?=[\w-]{0,7}[A-Z\d])[\w-]{8} | (?=[a-z]*[A-Z\d])[^\W_]{9,} )
    (?=(?:\.[a-z][a-z\d]*)+$)""",
    re.VERBOSE | re.ASCII,
)


class Baseline(Protocol):
    """A git revision or a saved report."""

    def find(self, pattern: str, metric: str) -> list[str]: ...

    def size(self, path: str, metric: str) -> int: ...


def without_hash(path: str) -> str | None:
    """A pattern for the same name with any content hash, if it has one."""
    folder, name = posixpath.split(composed(path))
    if found := _CONTENT_HASH.search(name):
        before = glob.escape(posixpath.join(folder, name[: found.start()]))
        return f"{before}*{glob.escape(name[found.end() :])}"
    return None


class Pairing:
    def __init__(self, tree: WorkTree, baseline: Baseline, metric: str) -> None:
        self._tree, self._baseline, self._metric = tree, baseline, metric

    def pair(self, pattern: str, paths: Sequence[str]) -> tuple[dict[str, str], list[str]]:
        """The old path of each of the pattern's paths that has one, and the old paths left over."""
        then = self._baseline.find(pattern, self._metric) or self._past_links(pattern)
        left = {composed(path): path for path in then}
        pairs = {path: left.pop(composed(path)) for path in paths if composed(path) in left}
        for path in paths:
            if path not in pairs and (old := self._linked(path) or self._renamed(path)):
                pairs[path] = old
        paired = {self._real(old) for path, old in pairs.items() if path != old}
        return pairs, sorted(old for old in left.values() if self._real(old) not in paired)

    def _real(self, pattern: str) -> str:
        real, root = real_pattern(self._tree.root, pattern), os.path.realpath(self._tree.root)
        with suppress(ValueError):  # On another drive.
            real = tidy_path(os.path.relpath(real, root))
        return composed(real)

    def _past_links(self, pattern: str) -> list[str]:
        """A link that the earlier version lacks may lead to files that it has."""
        real = self._real(pattern)
        with suppress(GolfError):  # It may also lead out of the repository.
            return self._baseline.find(real, self._metric) if real != pattern else []
        return []

    def _linked(self, path: str) -> str | None:
        return next((old for old in self._past_links(path) if old == self._real(path)), None)

    def _renamed(self, path: str) -> str | None:
        """Of the files whose names differ only in a hash, exactly one went and this one came."""
        for name in dict.fromkeys([path, self._real(path)]):
            if pattern := without_hash(name):
                now, then = (self._alike(pattern, where) for where in (self._tree, self._baseline))
                gone = [then[each] for each in then.keys() - now.keys()]
                if len(gone) == len(now.keys() - then.keys()) == 1:
                    return gone[0]
        return None

    def _alike(self, pattern: str, where: Baseline) -> dict[str, str]:
        with suppress(GolfError):
            found = where.find(pattern, self._metric)
            return {composed(path): path for path in found if without_hash(path) == pattern}
        return {}
