"""`golf check`: files held to their budgets, to an earlier revision and to their rules."""
