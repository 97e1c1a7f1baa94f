"""Finding play that takes every branch of the rules. Nothing here looks at a page."""
