"""Falling Blocks."""
