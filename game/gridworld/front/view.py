"""The picture of Grid Puzzles: the puzzle, its idea above it, and its figures below."""

import math
from typing import Any

from pygame import FRect

from game.gridworld import table
from game.gridworld.front import art
from game.gridworld.front.controls import move_for
from game.gridworld.front.level_picture import LevelPicture
from game.gridworld.front.meddling import Meddler
from game.gridworld.front.picture import Picture, shows_belief, world_of
from game.gridworld.front.table_picture import TablePicture
from game.gridworld.rules import KEY, Level
from game.gridworld.world import GRACE, PuzzleWorld
from game.ui.front import Effects, Scene, View
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.figures import draw_stars
from game.ui.kit.theme import BODY, GOLD, HEADING, LABEL, MUTED, SMALL, STRONG, TEXT
from game.world import World
from learners.events import Advised, Event, Moved

ABOVE, BELOW = 46, 78
LEGEND = "Arrows: what it would do. Bright floor: where it wants to be. Dashes: its plan."
GIVEAWAY = 4  # moves in a dead end before a player is told of it


class PuzzleView(View):
    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self.picture: Picture | None = None
        self.meddler = Meddler(effects)
        self._tip: object = None

    def observe(self, event: Event, world: World) -> None:
        if isinstance(event, Advised | Moved) and event.seat == 0:
            self._tip = event.move if isinstance(event, Advised) else None

    def draw(self, canvas: Canvas, area: FRect, scene: Scene) -> None:
        world = world_of(scene)
        kind = LevelPicture if isinstance(world.puzzle, Level) else TablePicture
        self.picture = self.picture or kind(self.effects)
        if scene.bare:
            self.picture.draw(canvas, area.inflate(-14, -14), scene)
            return
        inside = FRect(area.x + 8, area.y + ABOVE, area.w - 16, area.h - ABOVE - BELOW)
        self.picture.draw(canvas, inside, scene)
        if isinstance(self.picture, LevelPicture) and _watching(scene):
            self.meddler.draw(self.picture.board)
        trouble = self._trouble(scene)
        words, at = trouble or world.puzzle.idea, (area.centerx, area.top + 18)
        style = STRONG if trouble else BODY
        canvas.text(words, at, style, GOLD if trouble else TEXT, "center", area.width)
        _draw_figures(canvas, (area.centerx, area.bottom - 46), scene)
        reason, foot = self.reason(scene), (area.centerx, area.bottom - 16)
        canvas.text(reason or self._note(scene), foot, SMALL, GOLD if reason else MUTED, "center")

    def reason(self, scene: Scene) -> str:
        """Why the move on show may go against the arrows."""
        chose = scene.match.showing.get(0)
        if chose and chose.move == self._tip:
            return "Following the tip."
        if not (self.picture and self.picture.strays and shows_belief(scene)):
            return ""
        if scene.mode.learning:
            return "Trying something new: this is not the move that it likes best."
        return "It varies its play: this is not its likeliest move."

    def advice(self, action: str, scene: Scene) -> str | None:
        return move_for(action, world_of(scene).decision(0))

    def edit(self, action: str, point: Point | None, scene: Scene) -> Any:
        if not isinstance(self.picture, LevelPicture):
            return None
        time = round(scene.elapsed, 6)
        return self.meddler.act(action, point, self.picture.board, world_of(scene), time)

    def _trouble(self, scene: Scene) -> str:
        world = world_of(scene)
        walker, way_out = world.walkers[0], " Undo, or restart." * (0 in scene.controls)
        if walker.verdict is False:
            on_grid = isinstance(world.puzzle, Level)
            cause = "Down the pit" if on_grid else table.mishap(*walker.now.trail[-1])
            return f"{cause}!" + way_out * (not world.over)
        done = world.walkers[-1].finished
        if done is not None and walker.finished is None and not world.over:
            return f"Your rival is done. Seconds left: {math.ceil(done + GRACE - scene.elapsed)}"
        judged = walker.earlier[-GIVEAWAY:][0] if way_out and walker.earlier else walker.now
        if world.puzzle.solution.hopeless(judged.state):
            return "There is no way to the star from here." + way_out
        return ""

    def _note(self, scene: Scene) -> str:
        if not isinstance(self.picture, LevelPicture):
            return ""
        if _watching(scene):
            return self.meddler.note
        return LEGEND if shows_belief(scene) else ""


def _watching(scene: Scene) -> bool:
    return bool(scene.policy) and not scene.mode.learning


def _draw_figures(canvas: Canvas, middle: Point, scene: Scene) -> None:
    world = world_of(scene)
    figures = _figures(world, scene) if scene.figures else []
    starred = scene.figures and world.seats == 1
    walker, level = world.walkers[0], world.puzzle
    keys = level.keys_held(walker.now.position) if isinstance(level, Level) else 0
    widths = [
        min(canvas.width_of(label.upper(), LABEL), 150) + 10 + 13 * max(len(figure), 2) + 30
        for label, figure in figures
    ]
    x, y = middle[0] - (sum(widths) + (76 if starred else -30)) / 2, middle[1]
    for (label, figure), width in zip(figures, widths, strict=True):
        used = canvas.text(label.upper(), (x, y), LABEL, MUTED, widest=150)
        canvas.text(figure, (x + used + 10, y + 1), HEADING)
        x += width
    if starred:
        draw_stars(canvas, (x + 38, y), 11, _stars_in_reach(world))
        x += 106
    if keys:
        canvas.stamp(art.tile(KEY, canvas.px(38)), (x + 16, y))
        canvas.text(f"×{keys}", (x + 38, y + 1), HEADING)


def _figures(world: PuzzleWorld, scene: Scene) -> list[tuple[str, str]]:
    par = "Par", str(world.solution.par)
    if world.seats == 1:
        return [("Moves", str(world.walkers[0].moves)), par]
    moves = [(name, str(w.moves)) for name, w in zip(scene.names, world.walkers, strict=False)]
    return [*moves, par, ("Time", f"{max(scene.elapsed, 0):04.1f}")]


def _stars_in_reach(world: PuzzleWorld) -> int:
    """What arriving with the next move would earn, so that counting down gives nothing away."""
    if world.over:
        return world.stars(0)
    return world.solution.stars(world.walkers[0].moves + 1)
