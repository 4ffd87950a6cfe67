"""A participant's page. While it is open, the game knows them only by their code."""

from functools import partial
from pathlib import Path

import click
from pygame import FRect

from game import catalog, personal_data
from game.cast import Cast, gather
from game.store import studies
from game.store.database import Database
from game.store.players import Player
from game.store.studies import Participant
from game.study import participation
from game.study.participation import Sitting
from game.study.results import Step
from game.ui.app import App
from game.ui.background import in_background
from game.ui.front import front_of
from game.ui.kit.canvas import Stack
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import BODY, GOLD, HEADING, LABEL, MUTED, SMALL, TEXT, TITLE
from game.ui.kit.widgets import Ui
from game.ui.league.notifications import Notifications
from game.ui.league.parts import draw_badge
from game.ui.screen import PAGE, Screen
from game.ui.screens.dialogs import Question, when_warm
from game.ui.stage.keys import SHARED, keymap
from game.ui.study import post
from game.ui.study.agreement import Agreement
from game.ui.study.boards import Leaderboard
from game.ui.study.stage import StudyStage

TASK, SIDE = FRect(PAGE.left, PAGE.top, 664, PAGE.height), FRect(752, PAGE.top, 464, PAGE.height)


class StudyHome(Screen):
    takes_files = False

    def __init__(self, app: App, who: Participant) -> None:
        super().__init__(app)
        self.who, self.design, self.owner = who, who.design, app.player
        self.accent = front_of(who.design.game).accent
        self.steps: int | None = None
        self.trouble = ""
        self._staying = True
        app.become(Player(who.player_id, who.code, self.owner.settings))

    def shown(self) -> None:
        app = self.app
        counted = app.clerk.ask(studies.count, self.who.player_id, Step)
        app.when(counted, lambda steps: setattr(self, "steps", steps))
        app.when(
            post.send(app, self.who),
            lambda path: setattr(self, "trouble", ""),
            lambda error: setattr(self, "trouble", str(error)),
        )

    def closed(self) -> None:
        self.app.become(self.owner)
        if not self.app.running:
            post.send(self.app, self.who)
        elif self._staying:
            post.catch_up(self.app)

    def draw(self, ui: Ui) -> None:
        self.heading(ui, self.design.title, catalog.game(self.design.game).title)
        if self.steps is None:
            return
        self._draw_task(ui, finished := self.steps >= self.design.steps)
        ui.canvas.panel(SIDE)
        draw_face(ui.canvas, self.who.code, (SIDE.left + 76, SIDE.top + 72), 80)
        ui.canvas.text("YOUR CODE", (SIDE.left + 136, SIDE.top + 52), LABEL, MUTED)
        ui.canvas.text(self.who.code, (SIDE.left + 136, SIDE.top + 84), TITLE, widest=300)
        self._draw_buttons(ui, Stack(FRect(SIDE.left + 32, SIDE.top + 140, 400, 0), 10), finished)
        self.footer(ui)

    def _draw_task(self, ui: Ui, finished: bool) -> None:
        canvas, keys = ui.canvas, keymap(self.app.settings, SHARED)
        canvas.panel(TASK)
        rows = Stack(TASK.inflate(-64, -56), gap=14)
        good, bad = (keys.label(action, self.app.using_pad) for action in ("reward", "punish"))
        sending = "send the researcher your results file" if self.who.folder is None else ""
        if finished:
            title, words = "You have finished", "Thank you for taking part."
        else:
            title, words = "Your task", getattr(self.design.wording, self.who.arm.role)
        canvas.text(title, rows.row(30).midleft, HEADING, ui.accent)
        rows.row(canvas.paragraph(words, rows.rest, BODY._replace(size=20), TEXT) + 6)
        notes = [
            f"Press {good} after a good move, and {bad} after a bad one. You may skip some.",
            "Stop whenever you like. To come back, choose Studies on the home screen.",
        ] * (not finished)
        notes.append(
            f"When you are done, {sending}." if sending else "Your results are sent as you go."
        )
        notes.append(
            f"This is {self.owner.name}’s page. Anyone else who takes part on this computer needs "
            "a player of their own."
        )
        for note in notes:
            rows.row(canvas.paragraph(note, rows.rest))
        if self.trouble:
            words = f"{self.trouble[0].upper()}{self.trouble[1:]}. They are sent again next time."
            canvas.paragraph(words, rows.rest, SMALL, GOLD)

    def _draw_buttons(self, ui: Ui, rows: Stack, finished: bool) -> None:
        app, shows = self.app, self.who.arm.shows
        if not finished and ui.button(rows.row(52), "Go on" if self.steps else "Start", ui.accent):
            when_warm(app, self.design.game, self._start)
        if shows.boards and ui.button(rows.row(52), "Leaderboard"):
            app.open(Leaderboard(app, self.design.game))
        if shows.notices:
            if ui.button(place := rows.row(52), "Inbox"):
                app.open(Notifications(app))
            draw_badge(ui, (place.right - 6, place.top + 4), app.post.unread)
        if ui.button(rows.row(52), "Results file", hint="All that the researcher gets."):
            app.when(post.send(app, self.who), self._show_file)
        if ui.button(rows.row(52), "What you agreed to"):
            app.open(Agreement(app, self.design))
        if ui.button(
            rows.row(52), "Withdraw", hint="Leave the study, and delete what it recorded."
        ):
            self._offer_withdrawal()

    def _start(self) -> None:
        def enter(found: tuple[Sitting, Cast]) -> None:
            if self.app.top is self:
                self.app.open(StudyStage(self.app, self.who, *found))

        self.app.when(self.app.clerk.ask(_prepare, self.who), enter)

    def _show_file(self, path: Path) -> None:
        what = (
            "The researcher can read it there." if self.who.folder else "Send it to the researcher."
        )
        words = f"{path}\n\n{what} It holds your code, and not your name."
        answers = {"Open the folder": lambda: in_background(click.launch, str(path.parent))}
        self.app.open(Question(self.app, "Your results file", words, answers, "Done"))

    def _offer_withdrawal(self) -> None:
        app, who = self.app, self.who

        def withdraw() -> None:
            self._staying = False
            app.close(self)
            erase = partial(personal_data.withdraw, who=who)
            app.open(post.Erasing(app, "Withdrawing", erase, lambda: None))

        where = " and from the study’s folder" if who.folder else ""
        words = (
            f"All that the study recorded is deleted for good, from this computer{where}. "
            "Your other games stay.\n\nThe researcher may have a copy already. To have that "
            f"deleted too, note your code now, and tell them: {who.code}"
        )
        app.open(
            Question(app, "Withdraw from this study?", words, {"Withdraw": withdraw}, risky=True)
        )


def _prepare(db: Database, who: Participant) -> tuple[Sitting, Cast]:
    sitting = participation.sitting(db, who)
    return sitting, gather(db, sitting.lineup, who.player_id)
