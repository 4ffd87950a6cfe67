"""Grid Puzzles: walk to the goal past walls, pits, ice, doors and crates."""
