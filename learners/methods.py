"""The one list of learning methods, by the names that commands and saved agents use."""

import logging
from functools import cache
from importlib.metadata import entry_points
from pkgutil import resolve_name

from learners.decision import Traits
from learners.learner import Imitator, Learner

# The first of each is the default.
TEACHING = {
    "apprentice": "learners.reward.apprentice:Apprentice",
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
OTHERS = {"practised": "learners.practice.practised:Practised"}  # saved, but in no menu
INSTALLED: list[str] = []  # the names that other packages have added


def install() -> None:
    """Add the learners that other packages register. A faulty one is reported and left out."""
    for group, listed in (("understudy.teaching", TEACHING), ("understudy.cloning", CLONING)):
        for point in sorted(entry_points(group=group), key=lambda point: point.name):
            name = point.name.lower()
            try:
                place = _checked(name, point.load(), Imitator if listed is CLONING else Learner)
            except Exception as error:  # whatever a stranger's module raises
                logging.warning("the learner %r (%s) was left out: %s", name, point.value, error)
            else:
                listed[name] = place
                INSTALLED.append(name)


def _checked(name: str, learner: type, base: type) -> str:
    if name in TEACHING | CLONING | OTHERS:
        raise ValueError("its name is taken")
    if not (isinstance(learner, type) and issubclass(learner, base)):
        raise TypeError(f"it is not a subclass of {base.__name__}")
    lacking = [text for text in ("title", "summary", "details") if not hasattr(learner, text)]
    if lacking := lacking + sorted(getattr(learner, "__abstractmethods__", ())):
        raise TypeError(f"it lacks {', '.join(lacking)}")
    return f"{learner.__module__}:{learner.__name__}"


@cache
def method(name: str) -> type[Learner]:
    return resolve_name((TEACHING | CLONING | OTHERS)[name])


def name_of(learner: Learner) -> str:
    place = f"{type(learner).__module__}:{type(learner).__name__}"
    names = TEACHING | CLONING | OTHERS
    return next(name for name, listed in names.items() if listed == place)


def offered(names: dict[str, str], traits: Traits) -> list[str]:
    """Those of TEACHING or CLONING that a game with these traits can use."""
    return [name for name in names if traits.offers(method(name).needs)]


install()
