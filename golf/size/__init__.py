"""How bytes are counted, and how limits on them are written."""
