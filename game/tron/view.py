"""The picture of Light Cycles: the arena, its riders, and who is who."""

from typing import cast

from pygame import FRect

from game.tron import thoughts
from game.tron.arena import STEPS, WAYS
from game.tron.controls import ACTIONS, BINDINGS
from game.tron.floor import Floor
from game.tron.motion import Glide, Rerun
from game.tron.neon import COLOURS, emblem
from game.tron.rules import Position
from game.tron.trails import Trails, draw_rider, draw_wreck, impact, place
from game.tron.world import Round
from game.ui.front import Effects, Scene, View
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.inputs import Keymap
from game.ui.kit.theme import FAINT, GOLD, GROUND, LABEL, SMALL, STRONG, TEXT, WHITE, ease, mix
from game.world import World
from learners.decision import Move
from learners.events import Event, Moved

FOOT = 30  # the height of the line under the arena
TAGGED_MOVES = 4  # names stay beside the riders for so long
BLAST_SECONDS = 0.45


class TronView(View):
    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self._glide, self._rerun, self._trails = Glide(), Rerun(), Trails()
        self._overlay = thoughts.Overlay()
        self._moment: float | None = None
        self._blasts: dict[int, float] = {}
        """Seconds since each rider's crash."""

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
        floor, moment = Floor(canvas, room, position.arena), self._glide.moment(scene)
        if (rerun := self._rerun.progress(scene)) is not None:
            moment = self._rerun.moment(rerun)
        self._trails.draw(floor, position, moment, self.effects.settings.patterns)
        floor.draw_edge()
        if not scene.bare:
            self._draw_thoughts(floor, scene)
        for seat in reversed(range(len(position.riders))):
            self._draw_seat(floor, position, seat, moment, scene)
        self._moment = moment
        if scene.bare:
            return
        foot = area.centerx, floor.area.bottom + FOOT - 2
        if rerun is None:
            self._draw_key(canvas, foot, area.width, position, moment, scene)
        else:
            self._draw_rerun(floor, foot, int(rerun))
        thoughts.draw_marks(floor, scene.marks)

    def _draw_thoughts(self, floor: Floor, scene: Scene) -> None:
        chose = scene.match.showing.get(0)
        if not chose or chose.by_person or scene.hurried:
            return
        if scene.overlay:
            self._overlay.draw(floor, chose)
        if scene.overlay or scene.mode.learning:
            thoughts.draw_intent(floor, chose, scene.scores)
        if scene.overlay and scene.scores is not None:
            thoughts.draw_values(floor, chose, scene.scores)

    def _draw_seat(
        self, floor: Floor, position: Position, seat: int, moment: float, scene: Scene
    ) -> None:
        canvas, rider, size = floor.canvas, position.riders[seat], max(0.85 * floor.cell, 9)
        at, way = place(floor, position, rider, moment)
        if moment < impact(position, rider):
            draw_rider(canvas, seat, at, size)
            if moment < TAGGED_MOVES and scene.names and not scene.hurried:
                self._draw_start(floor, at, way, seat, moment, scene)
            return
        if (
            self._moment is not None
            and self._moment < impact(position, rider)
            and not scene.hurried
        ):
            self._blasts[seat] = 0.0
            self.effects.play("crash", -2 * seat)
            self.effects.burst(at, COLOURS[seat], 44, 9 * floor.cell + 60)
            self.effects.burst(at, WHITE, 16, 5 * floor.cell)
        draw_wreck(canvas, seat, at, size)
        age = self._blasts[seat] = self._blasts.get(seat, BLAST_SECONDS) + scene.seconds
        if age < BLAST_SECONDS and not self.effects.settings.reduced_motion:
            halo = FRect(0, 0, 8 * size, 8 * size)
            halo.center = at[0], at[1]
            canvas.glow(
                halo, mix(COLOURS[seat], WHITE, 0.4), round(4 - 4 * ease(age / BLAST_SECONDS)) / 4
            )

    def _draw_start(
        self, floor: Floor, at: Point, way: int, seat: int, moment: float, scene: Scene
    ) -> None:
        """Whose rider this is, which keys steer it, and which way it will set off."""
        canvas, (dx, dy), size = floor.canvas, STEPS[way], max(floor.cell, 18)
        if not moment and not (seat == 0 and (scene.mode.learning or scene.overlay)):
            canvas.chevron(
                (at[0] + dx * size, at[1] + dy * size), (dx, dy), size / 4, COLOURS[seat]
            )
        if seat in scene.controls or not moment:
            words = f"{scene.names[seat][:20]}  {self._keys(seat, scene)}".strip()
            tag = FRect(0, 0, canvas.width_of(words, LABEL) + 18, 22)
            tag.center = at[0], at[1] + (1 if dy < 0 else -1) * (size / 2 + 18)
            person = seat in scene.controls
            canvas.box(tag, mix(GROUND, COLOURS[seat], 1 if person else 0.25), 11)
            canvas.text(words, tag.center, LABEL, GROUND if person else TEXT, "center")

    def _keys(self, seat: int, scene: Scene) -> str:
        """Up, left, down and right, where several people need to know which keys are whose."""
        if seat not in scene.controls or len(scene.controls) < 2:
            return ""
        keys = Keymap(BINDINGS, self.effects.settings.keys.get("tron"))
        person = list(scene.controls).index(seat)
        up, right, down, left = (keys.label(b.name) for b in BINDINGS if b.person == person)
        return f"{up} {left} {down} {right}"

    def _draw_key(
        self,
        canvas: Canvas,
        middle: Point,
        width: float,
        position: Position,
        moment: float,
        scene: Scene,
    ) -> None:
        """Each rider's shape and name, with its keys or its share of the ground."""
        labels = [
            f"{name[:20]}  {self._note(seat, scene)}".strip()
            for seat, name in enumerate(scene.names)
        ]
        widths = [min(canvas.width_of(label, SMALL) + 48, width / len(labels)) for label in labels]
        x, y = middle[0] - sum(widths) / 2 + 22, middle[1]
        for seat, (label, room) in enumerate(zip(labels, widths, strict=True)):
            out = moment >= impact(position, position.riders[seat])
            canvas.stamp(emblem(seat, canvas.px(7), COLOURS[seat]), (x, y))
            used = canvas.text(label, (x + 15, y), SMALL, FAINT if out else TEXT, widest=room - 34)
            if out:
                canvas.box(FRect(x + 13, y, used + 4, 1), FAINT, 0)
            x += room

    def _note(self, seat: int, scene: Scene) -> str:
        if scene.overlay and self._overlay.shares and not scene.hurried:
            return f"{self._overlay.shares[seat]:.0%}"
        return self._keys(seat, scene)

    def _draw_rerun(self, floor: Floor, foot: Point, number: int) -> None:
        moves = self._rerun.moves
        floor.canvas.outline(floor.area.inflate(6, 6), GOLD, 4, 3)
        thoughts.draw_judged(floor, moves[number])
        words = f"Slow motion, move {number + 1} of {len(moves)}: was it good or bad?"
        floor.canvas.text(words, foot, STRONG, GOLD, "center")
