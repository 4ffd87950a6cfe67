"""The editor's left and middle: the brushes, and the level to paint on."""

from itertools import pairwise

from pygame import FRect

from game.gridworld.front import art
from game.gridworld.front.board import Board
from game.gridworld.front.controls import WAYS
from game.gridworld.front.easel import BRUSHES, THIN, Easel, nearest_edge
from game.gridworld.front.motion import between
from game.gridworld.rules import FLOOR, WALL, Cell, beside
from game.ui.kit.canvas import Stack
from game.ui.kit.theme import LINE, MUTED, STRONG, TEXT, WHITE, mix
from game.ui.kit.widgets import Ui

LEVEL = "level"  # the board's key for the focus
SHORTCUTS = dict(zip(BRUSHES, "1234567890-", strict=True))


def draw_brushes(ui: Ui, area: FRect, easel: Easel, keys: bool) -> None:
    rows, canvas = Stack(area, gap=5), ui.canvas
    for tile, brush in BRUSHES.items():
        row, selected = rows.row((area.height + 5) / len(BRUSHES) - 5), tile == easel.brush
        touch = ui.tile(row, ("brush", tile), selected, brush.hint)
        if touch.chosen:
            easel.brush, ui.focus.key = tile, ui.focus.key if touch.clicked else LEVEL
        icon = FRect(row.left + 10, row.centery - 16, 32, 32)
        canvas.box(icon, art.FLOORS[0], 3)
        if tile == FLOOR:
            canvas.outline(icon.inflate(4, 4), LINE, 4)
        if tile == THIN:
            canvas.box(icon.inflate(-27, 0), art.FENCE, 2)
        else:
            pixels = canvas.px(icon.width)
            sprite = art.wall("", pixels) if tile == WALL else art.tile(tile, pixels)
            canvas.stamp(sprite, icon.center)
        canvas.text(brush.label, (row.left + 54, row.centery), STRONG, TEXT if selected else MUTED)
        if selected:
            canvas.chevron((row.right - 18, row.centery), (1, 0), 6, ui.accent)
        elif keys:
            ui.keycap(SHORTCUTS[tile], (row.right - 32, row.centery), MUTED, LINE)


def draw_level(
    ui: Ui, area: FRect, easel: Easel, name: str, route: tuple[Cell, ...], tapped: bool
) -> None:
    """An arrow key leaves the level only if it was just `tapped`; a held one stops at the edge."""
    board, gesture = Board(ui.canvas, area, easel.draft.level), ui.gesture
    easel.keep_inside()
    touch = ui.focus.touch(LEVEL, area, gesture, ui.seconds * 9)
    under = board.cell_at(gesture.pointer)
    if under and (gesture.pointed or touch.clicked):
        easel.cursor = under
    if touch.clicked:
        easel.click(board, gesture.pointer)
    elif gesture.dragged_from and area.collidepoint(gesture.dragged_from):
        easel.drag(board, gesture.pointer)
    if touch.focused and (way := WAYS.get(gesture.command)):
        inside = beside(easel.cursor, way) in board.level.tiles
        if inside or easel.painting or not tapped:
            easel.move(way)
            gesture.command = ""
    board.draw_still(name)
    _draw_route(board, route)
    if touch.focused:
        ui.hint = BRUSHES[easel.brush].hint
        board.frame(easel.cursor, WHITE)
        if easel.brush == THIN and under == easel.cursor:
            wall = nearest_edge(board, easel.cursor, gesture.pointer)
            ui.canvas.circle(board.centre(between(*wall, 0.5)), max(board.cell / 7, 4), ui.accent)


def _draw_route(board: Board, route: tuple[Cell, ...]) -> None:
    for one, other in set(pairwise(route)):
        cells = abs(one[0] - other[0]) + abs(one[1] - other[1])
        for step in range(cells):
            at = board.centre(between(one, other, (step + 0.5) / cells))
            board.canvas.circle(at, max(board.cell / 16, 2), mix(art.ACCENT, WHITE, 0.2))
