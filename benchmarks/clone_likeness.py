"""How well clones predict real Tetris players: python -m benchmarks.clone_likeness DATA

Every test placement is posed as `ask` poses it, and counts, whether or not it was on offer.
"""

import argparse
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.clone_data import TETRIS, log, records, split
from benchmarks.clone_prior import PLAYERS, fit_prior
from game.cloning.examples import examples
from game.cloning.fitting import clone, prior
from game.definition import Line
from learners.imitation.clone import Clone
from learners.learner import Example
from learners.policy import Policy, best_options

FIVE_MINUTES, FEWEST_LOGGED, STRETCH = 300, 450, 200  # placements
DELLACHERIE = TETRIS.bots["dellacherie"].policy()


def asked(lines: list[Line]) -> list[Example]:
    moves = [choice.move for record in records(lines) for choice in record.choices]
    posed = zip(map(TETRIS.logs.question, lines), moves, strict=True)
    return [Example(decision, decision.index(move), None, 0) for decision, move in posed]


def match(policy: Policy, test: list[Example]) -> float:
    return 100 * fmean(best_options(policy.scores(e.decision))[0] == e.option for e in test)


def likeness(data: Path) -> None:
    clones, tests, matches = {}, {}, {}
    for player in ("p01", "p02", "p03", "p09", "p10"):
        training, test = split(log(data, player))
        clones[player], tests[player] = clone(TETRIS, records(training)), asked(test)
        matches[player] = match(clones[player], tests[player])
        print(
            f"{player}: {matches[player]:.1f}%, Dellacherie {match(DELLACHERIE, tests[player]):.1f}%"
        )
    print(f"Mean without p02: {fmean(v for player, v in matches.items() if player != 'p02'):.1f}%")
    for pair in (("p01", "p02"), ("p09", "p10")):
        right = [
            _told_apart(clones[owner], clones[other], tests[owner])
            for owner, other in (pair, pair[::-1])
        ]
        print(f"{pair} told apart from {STRETCH} placements: {fmean(right):.1%}")


def _told_apart(own: Policy, other: Policy, test: list[Example]) -> float:
    """The share of all stretches of the test for which the owner's clone is the likelier."""
    offered = (e for e in test if e.option is not None)
    leads = [(own.scores(e.decision) - other.scores(e.decision))[e.option] for e in offered]
    return float((np.convolve(leads, np.ones(STRETCH), "valid") > 0).mean())


def five_minutes(data: Path) -> None:
    """A player who is in the shipped prior starts from one that is fitted without them."""
    leads = {}
    for player in sorted(path.stem for path in (data / "tetris").glob("p*.jsonl")):
        if len(lines := log(data, player)) < FEWEST_LOGGED:
            continue
        others = tuple(name for name in PLAYERS if name != player)
        learner, test = Clone(TETRIS.traits), asked(split(lines)[1])
        learner.prior = fit_prior(data, others) if player in PLAYERS else prior(TETRIS)
        learner.fit(examples(TETRIS, records(lines[:FIVE_MINUTES])))
        leads[player] = match(learner, test) - match(DELLACHERIE, test)
        print(f"{player}: {leads[player]:+.1f}", end="  ", flush=True)
    print(f"\nFrom {FIVE_MINUTES} placements, {fmean(leads.values()):+.1f} points on Dellacherie")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--five-minutes", action="store_true", help="refits the prior four times")
    options = parser.parse_args()
    (five_minutes if options.five_minutes else likeness)(options.data)
