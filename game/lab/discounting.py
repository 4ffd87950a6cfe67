"""Knox's loop maze: how far ahead should an agent look when its reward comes from a person?"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from game.gridworld import library
from game.gridworld.decision import PuzzleDecision
from game.gridworld.definition import GAME
from game.gridworld.puzzle import Puzzle
from game.lab.experiment import Experiment, Outcome, Results, Ticket, challengers
from game.lab.report import Chart, Claim, Curve, Report, Row, compared, mean, share
from game.simulation.family import MAZE_MANNER, expert
from game.simulation.lesson import Lesson
from learners import methods
from learners.knob import Knob
from learners.model import Model, value_iteration
from learners.policy import Policy
from learners.reward.vi_tamer import DISCOUNTS, ViTamer

MAZE, BLOCKED = "loop-maze", "loop-maze-blocked"
EPISODES, STEPS = 5, 300
KINDS = ("episodic", "continuing")
SUCCESS, CIRCUIT = "finished five episodes", "made a positive circuit"
ASTRAY, DETOUR = "reaches the goal from off the path", "reaches the goal when blocked"


def arrives(policy: Policy, puzzle: Puzzle, state: int) -> bool:
    start, model = PuzzleDecision(puzzle, puzzle.start), puzzle.model
    route = model.route(lambda there: int(policy.scores(start.at(there)).argmax()), state)
    return bool(model.ends[route[-1]])


def has_positive_circuit(model: Model, rewards: np.ndarray) -> bool:
    """Undiscounted values go on growing for ever just when some loop pays."""
    values = np.zeros(model.shape[0])
    value_iteration(model, rewards, 1.0, values)
    before = values.copy()
    value_iteration(model, rewards, 1.0, values)
    return bool((values > before + 1e-6).any())


class Discounting(Experiment):
    title = "Praise and looking ahead"
    question = "Why does an agent that plans ahead go round in circles for a kind teacher?"
    source = "Knox and Stone, 2012"
    trials = 100
    batch = 2
    knobs = (
        Knob("wrong", "Wrong presses", {n: f"{n:.0%}" for n in (0.0, 0.1, 0.2)}, 0.1),
        Knob("lenient", "Bad moves praised", {n: f"{n:.0%}" for n in (0.0, 0.2, 0.4)}, 0.0),
    )

    def conditions(self, settings: Mapping[str, Any]) -> list[str]:
        planners = [f"{kind} {discount:g}" for kind in KINDS for discount in DISCOUNTS]
        return planners + challengers(methods.TEACHING, GAME.traits)

    def trial(self, ticket: Ticket) -> Outcome:
        kind, _, discount = ticket.condition.partition(" ")
        settings = {"continuing": kind == KINDS[1], "discount": float(discount)} if discount else {}
        learner = methods.method("vi-tamer" if discount else kind)(GAME.traits, **settings)
        wrong, lenient = ticket.settings["wrong"], ticket.settings["lenient"]
        manner = replace(MAZE_MANNER, praise=(1 - wrong, wrong + lenient))
        lesson = Lesson(GAME, learner, expert, manner, ticket.own_seed, {"level": MAZE})
        lesson.run(moves=STEPS, games=EPISODES)
        maze, blocked = library.find(MAZE), library.find(BLOCKED)
        off_path = set(range(len(maze.states))) - set(maze.solution.route)
        outcome = {
            SUCCESS: sum(bool(world.won(0)) for world in lesson.finished) == EPISODES,
            ASTRAY: np.mean([arrives(learner, maze, state) for state in off_path]),
            DETOUR: arrives(learner, blocked, blocked.model.start),
        }
        if isinstance(learner, ViTamer):
            outcome[CIRCUIT] = has_positive_circuit(maze.model, learner.rewards(maze.model))
        return outcome

    def report(self, results: Results, settings: Mapping[str, Any]) -> Report:
        circuits = np.concatenate([results[f"episodic {n:g}"][CIRCUIT] for n in DISCOUNTS])
        rows = [Row("episodic, any discount", CIRCUIT, share(circuits), 0.833)]
        for name, found in results.items():
            rows.append(Row(name, SUCCESS, share(found[SUCCESS])))
            # Knox put only the agents that had been taught successfully to the further tests.
            if (taught := found[SUCCESS] > 0).any():
                blocked = (0.5 if name.endswith("0.99") else 0.0) if KINDS[1] in name else None
                rows.append(Row(name, ASTRAY, mean(found[ASTRAY][taught])))
                rows.append(Row(name, DETOUR, share(found[DETOUR][taught]), blocked))
        charts = [_by_discount(results, measure) for measure in (SUCCESS, ASTRAY, DETOUR)]
        claims = [
            _likelier(
                "Episodic: discount 0 succeeds more than 0.9",
                results,
                SUCCESS,
                "episodic 0",
                "episodic 0.9",
            ),
            _likelier(
                "Episodic: discount 0 succeeds more than 1",
                results,
                SUCCESS,
                "episodic 0",
                "episodic 1",
            ),
            _likelier(
                "At 0.99, continuing succeeds more than episodic",
                results,
                SUCCESS,
                "continuing 0.99",
                "episodic 0.99",
            ),
            _likelier(
                "Continuing: 0.99 finds a detour more than 0",
                results,
                DETOUR,
                "continuing 0.99",
                "continuing 0",
            ),
            Claim(
                "Most trainers make a positive circuit",
                bool(circuits.mean() > 0.5),
                f"{circuits.mean():.0%} did",
            ),
        ]
        return Report(rows, charts, claims)


def _by_discount(results: Results, measure: str) -> Chart:
    estimate, xs = mean if measure == ASTRAY else share, range(len(DISCOUNTS))
    curves = [
        Curve(kind, xs, [estimate(results[f"{kind} {n:g}"][measure]) for n in DISCOUNTS])
        for kind in KINDS
    ]
    others = [name for name in results if " " not in name]
    curves += [Curve(name, xs, [estimate(results[name][measure])] * len(xs)) for name in others]
    names = [f"{discount:g}" for discount in DISCOUNTS]
    return Chart(measure.capitalize(), "Discount", "Share of all agents", curves, names)


def _likelier(words: str, results: Results, measure: str, more: str, less: str) -> Claim:
    """By Fisher's exact test, as in the paper."""
    from scipy.stats import fisher_exact

    first, second = results[more][measure], results[less][measure]
    chance = fisher_exact([[int(f.sum()), int((1 - f).sum())] for f in (first, second)]).pvalue
    return compared(words, first, second, chance)


EXPERIMENT = Discounting()
