"""The picture of Falling Blocks: each well, with its hold, previews and figures."""

from typing import cast

from pygame import FRect

from game.tetris.front.blocks import SKY, Grid
from game.tetris.front.controls import TetrisControls
from game.tetris.front.well_view import WellView
from game.tetris.pieces import NO_PIECE
from game.tetris.well import Well
from game.tetris.world import TetrisWorld, clock_text
from game.ui.front import Effects, Scene, View
from game.ui.kit.canvas import Canvas, columns
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import HEADING, LABEL, MUTED, STRONG
from game.world import World
from learners.decision import Move
from learners.events import Event, Moved

ACCENT = (255, 164, 102)
SIDE = 112  # the width of the boxes beside a well


class TetrisView(View):
    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self._wells = [WellView(effects, seat, ACCENT) for seat in range(2)]

    def observe(self, event: Event, world: World) -> None:
        if isinstance(event, Moved):
            self._wells[event.seat].landed(event, cast(TetrisWorld, world).wells[event.seat])

    def draw(self, canvas: Canvas, area: FRect, scene: Scene) -> None:
        world = cast(TetrisWorld, scene.match.world)
        height, patterns = world.rules.height, self.effects.settings.patterns
        for seat, place in enumerate(columns(area, world.seats, 0)):
            well, view = world.wells[seat], self._wells[seat]
            cell = min((place.height - 8) / (height + SKY), (place.width - 2 * SIDE - 48) / 10)
            if scene.bare:
                cell = (place.height - 8) / (height + SKY)
            foot = place.centerx, place.centery + cell * (height + SKY) / 2 - 2
            steady = Grid(canvas, foot, cell, height, patterns)
            if not scene.bare:
                self._draw_sides(steady, well, scene, seat)
            view.draw(
                Grid(canvas, (foot[0], foot[1] + view.bump), cell, height, patterns), well, scene
            )

    def advice(self, action: str, scene: Scene) -> Move | None:
        """The option nearest to the one on show that lies further that way, or is turned."""
        chose = scene.match.showing.get(0)
        if chose is None or action not in ("left", "right", "turn right"):
            return None
        shape, left = _shape(chose.move.cells)
        options = [
            (_shape(o.cells), o) for o in chose.decision.options if o.piece == chose.move.piece
        ]
        if action == "turn right":
            shapes = sorted({other for (other, _), _ in options} | {shape})
            shape, side = shapes[(shapes.index(shape) + 1) % len(shapes)], 0
        else:
            side = 1 if action == "right" else -1
        fitting = [(abs(x - left - side), n) for n, ((s, x), _) in enumerate(options) if s == shape]
        return options[min(fitting)[1]][1] if fitting else None

    def _draw_sides(self, grid: Grid, well: Well, scene: Scene, seat: int) -> None:
        left = FRect(grid.area.left - SIDE - 22, grid.area.top - 4, SIDE, 96)
        if well.rules.modern:
            self._draw_queue(grid, well, left, _is_holding(scene, well, seat))
        own = scene.controls[seat].summary() if seat in scene.controls else {}
        figures = own | _figures(well, scene.elapsed) if scene.figures else {}
        for number, (label, figure) in enumerate(reversed(figures.items())):
            bottom = grid.area.bottom - 62 * number
            grid.canvas.text(label.upper(), (left.right, bottom - 40), LABEL, MUTED, "midright")
            grid.canvas.text(figure, (left.right, bottom - 14), HEADING, anchor="midright")
        if len(scene.names) > 1:
            x, foot, name = grid.area.right + 22 + SIDE / 2, grid.area.bottom, scene.names[seat]
            draw_face(grid.canvas, name, (x, foot - 72), 72, self._wells[seat].mood(well))
            style = STRONG if grid.canvas.width_of(name, STRONG) < SIDE + 30 else LABEL
            grid.canvas.text(name, (x, foot - 14), style, anchor="center", widest=SIDE + 30)

    def _draw_queue(self, grid: Grid, well: Well, box: FRect, holding: bool) -> None:
        hold, queue = well.hold, well.queue[1:]
        if holding:
            hold, queue = well.queue[0], queue[1:] if hold == NO_PIECE else queue
        share = 21 / grid.cell
        previews = FRect(grid.area.right + 22, box.top, SIDE, 42 + 58 * min(len(queue), 5))
        for label, area in (("HOLD", box), ("NEXT", previews)):
            grid.canvas.panel(area, radius=12)
            grid.canvas.text(label, (area.centerx, area.top + 17), LABEL, MUTED, "center")
        if hold != NO_PIECE:
            grid.draw_preview(hold, (box.centerx, box.top + 60), share, 90 if holding else 255)
        for number, piece in enumerate(queue[:5]):
            grid.draw_preview(piece, (previews.centerx, previews.top + 60 + 58 * number), share)


def _is_holding(scene: Scene, well: Well, seat: int) -> bool:
    """Whether the piece in play came out of the hold, which the well learns only at the lock."""
    if isinstance(controls := scene.controls.get(seat), TetrisControls):
        return bool(controls.piece and controls.piece.number == well.placed and controls.piece.held)
    return seat in scene.match.showing and scene.match.showing[seat].move.held


def _figures(well: Well, elapsed: float) -> dict[str, str]:
    rules = well.rules
    figures = {"Points": f"{well.points:,}"} if rules.counts == "points" else {}
    if rules.speeds_up:
        figures["Level"] = str(well.level)
    if rules.garbage:
        figures["Attack"] = str(well.attack)
    if racing := rules.counts == "time":
        figures["Pieces a second"] = f"{well.placed / max(elapsed, 1):.2f}"
    figures["Lines"] = f"{well.lines:,}" + (f"/{rules.goal}" if rules.goal else "")
    if rules.seconds or rules.goal or rules.speeds_up:
        seconds = max(rules.seconds - elapsed, 0) if rules.seconds else elapsed
        figures["Time left" if rules.seconds else "Time"] = clock_text(seconds)[
            : -1 if racing else -3
        ]
    return figures


def _shape(cells: tuple[tuple[int, int], ...]) -> tuple[tuple[tuple[int, int], ...], int]:
    left, bottom = min(x for x, _ in cells), min(y for _, y in cells)
    return tuple(sorted((x - left, y - bottom) for x, y in cells)), left
