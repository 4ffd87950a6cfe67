"""Sahni's experiment: where several ways are equally good, which should an oracle praise?"""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from game.gridworld import library
from game.gridworld.definition import GAME
from game.gridworld.puzzle import PAYOFFS, Puzzle
from game.lab.experiment import Experiment, Outcome, Results, Ticket
from game.lab.loops import shape
from game.lab.report import (
    Chart,
    Claim,
    Report,
    Row,
    exceeds,
    learning_curve,
    margin,
    mean,
    resampled,
)
from learners.knob import Knob
from learners.reward.shaping import TRUST, PolicyShaping

EPISODES = 300
COMMON = ("all policies", "adaptive", "silent")
ORACLES = {
    "pits": ("safe policy", "safe path", "risky policy", "risky path", *COMMON),
    "blocks": ("single policy", "single path", *COMMON),
    "wide-blocks": ("single policy", "single path", *COMMON),
}
PUBLISHED = {"pits: risky policy": 109, "pits: all policies": 177}
NEAR = 0.01  # of the best reward: one wasted move


@cache
def labels(level: str, oracle: str) -> np.ndarray:
    """What an oracle says of each state and option: 1, -1, or 0 for nothing."""
    puzzle = library.find(level)
    costs = puzzle.solution.costs
    good = costs == costs.min(axis=1, keepdims=True)
    if oracle in COMMON:
        return np.where(good, 1.0, -1.0) * (oracle != "silent")
    # The risky way goes down first, beside the pits. Every other single way goes right first.
    favourite = np.array(puzzle.moves) == ("D" if oracle.startswith("risky") else "R")
    policy = (good * (1 + favourite)).argmax(axis=1)
    said = np.where(np.arange(costs.shape[1]) == policy[:, None], 1.0, -1.0)
    if oracle.endswith("path"):
        path = puzzle.model.route(policy.__getitem__, puzzle.model.start)
        said[~np.isin(np.arange(len(said)), path)] = 0.0
    return said


def best_reward(puzzle: Puzzle) -> float:
    return PAYOFFS[True] + PAYOFFS[None] * (puzzle.solution.par - 1)


def first(reached: np.ndarray) -> float:
    """The first episode that is flagged; one past the last if none is."""
    return 1.0 + int(reached.argmax() if reached.any() else len(reached))


def passes_test(shortfalls: np.ndarray) -> float:
    """The paper's measure: when a one-sample t-test first fails to tell the mean from the best."""
    return first(shortfalls.mean(axis=0) <= margin(shortfalls) + 1e-9)


def comes_near(shortfalls: np.ndarray) -> float:
    """Unlike the t-test, this does not come later when there are more trials."""
    return first(shortfalls.mean(axis=0) <= NEAR)


class Oracles(Experiment):
    game = GAME
    title = "Which way to praise?"
    question = "When two ways are equally good, should a teacher praise both, or stick to one?"
    about = (
        "An oracle is a flawless teacher. It praises every best move (all policies), one best "
        "move in each cell (a policy), or only the moves on one route (a path). In Pits, one way "
        "is safe and the other is risky."
    )
    source = "Sahni, Harrison, Subramanian, Cederborg, Isbell and Thomaz, 2016"
    trials = 1000
    batch = 20
    knobs = (
        Knob("feedback", "Moves judged", {n: f"{n:.0%}" for n in (0.1, 0.25, 0.5, 1.0)}, 1.0),
        Knob("consistency", "Trust in the oracle", {c: f"{c:.0%}" for c in TRUST}, 0.8),
    )

    def conditions(self, settings: Mapping[str, Any]) -> list[str]:
        return [f"{level}: {oracle}" for level, oracles in ORACLES.items() for oracle in oracles]

    def trial(self, ticket: Ticket) -> Outcome:
        level, oracle = ticket.condition.split(": ")
        learner = PolicyShaping(GAME.traits, consistency=ticket.settings["consistency"])
        puzzle, feedback = library.find(level), ticket.settings["feedback"]
        said, adaptive = labels(level, oracle), oracle == "adaptive"
        rewards = shape(learner, puzzle, said, EPISODES, ticket.rng(), feedback, adaptive)
        return {"reward": rewards, "shortfall": best_reward(puzzle) - rewards}

    def report(self, results: Results, settings: Mapping[str, Any]) -> Report:
        means = {name: found["reward"].mean(axis=1) for name, found in results.items()}
        rows = []
        for name, found in results.items():
            tested, near = (resampled(found["shortfall"], s) for s in (passes_test, comes_near))
            rows += [
                Row(name, "episode when the t-test passes", tested, PUBLISHED.get(name)),
                Row(name, f"episode within {NEAR} of the best", near),
                Row(name, "mean reward", mean(means[name])),
            ]
        charts = [
            Chart(
                library.find(level).title,
                "Episode (the first 40)",
                "Reward",
                [learning_curve(o, results[f"{level}: {o}"]["reward"][:, :40]) for o in oracles],
            )
            for level, oracles in ORACLES.items()
        ]
        return Report(rows, charts, _orders(results) + _claims(means))


def _orders(results: Results) -> list[Claim]:
    """The paper's orders of convergence, by its own measure."""

    def episodes(level: str, *oracles: str) -> tuple[list[float], str]:
        found = [passes_test(results[f"{level}: {oracle}"]["shortfall"]) for oracle in oracles]
        return found, ", ".join(f"{o} at {n:g}" for o, n in zip(oracles, found, strict=True))

    (safe, risky, every), pits = episodes("pits", "safe policy", "risky policy", "all policies")
    (path, *others), wide = episodes("wide-blocks", "single path", "single policy", *COMMON[:2])
    return [
        Claim("In pits, safe converges first, then risky, then all", safe < risky < every, pits),
        Claim("In wide blocks, single path converges last", path > max(others), wide),
    ]


def _claims(means: Mapping[str, np.ndarray]) -> list[Claim]:
    """The same orders by the reward collected on the way, which a t-test can compare."""
    better = [
        ("pits", "safe policy", "risky policy"),
        ("pits", "safe path", "risky path"),
        ("pits", "risky policy", "all policies"),
        ("pits", "risky path", "all policies"),
        ("pits", "all policies", "silent"),
        *(("wide-blocks", other, "single path") for other in ("single policy", *COMMON[:2])),
    ]
    return [
        exceeds(
            f"In {level}, {a} earns more than {b}", means[f"{level}: {a}"], means[f"{level}: {b}"]
        )
        for level, a, b in better
    ]


EXPERIMENT = Oracles()
