"""Light Cycles, as the rest of the arcade knows it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from game.definition import Game
from game.record import Setup
from game.tron import arena_files, features
from game.tron.arena import SIZES, Arena
from game.tron.arena_files import ANY_ARENA
from game.tron.bots import BOTS
from game.tron.logs import USUAL_PACE, RoundLogs, round_of, setup_of
from game.tron.world import Round
from learners.decision import FEW_STATES, Traits
from learners.knob import Knob

SPEEDS = {5: "Gentle", 8: "Brisk", 12: "Fast", 16: "Wild"}  # moves a second


class Tron(Game):
    name = "tron"
    title = "Light Cycles"
    tagline = "Wall them in before they wall you in"
    rules_version = 1
    traits = Traits(features.NAMES, 0.05, abilities=frozenset({FEW_STATES}), self_paced=False)
    move_type = str
    logs = RoundLogs()
    bots = BOTS
    sparring = "cruiser"
    score_unit = "rounds won"
    teaching_pace = 0.5
    first_to = 5
    seats = range(2, 5)
    challenge_seats = range(2, 5)
    most_people = 4

    def knobs(self, mode: str) -> Sequence[Knob]:
        sizes = {size: size.capitalize() for size in SIZES}
        knobs = [
            arena_files.knob(),
            Knob("size", "Size", sizes, "small" if mode == "teach" else "medium"),
        ]
        rates = {speed: f"{speed} moves a second." for speed in SPEEDS}
        return knobs if mode == "teach" else [*knobs, Knob("speed", "Speed", SPEEDS, 8, rates)]

    def setup(self, picks: Mapping[str, Any], seats: int, seed: int) -> Setup:
        arena = _pick(picks["arena"], seed).sized(picks["size"]).seating(seats)
        if "speed" in picks:
            return setup_of(arena, 1 / picks["speed"])
        # A lesson varies the starts, so that what is taught does not hang on one opening.
        # The pupil sets its own pace; this one is for a person who takes over its seat.
        return setup_of(arena.shuffled(np.random.default_rng(seed)), 1 / min(SPEEDS))

    def trial(self, rules: str | None, seats: int, seed: int, limit: int | None = None) -> Setup:
        """`rules` is an arena's name or file, with ":medium" or ":large" to stretch it."""
        name, _, size = (rules or "").rpartition(":")
        if size.lower() not in SIZES:
            name, size = rules or "", SIZES[0]
        arena = _pick(name or ANY_ARENA, seed).sized(size.lower()).seating(seats)
        return setup_of(arena.shuffled(np.random.default_rng(seed)), USUAL_PACE)

    def start(self, setup: Setup, seed: int) -> Round:
        return round_of(setup)

    def describe(self, setup: Setup) -> str:
        return setup["arena"]

    def warm_up(self) -> None:
        super().warm_up()
        walled_off = self.logs.question({"grid": [".1.#.2", "...#.."]})
        self.bots["champion"].policy().scores(walled_off)


def _pick(name: str, seed: int) -> Arena:
    ours = list(arena_files.built_in().values())
    return ours[seed % len(ours)] if name == ANY_ARENA else arena_files.named(name)


GAME = Tron()
