"""Knox's first experiment: lines a game when taught by presses, against the score alone."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from game.evaluation import Trial, evaluate
from game.lab.experiment import Experiment, Outcome, Results, Ticket, challengers
from game.lab.report import Chart, Report, Row, exceeds, learning_curve, resampled
from game.record import Setup
from game.simulation.family import MANNERS, right_or_wrong
from game.simulation.lesson import Lesson
from game.tetris.definition import GAME, Tetris
from learners import methods
from learners.knob import Knob

GAMES = 5
LESSON_LINES = 200  # a game of the lesson is stopped here
TEST_GAMES, TEST_LINES = 20, 10_000
SLOW_TEST_LINES = 200  # for a learner that cannot be played inside a kernel
FLAWLESS = replace(right_or_wrong(0.0, tolerance=3.0), from_landing=True)


class Capped(Tetris):
    def setup(self, picks: Mapping[str, Any], seats: int, seed: int) -> Setup:
        return self.trial("classic", seats, seed, LESSON_LINES)


class TamerTetris(Experiment):
    game = GAME
    title = "Presses against practice"
    question = "How much sooner does an agent learn Falling Blocks from a trainer than alone?"
    about = (
        "Tamer is the paper's learner and the apprentice is this arcade's. Both hear only a "
        "simulated trainer who errs as often as people do. Sarsa has no trainer, and learns from "
        "the score."
    )
    source = "Knox and Stone, 2009; Li, Hung, Whiteson and Knox, 2014"
    trials = 40
    knobs = (
        Knob("trainer", "Simulated trainer", {n: n.capitalize() for n in MANNERS}, "typical"),
        Knob("games", "Games taught", {n: str(n) for n in (3, GAMES, 10)}, GAMES),
    )

    def conditions(self, settings: Mapping[str, Any]) -> list[str]:
        names = dict.fromkeys(["tamer", "sarsa", *challengers(methods.TEACHING, GAME.traits)])
        return [*names, "tamer, flawless trainer"]

    def trial(self, ticket: Ticket) -> Outcome:
        name, _, flawless = ticket.condition.partition(", ")
        learner = methods.method(name)(GAME.traits)
        manner = FLAWLESS if flawless else MANNERS[ticket.settings["trainer"]]
        judge = GAME.bots["dellacherie"].policy().scores
        lesson = Lesson(Capped(), learner, judge, manner, ticket.own_seed)
        lesson.run(games=ticket.settings["games"])
        limit = TEST_LINES if learner.weights() else SLOW_TEST_LINES
        test = evaluate(
            Trial(GAME.name, learner, None, "classic", limit), TEST_GAMES, ticket.own_seed
        )
        return {"lines": [world.score(0) for world in lesson.finished], "final": test.mean}

    def report(self, results: Results, settings: Mapping[str, Any]) -> Report:
        rows = []
        for name, found in results.items():
            published = (65.89, 700) if name == "tamer" else (None, None)
            rows += [
                Row(
                    name, "lines in game 3", resampled(found["lines"][:, 2], np.mean), published[0]
                ),
                Row(
                    name,
                    "lines a game after the lesson",
                    resampled(found["final"], np.mean),
                    published[1],
                ),
                Row(name, "the same, for the median agent", resampled(found["final"], np.median)),
            ]
        curves = [learning_curve(name, found["lines"]) for name, found in results.items()]
        third = {name: found["lines"][:, 2] for name, found in results.items()}
        claims = [
            exceeds(f"By game 3, {name} is ahead of the score alone", third[name], third["sarsa"])
            for name in results
            if name != "sarsa"
        ]
        title = f"Lines in each game of the lesson (stopped at {LESSON_LINES})"
        return Report(rows, [Chart(title, "Game", "Lines", curves)], claims)


EXPERIMENT = TamerTetris()
