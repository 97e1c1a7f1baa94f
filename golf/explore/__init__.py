"""Walking through the states of a game, for the opponents and the graph of screens."""
