"""What a verification played."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Verification:
    """A page that passed. One that fails raises `CheckFailed` instead."""

    complete: bool
    """Whether every reachable state was played, and not a sample."""
    states: int
    links: int
    against: str = "the rules"
    unreached_endings: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    browsers: tuple[str, ...] = ()
    """A line for each real browser that was asked for: what it played, or why it could not."""

    def __str__(self) -> str:
        played = f"{self.states:,} states and {self.links:,} links"
        text = f"{'all' if self.complete else 'a sample of'} {played}, against {self.against}"
        if self.unreached_endings:
            text += f"; endings not reached: {', '.join(self.unreached_endings)}"
        return text
