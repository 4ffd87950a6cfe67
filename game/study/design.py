"""What a study fixes, and the groups that it compares."""

import hashlib
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

MOST_STEPS = 50_000  # the longest lesson in Li et al. had about 28,000

Condition = Literal["control", "performance", "passive-social", "active-social"]
Role = Literal["teacher", "critic"]
Misbehaviour = Literal["never", "reactive", "random"]


class Shown(NamedTuple):
    performance: bool
    boards: bool
    notices: bool


# Table I of Li et al. (2014).
CONDITIONS: dict[Condition, Shown] = {
    "control": Shown(False, False, False),
    "performance": Shown(True, False, False),
    "passive-social": Shown(True, True, False),
    "active-social": Shown(True, True, True),
}


class Arm(NamedTuple):
    """One participant's level of each factor."""

    condition: Condition
    role: Role
    misbehaviour: Misbehaviour

    @property
    def shows(self) -> Shown:
        return CONDITIONS[self.condition]


Wording = Annotated[str, msgspec.Meta(min_length=1, max_length=240)]


class Wordings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    teacher: Wording = (
        "You are this agent's teacher. Tell it whether each move was good or bad. "
        "It learns from you, and from nothing else."
    )
    critic: Wording = (
        "You are a critic, watching a recording of an agent that is learning to play. "
        "Say whether each move was good or bad."
    )


class Design(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A study file's keys, but for `folder`, which may differ from one computer to the next."""

    title: Annotated[str, msgspec.Meta(min_length=1, max_length=80)]
    consent: Annotated[str, msgspec.Meta(min_length=1, max_length=10_000)]
    game: str
    learner: str
    pace: Annotated[float, msgspec.Meta(ge=0.2, le=10)]
    """Seconds a move."""
    settings: dict[str, Any] = {}
    """The game's knobs and the learner's."""
    conditions: Annotated[tuple[Condition, ...], msgspec.Meta(min_length=1)] = tuple(CONDITIONS)
    roles: Annotated[tuple[Role, ...], msgspec.Meta(min_length=1)] = ("teacher",)
    misbehaviour: Annotated[tuple[Misbehaviour, ...], msgspec.Meta(min_length=1)] = ("never",)
    wording: Wordings = Wordings()
    steps: Annotated[int, msgspec.Meta(ge=1, le=MOST_STEPS)] = MOST_STEPS
    """After so many, a participant has finished."""
    numbered: bool = False
    """Whether participants type a number that the researcher has handed them."""

    @property
    def arms(self) -> list[Arm]:
        return [Arm(*levels) for levels in product(self.conditions, self.roles, self.misbehaviour)]

    @property
    def key(self) -> str:
        """Tells studies apart. Correcting the consent text does not start a new one."""
        fixed = msgspec.json.encode(msgspec.structs.replace(self, consent=""), order="sorted")
        return hashlib.sha256(fixed).hexdigest()[:10]
