"""Beside the board in Watch: who is playing, how it is going, and how it rates its options."""

from typing import TYPE_CHECKING

import numpy as np
from pygame import FRect

from game.agent import about
from game.ui.front import Scene
from game.ui.kit import charts
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.faces import draw_face
from game.ui.kit.figures import draw_tiles
from game.ui.kit.theme import MUTED, NAME, PANEL, SMALL, mix
from game.ui.kit.widgets import Ui
from game.ui.stage.chrome import draw_transport

if TYPE_CHECKING:
    from game.ui.stage.stage import Stage


def draw_watch_panel(ui: Ui, area: FRect, stage: "Stage", scene: Scene) -> None:
    canvas, rows, name = ui.canvas, Stack(area.inflate(-40, -32), gap=14), scene.names[0]
    canvas.panel(area)
    row = rows.row(76)
    draw_face(canvas, name, (row.left + 36, row.centery), 72)
    canvas.text(name, (row.left + 88, row.top + 11), NAME, widest=row.width - 88)
    words = about(stage.session.cast.watched.entry)
    canvas.paragraph(words, FRect(row.left + 88, row.top + 28, row.width - 88, 0), SMALL)
    overlay = "Hide overlay" if scene.overlay else "Overlay"
    draw_transport(ui, rows.row(30), stage, {"overlay": overlay})
    draw_tiles(canvas, rows.row(150), scene.match.world.summary(0), across=2)
    rows.row(0)
    plot = charts.caption(canvas, rows.row(190), "How much it likes each option, best first")
    if scene.scores is None or not np.isfinite(scene.scores).any():
        charts.empty(canvas, plot, "Too fast to follow" if scene.hurried else "No move to make")
    else:
        _draw_options(ui, plot, scene.scores)
    note = f"The overlay shows {stage.front.overlay_name}."
    if scene.hurried:
        note = "Moves at this speed are not saved for replay."
    canvas.paragraph(note, rows.rest, SMALL)


def _draw_options(ui: Ui, area: FRect, scores: np.ndarray) -> None:
    values = np.sort(scores[np.isfinite(scores)])[::-1][:20]
    spread = (values[0] - values[-1]) or 1
    ui.canvas.box(FRect(area.left, area.bottom, area.width, 1), mix(PANEL, MUTED, 0.25), 0)
    for number, (value, slot) in enumerate(
        zip(values, columns(area, max(len(values), 8), 5), strict=False)
    ):
        height = area.height * (1 - 0.9 * (values[0] - value) / spread)
        bar = FRect(slot.left, slot.bottom - height, slot.width, height)
        ui.canvas.box(bar, mix(PANEL, MUTED, 0.3) if number else ui.accent, 3)
