"""A grid level in play: the floor, the things on it, the walkers, and a trainer's marks."""

import math
from collections import defaultdict
from dataclasses import replace
from typing import cast

import pygame
from pygame import FRect

from game.gridworld.decision import PuzzleDecision
from game.gridworld.front import art
from game.gridworld.front.belief_picture import PaintedFloor, draw_route
from game.gridworld.front.board import Board
from game.gridworld.front.motion import Stride, between
from game.gridworld.front.picture import STRANGER, Picture, moves_first, shows_belief, world_of
from game.gridworld.rules import CRATE, DOOR, GOAL, KEY, PIT, STEPS, Cell, Level, beside
from game.gridworld.world import PuzzleWorld
from game.ui.front import MARK_SECONDS, Effects, Mark, Scene
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.faces import Mood
from game.ui.kit.theme import GOLD, GROUND, LABEL, TEXT, WHITE, Colour, ease

STEP_SECONDS, SLIDE_SECONDS, FALL_SECONDS = 0.14, 0.04, 0.3
ROOM_FOR_BADGES = 36  # on smaller cells they would hide the walker
GHOST = 130  # opacity, of 255


class LevelPicture(Picture):
    board: Board

    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self._floor = PaintedFloor()
        self._clock, self._bumped = 0.0, False
        self._arrived: dict[int, float] = defaultdict(lambda: -math.inf)

    def draw(self, canvas: Canvas, area: FRect, scene: Scene) -> None:
        level = cast(Level, world_of(scene).puzzle)
        board = self.board = Board(canvas, area, level)
        self._clock += scene.seconds
        self.update(scene)
        believing, stride = shows_belief(scene), self.motions[0].stride
        board.draw_floor(self._floor.showing(self.belief.leanings, board) if believing else None)
        if believing:
            draw_route(board, self.belief.route, self.motions[0].position)
        self._draw_goal(level.goal)
        board.draw_things(stride.after if stride.share == 1 else stride.before, _crates(stride))
        marks = _by_move(scene)
        for mark in marks:
            self._draw_credit(mark)
        for seat in reversed(range(len(self.motions))):
            self._draw_walker(scene, seat)
        if scene.mode.learning and not scene.hurried:
            self._draw_intention(scene)
        roomy = board.cell >= ROOM_FOR_BADGES
        for mark in [mark for mark in marks if mark.main][0 if roomy else -1 :]:
            x, y = board.centre(_threshold(mark))
            mark.badge(canvas, (x, y + (16 if roomy else -20)))

    def seconds(self, stride: Stride) -> float:
        slides = [math.dist(stride.before.cell, stride.after.cell)]
        if pushed := _pushed(stride):
            slides.append(math.dist(*pushed))
        return STEP_SECONDS + SLIDE_SECONDS * max(max(slides) - 1, 0)

    def begin(self, stride: Stride, seat: int, world: PuzzleWorld) -> None:
        before, after = stride.before, stride.after
        if seat:
            return
        stuck, self._bumped = self._bumped, before == after
        if before == after:
            if not stuck:  # an agent can lean on a wall for minutes
                self.effects.play("land", 7)
        elif before.crates != after.crates:
            self.effects.play("rumble", 12)
        elif after.cell != beside(before.cell, stride.move):
            self.effects.play("slide")
        else:
            self.effects.play("move", 2 * (sum(after.cell) % 2))

    def end(self, stride: Stride, seat: int, world: PuzzleWorld) -> None:
        level, self._arrived[seat] = self.board.level, self._clock
        verdict = level.verdict(stride.after)
        if verdict:
            self._cheer("collect", stride.after.cell, GOLD, 44)
        elif verdict is False and stride.before != stride.after:
            self._cheer("crash", stride.after.cell, art.BRINK, 16)
        for cell in () if seat else stride.after.gone - stride.before.gone:
            sound = {KEY: "collect", DOOR: "swap"}.get(level.tiles[cell], "land")
            self._cheer(sound, cell, art.WOOD if level.tiles[cell] == PIT else art.BRASS, 18)

    def _cheer(self, sound: str, cell: Cell, colour: Colour, sparks: int) -> None:
        self.effects.play(sound)
        self.effects.burst(self.board.centre(cell), colour, sparks, 110 + 2 * self.board.cell)

    def _draw_goal(self, goal: Cell) -> None:
        board, sway = self.board, 0.0 if self._calm else math.sin(self._clock * 2.6)
        halo = board.square(goal).inflate(board.cell, board.cell)
        board.canvas.glow(halo, GOLD, 0.45 + 0.1 * sway)
        board.put_tile(GOAL, (goal[0], goal[1] - 0.03 * sway))

    def _draw_walker(self, scene: Scene, seat: int) -> None:
        board, stride = self.board, self.motions[seat].stride
        verdict = board.level.verdict(stride.after) if stride.share == 1 else None
        name = scene.names[seat] if scene.names else STRANGER
        sprite = art.walker(name, _mood(scene, seat, stride, verdict), board.pixels * 7 // 8 + 1)
        (x, y), size, since = _place(stride), 1.0, self._clock - self._arrived[seat]
        if verdict is False:
            size = 1 - 0.45 * ease(since / FALL_SECONDS)
        elif not seat:
            board.put(art.shadow(board.pixels), (x, y))
        if verdict and not self._calm and since < math.inf:
            y -= 0.22 * abs(math.sin(since * 8))
        elif stride.share < 1 and not self._calm and stride.move:
            swing = math.sin(math.pi * stride.share)
            y -= 0.12 * swing * (stride.after.cell == beside(stride.before.cell, stride.move))
            sprite = pygame.transform.rotozoom(sprite, -10 * swing * STEPS[stride.move][0], 1)
        if seat:
            sprite = _ghostly(sprite)
            self._draw_ghosts_things(name, (x, y), stride)
        board.put(sprite, (x, y - 0.06), size)

    def _draw_ghosts_things(self, name: str, place: Point, stride: Stride) -> None:
        """A ghost pushes crates of its own. Its name fades where it could be taken for yours."""
        board, own = self.board, self.motions[0].stride
        for crate in stride.after.crates - own.after.crates:
            board.put(_ghostly(art.tile(CRATE, board.pixels)), crate, 0.7)
        over, apart = board.centre((place[0], place[1] - 0.68)), math.dist(place, _place(own))
        board.canvas.text(name, over, LABEL, TEXT, "center", 160, min(apart - 0.5, 0.8))

    def _draw_intention(self, scene: Scene) -> None:
        """A tag on the edge that the move on show crosses."""
        chose, board = scene.match.showing.get(0), self.board
        if chose is None or chose.by_person:
            return
        cell = cast(PuzzleDecision, chose.decision).position.cell
        made = moves_first(scene) and self.motions[0].position.cell != cell
        at = board.centre(between(cell, beside(cell, chose.move), 0.4 if made else 0.6))
        radius = max(board.cell / 6, 7)
        board.canvas.circle(at, radius, GOLD if self.strays else WHITE)
        board.canvas.chevron(at, STEPS[chose.move], radius / 2, GROUND)

    def _draw_credit(self, mark: Mark) -> None:
        cell = cast(PuzzleDecision, mark.chose.decision).position.cell
        self.board.frame(cell, mark.colour, 4 * (1 - mark.age / MARK_SECONDS))

    @property
    def _calm(self) -> bool:
        return self.effects.settings.reduced_motion


def _by_move(scene: Scene) -> list[Mark]:
    """The marks, summed where a walker made the same move from the same cell again."""
    marks: dict[tuple[Cell, str], Mark] = {}
    for mark in scene.marks:
        decision = cast(PuzzleDecision, mark.chose.decision)
        if decision.puzzle is world_of(scene).puzzle and mark.chose.move in STEPS:
            if earlier := marks.get(key := (decision.position.cell, mark.chose.move)):
                mark = replace(mark, total=mark.total + earlier.total)
            marks[key] = mark
    return [mark for mark in marks.values() if mark.asking or abs(mark.total) >= 0.05]


def _ghostly(sprite: pygame.Surface) -> pygame.Surface:
    sprite = sprite.copy()
    sprite.set_alpha(GHOST)
    return sprite


def _threshold(mark: Mark) -> Point:
    """On the edge that the move crossed, to one side, so that there and back do not collide."""
    (x, y), (dx, dy) = (
        cast(PuzzleDecision, mark.chose.decision).position.cell,
        STEPS[mark.chose.move],
    )
    return x + 0.5 * dx + 0.32 * dy, y + 0.5 * dy - 0.32 * dx


def _place(stride: Stride) -> Point:
    before, after = stride.before.cell, stride.after.cell
    if before == after and stride.move:
        return between(before, beside(before, stride.move), 0.2 * math.sin(math.pi * stride.share))
    return between(before, after, 1 - (1 - stride.share) ** 2)


def _pushed(stride: Stride) -> tuple[Cell, Cell] | None:
    """Where a crate was and where it stops, which may be in a pit."""
    before, after = stride.before, stride.after
    left, came = before.crates - after.crates, after.crates - before.crates
    pits = before.gone ^ after.gone
    return (min(left or pits), min(came or pits)) if left or came else None


def _crates(stride: Stride) -> list[Point] | None:
    if stride.share == 1 or not (pushed := _pushed(stride)):
        return None
    return [*(stride.before.crates & stride.after.crates), between(*pushed, ease(stride.share))]


def _mood(scene: Scene, seat: int, stride: Stride, verdict: bool | None) -> Mood:
    if verdict is not None:
        return "pleased" if verdict else "corrected"
    if not seat and (
        fresh := [mark.total for mark in scene.marks if mark.total and mark.age < 0.6]
    ):
        return "pleased" if sum(fresh) > 0 else "corrected"
    return "unsure" if stride.move and stride.before == stride.after else "calm"
