"""Following a page through rolls of the dice, and judging their odds."""
