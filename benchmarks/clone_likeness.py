"""How well clones predict real Tetris players: python -m benchmarks.clone_likeness DATA

Every test placement is posed as `ask` poses it, and counts, whether or not it was on offer.
A tested player is left out of the prior, which is refitted for that.
"""

import sys
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.stats import norm

from benchmarks.clone_data import TETRIS, log, records, split
from benchmarks.clone_prior import clone_afresh
from game.cloning.examples import examples
from game.cloning.report import match
from game.definition import Line
from learners.decision import RICH
from learners.imitation.clone import Clone
from learners.imitation.pace import QUICKEST
from learners.learner import Example

FIVE_MINUTES, FEWEST_LOGGED, STRETCH = 300, 450, 200  # placements
DELLACHERIE = TETRIS.bots["dellacherie"].policy()


def asked(lines: list[Line]) -> list[Example]:
    moves = [choice.move for record in records(lines) for choice in record.choices]
    posed = zip(map(TETRIS.logs.question, lines), moves, strict=True)
    return [Example(decision, decision.index(move), None, 0) for decision, move in posed]


def likeness(data: Path) -> None:
    matches = []
    for player in ("p01", "p03", "p09", "p10"):
        training, test = split(log(data, player))
        policies = clone_afresh(data, training, player), clone_afresh(data, training), DELLACHERIE
        posed = asked(test)
        matches.append([match(policy, posed) for policy in policies])
        print(player, _in_words(matches[-1]))
    print("Mean", _in_words(np.mean(matches, axis=0)))


def _in_words(matches: list[float]) -> str:
    return "{:.1%}; with the shipped prior {:.1%}; Dellacherie {:.1%}".format(*matches)


def told_apart(data: Path, pair: tuple[str, str], *left_out: str) -> None:
    trainings, tests = zip(*(split(log(data, player)) for player in pair), strict=True)
    one, other = (clone_afresh(data, training, *left_out) for training in trainings)
    right = (_likelier(one, other, tests[0]) + _likelier(other, one, tests[1])) / 2
    print(
        f"{pair} told apart, leaving out {left_out}:",
        "{:.1%} by where a given piece goes, {:.1%} with the hold, {:.1%} with the time".format(
            *right
        ),
    )


def _likelier(own: Clone, other: Clone, test: list[Line]) -> np.ndarray:
    """The share of all stretches of the test for which the owner's clone is the likelier."""
    given, played = (
        [example for example in posed if example.option is not None]
        for posed in (asked(test), examples(TETRIS, records(test)))
    )
    places, moves = (
        np.array([(own.scores(e.decision) - other.scores(e.decision))[e.option] for e in posed])
        for posed in (given, played)
    )
    times = _time_likelihoods(own, played) - _time_likelihoods(other, played)
    leads = places, moves, moves + times
    return np.array([(np.convolve(lead, np.ones(STRETCH), "valid") > 0).mean() for lead in leads])


def _time_likelihoods(clone: Clone, played: list[Example]) -> np.ndarray:
    """Taking the spread of its pace to be log-normal."""
    rows = np.array([example.decision.features(RICH)[example.option] for example in played])
    logs, spread = np.log([max(e.seconds, QUICKEST) for e in played]), np.log(clone.pace.spread)
    said = np.clip(rows @ clone.pace.weights, *clone.pace.bounds)
    return norm.logpdf(logs - said, spread.mean(), spread.std())


def five_minutes(data: Path) -> None:
    leads = {}
    for player in sorted(path.stem for path in (data / "tetris").glob("p*.jsonl")):
        if len(lines := log(data, player)) >= FEWEST_LOGGED:
            learner, test = clone_afresh(data, lines[:FIVE_MINUTES], player), asked(split(lines)[1])
            leads[player] = 100 * (match(learner, test) - match(DELLACHERIE, test))
            print(f"{player}: {leads[player]:+.1f}", end="  ", flush=True)
    print(f"\nFrom {FIVE_MINUTES} placements, {fmean(leads.values()):+.1f} points on Dellacherie")


def main(data: Path) -> None:
    likeness(data)
    told_apart(data, ("p01", "p02"))
    told_apart(data, ("p01", "p02"), "p01", "p02")
    told_apart(data, ("p09", "p10"))
    five_minutes(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
