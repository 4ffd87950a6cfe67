"""The arcade: its games, the match loop, the log, the window and the commands."""
