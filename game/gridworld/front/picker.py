"""Every puzzle as a card, with the player's stars."""

from collections.abc import Callable
from typing import Any

import pygame
from pygame import FRect

from game.gridworld import library
from game.gridworld.definition import GAME
from game.gridworld.front.art import ACCENT
from game.gridworld.front.board import Board
from game.gridworld.front.kitchen import Room
from game.gridworld.front.motion import Stride
from game.gridworld.front.shelves import CAMPAIGN, ENDLESS, YOURS, Card, delete, file_of, shelves
from game.gridworld.rules import Level
from game.gridworld.world import STAR
from game.refusal import Refusal
from game.store import players
from game.ui.app import App
from game.ui.kit.canvas import Canvas, columns
from game.ui.kit.figures import draw_stars
from game.ui.kit.inputs import Binding, Keymap, Push
from game.ui.kit.theme import BAD, BODY, FAINT, GOLD, HEADING, LABEL, MUTED, RAISED, SMALL, STRONG
from game.ui.kit.widgets import Ui
from game.ui.screen import PAGE, Screen
from game.ui.screens.dialogs import Question
from game.world import Best

ACROSS, DOWN, GAP = 6, 3, 10
CARDS = FRect(PAGE.left, PAGE.top + 62, PAGE.width, PAGE.height - 62)
CAPTION = STRONG._replace(size=14)
TURNS: dict[int | str, int] = {pygame.KSCAN_Q: -1, pygame.KSCAN_E: 1, "LB": -1, "RB": 1}
KEYS = Keymap([Binding("delete", "", (pygame.KSCAN_DELETE, pygame.KSCAN_BACKSPACE), "X")])


