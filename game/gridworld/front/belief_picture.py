"""An agent's belief, drawn on the floor: a heat map, arrows, and the route that it intends."""

from itertools import islice, pairwise

import pygame
from pygame import FRect, Rect, Surface

from game.gridworld.front import art
from game.gridworld.front.belief import Leaning, Route
from game.gridworld.front.board import Board, floor
from game.gridworld.front.motion import between
from game.gridworld.rules import ICE, SLIPPERY, Cell, Position
from game.ui.kit.theme import BAD, GROUND, TEXT, WHITE, mix

HEAT = (6, 92, 62)  # the light that the best cell gains
MOST_REPAINTS = 80  # cells a frame
BLANK = Leaning("", 0, 0)


class PaintedFloor:
    """A level's floor, on which only the cells whose leanings change are painted again."""

    def __init__(self) -> None:
        self._bare = self._picture = Surface((0, 0))
        self._painted: dict[Cell, Leaning] = {}
        self._finished: object = None

    def showing(self, leanings: dict[Cell, Leaning], board: Board) -> Surface:
        if (bare := floor(board.level, board.pixels)) is not self._bare:
            self._bare, self._picture, self._painted, self._finished = bare, bare.copy(), {}, None
        if leanings is not self._finished:
            stale = (
                cell
                for cell in board.level.tiles
                if leanings.get(cell, BLANK) != self._painted.get(cell, BLANK)
            )
            cells = list(islice(stale, MOST_REPAINTS))
            for cell in cells:
                self._paint(cell, leanings.get(cell, BLANK), board)
            self._finished = leanings if len(cells) < MOST_REPAINTS else None
        return self._picture

    def _paint(self, cell: Cell, leaning: Leaning, board: Board) -> None:
        pixels, self._painted[cell] = board.pixels, leaning
        place = Rect(cell[0] * pixels, cell[1] * pixels, pixels, pixels)
        self._picture.blit(self._bare, place, place)
        if leaning.heat:
            light = art.light(mix((0, 0, 0), HEAT, leaning.heat), pixels)
            self._picture.blit(light, place, special_flags=pygame.BLEND_RGB_ADD)
        if leaning.moves:
            ground = GROUND if board.level.tiles[cell] in (ICE, SLIPPERY) else TEXT
            ink = mix(art.STONE, ground, 0.45 + 0.45 * leaning.strength)
            size = 0.55 + 0.45 * leaning.strength
            self._picture.blit(art.arrows(leaning.moves, ink, size, pixels), place)


def draw_route(board: Board, route: Route, walker: Position) -> None:
    """Dashes from cell to cell. A route that goes round for ever ends in a ring, in red."""
    route = route.onward_from(walker)
    thick = max(board.cell / 12, 2.5)
    for number, (before, after) in enumerate(pairwise(route.states)):
        circling = route.loops_from is not None and number >= route.loops_from
        cells = abs(after.cell[0] - before.cell[0]) + abs(after.cell[1] - before.cell[1])
        for step in range(cells):
            ends = (between(before.cell, after.cell, (step + part) / cells) for part in (0.3, 0.7))
            (x, y), (to_x, to_y) = map(board.centre, ends)
            dash = FRect(min(x, to_x), min(y, to_y), abs(to_x - x), abs(to_y - y))
            colour = BAD if circling else mix(art.ACCENT, WHITE, 0.3)
            board.canvas.surface.fill(colour, board.canvas.pixels(dash.inflate(thick, thick)))
    if route.loops_from is not None:
        board.canvas.circle(board.centre(route.states[-1].cell), board.cell * 0.36, BAD, thick / 2)
