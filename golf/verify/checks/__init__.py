"""What is checked once a walk has found the screens right."""
