"""What a trainer likes: first which way each feature points, and only then how much it matters.

A few hundred noisy presses can tell a feature's direction, but hardly its size. So each feature
casts an equal vote, as strong as its direction is sure, and a weight departs from its vote only on
strong evidence. No direction is favoured: opposite verdicts give opposite weights.
"""

import numpy as np

from learners.reward.notes import Notes

BORROWING = 0.5  # the evidence that a sure feature lends to one that rises and falls with it
ODD = 0.005  # the odds, before any press, that a weight departs from its vote
QUIRKY = 0.1  # the odds that a trainer cares about a quirk
ENOUGH = 60  # moves; more do not make a small departure from a vote worth following
ODD_SIZE = 0.3  # the usual size of a departure, as a correlation with the verdicts
RIDGE = 20.0  # in moves; guards the comparison of readings against chance fits
TEMPER = 0.5  # of the log likelihood, since one person's verdicts are not independent
LUCK = 5.0  # the squared standard errors that votes owe to being fitted to the same verdicts
TINY = 1e-9

# Fixed draws, so that asking how sure it is changes nothing.
_DOUBTS = np.random.default_rng(0).normal(size=(48, 64))


class Taste:
    """The fit to a lesson's notes. The first so many features are `voters`; the rest are quirks."""

    def __init__(self, notes: Notes, voters: int, expected_readings: np.ndarray) -> None:
        self.readings = _likely_readings(notes.judged, expected_readings)
        """The chance of each reading of the trainer's timing."""
        judged = np.tensordot(self.readings, notes.judged, 1) + notes.passed_over
        self.count, scatter = float(judged[0, 0]), _scatter(judged)
        self.evidence = _correlations(scatter)[-1, :-1] * np.sqrt(self.count)
        """For each feature taken alone, how many standard errors it is from not mattering."""
        together = _correlations(_scatter(notes.seen))[:voters, :voters]
        self._lending = BORROWING * together * (1 - np.eye(voters))
        votes = self._votes(self.evidence)
        sizes = _sparse_fit(scatter, self.count, votes, voters)
        weights = sizes[0] * votes + sizes[1:]
        scale = np.tanh(abs(self.evidence).max()) / max(abs(weights).max(), TINY**2)
        self.weights = weights * scale
        """From -1 to 1. The largest is as strong as the surest vote."""
        self.support = self._support(_correlations(scatter)[:-1, :-1])
        """The standard errors for each weight's direction: its own, or with its companions'."""
        self._vote_size = sizes[0] * scale if weights.any() else 1.0

    def doubts(self) -> np.ndarray:
        """Rows of changes to the weights that the evidence would allow just as well."""
        others = self._votes(self.evidence + _DOUBTS[:, : len(self.evidence)])
        return (others - self._votes(self.evidence)) * min(self._vote_size, 1.0)

    def _support(self, linked: np.ndarray) -> np.ndarray:
        pooling = np.eye(len(linked))
        pooling[: len(self._lending), : len(self._lending)] += self._lending
        spread = np.sqrt(abs(_diagonal(pooling @ linked @ pooling.T))) + TINY
        own, pooled = np.sign(self.weights) * [self.evidence, pooling @ self.evidence / spread]
        return np.where(own > 0.5, np.maximum(own, pooled), own)

    def _votes(self, evidence: np.ndarray) -> np.ndarray:
        votes, own = np.zeros(evidence.shape), evidence[..., : len(self._lending)]
        votes[..., : len(self._lending)] = np.tanh(own + np.tanh(own) @ self._lending)
        return votes


def _likely_readings(judged: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """The better the features explain the verdicts under a reading, the likelier it is."""
    linked, count = _correlations(_scatter(judged)), judged[:, 0, 0].min()
    among, toward = linked[:, :-1, :-1], linked[:, :-1, -1:]
    ridge = np.eye(among.shape[1]) * RIDGE / max(count, 1)
    explained = (toward * np.linalg.solve(among + ridge, toward)).sum(axis=(1, 2))
    evidence = -TEMPER * count / 2 * np.log1p(-explained)
    odds = expected * np.exp(evidence - evidence.max())
    return odds / odds.sum()


def _sparse_fit(scatter: np.ndarray, count: float, votes: np.ndarray, voters: int) -> np.ndarray:
    """How much the votes matter together, and then each feature's departure from them.

    Spike-and-slab regression by coordinate ascent (Carbonetto and Stephens, 2012). The odds against
    a departure are squared, so that the many unlikely ones do not add up to a whim.
    """
    basis, count = np.column_stack([votes, np.eye(len(votes))]), max(count, 1)
    noise = scatter[-1, -1] / count + TINY
    gram, toward = basis.T @ scatter[:-1, :-1] @ basis / noise, basis.T @ scatter[:-1, -1] / noise
    # A feature that has hardly varied is given a little variance, or its size would be unbounded.
    prior = (gram.diagonal() / count + 0.1 / noise) / ODD_SIZE**2
    precision = gram.diagonal() + prior
    voting = np.arange(len(toward)) <= voters
    doubt = np.sqrt(precision / prior) / np.where(voting, ODD, QUIRKY)
    telling = precision / 2 * np.where(voting, min(ENOUGH / count, 1), 1)
    sizes, luck = np.zeros(len(toward)), LUCK * min(count / ENOUGH, 1) ** 2
    # The likeliest cause goes first, or a feature that merely goes with it could take its place.
    order = 1 + np.argsort(-(toward**2 / precision)[1:], kind="stable")
    for _ in range(8):
        size = max((toward[0] - gram[0, 1:] @ sizes[1:]) / precision[0], TINY**0.5)
        sizes[0] = size * max(1 - luck / (size * size * precision[0]), 0.2)
        for n in order:
            size = (toward[n] - gram[n] @ sizes + gram[n, n] * sizes[n]) / precision[n]
            sizes[n] = size / (1 + (doubt[n] * np.exp(-size * size * telling[n])) ** 2)
    return sizes


def _scatter(sums: np.ndarray) -> np.ndarray:
    """Sums of products about the means. A column that never varied gets exact zeros."""
    totals, count = sums[..., :1, 1:], np.maximum(sums[..., :1, :1], TINY)
    scatter = sums[..., 1:, 1:] - totals.swapaxes(-1, -2) * totals / count
    varied = _diagonal(scatter) > TINY * _diagonal(sums)[..., 1:]
    return scatter * varied[..., :, None] * varied[..., None, :]


def _correlations(scatter: np.ndarray) -> np.ndarray:
    spread = np.sqrt(abs(_diagonal(scatter))) + TINY
    return scatter / spread[..., :, None] / spread[..., None, :]


def _diagonal(matrices: np.ndarray) -> np.ndarray:
    return matrices.diagonal(axis1=-2, axis2=-1)
