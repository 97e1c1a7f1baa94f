"""Rules to IR to short JavaScript. Knows no game and no HTML."""
