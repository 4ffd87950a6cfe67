"""A game's lobby: pick a mode, then who plays and under what rules."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from pygame import FRect

from game import catalog
from game.agent import Entry, about, bot_entries, sparring_id, title
from game.making import own_clone
from game.modes import CHALLENGE, GUEST, MODES, PLAY, Lineup, Mode
from game.store import agents, games, players
from game.store.database import Database
from game.ui.app import App
from game.ui.demo import Demo
from game.ui.front import Hint
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.theme import BODY, FAINT, GOLD, GROUND, LABEL, MUTED, SMALL, STRONG, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screen import Screen
from game.ui.screens.dialogs import Working
from game.ui.stage.keys import SHARED, keymap
from game.ui.stage.menus import draw_dial
from game.ui.stage.own_clone import cloning
from game.ui.stage.stage import start
from game.warm_up import Kernels
from game.world import Best
from learners import methods
from learners.knob import Knob, settled

OWN_CLONE = -1  # in place of an agent's id, until there is one
AGENT_KEYS: dict[bool, Sequence[Hint]] = {  # by whether the agent is learning
    True: [Hint(("reward",), "Good move"), Hint(("punish",), "Bad move")],
    False: [Hint(("slower", "faster"), "Speed"), Hint(("overlay",), "See what it weighs")],
}


@dataclass
class Belongings:
    roster: list[Entry]
    bests: dict[str, Best]
    own_moves: int
    unfinished: games.Listing | None


def belongings(db: Database, player_id: int, game: str) -> Belongings:
    latest = games.listings(db, player_id, game, 1)
    return Belongings(
        [entry for entry in agents.roster(db) if entry.game == game],
        players.bests(db, player_id, game),
        games.own_move_count(db, player_id, game),
        next((listing for listing in latest if listing.resumable), None),
    )


class Lobby(Screen):
    resting_rate = 20

    def __init__(self, app: App, game: str, mode: Mode = PLAY, agent: Entry | None = None) -> None:
        """With an `agent`, that one is already chosen for the mode."""
        super().__init__(app)
        self.game, self.mode, self.demo = catalog.game(game), mode, Demo(game, app.settings)
        self.front, self.accent = self.demo.front, self.demo.front.accent
        self.mine: Belongings | None = None
        self.bots = bot_entries(self.game)
        self._rows: list[FRect] = []
        if agent and mode.contest:
            self.lineup.rivals = [agent.id]
        elif agent:
            self.lineup.agent = agent.id
            self.lineup.picks |= agent.origin.picks
        app.warmth.hurry(Kernels(game, every=False))

    @property
    def lineup(self) -> Lineup:
        return self.app.settings.lineup(self.game.name, self.mode.name)

    def shown(self) -> None:
        asked = self.app.clerk.ask(belongings, self.app.player.id, self.game.name)
        self.app.when(asked, lambda mine: setattr(self, "mine", mine))

    def update(self, seconds: float) -> None:
        still = self.app.settings.reduced_motion or self.app.time - self.app.desk.last_used > 20
        self.resting_rate = Screen.resting_rate if still else 30
        if not still:
            self.demo.update(seconds, self.app.warmth.ready(self.game.name))

    def draw(self, ui: Ui) -> None:
        if self.mine is None:
            return
        self.heading(ui, self.game.title, self.game.tagline)
        modes = [mode for mode in MODES.values() if self.game.challenge_seats or not mode.contest]
        tabs, titles = FRect(64, 108, 700, 56), {mode: mode.title for mode in modes}
        go = self.focus.key == ("tabs", *titles) and bool(ui.gesture.take("accept"))
        self.mode = ui.tabs(tabs, titles, self.mode)
        ui.canvas.text(self.mode.summary, (tabs.centerx, 188), BODY, MUTED, "center")
        count, self._rows = len(self._rows), []
        self._stack = Stack(FRect(64, 216, 700, 356), gap=6)
        self._height = min(46, 362 / max(count, 1) - 6)
        self._draw_options(ui, self.mine)
        self._draw_keys(ui, self._stack.rest)
        self._draw_side(ui, FRect(796, 108, 420, 532), self.mine)
        self._draw_buttons(ui, FRect(64, 584, 700, 56), self.mine, go)
        self.footer(ui, accept="Start" if self.focus.key == ("tabs", *titles) else "Choose")

    def _row(self) -> FRect:
        self._rows.append(self._stack.row(self._height))
        return self._rows[-1]

    def _draw_options(self, ui: Ui, mine: Belongings) -> None:
        lineup = self.lineup
        if self.mode.learning:
            self._draw_pupil(ui, mine.roster)
        elif not self.mode.person:
            everyone = [*mine.roster, *reversed(self.bots)]
            lineup.agent = self._pick_agent(ui, "Agent", everyone, lineup.agent)
        self._draw_rivals(ui, mine)
        for knob in self.game.knobs(self.mode.name):
            self._draw_knob(ui, knob)
        clones = {OWN_CLONE} | {entry.id for entry in mine.roster if entry.kind == "clone"}
        if clones & {*lineup.rivals, lineup.agent}:
            lineup.skill = draw_dial(ui, self._row(), lineup.skill)
            if self.mode.person:
                hint = "Moves the dial between rounds, toward an even match."
                lineup.keep_close = ui.toggle(self._row(), "Keep it close", lineup.keep_close, hint)
        else:
            lineup.keep_close = False

    def _draw_pupil(self, ui: Ui, roster: list[Entry]) -> None:
        lineup, taught = self.lineup, [entry for entry in roster if entry.kind == "taught"]
        lineup.agent = self._pick_agent(ui, "Agent", taught, lineup.agent, {None: "A new agent"})
        name = next((entry.method for entry in taught if entry.id == lineup.agent), None)
        if name is None:
            offered = methods.offered(methods.TEACHING, self.game.traits)
            name = lineup.method if lineup.method in offered else offered[0]
            titles, hint = (
                {n: methods.method(n).title for n in offered},
                methods.method(name).summary,
            )
            name = lineup.method = ui.choice(self._row(), "How it learns", titles, name, hint)
        if methods.method(name).takes_advice:
            teachers = [*roster, *reversed(self.bots)]
            lineup.teacher = self._pick_agent(
                ui, "Teacher", teachers, lineup.teacher, {None: "You"}
            )
        else:
            lineup.teacher = None

    def _draw_rivals(self, ui: Ui, mine: Belongings) -> None:
        lineup, contest = self.lineup, self.mode.contest
        counts = self.game.challenge_seats if contest else self.game.seats
        seats = min(max(len(lineup.rivals) + 1, counts[0]), counts[-1])
        if len(counts) > 1:
            seats = ui.choice(self._row(), "Players", {n: str(n) for n in counts}, seats)
        clone = own_clone(mine.roster, self.app.player.id, self.game.name)
        sparring = sparring_id(self.game)
        special: dict[int | None, str] = {OWN_CLONE: "Your clone"} if contest else {}
        usual = OWN_CLONE if contest and (clone or not self._play_needed(mine)) else sparring
        lineup.rivals = [*lineup.rivals, *([] if lineup.rivals else [usual]), *[sparring] * 3][
            : seats - 1
        ]
        others = [entry for entry in [*mine.roster, *self.bots] if not (contest and entry is clone)]
        for number, rival in enumerate(lineup.rivals):
            guest = {GUEST: "A guest"} if self.mode.person and self.game.most_people > 1 else {}
            label = f"Rival {number + 1}" if seats > 2 else "Rival"
            picked = self._pick_agent(ui, label, others, rival, special | guest)
            lineup.rivals[number] = sparring if picked is None else picked

    def _pick_agent(
        self,
        ui: Ui,
        label: str,
        entries: list[Entry],
        chosen: int | None,
        special: dict[int | None, str] | None = None,
    ) -> int | None:
        titles = (special or {}) | {entry.id: title(entry) for entry in entries}
        chosen = chosen if chosen in titles else next(iter(titles))
        hint = next((about(entry) for entry in entries if entry.id == chosen), "")
        return ui.choice(self._row(), label, titles, chosen, hint)

    def _draw_knob(self, ui: Ui, knob: Knob) -> None:
        row, picks = self._row(), self.lineup.picks
        picker = self.front.picker(self.app, knob, picks)
        if picker:
            row.width -= 118
            accepted = self.focus.key == knob.label and ui.gesture.take("accept")
            browse = FRect(row.right + 6, row.top, 112, row.height)
            if ui.button(browse, "Browse", focusable=False) or accepted:
                self.app.open(picker())
        ui.knob(row, knob, picks)

    def _draw_keys(self, ui: Ui, room: FRect) -> None:
        """What to press, where the options leave room for it."""
        if room.height < 76:
            return
        settings, pad = self.app.settings, self.app.using_pad
        keys = keymap(settings, self.game.name if self.mode.person else SHARED)
        hints = AGENT_KEYS[self.mode.learning]
        if self.mode.person:
            hints = self.front.hints(self.mode, self.demo.world)[:4]
        ui.canvas.text("KEYS", (room.centerx, room.centery - 18), LABEL, FAINT, "center")
        labelled = [([keys.label(name, pad) for name in h.bindings], h.words) for h in hints]
        ui.key_hints(labelled, room.centery + 12, room.centerx)

    def _draw_side(self, ui: Ui, area: FRect, mine: Belongings) -> None:
        canvas = ui.canvas
        canvas.panel(area, radius=20)
        window = FRect(area.left + 14, area.top + 14, area.width - 28, 330)
        canvas.box(window, GROUND, 12)
        ready = self.app.warmth.ready(self.game.name)
        self.demo.draw(canvas, window.inflate(-16, -16), ui.seconds, ready)
        rows = Stack(FRect(area.left + 24, window.bottom + 14, area.width - 48, 0), gap=0)
        if self.game.challenge_seats and (self.mode is CHALLENGE or not mine.bests):
            needed = self._play_needed(mine)
            words = f"It has {mine.own_moves:,} of your moves to learn from."
            if needed:
                words = f"Make {needed:,} more moves in Play, and it will be ready to take you on."
            canvas.text("Your clone", rows.row(32).midleft, STRONG)
            canvas.paragraph(words, rows.row(60))
            return
        canvas.text("Your bests" if mine.bests else "", rows.row(32).midleft, STRONG)
        for best in list(mine.bests.values())[-5:]:
            row = rows.row(26)
            used = canvas.text(best.text, row.midright, SMALL, GOLD, "midright")
            canvas.text(best.event, row.midleft, SMALL, TEXT, widest=row.width - used - 12)

    def _draw_buttons(self, ui: Ui, row: FRect, mine: Belongings, go: bool) -> None:
        extras, unfinished = self.front.extras(self.app), mine.unfinished
        places = iter(columns(row, 1 + len(extras) + bool(unfinished)))
        if ui.button(next(places), "Start", self.accent) or go:
            self._start()
        if unfinished and unfinished.lineup:
            hint = f"{unfinished.title}, {unfinished.moves:,} moves in."
            if ui.button(next(places), "Resume last game", hint=hint):
                start(self.app, msgspec.json.decode(unfinished.lineup, type=Lineup), unfinished)
        for label, screen in extras.items():
            if ui.button(next(places), label):
                self.app.open(screen())

    def _play_needed(self, mine: Belongings) -> int:
        default = methods.method(methods.offered(methods.CLONING, self.game.traits)[0])
        return max(getattr(default, "fewest_examples", 0) - mine.own_moves, 0)

    def _start(self) -> None:
        app, game = self.app, self.game
        picks = settled(game.knobs(self.mode.name), self.lineup.picks)
        lineup = msgspec.structs.replace(self.lineup, picks=picks)
        app.save_settings()

        def face(clone: Entry) -> None:
            lineup.rivals = [clone.id if rival == OWN_CLONE else rival for rival in lineup.rivals]
            start(app, lineup)

        def clone_first() -> None:
            app.open(Working(app, "Learning your style", cloning(app, game.name), face))

        clone = own_clone(self.mine.roster if self.mine else [], app.player.id, game.name)
        if OWN_CLONE not in lineup.rivals:
            start(app, lineup)
        elif clone:
            face(clone)
        else:
            clone_first()
