"""Proofs that a shrunk page is the same page. They share no code with the shrinking."""
