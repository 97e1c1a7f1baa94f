"""Any game as a function from a state to pieces, which the page's own script then draws."""
