"""The old home of `golf.check.gate`."""

from golf.check.gate import enforce

__all__ = ["enforce"]
