"""Ways to choose and to learn. Nothing here knows any game, pygame or SQL."""
