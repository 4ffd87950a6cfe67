"""Learning from the game's own score."""
