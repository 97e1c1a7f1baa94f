"""Ways to hold a board in JavaScript, and the board's vocabulary in each."""
