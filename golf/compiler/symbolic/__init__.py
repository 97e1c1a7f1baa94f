"""The front end: running a rules file's functions on symbols, to get IR."""
