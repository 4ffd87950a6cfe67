"""Fonts and other files that ship with the game."""
