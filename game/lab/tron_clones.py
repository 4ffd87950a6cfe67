"""Sklar's experiments: do trainees ride like their trainers, more steadily, and as well?"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

import numpy as np

from game.lab.experiment import Experiment, Outcome, Results, Ticket, challengers
from game.lab.report import Chart, Claim, Curve, Report, Row, exceeds, mean
from game.match import Match, for_seat
from game.seats import AgentSeat
from game.tron.definition import GAME
from game.tron.scripted import HABITS, Scripted
from learners import methods
from learners.decision import Decision
from learners.events import Chose, Event
from learners.knob import Knob
from learners.learner import Example, Imitator
from learners.policy import Policy

ARENA = "wrap"  # Sklar's was a torus
NOISY, EXACT = "noisy trainers", "deterministic trainers"
# Each band is a group of riders: its habits and its lapses. The win rates are Sklar's.
BANDS = {
    "terrible": (0.1, ("chaser", "spiraller", "wall-hugger"), 0.25),
    "fair": (0.5, ("wall-hugger", "straight-liner"), 0.02),
    "expert": (0.9, ("hunter", "tactician"), 0.0),
}
TEST_ROUNDS, BAND_ROUNDS = 4, 20
TRAINER = "trainer"


def ride(rider: Policy, rng: np.random.Generator) -> tuple[list[Chose], float]:
    """A rider's choices and score in a round against the opponent that all of them share."""
    seed, events = int(rng.integers(2**31)), list[Event]()
    world = GAME.start(GAME.trial(ARENA, 2, seed), seed)
    seats = [AgentSeat(policy, rng) for policy in (rider, GAME.bots[GAME.sparring].policy())]
    Match(world, seats, [for_seat(0, events.append)]).finish()
    return [event for event in events if isinstance(event, Chose)], world.score(0)


def trainees(riders: Sequence[Policy], rounds: int, rng: np.random.Generator) -> Iterator[Policy]:
    """Each cloning method, fitted to so many rounds that these riders play in turn."""
    examples = [
        Example(chose.decision, chose.option, None, number)
        for number in range(rounds)
        for chose in ride(riders[number % len(riders)], rng)[0]
    ]
    for name in cloning_methods():
        trainee = cast(Imitator, methods.method(name)(GAME.traits))
        trainee.fit(examples)
        yield trainee


def cloning_methods() -> list[str]:
    return ["sensors", *challengers(methods.CLONING, GAME.traits)]


def turns(rider: Policy, decisions: Sequence[Decision], rng: np.random.Generator) -> np.ndarray:
    return np.array([rider.choose(decision, rng) for decision in decisions])


def correlation(first: np.ndarray, second: np.ndarray) -> float:
    """Pearson's, between left, straight and right as -1, 0 and 1; 0 if either never varies."""
    return float(np.corrcoef(first, second)[0, 1]) if first.std() and second.std() else 0.0


