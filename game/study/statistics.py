"""The paper's statistics: box plots' five numbers, rank tests and correlations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special, stats

WHISKER = 1.5  # interquartile ranges


class Box(NamedTuple):
    low: float
    first_quartile: float
    median: float
    third_quartile: float
    high: float
    outliers: list[float]


class RankTest(NamedTuple):
    u: float
    """The pairs in which the group expected to be lower is the higher; a tie counts half."""
    z: float
    p: float
    r: float
    """The effect size, |z| over the root of the number of participants."""


def box(values: Sequence[float]) -> Box:
    first, median, third = map(float, np.quantile(values, [0.25, 0.5, 0.75]))
    reach = WHISKER * (third - first)
    inside = [value for value in values if first - reach <= value <= third + reach]
    outliers = sorted(value for value in values if not min(inside) <= value <= max(inside))
    return Box(min(*inside, first), first, median, third, max(*inside, third), outliers)


def rank_test(more: Sequence[float], less: Sequence[float]) -> RankTest:
    """Mann-Whitney, one-tailed: that `more` tends to be the greater."""
    if len({*more, *less}) == 1:
        return RankTest(len(more) * len(less) / 2, 0.0, 1.0, 0.0)
    test = stats.mannwhitneyu(less, more, alternative="less")
    # Two-sided, since that corrects for continuity towards 0, whichever group is ahead.
    normal = stats.mannwhitneyu(less, more, method="asymptotic")
    size = abs(float(special.ndtri(normal.pvalue / 2)))
    z = size if test.statistic >= len(more) * len(less) / 2 else -size
    return RankTest(
        float(test.statistic), z, float(test.pvalue), size / (len(more) + len(less)) ** 0.5
    )


def correlation(xs: Sequence[float], ys: Sequence[float]) -> tuple[float, float] | None:
    """Pearson's r and its two-tailed p; None where there is too little to correlate."""
    if len(xs) < 3 or len(set(xs)) == 1 or len(set(ys)) == 1:
        return None
    found = stats.pearsonr(xs, ys)
    return float(found.statistic), float(found.pvalue)
