"""Choosing what to play when there are too many states to play them all."""
