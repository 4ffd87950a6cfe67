"""Cruz's experiment: which agent makes a good teacher, and how its advice should be taken."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from game.gridworld.definition import GAME
from game.gridworld.table import LEFT, RIGHT, TABLE
from game.lab.experiment import Experiment, Outcome, Results, Ticket
from game.lab.loops import decisions, practise
from game.lab.report import Chart, Claim, Curve, Report, Row, exceeds, learning_curve, mean
from learners.decision import EXPERT, Decision
from learners.knob import Knob
from learners.policy import Policy
from learners.practice.advice import Advice

CANDIDATES, SCHOOLING, EPISODES = 100, 3000, 500
MOST_CANDIDATES = 400
CLASS = 10  # pupils who share a staff of teachers. One staff alone would decide the figures.
STEPS = (0.0, 0.25, 0.5, 0.75, 1.0)
USUAL = {"feedback": 0.25, "consistency": 1.0, "obedience": 1.0}
POLYMATH, SPECIALISTS = "polymath", ("specialist A", "specialist B")
PUBLISHED = {  # the author's result files
    "feedback 0": -0.530,
    "feedback 0.25": 0.025,
    "feedback 0.5": 0.395,
    "feedback 0.75": 0.651,
    "consistency 0.75": -0.461,
    "obedience 0.5": -0.184,
}
BASELINE = "feedback 0.25"
OWN, SOUND = "the teacher's own mean reward", "states where the teacher is right"
STAFF = {POLYMATH: BASELINE} | {name: name for name in SPECIALISTS}  # each one's condition


class Remembered(Policy):
    """A teacher's scores, worked out once for all its pupils."""

    def __init__(self, teacher: Policy) -> None:
        self._scores = {decision.key: teacher.scores(decision) for decision in decisions(TABLE)}

    def scores(self, decision: Decision) -> np.ndarray:
        return self._scores[decision.key]


@lru_cache(2)
def teachers(seed: int, staff: int, schooling: int) -> dict[str, tuple[Policy, float]]:
    """The polymath and the specialists among self-taught agents, with each one's mean reward."""
    rng = np.random.default_rng([seed, staff])
    agents, earned, leanings = list[Advice](), [], list[float]()
    # Few agents settle on the longer way, so its specialist may have to be sought among more.
    while len(agents) < CANDIDATES or (min(leanings) > 0.5 and len(agents) < MOST_CANDIDATES):
        agents.append(agent := Advice(GAME.traits, seed=int(rng.integers(2**31))))
        earned.append(practise(agent, TABLE, schooling, rng).mean())
        leanings.append(_leaning(agent))
    spreads = [np.std([agent.visits[key] for key in TABLE.model.keys]) for agent in agents]
    picks = np.argmin(spreads[:CANDIDATES]), np.argmax(leanings), np.argmin(leanings)
    chosen = dict(zip(STAFF, picks, strict=True))
    return {name: (Remembered(agents[n]), earned[n]) for name, n in chosen.items()}


def _leaning(agent: Advice) -> float:
    """There are two ways to clean the table. This is its share of wiping the right side first."""
    a, b = (
        sum(agent.visits[TABLE.key(state)] for state in TABLE.states if state.dirty == side)
        for side in (LEFT, RIGHT)
    )
    return (a + 1) / (a + b + 2)


def soundness(teacher: Policy) -> float:
    """The share of states in which a teacher's advice is a best move."""
    asked = [d for d in decisions(TABLE) if not TABLE.model.ends[d.state]]
    return float(np.mean([d.features(EXPERT)[teacher.scores(d).argmax(), 0] == 0 for d in asked]))


def condition_of(knob: str, step: float) -> str:
    return BASELINE if step == USUAL[knob] else f"{knob} {step:g}"