class Picker(Screen):
    accent = ACCENT

    def __init__(
        self, app: App, current: str, chosen: Callable[[str, Any], Any], editing: bool = False
    ) -> None:
        """`chosen` gets a name and its puzzle. When `editing`, only grid levels are offered."""
        super().__init__(app)
        self.current, self.chosen, self.editing = current, chosen, editing
        self.shelves: dict[str, list[Card]] = {}
        self.section, self.bests = CAMPAIGN, dict[str, Best]()
        self._top_row = 0

    def shown(self) -> None:
        app = self.app
        asked = app.clerk.ask(players.bests, app.player.id, GAME.name)
        app.when(asked, lambda bests: setattr(self, "bests", bests))
        app.when(app.thinker.submit(shelves), self._stock)

    def push(self, push: Push) -> bool:
        if push.down and push.code in TURNS and self.shelves:
            names = list(self.shelves)
            self._turn_to(names[(names.index(self.section) + TURNS[push.code]) % len(names)])
            self.focus.key = 0
        elif push.down and KEYS.find(push) and self.section == YOURS:
            cards, at = self.shelves[YOURS], self.focus.key
            if isinstance(at, int) and at < len(cards):
                self._ask_to_delete(cards[at])
        return False

    def stars(self, card: Card) -> int:
        best = card.puzzle and self.bests.get(library.event(card.name, card.puzzle))
        return best.text.count(STAR) if best else 0

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Open a level" if self.editing else "Puzzles")
        if not self.shelves:
            return
        tabs = FRect(PAGE.topleft, (PAGE.width, 48))
        self._turn_to(ui.tabs(tabs, {name: name for name in self.shelves}, self.section))
        cards = self.shelves[self.section]
        self._scroll(ui, len(cards))
        across, down = (ACROSS, DOWN) if len(cards) > ACROSS else (3, 2)
        height = (CARDS.height + GAP) / down
        for number, card in list(enumerate(cards))[self._top_row * ACROSS :][: ACROSS * DOWN]:
            row, column = divmod(number, across)
            top = CARDS.top + (row - self._top_row) * height
            places = columns(FRect(CARDS.left, top, CARDS.width, height - GAP), across, GAP)
            self._offer(ui, places[column], number, card)
        if not cards:
            self._draw_empty(ui)
        elif self.section != ENDLESS:
            total = f"{sum(map(self.stars, cards))} / {3 * sum(bool(c.puzzle) for c in cards)}"
            width = ui.canvas.text(total, (PAGE.right, 62), HEADING, anchor="midright")
            ui.canvas.star((PAGE.right - width - 20, 60), 12, GOLD)
        if self.section == YOURS and not ui.hint:
            ui.hint = f"Your levels are text files in {library.folder()}"
        self.footer(ui)
        if self.section == YOURS and cards:
            key = KEYS.label("delete", self.app.using_pad)
            ui.key_hints([([key], "Delete level")], 699, PAGE.right - 80)

    def _stock(self, found: dict[str, list[Card]]) -> None:
        if self.editing:
            for cards in found.values():
                cards[:] = [card for card in cards if isinstance(card.puzzle, Level | None)]
        first, self.shelves = not self.shelves, found
        for section, cards in found.items() if first else ():
            for number, card in enumerate(cards):
                if card.name == self.current:
                    self.section, self.focus.key = section, number
                    self._top_row = max(number // ACROSS - DOWN + 1, 0)

    def _turn_to(self, section: str) -> None:
        if section != self.section:
            self.section, self._top_row = section, 0

    def _scroll(self, ui: Ui, count: int) -> None:
        rows, top, at = -(-count // ACROSS), self._top_row - ui.gesture.wheel, self.focus.key
        for command, edge, step in (("down", top + DOWN - 1, 1), ("up", top, -1)):
            more = 0 <= edge + step < rows
            if more and isinstance(at, int) and at // ACROSS == edge and ui.gesture.take(command):
                top, self.focus.key = top + step, min(at + step * ACROSS, count - 1)
        bar = FRect(CARDS.right + 10, CARDS.top, 6, CARDS.height)
        if (grip := ui.gesture.dragged_from) and bar.inflate(14, 0).collidepoint(grip):
            top = round((ui.gesture.pointer[1] - bar.top) / bar.height * rows - DOWN / 2)
        self._top_row = max(min(top, rows - DOWN), 0)
        if rows > DOWN:
            ui.canvas.box(bar, RAISED, 3)
            step_height = bar.height / rows
            thumb = FRect(bar.x, bar.y + self._top_row * step_height, 6, DOWN * step_height)
            ui.canvas.box(thumb, FAINT, 3)

    def _offer(self, ui: Ui, area: FRect, number: int, card: Card) -> None:
        hint, own = card.puzzle.idea if card.puzzle else card.fault, self.section == YOURS
        touch = ui.tile(area, number, card.name == self.current, hint, 12)
        self._draw_card(ui, area, number, card)
        corner = FRect(area.right - 62, area.bottom - 26, 56, 20)
        if own and touch.focused:
            ui.canvas.box(corner, RAISED, 6)
            ui.canvas.text("Delete", corner.center, LABEL, BAD, "center")
        if own and touch.clicked and corner.collidepoint(ui.gesture.pointer):
            self._ask_to_delete(card)
        elif touch.chosen:
            self._choose(card)

    def _ask_to_delete(self, card: Card) -> None:
        app, path = self.app, file_of(card.name)
        if path is None:
            self.shown()
            return
        title = card.puzzle.title if card.puzzle else path.name

        def deleted(_: None) -> None:
            app.say(f"Deleted “{title}”")
            self.shown()

        answers = {"Delete": lambda: app.when(app.thinker.submit(delete, path), deleted)}
        words = f"“{title}” and its file, {path.name}, will be gone for good."
        app.open(Question(app, "Delete this level?", words, answers, "Keep it", risky=True))

    def _draw_card(self, ui: Ui, area: FRect, number: int, card: Card) -> None:
        canvas, puzzle = ui.canvas, card.puzzle
        if puzzle is None:
            canvas.text("✗ Cannot be read", (area.left + 12, area.top + 18), CAPTION, BAD)
            with canvas.clipped(inside := area.inflate(-24, -42).move(0, 12)):
                canvas.paragraph(card.fault, inside, SMALL._replace(size=13))
            return
        _draw_thumbnail(canvas, area.inflate(-24, -62).move(0, -19), card, self.app)
        at, foot = (area.centerx, area.bottom - 34), (area.centerx, area.bottom - 15)
        canvas.text(puzzle.title, at, CAPTION, anchor="center", widest=area.width - 16)
        if self.section == ENDLESS:
            canvas.text("NEW EVERY TIME", foot, LABEL, MUTED, "center")
        else:
            draw_stars(canvas, foot, 8, self.stars(card))
        if self.section == CAMPAIGN:
            canvas.text(str(number + 1), (area.left + 12, foot[1]), LABEL, MUTED)

    def _draw_empty(self, ui: Ui) -> None:
        ui.canvas.text("No levels of your own yet", (640, 330), HEADING, anchor="center")
        words = (
            "Paint one in the level editor, or type one as text and drop its file on the window."
        )
        ui.canvas.paragraph(words, FRect(400, 360, 480, 0), BODY, centred=True)

    def _choose(self, card: Card) -> None:
        if card.puzzle is None:
            self.app.complain(Refusal(card.fault))
        else:
            self.app.close(self)
            self.chosen(card.name, card.puzzle)


def _draw_thumbnail(canvas: Canvas, area: FRect, card: Card, app: App) -> None:
    if isinstance(card.puzzle, Level):
        Board(canvas, area, card.puzzle).draw_still(app.player.name)
    elif card.puzzle:
        Room(canvas, area).draw(Stride(card.puzzle.start, card.puzzle.start, ""), app.player.name)
