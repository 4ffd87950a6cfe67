"""Knox's loop maze: how far ahead should an agent look when its reward comes from a person?"""

import math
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
STUCK = "keeps pushing at the new wall"
CHARTS = {SUCCESS: "Finishes five episodes", ASTRAY: "Started off the path", DETOUR: "Path blocked"}


def route(policy: Policy, puzzle: Puzzle, state: int) -> list[int]:
    start = PuzzleDecision(puzzle, puzzle.start)
    return puzzle.model.route(lambda there: int(policy.scores(start.at(there)).argmax()), state)


def has_positive_circuit(model: Model, rewards: np.ndarray) -> bool:
    """Undiscounted values go on growing for ever just when some loop pays."""
    values = np.zeros(model.shape[0])
    value_iteration(model, rewards, 1.0, values)
    before = values.copy()
    value_iteration(model, rewards, 1.0, values)
    return bool((values > before + 1e-6).any())


class Discounting(Experiment):
    game = GAME
    title = "Praise and looking ahead"
    question = "Why does an agent that plans ahead go round in circles for a kind teacher?"
    about = (
        "A simulated trainer teaches the loop maze. The discount is how far the agent looks "
        "ahead. In an episodic task the praise stops at the goal; in a continuing one the goal "
        "leads back to the start."
    )
    source = "Knox and Stone, 2012"
    trials = 100
    batch = 2
    knobs = (
        Knob("wrong", "Wrong presses", {n: f"{n:.0%}" for n in (0.0, 0.1, 0.2)}, 0.1),
        Knob("lenient", "Kind to mistakes", {n: f"{n:.0%}" for n in (0.0, 0.2, 0.4)}, 0.0),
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
        *_, before, last = route(learner, blocked, blocked.model.start)
        (closed,) = set(maze.states) - set(blocked.states)
        outcome = {
            SUCCESS: sum(bool(world.won(0)) for world in lesson.finished) == EPISODES,
            ASTRAY: np.mean([maze.model.ends[route(learner, maze, n)[-1]] for n in off_path]),
            DETOUR: blocked.model.ends[last],
            STUCK: before == last and math.dist(blocked.states[last].cell, closed.cell) == 1,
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
                rows.append(Row(name, ASTRAY, mean(found[ASTRAY][taught], (0, 1))))
                rows.append(Row(name, DETOUR, share(found[DETOUR][taught]), blocked))
                rows.append(Row(name, STUCK, share(found[STUCK][taught])))
        charts = [_by_discount(results, measure) for measure in CHARTS]
        made = float(circuits.mean())
        claims = [
            _likelier(results, SUCCESS, "episodic 0", "succeeds more than", "episodic 0.9"),
            _likelier(results, SUCCESS, "episodic 0", "succeeds more than", "episodic 1"),
            _likelier(results, SUCCESS, "continuing 0.99", "succeeds more than", "episodic 0.99"),
            _likelier(results, DETOUR, "continuing 0.99", "detours more than", "continuing 0"),
            Claim("Most trainers make a positive circuit", made > 0.5, f"{made:.0%} did"),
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
    return Chart(CHARTS[measure], "Discount", "Share of all agents", curves, names)


def _likelier(results: Results, measure: str, more: str, does: str, less: str) -> Claim:
    """By Fisher's exact test, as in the paper."""
    from scipy.stats import fisher_exact

    # A further test counts only if the agent was taught successfully.
    first, second = (results[name][measure] * results[name][SUCCESS] for name in (more, less))
    chance = fisher_exact([[int(f.sum()), int((1 - f).sum())] for f in (first, second)]).pvalue
    return compared(f"{more.capitalize()} {does} {less}", first, second, chance)


EXPERIMENT = Discounting()
