"""The screen on which games are played, taught and watched, and its parts."""
