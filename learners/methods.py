"""The one list of learning methods, by the names that commands and saved agents use."""

from functools import cache
from pkgutil import resolve_name

from learners.decision import Traits
from learners.learner import Learner

# The first of each is the default.
TEACHING = {
    "tamer": "learners.reward.tamer:Tamer",
    "vi-tamer": "learners.reward.vi_tamer:ViTamer",
    "policy-shaping": "learners.reward.shaping:PolicyShaping",
    "tamer-rl": "learners.reward.tamer_rl:TamerRl",
    "advice": "learners.practice.advice:Advice",
    "sarsa": "learners.practice.sarsa:Sarsa",
    "q-learning": "learners.practice.sarsa:QLearning",
}
CLONING = {
    "clone": "learners.imitation.clone:Clone",
    "sensors": "learners.imitation.sensors:SensorNetwork",
}


@cache
def method(name: str) -> type[Learner]:
    return resolve_name((TEACHING | CLONING)[name])


def name_of(learner: Learner) -> str:
    place = f"{type(learner).__module__}:{type(learner).__name__}"
    return next(name for name, listed in (TEACHING | CLONING).items() if listed == place)


def offered(names: dict[str, str], traits: Traits) -> list[str]:
    """Those of TEACHING or CLONING that a game with these traits can use."""
    return [name for name in names if traits.offers(method(name).needs)]
