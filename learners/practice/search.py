"""The noisy cross-entropy method (Szita and Lőrincz, 2006), over the directions of weights."""

import numpy as np

ELITE = 0.25  # the share of a generation that the next is drawn from
NOISE = 0.03  # keeps the search from closing in on a lucky streak; it dies away toward the end
FIRST_SPREAD = 0.4
INERTIA = 20  # a generation with this many in its elite moves the search half way


class Search:
    """Candidates have a length of about 1, since scaling the weights changes no choice."""

    def __init__(self, start: np.ndarray, rng: np.random.Generator) -> None:
        self.mean, self.rng = _unit(start), rng
        self._covariance = np.eye(len(start)) * FIRST_SPREAD**2

    def candidates(self, count: int) -> np.ndarray:
        return self.rng.multivariate_normal(self.mean, self._covariance, count, method="cholesky")

    def learn(self, candidates: np.ndarray, scores: np.ndarray, done: float = 0.0) -> None:
        """Move toward the best. Those that tie at the elite's edge are all let in."""
        elite = candidates[(scores >= np.quantile(scores, 1 - ELITE)) & (scores > scores.min())]
        if not len(elite):
            return
        steps = _unit(elite) - self.mean
        spread = (
            steps.T @ steps / len(elite) + np.eye(len(self.mean)) * (NOISE * (1 - done) ** 2) ** 2
        )
        self._covariance += (spread - self._covariance) * len(elite) / (len(elite) + INERTIA)
        self.mean = _unit(elite.mean(axis=0))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
