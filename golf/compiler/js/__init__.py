"""JavaScript as a tree: parsing fragments, sharing subexpressions, naming and printing."""
