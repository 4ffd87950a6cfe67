"""A session on screen: the game's view, with a panel beside it while an agent plays."""

from collections.abc import Callable
from copy import deepcopy

import numpy as np
from pygame import FRect

from game.agent import title
from game.cast import Cast, gather
from game.modes import TEACH, Lineup, Mode
from game.refusal import Refusal
from game.session import Session
from game.store.games import Listing, latest
from game.ui.app import App
from game.ui.front import Controls, Effects, Scene, front_of
from game.ui.kit.inputs import Push
from game.ui.kit.widgets import Ui
from game.ui.kit.wording import told_apart
from game.ui.league import beside
from game.ui.screen import Screen
from game.ui.screens.dialogs import when_warm
from game.ui.stage import chrome, commands
from game.ui.stage.hands import Hands
from game.ui.stage.keys import SHARED, keymap
from game.ui.stage.menus import PauseMenu
from game.ui.stage.own_clone import refresh_clone
from game.ui.stage.results import Results
from game.ui.stage.teach_panel import TeachPanel
from game.ui.stage.tempo import FASTEST_SEEN, Tempo, top_speed
from game.ui.stage.trainer import Trainer
from game.ui.stage.watch_panel import draw_watch_panel
from game.warm_up import needed_by
from learners.decision import EXPERT
from learners.events import Chose, Ended, Event
from learners.policy import Policy

HASTE = 6  # how much faster a round runs once only bots are left in it
WHOLE = FRect(24, 64, 1232, 612)
BOARD, PANEL = FRect(24, 64, 756, 612), FRect(796, 64, 460, 612)


def start(
    app: App, lineup: Lineup, resume: Listing | None = None, kind: "type[Stage] | None" = None
) -> None:
    """Fetch a lineup's agents and open a stage over the present screen."""
    lineup, below = deepcopy(lineup), app.top

    def enter(cast: Cast) -> None:
        if app.top is below:
            app.open((kind or Stage)(app, lineup, cast))

    def fetch() -> None:
        app.when(app.clerk.ask(gather, lineup, app.player.id, resume), enter)

    if kernels := needed_by(lineup):
        when_warm(app, kernels.game, fetch, kernels.every)
    else:
        fetch()


