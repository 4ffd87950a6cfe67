"""Learning from a person's reward keys and advice."""
