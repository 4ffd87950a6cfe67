"""Falling Blocks, as the rest of the arcade knows it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from game.definition import Game
from game.record import Setup
from game.refusal import Refusal
from game.tetris import bulk, setups
from game.tetris.bots import BOTS
from game.tetris.expert import EXPERT_FEATURES
from game.tetris.features import PAPER_FEATURES, PLAIN_FEATURES, QUIRK_FEATURES
from game.tetris.habits import RICH_FEATURES
from game.tetris.logs import TetrisLogs
from game.tetris.pieces import Placement
from game.tetris.rules import rule_sets
from game.tetris.world import TetrisWorld
from learners.decision import EXPERT, PAPER, PLAIN, QUIRKS, RICH, Traits
from learners.knob import Knob
from learners.policy import Policy

STANDARD_TEST_LINES = 10_000

_RULES_BY_MODE = {
    "play": ("marathon", "sprint", "attack", "relaxed", "endless"),
    "teach": ("classic", "classic-small", "relaxed"),
    "watch": ("endless", "classic", "classic-small", "marathon", "sprint"),
}
_FIRST_LEVEL = Knob("level", "Starting level", {n: str(n) for n in (1, 3, 5, 8, 10, 15, 20)}, 1)
_RIVAL_PACE = Knob(
    "pace",
    "Rival's speed",
    {3.0: "Gentle", 1.8: "Easy", 1.0: "Steady", 0.6: "Fast", 0.35: "Blazing"},
    1.8,
)


class Tetris(Game):
    name = "tetris"
    title = "Falling Blocks"
    tagline = "Stack, spin and clear"
    rules_version = 1
    traits = Traits(
        features={
            PLAIN: PLAIN_FEATURES,
            QUIRKS: QUIRK_FEATURES,
            PAPER: PAPER_FEATURES,
            RICH: RICH_FEATURES,
            EXPERT: EXPERT_FEATURES,
        },
        tamer_step=0.000005 / 47,
        delay=None,
    )
    move_type = Placement
    logs = TetrisLogs()
    bots = BOTS
    sparring = "dellacherie"
    score_unit = "lines"
    teaching_pace = 2.0
    first_to = 2
    ignored_by_clones = (_RIVAL_PACE.key,)
    bonuses = (0, 0, 0.5, 4.5, 26)  # as in Li et al. (2014)
    practice_rules = "classic-small"

    def knobs(self, mode: str) -> Sequence[Knob]:
        if mode not in _RULES_BY_MODE:
            return [_RIVAL_PACE]
        offered = {name: rule_sets()[name] for name in _RULES_BY_MODE[mode]}
        titles = {name: rules.title for name, rules in offered.items()}
        hints = {name: rules.summary for name, rules in offered.items()}
        rules = Knob("rules", "Rules", titles, _RULES_BY_MODE[mode][0], hints)
        return [rules, _FIRST_LEVEL] if mode == "play" else [rules]

    def setup(self, picks: Mapping[str, Any], seats: int, seed: int) -> Setup:
        rules = replace(
            rule_sets()[picks.get("rules", "versus")], first_level=picks.get("level", 1)
        )
        return setups.setup_for(rules, seats, picks.get("pace", setups.USUAL_PACE))

    def trial(self, rules: str | None, seats: int, seed: int, limit: int | None = None) -> Setup:
        if rules is None:
            rules, limit = "versus" if seats > 1 else "classic", limit or STANDARD_TEST_LINES
        if (chosen := rule_sets().get(rules.lower())) is None:
            raise Refusal(f"no rules are called {rules!r}; there are {', '.join(rule_sets())}")
        return setups.setup_for(replace(chosen, goal=limit or chosen.goal), seats)

    def start(self, setup: Setup, seed: int) -> TetrisWorld:
        return setups.start(setup, seed)

    def describe(self, setup: Setup) -> str:
        return "Imported" if setup == setups.IMPORTED_SETUP else setup["rules"]["title"]

    def unit(self, setup: Setup) -> str:
        counts = setups.rules_of(setup).counts
        return self.score_unit if counts == "time" else counts

    def play_alone(
        self, policy: Policy, setup: Setup, seed: int, gains: np.ndarray | None = None
    ) -> tuple[float, int] | None:
        rules, weights = setups.rules_of(setup), policy.weights()
        if rules.modern or weights is None or not weights.keys() <= bulk.FEATURE_SETS:
            return None
        return bulk.play_classic(weights, rules, seed, gains)

    def warm_up(self) -> None:
        super().warm_up()
        self.start(self.trial("versus", 2, 0), 0).decision(0).features(PLAIN)
        self.play_alone(self.bots[self.sparring].policy(), self.trial("classic", 1, 0, 1), 0)


GAME = Tetris()
