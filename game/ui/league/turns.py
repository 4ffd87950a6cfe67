"""Several people teaching one agent in turn. Each press is logged under whoever has the keys."""

from collections import Counter
from typing import TYPE_CHECKING

from pygame import FRect

from game import names
from game.store import league as store
from game.store import players
from game.store.players import Player
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.faces import draw_face
from game.ui.kit.inputs import MENU
from game.ui.kit.theme import BODY, MUTED, SMALL, STRONG, TEXT, TITLE
from game.ui.kit.widgets import Ui
from game.ui.league.parts import players_by_name
from game.ui.screens.dialogs import Dialog, NameBox
from learners.events import Ended, Event, Moved

if TYPE_CHECKING:
    from game.ui.stage.stage import Stage

PAGE = "Turns"
ACROSS, MOST_LINES = 4, 8  # of names; a class fits without scrolling
BY_HAND, EACH_GAME = 0, -1
LENGTHS = {
    BY_HAND: "When we say",
    20: "Every 20 moves",
    50: "Every 50 moves",
    EACH_GAME: "Each game",
}


class Turns:
    def __init__(self, stage: "Stage") -> None:
        self.stage, self.app, self.session = stage, stage.app, stage.session
        self.trainers = [stage.app.player]
        """The first has the keys, and the rest are in the order of their turns."""
        self.length = 20
        self.presses: Counter[int] = Counter()
        """All that each player has given this pupil, in any lesson."""
        self._moves = self._counted = 0
        stage.pause_items["Take turns"] = lambda: self.app.open(TurnsDialog(self))
        stage.session.listeners.append(self._observe)

    def seat(self, trainers: list[Player]) -> None:
        self.trainers, self._moves = trainers, 0
        self.session.trainer_id = self.session.journal.trainer_id = trainers[0].id
        panel, items = self.stage.panel, self.stage.pause_items
        if len(trainers) > 1:
            panel.pages[PAGE], items["Next trainer"] = self._draw, self.hand_on
        elif panel.pages.pop(PAGE, None):
            panel.page = next(iter(panel.pages))
            del items["Next trainer"]

    def hand_on(self) -> None:
        self.seat([*self.trainers[1:], self.trainers[0]])
        self.app.speaker.play("swap")
        self.app.say(f"{self.trainers[0].name}, it is your turn to teach")

    def _observe(self, event: Event) -> None:
        taking_turns = len(self.trainers) > 1 and not self.stage.tempo.hurried
        if taking_turns and self.session.mode.learning and event.seat == 0:
            self._moves += isinstance(event, Moved)
            if 0 < self.length <= self._moves or (
                self.length == EACH_GAME and isinstance(event, Ended)
            ):
                self.hand_on()

    def _draw(self, ui: Ui, area: FRect) -> None:
        pupil = self.session.cast.pupil.entry
        if self._counted != pupil.presses:
            self._counted = pupil.presses
            asked = self.app.clerk.ask(store.presses_by_trainer, pupil.id, pupil.game)
            self.app.when(asked, lambda found: setattr(self, "presses", Counter(found)))
        rows = Stack(area, gap=2)
        self._draw_trainer(ui, rows.row(76))
        for number, trainer in enumerate(self.trainers[1 : 1 + int(rows.rest.height // 30)]):
            row = rows.row(28)
            draw_face(ui.canvas, trainer.name, (row.left + 20, row.centery), 24)
            at = row.left + 42, row.centery
            width = ui.canvas.text(trainer.name, at, STRONG._replace(size=15), widest=200)
            ui.canvas.text("is next" * (number == 0), (at[0] + width + 10, at[1]), SMALL, MUTED)
            ui.canvas.text(self._tally(trainer), (row.right - 10, at[1]), SMALL, MUTED, "midright")

    def _draw_trainer(self, ui: Ui, row: FRect) -> None:
        """Whoever has the keys, large enough for the room, and the way to hand them on."""
        trainer, left = self.trainers[0], row.left + 68
        draw_face(ui.canvas, trainer.name, (row.left + 30, row.centery), 56)
        ui.canvas.text(
            trainer.name, (left, row.top + 28), TITLE._replace(size=40), TEXT, widest=250
        )
        status = f"{self.length - self._moves} to go" if self.length > 0 else "Teaching"
        ui.canvas.text(f"{status}, {self._tally(trainer)}", (left, row.top + 60), SMALL, MUTED)
        button = FRect(row.right - 92, row.top + 6, 92, 38)
        ui.key_hints([([MENU.label("accept")], "")], row.top + 61, button.centerx + 2)
        if ui.button(button, "Next", ui.accent, focusable=False) or ui.gesture.take("accept"):
            self.hand_on()

    def _tally(self, trainer: Player) -> str:
        count = self.presses[trainer.id]
        return f"{count:,} press{'es' * (count != 1)}"


class TurnsDialog(Dialog):
    def __init__(self, turns: Turns) -> None:
        super().__init__(turns.app, "Take turns")
        self.turns, self.chosen = turns, list(turns.trainers)
        self.everyone: list[Player] = []

    def shown(self) -> None:
        asked = self.app.clerk.ask(players_by_name)
        self.app.when(asked, lambda everyone: setattr(self, "everyone", everyone))

    def draw(self, ui: Ui) -> None:
        if not self.everyone:
            return
        lines = [self.everyone[n : n + ACROSS] for n in range(0, len(self.everyone), ACROSS)]
        height = 46 * min(len(lines), MOST_LINES)
        rows = self.card(ui, 1040, 268 + height)
        words = "Choose who is teaching, in order. Each press is credited to whoever’s turn it is."
        ui.canvas.paragraph(words, rows.row(30), BODY._replace(size=16))
        for line, row, key in ui.rows(rows.row(height - 6), "players", lines, 40):
            for player, place in zip(line, columns(row, ACROSS, 6), strict=False):
                self._draw_player(ui, place, key if player is line[0] else player.id, player)
        self.turns.length = ui.choice(rows.row(), "Change over", LENGTHS, self.turns.length)
        rows.row(0)
        start, whole, add, cancel = columns(rows.row(48), 4)
        if ui.button(start, "Start", ui.accent, enabled=bool(self.chosen)):
            self._start()
        left_out = [p for p in self.everyone if all(p.id != each.id for each in self.chosen)]
        if ui.button(whole, "Everyone" if left_out else "No one", key="Everyone"):
            self.chosen = self.chosen + left_out if left_out else []
        if ui.button(add, "Add someone"):
            name = names.unused("Player", ["Player", *(player.name for player in self.everyone)])
            self.app.open(NameBox(self.app, "Who else is teaching?", name, self._add))
        if ui.button(cancel, "Cancel"):
            self.back()

    def _draw_player(self, ui: Ui, row: FRect, key: object, player: Player) -> None:
        order = [each.id for each in self.chosen]
        if ui.tile(row, key, selected=player.id in order).chosen:
            others = [each for each in self.chosen if each.id != player.id]
            self.chosen = others if player.id in order else [*others, player]
        draw_face(ui.canvas, player.name, (row.left + 28, row.centery), 28)
        ui.canvas.text(player.name, (row.left + 50, row.centery), STRONG, widest=124)
        words = f"Turn {order.index(player.id) + 1}" if player.id in order else ""
        ui.canvas.text(words, (row.right - 10, row.centery), SMALL, MUTED, "midright")

    def _add(self, name: str) -> None:
        def added(player: Player) -> None:
            self.chosen += [player] * all(each.id != player.id for each in self.chosen)
            self.shown()

        self.app.when(self.app.clerk.ask(players.find_or_add, name), added)

    def _start(self) -> None:
        self.app.close(self)
        self.turns.seat(self.chosen)
        if len(self.chosen) > 1:
            self.turns.stage.panel.page = PAGE
        self.app.say(f"{self.chosen[0].name} teaches first")
