"""The picture of Light Cycles: the arena, its riders, and what a lesson adds to them."""

import math
from typing import cast

from pygame import FRect

from game.tron.arena import WAYS
from game.tron.front import labels, thoughts
from game.tron.front.controls import ACTIONS
from game.tron.front.floor import Floor
from game.tron.front.motion import Glide, Rerun
from game.tron.front.neon import COLOURS, draw_arrow, draw_flash, draw_rider, draw_wreck
from game.tron.front.trails import Trails, impact, place
from game.tron.rules import Position
from game.tron.world import Round
from game.ui.front import Effects, Scene, View
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.theme import GOLD, STRONG, WHITE
from game.world import World
from learners.decision import Move
from learners.events import Chose, Event, Moved

FOOT = 30  # the height of the line under the arena
TAGGED_MOVES = 4  # a person's name stays beside their rider for so long
FLASH_SECONDS = 0.45


class TronView(View):
    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self.moment = math.inf
        """The one that was drawn last."""
        self._glide, self._rerun, self._trails = Glide(), Rerun(), Trails()
        self._overlay = thoughts.Overlay()
        self._since_crash: dict[int, float] = {}

    def observe(self, event: Event, world: World) -> None:
        if isinstance(event, Moved) and event.seat == 0:
            self._rerun.landed(event.chose, event.time)

    def interlude(self, scene: Scene) -> float:
        return self._rerun.seconds if self._rerun.follows(scene) else super().interlude(scene)

    def judged(self, scene: Scene) -> int | None:
        return self._rerun.judged(scene)

    def advice(self, action: str, scene: Scene) -> Move | None:
        chose, move = scene.match.showing.get(0), WAYS[ACTIONS.index(action)]
        return move if chose and move in chose.decision.options else None

    def draw(self, canvas: Canvas, area: FRect, scene: Scene) -> None:
        position = cast(Round, scene.match.world).position
        room = area if scene.bare else FRect(area.topleft, (area.width, area.height - FOOT))
        floor, rerun = Floor(canvas, room, position.arena), self._rerun.progress(scene)
        before = self.moment
        self.moment = self._glide.moment(scene) if rerun is None else self._rerun.moment(rerun)
        self._trails.draw(floor, position, self.moment, self.effects.settings.patterns)
        floor.draw_edge()
        intent = _intent(scene)
        if intent and scene.overlay:
            self._overlay.draw(floor, intent)
        thoughts.draw_marks(floor, scene.marks)
        for seat in reversed(range(len(position.riders))):
            self._draw_seat(floor, position, seat, before, scene)
        if intent:
            thoughts.draw_intent(floor, intent, scene.scores)
        if intent and scene.overlay and scene.scores is not None:
            thoughts.draw_values(floor, intent, scene.scores)
        foot = FRect(area.left, floor.area.bottom + 13, area.width, FOOT)
        if rerun is not None:
            self._draw_rerun(floor, foot, int(rerun))
        elif not scene.bare:
            self._draw_key(canvas, foot, position, scene)
        thoughts.draw_total(floor, scene.marks, intent)

    def _draw_seat(
        self, floor: Floor, position: Position, seat: int, before: float, scene: Scene
    ) -> None:
        rider, size = position.riders[seat], max(0.85 * floor.cell, 9)
        (at, way), crash = place(floor, position, rider, self.moment), impact(position, rider)
        if self.moment < crash:
            draw_rider(floor.canvas, seat, at, size)
            if scene.names and not scene.hurried:
                self._draw_start(floor, at, way, seat, scene)
            return
        if before < crash and not scene.hurried:
            self._explode(at, seat, floor.cell)
        draw_wreck(floor.canvas, seat, at, size)
        age = self._since_crash[seat] = self._since_crash.get(seat, math.inf) + scene.seconds
        if age < FLASH_SECONDS and not self.effects.settings.reduced_motion:
            draw_flash(floor.canvas, seat, at, size, 1 - age / FLASH_SECONDS)

    def _explode(self, at: Point, seat: int, cell: float) -> None:
        self._since_crash[seat] = 0.0
        self.effects.play("crash", -2 * seat)
        self.effects.burst(at, COLOURS[seat], 44, 9 * cell + 60)
        self.effects.burst(at, WHITE, 16, 5 * cell)

    def _draw_start(self, floor: Floor, at: Point, way: int, seat: int, scene: Scene) -> None:
        """Whose rider this is, which keys steer it, and which way it will set off."""
        person = seat in scene.controls
        if self.moment == 0 and not (seat == 0 and _intent(scene)):
            cell = cast(Round, scene.match.world).position.riders[seat].history()[0].cell
            draw_arrow(floor.canvas, floor.at(cell, way, 1), way, floor.cell / 4, COLOURS[seat])
        if self.moment <= TAGGED_MOVES * person:
            words = labels.label(scene, seat, labels.keys_of(scene, seat, self.effects.settings))
            labels.draw_tag(floor, at, way, seat, words, bright=person)

    def _draw_key(self, canvas: Canvas, row: FRect, position: Position, scene: Scene) -> None:
        seats, shares = range(len(scene.names)), self._overlay.shares
        out = [self.moment >= impact(position, rider) for rider in position.riders]
        if scene.overlay and shares and _intent(scene):
            notes = [f"{share:.0%} of ground" for share in shares]
        else:
            notes = [labels.keys_of(scene, seat, self.effects.settings) for seat in seats]
        notes = ["crashed" if gone else note for gone, note in zip(out, notes, strict=False)]
        labels.draw_key(canvas, row, [labels.label(scene, n, notes[n]) for n in seats], out)

    def _draw_rerun(self, floor: Floor, row: FRect, number: int) -> None:
        moves = self._rerun.moves
        floor.canvas.outline(floor.area.inflate(6, 6), GOLD, 4, 3)
        thoughts.draw_choice(floor, moves[number], GOLD)
        words = f"Slow motion, move {number + 1} of {len(moves)}: was it good or bad?"
        floor.canvas.text(words, row.center, STRONG, GOLD, "center")


def _intent(scene: Scene) -> Chose | None:
    """The first seat's next move, where that is to be shown ahead of time."""
    chose = scene.match.showing.get(0)
    wanted = (scene.mode.learning or scene.overlay) and not scene.hurried
    return chose if wanted and chose and not chose.by_person else None
