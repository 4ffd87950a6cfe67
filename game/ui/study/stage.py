"""Teach, for a participant: two keys, a fixed pace, and only what their condition shows."""

import time
from dataclasses import replace
from functools import partial

import numpy as np
from pygame import FRect

from game.cast import Cast
from game.session import Session
from game.store import studies
from game.store.studies import Participant
from game.study.participation import Sitting
from game.study.recorder import Recorder, StudySeat
from game.study.results import Snapshot, Step
from game.ui.app import App
from game.ui.front import Scene
from game.ui.kit.canvas import Stack
from game.ui.kit.inputs import Push
from game.ui.kit.theme import BODY, HEADING, LABEL, MUTED, SMALL, TEXT
from game.ui.kit.widgets import Ui
from game.ui.league.parts import draw_badge
from game.ui.screens.dialogs import Question
from game.ui.stage import chrome
from game.ui.stage.stage import Stage
from game.ui.stage.teach_panel import TeachPanel
from game.ui.stage.trainer import Trainer
from game.ui.study import post
from game.ui.study.boards import Boards
from learners.decision import Move

ALLOWED = ("menu", "reward", "punish", "page")
SEND_EVERY = 60.0  # seconds
LAST_WORD = 3.0  # seconds in which the study's last move can be judged


class StudyStage(Stage):
    def __init__(self, app: App, who: Participant, sitting: Sitting, cast: Cast) -> None:
        super().__init__(app, sitting.lineup, cast)
        self.who, session = who, self.session

        def keep(line: Step | Snapshot) -> None:
            app.clerk.write(studies.keep, who.player_id, line)

        self.recorder = Recorder(
            who.design, cast.pupil, sitting.steps, keep, lambda: time.time() - who.consented
        )
        session.listeners.append(self.recorder)
        session.pupil_seat = StudySeat(self.recorder, who.arm.misbehaviour, np.random.default_rng())
        session.match.seat(0, session.pupil_seat)
        self.trainer, self.panel = (
            PlainTrainer(app, session, who.design.pace),
            StudyPanel(self, who),
        )
        self._sent_at, self._finished_for = app.time, 0.0

    def scene(self, seconds: float = 0.0) -> Scene:
        """No condition shows the agent's thoughts, and the control group sees no score at all."""
        scene = replace(super().scene(seconds), policy=None, scores=None)
        return replace(scene, figures=self.who.arm.shows.performance)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.recorder.finished:
            self.tempo.frozen, self._finished_for = True, self._finished_for + seconds
        if self._finished_for > LAST_WORD:
            self.app.close(self)
        elif self.app.time - self._sent_at > SEND_EVERY:
            self._sent_at = self.app.time
            post.send(self.app, self.who)

    def act(self, action: str) -> None:
        if action in ALLOWED:
            super().act(action)

    def interrupted(self) -> None:
        if self.app.top is self:
            self.back()

    def back(self) -> None:
        self.app.open(Paused(self))

    def draw_chrome(self, ui: Ui) -> None:
        self.place = self.who.design.title
        chrome.draw_menu_button(ui, self)
        width = ui.canvas.text(self.session.game.title, (68, 34), HEADING)
        ui.canvas.text(self.place, (80 + width, 34), SMALL, MUTED, widest=700)
        width = ui.canvas.text(self.who.code, (1256, 33), SMALL, MUTED, "midright")
        draw_badge(ui, (1232 - width, 33), self.app.post.unread)
        hints = {"punish": "Bad", "reward": "Good"}
        hints |= {"page": "Other board"} if self.who.arm.shows.boards else {}
        labels = partial(self.keys.label, pad=self.app.using_pad)
        ui.key_hints([([labels(key)], words) for key, words in (hints | {"menu": "Pause"}).items()])


class PlainTrainer(Trainer):
    """The agent does not hesitate, ask, take advice or sit tests."""

    def __init__(self, app: App, session: Session, pace: float) -> None:
        super().__init__(app, session)
        self.pace = pace

    @property
    def torn(self) -> bool:
        return False

    def advise(self, move: Move) -> None:
        pass

    def update(self, seconds: float, speed: float) -> None:
        super().update(seconds, self.session.game.teaching_pace / self.pace)
        self.session.pupil_seat.hesitates = False

    def _start_test(self) -> None:
        pass


class StudyPanel(TeachPanel):
    def __init__(self, stage: Stage, who: Participant) -> None:
        super().__init__(stage)
        self.shows, self.task = who.arm.shows, getattr(who.design.wording, who.arm.role)
        self.boards = Boards(stage.app, who.design.game)
        self._height = 0.0

    def turn_page(self) -> None:
        if self.shows.boards:
            self.boards.turn()

    def draw(self, ui: Ui, area: FRect) -> None:
        # No taller than what it holds, so that nothing seems to be missing from it.
        ui.canvas.panel(FRect(area.topleft, (area.width, self._height or area.height)))
        rows = Stack(area.inflate(-40, -32), gap=10)
        ui.canvas.text("YOUR TASK", rows.row(16).midleft, LABEL, ui.accent)
        rows.row(ui.canvas.paragraph(self.task, rows.rest, BODY._replace(size=15), TEXT) + 4)
        self._draw_keys(ui, rows.row(54))
        if self.shows.performance:
            self._draw_bars(ui, rows.row(148).move(0, 6).inflate(0, -8))
        if self.shows.boards:
            tabs = rows.row(34)
            tabs.width -= 6 + ui.keycap(self._key("page"), (tabs.right - 24, tabs.centery), MUTED)
            self.boards.draw(ui, tabs, rows.rest)
        else:
            self._height = rows.rest.top + 10 - area.top


class Paused(Question):
    def __init__(self, stage: StudyStage) -> None:
        app, words = stage.app, "Everything is saved. You can stop now, and go on another day."
        super().__init__(app, "Paused", words, {"Leave": lambda: app.close(stage)}, "Resume")
        self.focus.key = "Resume"

    def push(self, push: Push) -> bool:
        if push.down and push.code == "Start":
            self.back()
        return push.code == "Start"
