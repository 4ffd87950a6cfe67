"""Hierarchical clustering of players, by their styles or by their routes."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from statistics import fmean

import numpy as np

from learners.imitation.style import Style

Cells = frozenset[tuple[int, int]]
MOST_CLUSTERS = 4


def style_distances(styles: Sequence[Style]) -> np.ndarray:
    """For each pair, in scipy's order. A leaning counts only as far as it is more than luck."""
    from scipy.spatial.distance import pdist

    leanings, errors = np.array([(style.leanings, style.errors) for style in styles]).swapaxes(0, 1)
    noise, spread = (errors**2).mean(axis=0), leanings.var(axis=0)
    real = np.maximum(spread - noise, 0.05 * spread)
    shrunk = (leanings - leanings.mean(axis=0)) * real / (real + errors**2)
    return pdist(shrunk / Style.pooled(styles).units)


def route_distances(routes: Sequence[Mapping[str, Cells]]) -> np.ndarray:
    """For each pair, the mean Hausdorff distance over the courses that both have taken."""
    between = cache(hausdorff)  # many people take just the same way
    return np.array(
        [
            fmean(between(one[course], other[course]) for course in one if course in other)
            for one, other in combinations(routes, 2)
        ]
    )


def hausdorff(one: Cells, other: Cells) -> float:
    """The furthest that either route strays from the other."""
    from scipy.spatial.distance import cdist

    gaps = cdist(list(one), list(other))
    return float(max(gaps.min(axis=0).max(), gaps.min(axis=1).max()))


def clusters(distances: np.ndarray) -> list[list[int]]:
    """Ward's tree over three or more, cut at its longest branches. The largest comes first."""
    from scipy.cluster.hierarchy import fcluster, linkage

    tree = linkage(distances, "ward")
    heights = tree[::-1, 2][:MOST_CLUSTERS]
    labels = fcluster(tree, 2 + (heights[:-1] - heights[1:]).argmax(), "maxclust")
    groups = [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]
    return sorted(groups, key=len, reverse=True)
