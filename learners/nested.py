"""Saving one learner inside another that builds on it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from learners import methods
from learners.decision import Traits
from learners.learner import Learner
from learners.saved import part

Weights = Mapping[str, np.ndarray]  # by feature set


def dump_nested(learner: Learner | None) -> dict[str, Any] | None:
    if learner is None:
        return None
    name = methods.name_of(learner)
    return {"method": name, "settings": {**learner.settings}, "state": learner.dump()}


def load_nested(saved: Mapping[str, Any] | None, traits: Traits) -> Learner | None:
    if saved is None:
        return None
    name, settings = part(saved, "method"), part(saved, "settings")
    if name not in methods.offered(methods.TEACHING | methods.CLONING | methods.OTHERS, traits):
        raise ValueError("it builds on a method that this game does not have")
    learner = methods.method(name)(traits, **settings)
    learner.load(part(saved, "state"))
    return learner


def weights_on_top(own: Weights, base: Learner | None, scale: float) -> Weights | None:
    """A learner's own weights plus `scale` times its base's; None if the base has none."""
    below = base.weights() if base else {}
    if below is None:
        return None
    return {**own, **{name: scale * w + own.get(name, 0.0) for name, w in below.items()}}
