"""The analysis of Li et al. (2014), as tidy tables."""

import math
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from statistics import fmean, median
from typing import Any

from game import catalog
from game.refusal import Refusal
from game.study import offline, statistics
from game.study.design import CONDITIONS, Design
from game.study.gathering import Gathered
from game.study.offline import Scores, Testing
from game.study.results import Results
from learners.learner import Progress, unwatched

Row = dict[str, Any]

EFFORT = {
    "steps": "Steps trained",
    "steps_with_feedback": "Steps with feedback",
    "presses": "Presses",
    "feedback_rate": "Share of steps with feedback",
}
PERFORMANCE = {"score": "Final offline score", "score_with_bonus": "Final offline score with bonus"}


@dataclass
class Analysis:
    gathered: Gathered
    testing: Testing
    scores: dict[str, Scores]
    """By code, for those who are analysed: as in the paper, whoever gave any feedback."""

    def __post_init__(self) -> None:
        self.design: Design = self.gathered.design
        self.game = catalog.game(self.design.game)
        scored = PERFORMANCE if self.game.bonuses else {"score": PERFORMANCE["score"]}
        self.measures = EFFORT | scored
        self.participants = [self._participant(each) for each in self.gathered.everyone]

    @property
    def factors(self) -> dict[str, tuple[str, ...]]:
        """The conditions, and whichever of Knox's two the study varies."""
        knox = {"role": self.design.roles, "misbehaviour": self.design.misbehaviour}
        varied = {factor: levels for factor, levels in knox.items() if len(levels) > 1}
        return {"condition": self.design.conditions, **varied}

    def group(self, factor: str, level: str) -> list[Row]:
        return [row for row in self.participants if row["analysed"] and row[factor] == level]

    def values(self, factor: str, level: str, measure: str) -> list[float]:
        return [row[measure] for row in self.group(factor, level)]

    def summary(self) -> Iterator[Row]:
        for (factor, levels), measure in product(self.factors.items(), self.measures):
            for level in levels:
                if values := self.values(factor, level, measure):
                    box = statistics.box(values)._asdict()
                    names = {"factor": factor, "level": level, "measure": measure}
                    yield names | {"n": len(values), "mean": fmean(values)} | box

    def tests(self) -> Iterator[Row]:
        for (factor, levels), measure in product(self.factors.items(), self.measures):
            for pair in combinations(levels, 2):
                higher, lower = expected_order(factor, measure, *pair)
                more, less = (self.values(factor, level, measure) for level in (higher, lower))
                if more and less:
                    ratio = median(more) / median(less) if median(less) > 0 else None
                    yield {
                        **{"factor": factor, "measure": measure, "higher": higher, "lower": lower},
                        **{"n_higher": len(more), "n_lower": len(less), "median_ratio": ratio},
                        **statistics.rank_test(more, less)._asdict(),
                    }

    def correlations(self) -> Iterator[Row]:
        """Whether those who saw more social information trained more, or better."""
        outcomes = ("steps", "steps_with_feedback", "score")
        for condition in self.design.conditions:
            seen = ["looks"] * CONDITIONS[condition].boards
            seen += ["notices", "notices_opened"] * CONDITIONS[condition].notices
            for x, y in product(seen, outcomes):
                xs, ys = (self.values("condition", condition, measure) for measure in (x, y))
                if found := statistics.correlation(xs, ys):
                    names = {"condition": condition, "of": x, "with": y, "n": len(xs)}
                    yield names | {"r": found[0], "p": found[1]}

    def games(self) -> Iterator[Row]:
        for each in self.gathered.everyone:
            for steps, games in self.scores.get(each.heading.code, {}).items():
                for number, played in enumerate(games, 1):
                    yield _who(each) | {"steps": steps, "game": number} | self._scored(played)

    def steps(self) -> Iterator[Row]:
        for each in self.gathered.everyone:
            for step in each.steps:
                yield _who(each) | {
                    **{"step": step.number, "sitting": step.sitting, "seconds": step.time},
                    **{"good": step.good, "bad": step.bad, "misbehaved": step.misbehaved},
                }

    def social(self) -> Iterator[Row]:
        for each in self.gathered.everyone:
            events: list[tuple[float, str, str]] = [(s.time, "look", s.board) for s in each.looks]
            for notice in each.notices:
                about = "passed a rival" if notice.gained else "was passed"
                events.append((notice.time, "notice", about))
                if notice.opened is not None:
                    events.append((notice.opened, "notice opened", about))
            for time, event, about in sorted(events):
                yield _who(each) | {"seconds": time, "event": event, "about": about}

    def _participant(self, each: Results) -> Row:
        steps, scores = each.steps, self.scores.get(each.heading.code)
        judged = sum(step.presses > 0 for step in steps)
        return _who(each) | {
            "number": each.heading.number,
            "analysed": scores is not None,
            "sittings": len({step.sitting for step in steps}),
            "steps": len(steps),
            "steps_with_feedback": judged,
            "presses": sum(step.presses for step in steps),
            "good": sum(step.good for step in steps),
            "bad": sum(step.bad for step in steps),
            "feedback_rate": judged / len(steps) if steps else None,
            "misbehaved": sum(step.misbehaved for step in steps),
            "looks": len(each.looks),
            "notices": len(each.notices),
            "notices_opened": sum(notice.opened is not None for notice in each.notices),
            **(self._scored(offline.mean_at(scores, math.inf)) if scores else {}),
        }

    def _scored(self, played: offline.Played) -> Row:
        return {
            key: value
            for key, value in zip(PERFORMANCE, played, strict=True)
            if key in self.measures
        }


def analyse(
    gathered: Gathered,
    testing: Testing,
    executor: Executor | None = None,
    progress: Progress = unwatched,
) -> Analysis:
    trainers = [each for each in gathered.everyone if any(step.presses for step in each.steps)]
    tested = (executor.map if executor else map)(
        partial(offline.play_snapshots, testing=testing), trainers
    )
    scores = {}
    for number, (each, found) in enumerate(zip(trainers, tested, strict=True), 1):
        progress(number / len(trainers))
        if isinstance(found, Refusal):
            gathered.remarks.append(f"Not analysed: {found}.")
        else:
            scores[each.heading.code] = found
    if not scores:
        cause = gathered.remarks[-1] if trainers else "nobody has given any feedback yet"
        raise Refusal(f"there is nothing to analyse: {cause}")
    return Analysis(gathered, testing, scores)


def expected_order(factor: str, measure: str, earlier: str, later: str) -> tuple[str, str]:
    """Which of two levels a hypothesis puts higher, and which lower. The data has no say in it."""
    if factor == "condition":
        return later, earlier
    if factor == "role":
        return earlier, later
    # Misbehaviour should draw more feedback, most of all when it is a reaction, and cost score.
    ranks = ["never", "random", "reactive"]
    low, high = sorted((earlier, later), key=ranks.index)
    return (low, high) if measure in PERFORMANCE else (high, low)


def _who(each: Results) -> Row:
    return {"participant": each.heading.code} | each.arm._asdict()