class TronClones(Experiment):
    game = GAME
    title = "Clones and their owners"
    question = "Does a clone ride like its owner, with fewer slips, and win as often?"
    about = (
        "Scripted riders stand in for people. Each is copied twice: by the paper's network "
        "(sensors) and by this arcade's clone. A correlation of 1 means the same turns every "
        "time."
    )
    source = "Sklar, Blair, Funes and Pollack, 1999 and 2001"
    trials = 58
    slow = BANDS.keys()
    knobs = (
        Knob("rounds", "Rounds watched", {n: str(n) for n in (3, 10, 20)}, 10),
        Knob("lapses", "Trainers' lapses", {n: f"{n:.0%}" for n in (0.02, 0.05, 0.1)}, 0.05),
    )

    def conditions(self, settings: Mapping[str, Any]) -> list[str]:
        return [NOISY, EXACT, *BANDS]

    def size(self, condition: str, trials: int) -> int:
        return -(-trials // 6) if condition in BANDS else trials

    def trial(self, ticket: Ticket) -> Outcome:
        return _group(ticket) if ticket.condition in BANDS else _individual(ticket)

    def report(self, results: Results, settings: Mapping[str, Any]) -> Report:
        rows = [
            Row(
                name,
                measure,
                mean(found, (-1 if "correlation" in measure else 0, 1)),
                BANDS[name][0] if name in BANDS else None,
            )
            for name, measures in results.items()
            for measure, found in measures.items()
        ]
        names = cloning_methods()
        report = Report(rows, [_likeness(names, results)])
        report.claims += [claim for name in names for claim in _claims(name, results)]
        if BANDS.keys() <= results.keys():
            report.charts.append(_wins([TRAINER, *names], results))
            report.claims += [_wins_alike(name, results) for name in names]
        return report


def _likeness(names: list[str], results: Results) -> Chart:
    pairs = {
        "random riders": (NOISY, "random"),
        "its noisy trainer": (NOISY, TRAINER),
        "its exact trainer": (EXACT, TRAINER),
    }

    def curve(name: str) -> Curve:
        found = [results[kind][f"{name}: correlation with {who}"] for kind, who in pairs.values()]
        return Curve(name, range(len(pairs)), [mean(each, (-1, 1)) for each in found])

    curves = [curve(name) for name in names]
    return Chart("Whom a clone rides like", "Compared with", "Correlation", curves, list(pairs))


def _wins(names: list[str], results: Results) -> Chart:
    curves = [
        Curve(n, range(len(BANDS)), [mean(results[b][f"{n}: win rate"], (0, 1)) for b in BANDS])
        for n in names
    ]
    return Chart("Clones of a group", "Group", "Win rate", curves, list(BANDS))


def _individual(ticket: Ticket) -> Outcome:
    rng, habit = ticket.rng(), list(HABITS)[ticket.number % len(HABITS)]
    lapses = ticket.settings["lapses"] if ticket.condition == NOISY else 0.0
    trainer = Scripted(habit, int(rng.integers(1, 4)), lapses)
    riders = dict(
        zip(cloning_methods(), trainees([trainer], ticket.settings["rounds"], rng), strict=True)
    )
    unseen = [chose.decision for _ in range(TEST_ROUNDS) for chose in ride(trainer, rng)[0]]
    own, random = (turns(p, unseen, rng) for p in (trainer, GAME.bots["random"].policy()))
    outcome = {f"{TRAINER}: changes its mind": (own != turns(trainer, unseen, rng)).mean()}
    for name, rider in riders.items():
        made = turns(rider, unseen, rng)
        outcome[f"{name}: correlation with {TRAINER}"] = correlation(made, own)
        outcome[f"{name}: correlation with random"] = correlation(made, random)
        outcome[f"{name}: changes its mind"] = (made != turns(rider, unseen, rng)).mean()
    return outcome


def _group(ticket: Ticket) -> Outcome:
    rng, (_, kinds, lapses) = ticket.rng(), BANDS[ticket.condition]
    group = [Scripted(k, lapses=lapses) if k in HABITS else GAME.bots[k].policy() for k in kinds]
    clones = trainees(group, len(group) * ticket.settings["rounds"], rng)
    teams = {TRAINER: group} | {n: [c] for n, c in zip(cloning_methods(), clones, strict=True)}
    return {
        f"{name}: win rate": np.mean(
            [ride(team[n % len(team)], rng)[1] for n in range(BAND_ROUNDS)]
        )
        for name, team in teams.items()
    }


def _claims(name: str, results: Results) -> list[Claim]:
    noisy, like, fickle = results[NOISY], f"{name}: correlation with ", ": changes its mind"
    return [
        exceeds(
            f"{name}: closer to its trainer than to random riders",
            noisy[like + TRAINER],
            noisy[like + "random"],
        ),
        exceeds(
            f"{name}: closer still to a deterministic trainer",
            results[EXACT][like + TRAINER],
            noisy[like + TRAINER],
        ),
        exceeds(
            f"{name}: the trainer is more erratic", noisy[TRAINER + fickle], noisy[name + fickle]
        ),
    ]


def _wins_alike(name: str, results: Results) -> Claim:
    rates = [[results[b][f"{n}: win rate"].mean() for b in BANDS] for n in (name, TRAINER)]
    gap = float(np.abs(np.diff(rates, axis=0)).max())
    words = f"{name}: wins within 0.15 of each group's rate"
    return Claim(words, gap <= 0.15, f"at most {gap:.2f} apart")


EXPERIMENT = TronClones()
