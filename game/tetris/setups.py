"""From a setup, as the log stores it, to a world."""

import msgspec

from game.record import Setup
from game.tetris.imported import ImportedWorld
from game.tetris.rules import Rules
from game.tetris.world import TetrisWorld

USUAL_PACE = 1.0
IMPORTED_SETUP: Setup = {"imported": True}


def setup_for(rules: Rules, seats: int, pace: float = USUAL_PACE) -> Setup:
    return {"rules": msgspec.to_builtins(rules), "seats": seats, "pace": pace}


def rules_of(setup: Setup) -> Rules:
    return msgspec.convert(setup["rules"], Rules)


def start(setup: Setup, seed: int) -> TetrisWorld:
    if setup == IMPORTED_SETUP:
        return ImportedWorld(USUAL_PACE)
    return TetrisWorld(rules_of(setup), setup["seats"], seed, setup["pace"])
