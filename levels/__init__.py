"""Puzzles, arenas and rule sets, as text."""
