"""A game as a graph of screens: explored, folded and deduplicated. Knows no markup."""
