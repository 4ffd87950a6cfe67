"""Table cleaning in play. An agent's seven actions stand under the room, with what it thinks."""

from dataclasses import replace

import numpy as np
from pygame import FRect

from game.gridworld.front import art
from game.gridworld.front.kitchen import SPOTS, Room
from game.gridworld.front.motion import Stride
from game.gridworld.front.picture import STRANGER, Picture, shows_belief
from game.gridworld.table import ACTIONS, CLEAN, PLACES, TABLE
from game.gridworld.world import PuzzleWorld
from game.ui.front import Scene
from game.ui.kit.canvas import Canvas, columns
from game.ui.kit.theme import BAD, GOLD, LINE, MUTED, RAISED, SMALL, TEXT, WHITE, mix

ACTIONS_HEIGHT = 92


class TablePicture(Picture):
    _room: Room

    def draw(self, canvas: Canvas, area: FRect, scene: Scene) -> None:
        below = ACTIONS_HEIGHT if scene.policy else 0
        self._room = Room(canvas, FRect(area.topleft, (area.width, area.height - below)))
        self.update(scene)
        name = scene.names[0] if scene.names else STRANGER
        self._room.draw(self.motions[0].stride, name, labelled=not scene.bare)
        if scene.policy:
            row = FRect(self._room.area.left, self._room.area.bottom + 12, self._room.area.w, 48)
            self._draw_actions(canvas, row, scene)
            if shows_belief(scene):
                at = row.centerx, row.bottom + 20
                canvas.text(self._plan(), at, SMALL, MUTED, "center", row.width)

    def seconds(self, stride: Stride) -> float:
        return 0.5 if stride.move == CLEAN else 0.3

    def begin(self, stride: Stride, seat: int, world: PuzzleWorld) -> None:
        sound = "slide" if stride.move == CLEAN else "move" if stride.move in PLACES else "turn"
        self.effects.play(sound)

    def end(self, stride: Stride, seat: int, world: PuzzleWorld) -> None:
        before, after = stride.before, stride.after
        at = self._room.at(SPOTS[before.hand])
        if after.failed:
            self.effects.play("crash")
            self.effects.burst(at, BAD, 26)
        elif TABLE.verdict(after) or len(after.dirty) < len(before.dirty):
            self.effects.play("collect")
            self.effects.burst(at, GOLD if TABLE.verdict(after) else WHITE, 30)

    def _draw_actions(self, canvas: Canvas, row: FRect, scene: Scene) -> None:
        chose, places = scene.match.showing.get(0), columns(row, len(ACTIONS), 6)
        scores = np.zeros(len(ACTIONS)) if scene.scores is None else scene.scores
        scores = np.nan_to_num(scores, neginf=-1e3)
        shares = (scores - scores.min()) / (np.ptp(scores) or 1)
        for (move, label), place, share in zip(ACTIONS.items(), places, shares, strict=True):
            chosen = chose is not None and chose.move == move
            canvas.box(place, mix(RAISED, art.ACCENT, 0.2 * chosen))
            if chosen:
                canvas.outline(place, art.ACCENT)
            canvas.text(label, (place.centerx, place.top + 18), SMALL, TEXT, "center", place.w - 6)
            bar = FRect(place.left + 12, place.bottom - 14, place.width - 24, 5)
            canvas.box(bar, LINE, 2)
            canvas.box(FRect(bar.topleft, (bar.width * share, bar.height)), art.ACCENT, 2)
            if marks := [mark for mark in scene.marks if mark.chose.move == move]:
                total = sum(mark.total for mark in marks)
                replace(marks[-1], total=total).badge(canvas, place.midtop)

    def _plan(self) -> str:
        route = self.belief.route.onward_from(self.motions[0].position)
        steps = [ACTIONS[move].lower() for move in route.moves]
        if not steps:
            return ""
        return "Then: " + ", ".join(steps + ["and round again"] * (route.loops_from is not None))
