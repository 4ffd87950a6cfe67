"""Knox's TAMER+RL experiment: a short lesson, then practice guided by it in each of eight ways."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from game.gridworld import library
from game.gridworld.definition import GAME
from game.lab.experiment import Experiment, Outcome, Results, Ticket
from game.lab.loops import practise
from game.lab.report import Chart, Claim, Curve, Report, Row, exceeds, learning_curve, mean
from game.simulation.family import MAZE_MANNER, expert
from game.simulation.lesson import Lesson
from learners.knob import Knob
from learners.practice.sarsa import Sarsa
from learners.practice.steps import Recipe
from learners.reward.tamer import Tamer
from learners.reward.tamer_rl import COMBINATIONS, WEIGHTS, TamerRl

EPISODES = 100
SCORE_ALONE, PRESSES_ALONE = "score alone", "presses alone"
WINNERS = ("choice", "control")  # in the paper
LEVELS = {"loop-maze": "Loop maze", "wide-blocks": "Wide blocks", "pits": "Pits"}


class Obedient(TamerRl):
    """TAMER alone, once its trainer has left: it always does what H likes best."""

    def recipe(self) -> Recipe:
        return Recipe(0.0, 0.0, 0.0, feedback=1.0)


@lru_cache(64)
def taught(level: str, games: int, seed: int) -> Tamer:
    learner = Tamer(GAME.traits)
    Lesson(GAME, learner, expert, MAZE_MANNER, seed, {"level": level}).run(games=games)
    return learner


class Combinations(Experiment):
    game = GAME
    title = "Lessons, then practice"
    question = "After a short lesson, how should an agent mix your presses with the game's score?"
    about = (
        "A simulated trainer gives a short lesson and leaves. The agent then practises for 100 "
        "games, and each line is one way to use the lesson meanwhile. The weight is how much the "
        "lesson counts."
    )
    source = "Knox and Stone, 2010"
    trials = 100
    batch = 10
    knobs = (
        Knob("level", "Puzzle", LEVELS, "loop-maze"),
        Knob("lesson", "Games taught", {n: str(n) for n in (1, 3, 5, 10)}, 5),
    )

    def conditions(self, settings: Mapping[str, Any]) -> list[str]:
        mixes = [f"{name} {weight:g}" for name in COMBINATIONS for weight in WEIGHTS]
        return [SCORE_ALONE, PRESSES_ALONE, *mixes]

    def trial(self, ticket: Ticket) -> Outcome:
        level, (name, weight) = ticket.settings["level"], ticket.condition.split()
        learner = Sarsa(GAME.traits)
        if ticket.condition == PRESSES_ALONE:
            learner = Obedient(GAME.traits)
        elif name in COMBINATIONS:
            learner = TamerRl(GAME.traits, combination=name, weight=float(weight))
        if isinstance(learner, TamerRl):
            learner.human = taught(level, ticket.settings["lesson"], ticket.own_seed)
        return {"reward": practise(learner, library.find(level), EPISODES, ticket.rng())}

    def report(self, results: Results, settings: Mapping[str, Any]) -> Report:
        means = {name: found["reward"].mean(axis=1) for name, found in results.items()}
        ranked = {
            name: sorted((f"{name} {b:g}" for b in WEIGHTS), key=lambda c: means[c].mean())
            for name in COMBINATIONS
        }
        best = {name: conditions[-1] for name, conditions in ranked.items()}
        spreads = {name: _paired(means[c[-1]], means[c[0]]) for name, c in ranked.items()}
        del spreads["action"]  # it has no weight
        alone = [SCORE_ALONE, PRESSES_ALONE]
        rows = [Row(name, "mean reward", mean(runs)) for name, runs in means.items()]
        rows += [Row(name, "best weight minus worst", mean(gap)) for name, gap in spreads.items()]

        xs = range(len(WEIGHTS))
        by_weight = [
            Curve(name, xs, [mean(means[f"{name} {b:g}"]) for b in WEIGHTS]) for name in ranked
        ] + [Curve(name, xs, [mean(means[name])] * len(xs)) for name in alone]
        by_episode = [learning_curve(c, results[c]["reward"], 2) for c in [*best.values(), *alone]]
        afloat = [c for c in by_weight if min(point.measured for point in c.points) > 0]
        weights = [f"{b:g}" for b in WEIGHTS]
        charts = [
            Chart("By weight", "Weight b", "Mean reward", by_weight, weights),
            Chart("Those that never fail", "Weight b", "Mean reward", afloat or by_weight, weights),
            Chart("Each at its best weight", "Episode", "Reward", by_episode),
        ]
        claims = [
            *(
                exceeds(f"{best[n]} beats {a}", means[best[n]], means[a])
                for n in WINNERS
                for a in alone
            ),
            _lead("gain most", {name: -means[c].mean() for name, c in best.items()}),
            _lead("are least sensitive to b", {name: gap.mean() for name, gap in spreads.items()}),
        ]
        return Report(rows, charts, claims)


def _paired(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Trials of the same number share a lesson. In mid-run, one condition may be ahead."""
    return first[: len(second)] - second[: len(first)]


def _lead(words: str, costs: Mapping[str, float]) -> Claim:
    order = sorted(costs, key=costs.__getitem__)
    holds = set(order[:2]) == set(WINNERS)
    return Claim(
        f"Action biasing and control sharing {words}", holds, f"best first: {', '.join(order)}"
    )


EXPERIMENT = Combinations()
