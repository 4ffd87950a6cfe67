"""One well in motion: its stack, its falling piece, and what a clear or a press looks like."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from pygame import FRect

from game.tetris.front.blocks import COLOURS, FLOOR, Grid
from game.tetris.front.controls import TetrisControls
from game.tetris.pieces import FULL_SPIN, LETTERS, Cell, Placement, Pose
from game.tetris.route import dropped, route
from game.tetris.well import Outcome, Well
from game.ui.front import MARK_SECONDS, Effects, Scene
from game.ui.kit.faces import Mood
from game.ui.kit.theme import BAD, GOLD, HEADING, LABEL, LINE, MUTED, WHITE, Colour, ease, mix
from learners.events import Chose, Moved

CLEAR_SECONDS = 0.22
CALL_SECONDS = 1.3
STREAK_SECONDS, STREAK_ROWS = 0.2, 6
_CLEARS = ("", "Single", "Double", "Triple", "Quad")


@dataclass
class Landed:
    """A recent move, and where those of its cells that are left have got to."""

    chose: Chose
    cells: list[Cell]


class WellView:
    def __init__(self, effects: Effects, seat: int, accent: Colour) -> None:
        self.effects, self.seat, self.accent = effects, seat, accent
        self._recent: deque[Landed] = deque(maxlen=6)
        self._outcome, self._age, self._sparked = Outcome(), 9.0, True
        self._calls: list[str] = []
        self._call_age = 9.0
        self._route: tuple[Chose | None, list[Pose]] = None, []

    @property
    def bump(self) -> float:
        """How far the well has been knocked down by the last landing."""
        weight = 1.5 + 1.5 * len(self._outcome.cleared)
        return 0 if self.effects.settings.reduced_motion else weight * (1 - ease(self._age / 0.18))

    def mood(self, well: Well) -> Mood:
        if well.topped_out or _in_danger(well):
            return "corrected"
        if self._call_age < CALL_SECONDS:
            return "pleased"
        return "unsure" if well.incoming else "calm"

    def landed(self, moved: Moved, well: Well) -> None:
        outcome = self._outcome = well.last
        self._age, self._sparked = 0.0, False
        self._recent.append(Landed(moved.chose, list(moved.chose.move.cells)))
        for landed in self._recent:
            landed.cells = [
                (x, y - sum(row < y for row in outcome.cleared) + outcome.garbage)
                for x, y in landed.cells
                if y not in outcome.cleared
            ]
        if calls := _calls(well):
            self._calls, self._call_age = calls, 0.0
        if self.seat == 0:
            self._sound(outcome)

    def draw(self, grid: Grid, well: Well, scene: Scene) -> None:
        self._age += scene.seconds
        self._call_age += scene.seconds
        danger = _in_danger(well) and not scene.bare
        rim = BAD if danger else mix(LINE, self.accent, 0.25)
        grid.canvas.outline(grid.area.inflate(8, 8), rim, 7)
        grid.draw_well(well.paint, self._lifts(len(well.paint)))
        self._draw_streak(grid)
        self._draw_landing(grid)
        if well.topped_out:
            grid.canvas.dim(0.45, grid.area)
        elif isinstance(controls := scene.controls.get(self.seat), TetrisControls):
            self._draw_in_hand(grid, well, controls)
        elif self.seat in scene.match.showing:
            self._draw_agents(grid, well, scene)
        if not scene.bare:
            self._draw_marks(grid, scene)
            self._draw_incoming(grid, well, scene.elapsed)
        if scene.figures and not scene.bare:
            self._draw_calls(grid)

    def _sound(self, outcome: Outcome) -> None:
        self.effects.play("rumble" if outcome.garbage else "land")
        if outcome.cleared:
            grand = outcome.spin or len(outcome.cleared) == 4 or outcome.all_clear
            self.effects.play("triumph" if grand else "collect", min(2 * outcome.combo, 12))

    def _lifts(self, rows: int) -> list[float]:
        if self._age >= CLEAR_SECONDS or self.effects.settings.reduced_motion:
            return []
        left, gaps = 1 - (self._age / CLEAR_SECONDS) ** 2, self._outcome.cleared
        return [left * sum(row - n <= y for n, row in enumerate(gaps)) for y in range(rows)]

    def _draw_streak(self, grid: Grid) -> None:
        """The wake of a hard drop."""
        if self._age >= STREAK_SECONDS or self.effects.settings.reduced_motion:
            return
        move, fading = self._recent[-1].chose.move, 1 - self._age / STREAK_SECONDS
        for x, top in dict(sorted(move.cells)).items():
            for above in range(min(move.drop_points // 2, STREAK_ROWS, grid.height - top - 1)):
                light = 0.4 * fading * (1 - above / STREAK_ROWS)
                grid.light(x, top + above + 1, mix((0, 0, 0), COLOURS[move.piece], light))

    def _draw_landing(self, grid: Grid) -> None:
        if self._age < CLEAR_SECONDS / 2 and not self.effects.settings.reduced_motion:
            for y in self._outcome.cleared:
                light = mix(WHITE, self.accent, self._age * 2 / CLEAR_SECONDS)
                grid.canvas.box(grid.row(y).inflate(0, -grid.cell * self._age * 8), light, 4)
            if self._recent and not self._outcome.cleared:
                grid.outline(self._recent[-1].cells, WHITE)
        if not self._sparked:
            self._sparked = True
            colour = COLOURS[self._recent[-1].chose.move.piece]
            for y in self._outcome.cleared:
                for x in range(10):
                    self.effects.burst(
                        grid.centre(x, y), colour if x % 2 else WHITE, 3, grid.cell * 9
                    )

    def _draw_in_hand(self, grid: Grid, well: Well, controls: TetrisControls) -> None:
        piece = controls.piece
        if piece and piece.well is well and piece.number == well.placed:
            letter = LETTERS[piece.pose.piece]
            self._draw_ghost(grid, letter, dropped(well.board, piece.pose).cells)
            grid.draw_cells(letter, piece.pose.cells, 255 - 16 * int(piece.lock_share * 7))

    def _draw_agents(self, grid: Grid, well: Well, scene: Scene) -> None:
        chose = scene.match.showing[self.seat]
        move: Placement = chose.move
        if scene.hurried:
            return
        if scene.scores is not None and self.seat == 0 and (scene.mode.learning or scene.overlay):
            self._draw_runners_up(grid, chose, scene.scores, 4 if scene.overlay else 2)
        if not (scene.mode.contest or scene.bare):
            self._draw_ghost(grid, move.piece, move.cells)
        if self._route[0] is not chose:
            self._route = chose, route(well.board, move, well.rules.height)
        grid.draw_cells(move.piece, _along(self._route[1], scene.progress(self.seat)) or move.cells)

    def _draw_ghost(self, grid: Grid, letter: str, cells: tuple[Cell, ...]) -> None:
        grid.draw_cells(letter, cells, 48)
        grid.outline(cells, mix(FLOOR, COLOURS[letter], 0.85))

    def _draw_runners_up(self, grid: Grid, chose: Chose, scores: np.ndarray, count: int) -> None:
        if np.ptp(scores) == 0:
            return
        others = [n for n in np.argsort(-scores, kind="stable")[: count + 1] if n != chose.option]
        for rank, option in reversed(list(enumerate(others[:count], 2))):
            cells = chose.decision.options[option].cells
            grid.outline(cells, mix(FLOOR, MUTED, 0.85 - 0.13 * rank), 1)
            at = grid.centre(*cells[rank % 4])
            grid.canvas.text(str(rank), at, LABEL, mix(FLOOR, MUTED, 0.8), "center")

    def _draw_marks(self, grid: Grid, scene: Scene) -> None:
        for mark in scene.marks if self.seat == 0 else ():
            landed = next((each for each in self._recent if each.chose is mark.chose), None)
            cells = landed.cells if landed else []
            fading = min((MARK_SECONDS - mark.age) * 3, 1)
            grid.outline(cells, mix(FLOOR, mix(WHITE, mark.colour, mark.age * 5), fading), 4)
            if mark.main:
                xs, ys = zip(*(cells or mark.chose.move.cells), strict=True)
                above = grid.centre(sum(xs) / len(xs), min(max(ys), grid.height) + 0.5)
                mark.badge(grid.canvas, above)

    def _draw_incoming(self, grid: Grid, well: Well, time: float) -> None:
        bottom = grid.area.bottom
        for ready, rows, _ in well.incoming:
            top = max(bottom - rows * grid.cell, grid.area.top)
            bar = FRect(grid.area.left - 14, top + 1, 7, bottom - top - 2)
            grid.canvas.box(bar, BAD if ready <= time else GOLD, 3)
            bottom = top

    def _draw_calls(self, grid: Grid) -> None:
        if self._call_age < CALL_SECONDS:
            opacity = (CALL_SECONDS - self._call_age) * 3
            top = grid.area.top + 3 * grid.cell - 14 * ease(self._call_age * 2)
            for number, words in enumerate(self._calls):
                at, style = (
                    (grid.area.centerx, top + 30 * number),
                    HEADING._replace(size=20 if number else 28),
                )
                colour = WHITE if number else GOLD
                grid.canvas.text(words.upper(), at, style, colour, "center", opacity=opacity)


def _in_danger(well: Well) -> bool:
    return max(well.board).bit_length() > well.rules.height - 4


def _calls(well: Well) -> list[str]:
    outcome, lines = well.last, len(well.last.cleared)
    spin = "T-spin" if outcome.spin == FULL_SPIN else "Mini T-spin"
    calls = [
        "All clear" * outcome.all_clear,
        f"{spin} {_CLEARS[lines]}".strip() if outcome.spin else _CLEARS[lines] * (lines == 4),
        "Back-to-back" * outcome.back_to_back,
        f"Combo {outcome.combo}" * (outcome.combo > 0),
        f"Sent {outcome.sent}" * (well.rules.garbage and outcome.sent > 0),
        f"Level {well.level}" * (well.rules.speeds_up and well.lines % 10 < lines),
    ]
    return [call for call in calls if call]


def _along(poses: list[Pose], progress: float) -> list[tuple[int, float]]:
    """The cells of a piece that is so far along its route. It glides when it falls."""
    if not poses:
        return []
    steps = list(pairwise(poses))
    falls = [a.y - b.y if (a.turn, a.x) == (b.turn, b.x) else 0 for a, b in steps]
    efforts = [0.6 * fall or 1 for fall in falls]
    left = (progress * 1.12 - 0.08) * sum(efforts)  # a moment at each end
    for (pose, _), fall, effort in zip(steps, falls, efforts, strict=True):
        if left < effort:
            return [(x, y - fall * max(left, 0) / effort) for x, y in pose.cells]
        left -= effort
    return list(poses[-1].cells)
