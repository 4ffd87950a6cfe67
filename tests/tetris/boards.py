"""Boards for tests: drawn as text, or made up."""

from random import Random

from hypothesis import strategies as st

from game.tetris.board import WIDTH, from_rows
from game.tetris.pieces import LETTERS, Placement

pieces = st.integers(0, len(LETTERS) - 1)
seeds = st.integers(0, 2**50)


def drawn(picture):
    """The board of a picture, top row first, in which # is filled."""
    rows = [sum(1 << x for x, _ in _marked(row, "#")) for row in reversed(picture.split())]
    return from_rows(rows or [0])


def shown(picture, spin=0):
    """The placement that a picture shows with a piece's letter."""
    letter = next(mark for mark in picture if mark in LETTERS)
    return Placement(letter, _marked(picture, letter), spin=spin)


def _marked(picture, letter):
    rows = enumerate(reversed(picture.split()))
    return tuple(sorted((x, y) for y, row in rows for x in range(WIDTH) if row[x] == letter))


@st.composite
def boards(draw, tallest=20):
    """Ragged stacks with caves and overhangs, and no full row."""
    random = draw(st.builds(Random, seeds))
    level, solid = random.randint(0, tallest), random.choice([0.5, 0.8, 0.95, 1])
    tops = [min(level + random.randint(-3, 3), tallest) for _ in range(WIDTH)]
    rows = [
        sum(1 << x for x, top in enumerate(tops) if y < top and random.random() < solid)
        for y in range(tallest)
    ]
    return from_rows([row ^ 1 << random.randrange(WIDTH) if row == 1023 else row for row in rows])
