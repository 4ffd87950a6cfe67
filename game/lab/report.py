"""What an experiment found: figures with 95% intervals, charts, and the paper's claims."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

LEVEL = 0.95
RESAMPLES = 200


class Estimate(NamedTuple):
    measured: float
    low: float
    high: float


@dataclass(frozen=True)
class Row:
    condition: str
    measure: str
    estimate: Estimate
    published: float | None = None

    def texts(self) -> tuple[str, str, str]:
        """Our figure, its interval and the paper's, for people to read."""
        measured, low, high = map(figure, self.estimate)
        paper = "" if self.published is None else f"{self.published:g}"
        return measured, f"{low} to {high}" if low != high else "", paper

    def plain(self) -> dict[str, object]:
        measured, low, high = (round(float(number), 6) for number in self.estimate)
        names = {"condition": self.condition, "measure": self.measure}
        return names | {"published": self.published, "measured": measured, "interval": [low, high]}


@dataclass(frozen=True)
class Curve:
    label: str
    xs: Sequence[float]
    points: Sequence[Estimate]


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    y_label: str
    curves: Sequence[Curve]
    names: Sequence[str] = ()
    """What the xs 0, 1, 2... stand for, where they are not a scale."""


@dataclass(frozen=True)
class Claim:
    """Something that the paper found, and whether these trials found it too."""

    words: str
    holds: bool
    evidence: str


@dataclass
class Report:
    rows: list[Row] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    done: float = 1.0
    """The share of the trials that it covers."""

    def verdict(self, claim: Claim) -> str:
        """A difference that has not shown yet may still do so, and one that has may fade."""
        if self.done < 1:
            return "So far" if claim.holds else "Too early"
        return "Found" if claim.holds else "Not found"

    @property
    def answer(self) -> str:
        held, count = sum(claim.holds for claim in self.claims), len(self.claims)
        if held == count:
            return "Every expected finding showed up."
        return f"{held or 'None'} of the {count} expected findings showed up."


def figure(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{round(number, 3) + 0:.3g}"


def margin(samples: np.ndarray) -> np.ndarray:
    """Half the width of Student's interval for the mean of each column; 0 for a single trial."""
    from scipy.special import stdtrit

    count = len(samples)
    if count < 2:
        return np.zeros(samples.shape[1:])
    return stdtrit(count - 1, (1 + LEVEL) / 2) * samples.std(axis=0, ddof=1) / np.sqrt(count)


def mean(samples: np.ndarray, possible: tuple[float, float] = (-np.inf, np.inf)) -> Estimate:
    middle, half = float(samples.mean()), float(margin(samples))
    return Estimate(middle, max(middle - half, possible[0]), min(middle + half, possible[1]))


def share(flags: np.ndarray) -> Estimate:
    """With Wilson's interval, which stays honest at 0 and 1."""
    from scipy.stats import binomtest

    if not len(flags):
        return Estimate(0.0, 0.0, 1.0)
    test = binomtest(int(flags.sum()), len(flags))
    return Estimate(test.statistic, *map(float, test.proportion_ci(LEVEL, "wilson")))


def resampled(samples: np.ndarray, statistic: Callable[[np.ndarray], float]) -> Estimate:
    """With a percentile bootstrap over the trials."""
    draws = np.random.default_rng(0).integers(len(samples), size=(RESAMPLES, len(samples)))
    low, high = np.quantile(
        [statistic(samples[d]) for d in draws], [0.5 - LEVEL / 2, 0.5 + LEVEL / 2]
    )
    measured = float(statistic(samples))
    return Estimate(measured, min(float(low), measured), max(float(high), measured))


def learning_curve(label: str, runs: np.ndarray, every: int = 1) -> Curve:
    """The mean over trials, of each episode or of `every` so many together."""
    groups = runs.reshape(len(runs), -1, every).mean(axis=2)
    middles, halves = groups.mean(axis=0).tolist(), margin(groups).tolist()
    points = [Estimate(m, m - half, m + half) for m, half in zip(middles, halves, strict=True)]
    return Curve(label, range(every, runs.shape[1] + 1, every), points)


def exceeds(words: str, more: np.ndarray, less: np.ndarray) -> Claim:
    """The claim that one mean is higher than another, by Welch's t-test at the 5% level."""
    from scipy.stats import ttest_ind_from_stats

    if min(len(more), len(less)) < 2:
        return compared(words, more, less, 1.0)
    # The floor keeps the test defined when every trial comes out alike.
    figures = [(s.mean(), max(s.std(ddof=1), 1e-12), len(s)) for s in (more, less)]
    test = ttest_ind_from_stats(*figures[0], *figures[1], equal_var=False)
    return compared(words, more, less, test.pvalue)


def compared(words: str, more: np.ndarray, less: np.ndarray, p_value: float) -> Claim:
    shown = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
    holds = bool(more.mean() > less.mean() and p_value < 1 - LEVEL)
    return Claim(words, holds, f"{figure(more.mean())} against {figure(less.mean())}, {shown}")
