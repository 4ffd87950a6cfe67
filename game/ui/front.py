"""What a game must supply to the window: its picture and its controls.

A game's `front.py` holds one `Front`, named FRONT.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from pygame import FRect

from game import catalog
from game.match import Match, Plan
from game.modes import WATCH, Mode
from game.playback import Playback
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.inputs import Binding
from game.ui.kit.particles import Particles
from game.ui.kit.sound import Speaker
from game.ui.kit.theme import BAD, GOLD, GOOD, GROUND, STRONG, Colour, ease
from game.ui.settings import Settings
from game.world import World
from learners.decision import Move
from learners.events import Chose, Event
from learners.knob import Knob
from learners.policy import Policy

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.screen import Screen

MARK_SECONDS = 1.6


class Controls(ABC):
    """A person's seat. Actions arrive as they happen, and `plan` is called in every frame."""

    person = True

    @abstractmethod
    def push(self, action: str, down: bool, now: float) -> None: ...

    @abstractmethod
    def plan(self, world: World, seat: int, since: float, now: float) -> Plan | None: ...

    def let_go(self) -> None:  # noqa: B027 - only controls that track held keys need it
        """The game was paused, so keys may go up unseen."""

    def summary(self) -> dict[str, str]:
        """Figures for the results that only the person's keys can tell, by their labels."""
        return {}


@dataclass
class Mark:
    """The reward that a move has been credited with, to be drawn on that move."""

    chose: Chose
    total: float
    age: float = 0.0
    """Real seconds since its last press. It is gone at MARK_SECONDS."""
    main: bool = True
    """It got the largest share of some press. Badges on these alone do not pile up."""
    asking: bool = False
    """It has had no press yet, and the next one will be for it."""

    @property
    def colour(self) -> Colour:
        return GOLD if self.asking else GOOD if self.total >= 0 else BAD

    def badge(self, canvas: Canvas, at: Point) -> None:
        """The signed total, popping up from a point."""
        words = f"{round(self.total, 2 if abs(self.total) < 1 else 1):+g}"
        words = "?" if self.asking else words if float(words) else "0"
        tag = FRect(0, 0, canvas.width_of(words, STRONG) + 16, 24)
        tag.center = at[0], at[1] - 16 * ease(self.age * 5)
        canvas.box(tag, self.colour, 12)
        canvas.text(words.replace("-", "−"), tag.center, STRONG, GROUND, "center")


@dataclass
class Scene:
    """All that a view may draw in one frame."""

    match: Match | Playback
    now: float
    """On the match's clock, which stands still in a pause and runs on after the game's end."""
    seconds: float
    """Real time since the last frame."""
    mode: Mode = WATCH
    names: Sequence[str] = ()
    controls: Mapping[int, Controls] = field(default_factory=dict)
    """The seats that people hold."""
    policy: Policy | None = None
    """The agent in the first seat."""
    scores: np.ndarray | None = None
    """Its scores for the options of the choice on show, in Teach or under the overlay."""
    marks: Sequence[Mark] = ()
    overlay: bool = False
    hurried: bool = False
    """Moves come too fast to animate, and the view hears no events."""
    bare: bool = False
    """A small picture on a card: no labels, figures or overlays."""
    figures: bool = True
    """Whether scores and counts are shown with the board."""
    since_end: float | None = None
    """Seconds since the game ended, on the same clock as `now`."""
    busy: bool = False
    """The agent has had to think in this frame, so work that can wait should."""
    still: bool = False
    """Frozen in a lesson, so that a press is for the move on show, with no time to react."""

    @property
    def elapsed(self) -> float:
        return self.now - self.match.start - (self.since_end or 0)

    def progress(self, seat: int) -> float:
        """How far a seat's move on show has got, from 0 to 1 as it takes effect."""
        if seat not in self.match.showing:
            return 0.0
        shown = self.match.showing[seat].time
        return min(max((self.now - shown) / max(self.match.due[seat] - shown, 1e-9), 0.0), 1.0)


@dataclass
class Effects:
    """Sound and sparks, which a view uses without minding the settings."""

    settings: Settings
    speaker: Speaker | None = None
    particles: Particles = field(default_factory=Particles)

    def play(self, name: str, pitch: int = 0) -> None:
        if self.speaker:
            self.speaker.play(name, pitch)

    def burst(self, at: Point, colour: Colour, count: int, speed: float = 220) -> None:
        if not self.settings.reduced_motion:
            self.particles.burst(at, colour, count, speed)


class View(ABC):
    """The picture of one game. A new one is made for each game, and after seeking."""

    def __init__(self, effects: Effects) -> None:
        self.effects = effects

    @abstractmethod
    def draw(self, canvas: Canvas, area: FRect, scene: Scene) -> None: ...

    def observe(self, event: Event, world: World) -> None:  # noqa: B027 - optional
        """Start the sounds and sparks for something that happened."""

    def interlude(self, scene: Scene) -> float:
        """Seconds from a game's end to whatever follows it."""
        return 1.2

    def judged(self, scene: Scene) -> int | None:
        """During a rerun, the move that a press is for, as `Rewarded.back`."""
        return None

    def advice(self, action: str, scene: Scene) -> Move | None:
        """The move that a trainer suggests by pushing one of the game's keys."""
        return None

    def edit(self, action: str, point: Point | None, scene: Scene) -> Any:
        """In Watch: a snapshot of the world as changed by a game's key, or by "click"."""
        return None


class Hint(NamedTuple):
    bindings: tuple[str, ...]
    words: str


class Front(ABC):
    accent: Colour
    bindings: Sequence[Binding]
    handling: Sequence[Knob] = ()
    """Kept in `Settings.handling`."""
    countdown = True
    teaching_tip: str
    """What to reward and punish, for a first-time trainer."""
    overlay_name = "what it weighs"
    demo_picks: Mapping[str, Any]
    demo_bots: Sequence[str]
    """They play on the home screen before any kernel is compiled, so they must be cheap."""
    demo_speed = 1.0

    @abstractmethod
    def view(self, effects: Effects) -> View: ...

    @abstractmethod
    def controls(self, effects: Effects) -> Controls: ...

    @abstractmethod
    def hints(self, mode: Mode, world: World) -> Sequence[Hint]:
        """The game's own keys in a mode: to move in Play, advise in Teach and edit in Watch."""

    def picker(
        self, app: "App", knob: Knob, picks: dict[str, Any]
    ) -> "Callable[[], Screen] | None":
        """A screen for a knob with too many choices to step through. It changes `picks`."""
        return None

    def extras(self, app: "App") -> "Mapping[str, Callable[[], Screen]]":
        """Further screens for the game's lobby, by their buttons' labels."""
        return {}

    def open_file(self, app: "App", path: Path) -> bool:
        """Open a dropped file if it is of a kind that this game owns. It may raise `Refusal`."""
        return False


def front_of(game_name: str) -> Front:
    return import_module(f"{catalog.package(game_name)}.front").FRONT
