"""What the teaching benchmarks share."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from game import catalog
from game.evaluation import Trial, evaluate
from learners import methods
from learners.learner import Learner
from learners.policy import Policy

DEFAULT, CLASSIC = next(iter(methods.TEACHING)), "tamer"


def fresh(method: str, game: str) -> Learner:
    return methods.method(method)(catalog.game(game).traits)


def mean_lines(policy: Policy, games: int, cap: int, seed: int = 0) -> float:
    return evaluate(Trial("tetris", policy, None, "classic", cap), games, seed).mean


def geometric_mean(lines: Iterable[float]) -> float:
    """Less than one line counts as one, so that a hopeless agent does not zero the mean."""
    return float(np.exp(np.log(np.maximum(list(lines), 1)).mean()))


def presses_to_reach(presses: Sequence[int], curves: Mapping[str, np.ndarray]) -> None:
    """Print two learning curves, and how soon each reaches TAMER's best and half of it."""
    print(f"{'presses':<11}" + "".join(f"{n:6}" for n in presses))
    for method, curve in curves.items():
        print(f"{method:<11}" + "".join(f"{share:6.0%}" for share in curve))
    for level in (curves[CLASSIC].max() / 2, curves[CLASSIC].max()):
        needed = {method: _first_at(level, presses, curve) for method, curve in curves.items()}
        print(f"to reach {level:.0%}:", ", ".join(f"{m} {n:.0f}" for m, n in needed.items()))


def _first_at(level: float, presses: Sequence[int], curve: np.ndarray) -> float:
    """Read off the straight line between two measured points."""
    if not (curve >= level).any():
        return np.inf
    after = int((curve >= level).argmax())
    around = slice(max(after - 1, 0), after + 1)
    return float(np.interp(level, curve[around], presses[around]))
