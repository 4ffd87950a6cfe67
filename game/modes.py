"""A mode is data: who sits in the first seat, and whether anyone learns."""

from dataclasses import dataclass
from typing import Annotated

import msgspec

from learners.policy import OWN_LEVEL


@dataclass(frozen=True)
class Mode:
    name: str
    title: str
    summary: str
    person: bool
    """Whether the player has the first seat. If not, one game follows another unasked."""
    learning: bool = False
    contest: bool = False


PLAY = Mode("play", "Play", "Play it yourself. Your clone learns from your moves.", person=True)
TEACH = Mode("teach", "Teach", "An agent plays, and you tell it good or bad.", False, learning=True)
WATCH = Mode("watch", "Watch", "Sit back and see how any agent plays.", person=False)
CHALLENGE = Mode(
    "challenge", "Challenge", "Take on your own clone, or any agent.", person=True, contest=True
)
MODES = {mode.name: mode for mode in (PLAY, TEACH, WATCH, CHALLENGE)}
SWITCHABLE = (PLAY, TEACH, WATCH)

Pick = str | int | float | bool | None  # a knob's value

GUEST = 0  # in place of an agent's id: another person at this computer


class Lineup(msgspec.Struct):
    """What was chosen before a game: enough to play it again, or to resume it."""

    game: str
    mode: str
    picks: dict[str, Pick] = {}
    agent: int | None = None
    """The agent to teach or watch; None for a new one."""
    method: str | None = None
    """How a new agent learns."""
    teacher: int | None = None
    """An agent that gives advice."""
    rivals: list[int] = []
    skill: Annotated[int, msgspec.Meta(ge=0, le=100)] = OWN_LEVEL
    keep_close: bool = False