class TableCleaning(Experiment):
    game = GAME
    title = "What makes a good teacher?"
    question = "One robot advises another. Is the best teacher the one that scores most?"
    about = (
        "A robot learns to wipe a table. Feedback is how often a teacher advises it, consistency "
        "how often the advice is sound, and obedience how often it listens. A specialist knows "
        "one way well; the polymath has been everywhere."
    )
    source = "Cruz, Magg, Nagai and Wermter, 2018"
    trials = 100
    batch = CLASS
    knobs = (
        Knob("schooling", "Teacher's games", {n: f"{n:,}" for n in (300, 1000, 3000)}, SCHOOLING),
        Knob("curiosity", "Random moves", {n: f"{n:.0%}" for n in (0.0, 0.1, 0.3)}, 0.1),
    )

    def conditions(self, settings: Mapping[str, Any]) -> list[str]:
        sweeps = [condition_of(knob, step) for knob in USUAL for step in STEPS]
        return [*dict.fromkeys(sweeps), *SPECIALISTS]

    def trial(self, ticket: Ticket) -> Outcome:
        knob, _, step = ticket.condition.partition(" ")
        settings = USUAL | ({knob: float(step)} if knob in USUAL else {})
        curiosity = ticket.settings["curiosity"]
        pupil = Advice(GAME.traits, seed=ticket.own_seed, curiosity=curiosity, **settings)
        staff = teachers(ticket.seed, ticket.number // CLASS, ticket.settings["schooling"])
        pupil.teacher, earned = staff[POLYMATH if knob in USUAL else ticket.condition]
        rewards = practise(pupil, TABLE, EPISODES, ticket.rng())
        return {"reward": rewards, OWN: earned, SOUND: soundness(pupil.teacher)}

    def report(self, results: Results, settings: Mapping[str, Any]) -> Report:
        means = {name: _by_class(found["reward"].mean(axis=1)) for name, found in results.items()}
        measure = f"mean reward, episodes 1-{EPISODES}"
        rows = [Row(name, measure, mean(runs), PUBLISHED.get(name)) for name, runs in means.items()]
        for fact in (OWN, SOUND):
            rows += [Row(name, fact, mean(results[c][fact][::CLASS])) for name, c in STAFF.items()]

        def curves(title: str, shown: Mapping[str, str]) -> Chart:
            lines = [learning_curve(label, results[c]["reward"], 10) for label, c in shown.items()]
            return Chart(title, "Episode", "Reward", lines)

        sweeps = [
            Curve(knob, STEPS, [mean(means[condition_of(knob, step)]) for step in STEPS])
            for knob in USUAL
        ]
        charts = [
            curves("More advice", {f"feedback {n:g}": condition_of("feedback", n) for n in STEPS}),
            curves("Who advises", STAFF | {"nobody": "feedback 0"}),
            Chart("One setting at a time", "The setting", "Mean reward", sweeps),
        ]
        return Report(rows, charts, _claims(means, results))


def _by_class(runs: np.ndarray) -> np.ndarray:
    """Pupils of one teacher are alike, so the statistics count classes, if there are several."""
    classes = np.split(runs, range(CLASS, len(runs), CLASS))
    return np.array([each.mean() for each in classes]) if len(classes) > 1 else runs


def _claims(means: Mapping[str, np.ndarray], results: Results) -> list[Claim]:
    gap = max(abs(means[name].mean() - PUBLISHED[name]) for name in list(PUBLISHED)[:4])
    richest, soundest = (
        max(STAFF, key=lambda n: results[STAFF[n]][f].mean()) for f in (OWN, SOUND)
    )
    return [
        Claim(
            "The feedback sweep is within 0.1 of the author's",
            bool(gap <= 0.1),
            f"at most {gap:.3f} apart",
        ),
        exceeds("Advice beats practice alone", means[BASELINE], means["feedback 0"]),
        *(
            exceeds(f"The polymath teaches better than {s}", means[BASELINE], means[s])
            for s in SPECIALISTS
        ),
        Claim("The polymath is not the top scorer", richest != POLYMATH, f"{richest} scored most"),
        Claim("The polymath is right most often", soundest == POLYMATH, f"{soundest} was"),
        exceeds("Inconsistent advice does harm", means[BASELINE], means["consistency 0.75"]),
    ]


EXPERIMENT = TableCleaning()
