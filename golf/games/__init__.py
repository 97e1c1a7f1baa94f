"""The built-in games: ordinary rules files with no privileges."""
