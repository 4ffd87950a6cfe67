"""Rendering for the environments: rows of characters, as text or as coloured cells."""

from collections.abc import Sequence

import numpy as np

METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}
CELL = 16  # pixels
GROUND = (24, 27, 40)
COLOURS = {
    "#": (110, 120, 150),
    "@": (255, 255, 255),
    "G": (90, 220, 130),
    "O": (0, 0, 0),
    "~": (60, 110, 170),
    "*": (170, 220, 245),
    "K": (250, 210, 70),
    "D": (170, 120, 50),
    "C": (220, 140, 80),
    "1": (70, 210, 240),
    "2": (250, 130, 70),
    "3": (190, 130, 250),
    "4": (160, 230, 80),
}


def checked_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi", "rgb_array"):
        raise ValueError(f"render_mode can be 'ansi' or 'rgb_array', not {mode!r}")
    return mode


def rendered(rows: Sequence[str], mode: str | None, gap: int = CELL) -> str | np.ndarray | None:
    """Every second row and column is `gap` pixels thick, for a level's thin walls."""
    if mode != "rgb_array":
        return "\n".join(rows) if mode else None
    picture = np.array([[COLOURS.get(mark, GROUND) for mark in row] for row in rows], np.uint8)
    for axis in (0, 1):
        picture = picture.repeat(np.resize([CELL, gap], picture.shape[axis]), axis)
    return picture
