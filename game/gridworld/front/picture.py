"""What the pictures of a grid level and of the kitchen table have in common."""

from abc import ABC, abstractmethod
from typing import cast

from pygame import FRect

from game.gridworld.decision import PuzzleDecision
from game.gridworld.front.belief import Belief
from game.gridworld.front.controls import PuzzleControls
from game.gridworld.front.motion import Motion, Stride
from game.gridworld.world import PuzzleWorld
from game.ui.front import Effects, Scene
from game.ui.kit.canvas import Canvas
from learners.events import Chose
from learners.learner import Learner
from learners.policy import best_options

THINKING = 0.0005  # seconds of each frame for finding out what the agent believes
STRANGER = "Pip"  # whose face a walker with no name has


def world_of(scene: Scene) -> PuzzleWorld:
    return cast(PuzzleWorld, scene.match.world)


def shows_belief(scene: Scene) -> bool:
    """It starts off on in Teach and off in Watch, and the overlay key turns it over."""
    return bool(scene.policy) and not scene.hurried and scene.overlay != scene.mode.learning


def moves_first(scene: Scene) -> bool:
    """Whether the agent is seen to make its move as soon as it has chosen it.

    A press is credited from that moment on, so that is when a trainer must see the move. An agent
    that takes advice points instead, and waits to be overruled.
    """
    pupil = scene.policy
    return scene.mode.learning and isinstance(pupil, Learner) and not pupil.takes_advice


class Picture(ABC):
    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self.motions: dict[int, Motion] = {}
        self.belief = Belief()
        self.strays = False
        """Whether the move on show was not the agent's likeliest when it chose it."""
        self._chose: Chose | None = None

    @abstractmethod
    def draw(self, canvas: Canvas, area: FRect, scene: Scene) -> None: ...

    @abstractmethod
    def seconds(self, stride: Stride) -> float: ...

    @abstractmethod
    def begin(self, stride: Stride, seat: int, world: PuzzleWorld) -> None:
        """Start the sounds and sparks as a walker sets off."""

    @abstractmethod
    def end(self, stride: Stride, seat: int, world: PuzzleWorld) -> None:
        """And as it arrives."""

    def update(self, scene: Scene) -> None:
        world, chose = world_of(scene), scene.match.showing.get(0)
        if chose is not self._chose:
            self._chose, self.strays = chose, False
            if chose and scene.scores is not None:
                self.strays = chose.option not in best_options(scene.scores)
        for seat in range(world.seats):
            moves, decision = _in_sight(scene, seat)
            if scene.hurried or seat not in self.motions:
                self.motions[seat] = Motion(moves, decision)
            self._follow(scene, seat, moves, decision)
            if seat == 0 and scene.policy and shows_belief(scene) and not scene.busy:
                chosen = chose.move if chose and decision is world.walkers[0].now else ""
                self.belief.think(scene.policy, decision, THINKING, chosen)

    def _follow(self, scene: Scene, seat: int, moves: int, decision: PuzzleDecision) -> None:
        motion, controls = self.motions[seat], scene.controls.get(seat)
        if (moves, decision.position) != (motion.moves, motion.position):
            motion.head_for(moves, decision.position, decision.heading, self.seconds)
        if isinstance(controls, PuzzleControls) and controls.balked:
            motion.head_for(moves, decision.position, controls.balked, self.seconds)
            controls.balked = ""
        ended, began = motion.advance(scene.seconds)
        if ended and ended.move:
            self.end(ended, seat, world_of(scene))
        if began and began.move:
            self.begin(began, seat, world_of(scene))
        elif began:
            self.effects.play("back")


def _in_sight(scene: Scene, seat: int) -> tuple[int, PuzzleDecision]:
    """How many moves a walker is seen to have made, and where that leaves it."""
    world, chose = world_of(scene), scene.match.showing.get(seat)
    walker = world.walkers[seat]
    # A frozen game stands a hair past the moment of choosing.
    if chose and not chose.by_person and moves_first(scene) and scene.progress(seat) > 0.01:
        return walker.moves + 1, walker.now.after(chose.move, world.outcome(seat, chose.move))
    return walker.moves, walker.now
