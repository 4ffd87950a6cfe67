"""Simulated trainers, and lessons that they give."""
