"""A list of the arenas, with a picture of each, or with what is wrong in its file."""

from typing import Any

from pygame import FRect

from game.tron import arena_files
from game.tron.arena import Arena, cell_at
from game.tron.front.floor import Floor
from game.tron.front.neon import ACCENT, draw_rider
from game.ui.app import App
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import BAD, BODY, FAINT, HEADING, HUGE, MUTED, SMALL, STRONG, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screen import PAGE, Screen
from learners.knob import Knob

LIST = FRect(PAGE.topleft, (330, PAGE.height))
CARD = FRect(LIST.right + 32, PAGE.top, PAGE.width - LIST.width - 32, PAGE.height)
PICTURE = FRect(CARD.left + 24, CARD.top + 96, CARD.width - 48, CARD.height - 116)
ROW = 39


class ArenaPicker(Screen):
    accent = ACCENT

    def __init__(self, app: App, picks: dict[str, Any]) -> None:
        super().__init__(app)
        self.picks, keys = picks, list(arena_files.knob().choices)
        self.viewed = picks["arena"] if picks.get("arena") in keys else keys[0]
        self.focus.key = "arenas", keys.index(self.viewed)
        self.focus.scroll["arenas"] = keys.index(self.viewed)

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Arenas", "To add your own, drop its text file on this window.")
        knob, (loaded, refused) = arena_files.knob(), arena_files.arenas()
        for name, row, key in ui.rows(LIST, "arenas", list(knob.choices), ROW):
            touch = ui.tile(row, key, selected=name == self.picks.get("arena"))
            at, ink = (row.left + 16, row.centery), BAD if name in refused else TEXT
            ui.canvas.text(knob.choices[name], at, STRONG, ink, widest=row.width - 32)
            if touch.focused:
                self.viewed = name
            if touch.chosen and name not in refused:
                self.picks["arena"] = name
                self.back()
        ui.canvas.panel(CARD, radius=20)
        if self.viewed in refused:
            _draw_fault(ui.canvas, str(refused[self.viewed]))
        elif self.viewed in knob.choices:
            _draw_arena(ui.canvas, knob, self.viewed, loaded.get(self.viewed))
        ui.hint = f"Your own arenas are kept in {arena_files.own_folder()}"
        self.footer(ui)


def _draw_fault(canvas: Canvas, fault: str) -> None:
    canvas.text("This file does not load", (PICTURE.left, CARD.top + 40), HEADING, BAD)
    height = canvas.paragraph(fault, PICTURE.move(0, -24), BODY, TEXT)
    canvas.paragraph("Mend it and save it, and it will show here.", PICTURE.move(0, height))


def _draw_arena(canvas: Canvas, knob: Knob, name: str, arena: Arena | None) -> None:
    left, top = PICTURE.left, CARD.top + 40
    canvas.text(knob.choices[name], (left, top), HEADING, widest=PICTURE.width - 100)
    canvas.text((knob.hints or {})[name], (left, top + 30), BODY, MUTED, widest=PICTURE.width)
    if arena is None:
        canvas.text("?", PICTURE.center, HUGE._replace(size=160), FAINT, "center")
        return
    canvas.text(f"{arena.width} × {arena.height}", (PICTURE.right, top), SMALL, MUTED, "midright")
    floor = Floor(canvas, PICTURE, arena)
    canvas.surface.blit(floor.picture(), floor.box)
    floor.draw_edge()
    for seat, start in enumerate(arena.starts):
        draw_rider(canvas, seat, floor.at(cell_at(*start)), max(0.85 * floor.cell, 9))
