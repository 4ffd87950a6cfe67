"""From a person's logged games to a clone, and to what can be said about it."""
