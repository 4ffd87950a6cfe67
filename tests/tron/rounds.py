"""Rounds for tests: drawn as text, or played out."""

import numpy as np
from hypothesis import strategies as st

from game.record import Record
from game.record import recorded as play_out
from game.seats import AgentSeat
from game.tron.arena import Arena
from game.tron.definition import GAME
from game.tron.world import Round


def drawn(picture, *moves, wrap=False):
    """A round on a grid whose rows are parted by spaces, after each rider's moves."""
    grid = picture.split()
    world = Round(Arena.from_grid(grid, wrap, sum(digit in picture for digit in "1234")), 0.1)
    for tick in range(max(map(len, moves), default=0)):
        for seat, letters in enumerate(moves):
            if tick < len(letters):
                world.play(seat, letters[tick], 0.1 * (tick + 1))
    return world


def recorded(policies, seed, rules=None, player=0):
    """The record and the last world of a round between policies or bots' names."""
    record = Record(GAME.trial(rules, len(policies), seed), seed)
    rng, world = np.random.default_rng(seed), GAME.start(record.setup, seed)
    policies = [GAME.bots[p].policy() if isinstance(p, str) else p for p in policies]
    play_out(record, world, [AgentSeat(policy, rng) for policy in policies])
    for choice in record.choices:
        choice.own = choice.seat == player
    record.won = world.won(player)
    return record, world


@st.composite
def small_rounds(draw, most=6):
    width, height = draw(st.integers(2, most)), draw(st.integers(2, most))
    marks = draw(st.lists(st.sampled_from("...#"), min_size=most * most, max_size=most * most))
    marks = draw(st.permutations(["1", "2", *marks[: width * height - 2]]))
    rows = ["".join(marks[y * width : (y + 1) * width]) for y in range(height)]
    return drawn(" ".join(rows), wrap=draw(st.booleans()))
