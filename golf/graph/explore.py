"""The old home of `golf.explore.states`."""

from golf.explore.states import explore

__all__ = ["explore"]
