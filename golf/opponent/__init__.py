"""Solving a game and choosing the computer's replies."""
