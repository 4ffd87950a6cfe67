"""Leagues and cards in the window."""