class Stage(Screen):
    resting_rate = 60

    def __init__(self, app: App, lineup: Lineup, cast: Cast) -> None:
        super().__init__(app)
        self.front, self._new_pupil = front_of(lineup.game), not cast.pupil.entry.method
        self.accent, self.effects = self.front.accent, Effects(app.settings, app.speaker)
        self.keys, self.game_keys = keymap(app.settings, SHARED), keymap(app.settings, lineup.game)
        self.session = Session(
            lineup, cast, app.clerk, app.player.id, self._new_controls, app.thinker
        )
        self.session.listeners.append(self._observe)
        self.tempo, self.hands = Tempo(), Hands(self.session, self.effects)
        self.trainer = Trainer(app, self.session)
        self.panel = TeachPanel(self)
        self.shows_overlay = self.busy = self._between_games = False
        self._viewed, self.view = self.session.match, self.front.view(self.effects)
        self._scored: tuple[Chose | None, np.ndarray | None] = None, None
        self.on_close: list[Callable[[], None]] = []
        self.pause_items: dict[str, Callable[[], None]] = {}
        """Further buttons for the pause menu in Teach, by their labels."""
        beside.attach(self)

    @property
    def people(self) -> dict[int, Controls]:
        return self.hands.people

    @property
    def hurried(self) -> bool:
        return self.tempo.hurried and not self.people

    def scene(self, seconds: float = 0.0) -> Scene:
        session, agent = self.session, self.session.agent_in(0)
        since_end = None if session.ended_at is None else session.now - session.ended_at
        return Scene(
            *(session.match, session.now, seconds, session.mode, self.names(), self.people),
            policy=agent.policy if agent else None,
            scores=self._scores(),
            marks=self.trainer.marks + (self.trainer.question() if self._still else []),
            overlay=self.shows_overlay and not session.mode.person,
            hurried=self.hurried,
            since_end=since_end,
            busy=self.busy,
            still=self._still,
        )

    def names(self) -> list[str]:
        agents = map(self.session.agent_in, range(len(self.session.wins)))
        names = [
            title(agent.entry) if agent else f"Guest {seat}" if seat else self.app.player.name
            for seat, agent in enumerate(agents)
        ]
        return told_apart(names)

    def shown(self) -> None:
        self.hand_over()
        app, journal = self.app, self.session.journal
        app.when(app.clerk.ask(latest, journal.listing), journal.branch_if_overtaken)

    def closed(self) -> None:
        self.trainer.close()
        self._remember_pupil()
        refresh_clone(self.app, self.session)
        for callback in self.on_close:
            callback()

    def interrupted(self) -> None:
        if self.app.top is self and (self.people or self.session.mode.learning):
            self.app.open(PauseMenu(self))

    def back(self) -> None:
        self.app.open(PauseMenu(self))

    def update(self, seconds: float) -> None:
        session, self.busy = self.session, False
        self.trainer.update(seconds, 1 if self.hurried else min(self.tempo.speed, FASTEST_SEEN))
        if self._between_games:
            self._begin_if_dealt()
            return
        if self.hands.countdown.running:
            self.hands.count_down(seconds)
            session.advance(0)
        elif self._only_bots_left and (self.people or session.mode.learning) and not self._still:
            session.advance(seconds * HASTE)
        elif self.people:
            session.journal.reopen()
            session.advance(seconds)
        else:
            self.tempo.run(session, seconds)
        if session.match is not self._viewed:
            self._new_view()
        if session.ended_at is not None and not session.dealing:
            scene = self.scene()
            if (scene.since_end or 0) >= self.view.interlude(scene):
                self._after_game()

    def draw(self, ui: Ui) -> None:
        mode, area = self.session.mode, WHOLE if self.session.mode.person else BOARD
        self.place = f"{self.session.game.title}: {mode.title}"
        if self.people and self.app.top is self and not self._between_games:
            self.session.advance(0)  # this frame's keys show in this frame
        scene = self.scene(ui.seconds)
        if ui.gesture.clicked and area.collidepoint(ui.gesture.pointer):
            commands.edit(self, "click", ui.gesture.pointer)
        self.view.draw(ui.canvas, area, scene)
        self.effects.particles.draw(ui.canvas, ui.seconds)
        if self.app.top is self:
            self.hands.countdown.draw(ui.canvas, area)
        if mode.learning:
            self.panel.draw(ui, PANEL)
        elif not mode.person:
            draw_watch_panel(ui, PANEL, self, scene)
        self.draw_chrome(ui)

    def draw_chrome(self, ui: Ui) -> None:
        chrome.draw_top_bar(ui, self)
        chrome.draw_hints(ui, self)

    def push(self, push: Push) -> bool:
        return commands.route(self, push)

    def act(self, action: str) -> None:
        """One of the shared keys, or the button that stands for it."""
        commands.obey(self, action)

    def switch(self, mode: Mode) -> None:
        def swap() -> None:
            self.session.switch(mode)
            self.tempo.change(0, top_speed(self.session))
            self.effects.play("swap")
            self.hand_over()

        if mode is not self.session.mode:
            cast = self.session.cast
            agent = cast.pupil if mode.learning else cast.watched
            plain = mode.person or (agent is cast.pupil and self._new_pupil)
            when_warm(self.app, self.session.game.name, swap, every=not plain)

    def restart(self) -> None:
        if not self._between_games:
            self.session.abandon()
            self.next_game()

    def next_game(self) -> None:
        """It begins as soon as it has been made."""
        self.session.deal_ahead(self.session.lineup.picks)
        self._between_games = True
        self._begin_if_dealt()

    def hand_over(self) -> None:
        self.hands.take_over(racing=self.front.countdown or self.session.mode.contest)

    def rescore(self) -> None:
        """The agent has changed its mind about the options on show."""
        self._scored = None, None

    def _begin_if_dealt(self) -> None:
        if self.session.dealing:
            return
        restarted, self._between_games = not self.session.match.ended, False
        try:
            self.session.new_game()
        except Refusal as refusal:  # such as a level whose file has gone
            self.app.close(self)
            self.app.complain(refusal)
        self._new_view()
        self.hand_over()
        if restarted:
            self.hands.countdown.shorten()

    def _remember_pupil(self) -> None:
        """So that the next lesson goes on with the same agent."""
        entry, settings = self.session.cast.pupil.entry, self.app.settings
        if entry.presses and entry.player_id == self.app.player.id:
            settings.lineup(entry.game, TEACH.name).agent = entry.id
            self.app.save_settings()

    def _after_game(self) -> None:
        if self.session.mode.person:
            refresh_clone(self.app, self.session)
            self.app.open(Results(self))
        else:
            self.next_game()

    def _new_controls(self) -> Controls:
        return self.front.controls(self.effects)

    def _new_view(self) -> None:
        self._viewed, self.view = self.session.match, self.front.view(self.effects)

    def _observe(self, event: Event) -> None:
        if self.hurried:
            return
        self.view.observe(event, self.session.match.world)
        self.trainer.observe(event)
        if isinstance(event, Ended) and event.seat == 0 and self.session.mode.person:
            self.effects.play("lose" if event.won is False else "win")

    def _scores(self) -> np.ndarray | None:
        """Worked out once a move."""
        chose, agent = self.session.match.showing.get(0), self.session.agent_in(0)
        if not chose or not agent or chose.by_person or self.hurried:
            return None
        if self._scored[0] is not chose:
            self._scored, self.busy = (chose, _option_values(agent.policy, chose)), True
        return self._scored[1]

    @property
    def _still(self) -> bool:
        """Frozen in a lesson, so that a press is for the last move."""
        frozen = self.tempo.frozen and not self.tempo.stepping
        return frozen and self.session.mode.learning and not self.people

    @property
    def _only_bots_left(self) -> bool:
        match, followed = self.session.match, self.people or [0]
        return not match.ended and all(match.world.won(seat) is False for seat in followed)


def _option_values(policy: Policy, chose: Chose) -> np.ndarray:
    """A policy that searches is not asked twice: the expert's quick values stand in for it."""
    return (
        chose.decision.features(EXPERT)[:, 0] if policy.searches else policy.scores(chose.decision)
    )
