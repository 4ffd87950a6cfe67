"""The window: toolkit, and one file per screen."""
