"""From a game to a verified page: emitters propose, and this measures and verifies."""
