"""A player for each kind of page: it looks and acts, and knows nothing of the rules."""
