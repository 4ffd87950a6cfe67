"""Who is playing. Each player has their own games, bests, clones and settings."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
from pygame import FRect

from game import names, personal_data
from game.store import players
from game.store.database import new_id
from game.store.players import Player
from game.ui.app import App
from game.ui.background import in_background
from game.ui.jobs import with_database
from game.ui.kit.canvas import Stack
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import MUTED, SMALL, STRONG
from game.ui.kit.widgets import Ui
from game.ui.league.cards import outbox
from game.ui.league.parts import players_by_name
from game.ui.screen import PAGE, Screen
from game.ui.screens.dialogs import NameBox, Question, Working
from game.ui.study.post import Erasing


class Profiles(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.everyone: list[Player] = []

    def shown(self) -> None:
        self.app.when(self.app.clerk.ask(players_by_name), self._list)

    def back(self) -> None:
        """To a fresh home screen, since the player may have changed."""
        self._become(self.app.player)

    def draw(self, ui: Ui) -> None:
        app = self.app
        self.heading(ui, "Players", "Each has their own games, bests, clones and settings")
        if not self.everyone:
            return
        area = FRect(PAGE.left, PAGE.top, 640, PAGE.height)
        for player, row, key in ui.rows(area, "players", self.everyone, 60):
            current = player.id == app.player.id
            if ui.tile(row, key, selected=current).chosen:
                self._become(player)
            draw_face(ui.canvas, player.name, (row.left + 36, row.centery), 40)
            ui.canvas.text(player.name, (row.left + 72, row.centery), STRONG, widest=440)
            if current:
                ui.canvas.text("Playing", (row.right - 20, row.centery), SMALL, MUTED, "midright")
        side = FRect(752, PAGE.top, 464, PAGE.height)
        ui.canvas.panel(side)
        draw_face(ui.canvas, app.player.name, (side.centerx, side.top + 96), 120, "pleased")
        at = side.centerx, side.top + 188
        ui.canvas.text(app.player.name, at, STRONG._replace(size=24), anchor="center", widest=420)
        self._draw_buttons(ui, Stack(FRect(side.left + 32, side.top + 236, 400, 0), gap=10))
        self.footer(ui)

    def _list(self, everyone: list[Player]) -> None:
        """Scrolled to whoever is playing."""
        self.everyone = everyone
        place = next((n for n, each in enumerate(everyone) if each.id == self.app.player.id), 0)
        self.focus.scroll["players"] = place - 4
        self.focus.key = self.focus.key or ("players", place)

    def _draw_buttons(self, ui: Ui, rows: Stack) -> None:
        app = self.app
        if ui.button(rows.row(52), "New player", ui.accent):
            name = names.unused("Player", ["Player", *(player.name for player in self.everyone)])
            self._ask_name(name)
        if ui.button(rows.row(52), "Rename"):
            app.open(NameBox(app, "Rename this player", app.player.name, self._rename))
        if ui.button(
            rows.row(52), "Export my data", hint="Everything stored about you, as one zip."
        ):
            self._export()
        if ui.button(rows.row(52), "Delete this player", hint="It asks first."):
            app.when(app.clerk.ask(personal_data.summary, app.player.id), self._offer_deletion)

    def _ask_name(self, name: str) -> None:
        self.app.open(NameBox(self.app, "What is the new player’s name?", name, self._add))

    def _add(self, name: str) -> None:
        app = self.app

        def added(player: Player) -> None:
            app.become(player)
            app.say(f"{player.name} is added, and is playing now")
            self.shown()

        def looked_up(known: Player | None) -> None:
            if known is None:
                return app.when(app.clerk.ask(players.find_or_add, name), added)
            words = "If that is someone else, choose a name of your own, such as with an initial."
            answers: dict[str, Callable[[], None]] = {
                "Another name": partial(self._ask_name, name),
                "That is me": partial(self._become, known),
            }
            return app.open(Question(app, f"{known.name} is already a player", words, answers))

        app.when(app.clerk.ask(players.find, name), looked_up)

    def _rename(self, name: str) -> None:
        renamed = Player(self.app.player.id, name, self.app.player.settings)
        self.app.when(self.app.clerk.ask(players.save, renamed), lambda _: self._become(renamed))

    def _export(self) -> None:
        app = self.app

        def written(path: Path) -> None:
            words = f"{path}\n\nIt holds your games, presses, agents, leagues and studies."
            answers = {"Open the folder": lambda: in_background(click.launch, str(path.parent))}
            app.open(Question(app, "Your data is ready", words, answers, "Done"))

        path = outbox().with_name(time.strftime("Understudy data %Y-%m-%d %H%M%S.zip"))
        job = app.job(with_database, personal_data.export, app.player, path)
        app.open(Working(app, "Exporting", job, written))

    def _offer_deletion(self, counts: dict[str, int]) -> None:
        words = (
            f"This removes {personal_data.summary_text(counts)} and all league entries, also from "
            "shared folders and the backups. It cannot be undone. Other players keep their own."
            f"\n\n{personal_data.OUT_OF_REACH}"
        )
        title, answers = f"Delete {self.app.player.name}?", {"Delete for good": self._delete}
        self.app.open(Question(self.app, title, words, answers, risky=True))

    def _delete(self) -> None:
        from game.ui.arrival import FIRST_NAME

        app, leaving = self.app, self.app.player

        def go_on() -> None:
            everyone = app.clerk.ask(players.everyone).result()  # no frame may pass with no player
            self._become(everyone[0] if everyone else Player(new_id(), FIRST_NAME))

        app.become(Player(0, ""))  # so that nothing more is saved of them
        self.everyone = []
        erase = partial(personal_data.delete, player=leaving)
        app.open(Erasing(app, f"Deleting {leaving.name}", erase, go_on))

    def _become(self, player: Player) -> None:
        from game.ui.screens.home import Home

        self.app.become(player)
        self.app.close(self.app.screens[1], then=Home(self.app))
