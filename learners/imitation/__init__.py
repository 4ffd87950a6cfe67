"""Learning from a person's own play, and the skill dial."""
