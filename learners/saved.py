"""Reading what a learner saved. It may be a stranger's, so anything amiss is a `ValueError`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

ANY = -1  # in a shape: any length but 0


def part(state: Any, name: str) -> Any:
    if not isinstance(state, Mapping) or name not in state:
        raise ValueError(f"its {name!r} is missing")
    return state[name]


def numbers(state: Any, name: str, shape: tuple[int, ...] = (), least: float = -np.inf) -> Any:
    """An array of finite numbers with this shape, or one number."""
    found = np.array(part(state, name))
    fits = found.ndim == len(shape) and all(
        wanted in (ANY, length) and length
        for wanted, length in zip(shape, found.shape, strict=True)
    )
    if not (fits and found.dtype.kind in "if" and (np.isfinite(found) & (found >= least)).all()):
        raise ValueError(f"its {name[:60]!r} does not hold the numbers that it should")
    return found.astype(float) if shape else float(found)


def table(state: Any, name: str, shape: tuple[int, ...], least: float = -np.inf) -> dict[str, Any]:
    """Such `numbers` for each state's key."""
    if not isinstance(rows := part(state, name), Mapping):
        raise ValueError(f"its {name!r} is not a table")
    return {key: numbers(rows, key, shape, least) for key in rows}
