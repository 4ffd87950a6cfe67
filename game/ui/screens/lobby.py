"""A game's lobby: pick a mode, then who plays and under what rules."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from pygame import FRect

from game import catalog
from game.agent import Entry, about, bot_entries, sparring_id, title
from game.making import own_clone, play_needed
from game.modes import CHALLENGE, GUEST, MODES, PLAY, Lineup, Mode
from game.store import agents, games, players, statistics
from game.store.database import Database
from game.ui.app import App
from game.ui.front import Hint, front_of
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.theme import BODY, FAINT, LABEL, MUTED, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screen import Screen
from game.ui.screens.dialogs import Working
from game.ui.screens.lobby_side import Side
from game.ui.screens.standing import draw_standing
from game.ui.stage.keys import SHARED, keymap
from game.ui.stage.menus import draw_dial
from game.ui.stage.own_clone import cloning
from game.ui.stage.stage import start
from game.warm_up import Kernels
from game.world import Best
from learners import methods
from learners.knob import Knob, settled

BUTTONS = FRect(64, 584, 700, 56)
KEEP_CLOSE = "Keep it close"
OWN_CLONE = -1  # in place of an agent's id, until there is one
AGENT_KEYS: dict[bool, Sequence[Hint]] = {  # by whether the agent takes presses
    True: [Hint(("reward",), "Good move"), Hint(("punish",), "Bad move")],
    False: [Hint(("slower", "faster"), "Speed"), Hint(("overlay",), "See what it weighs")],
}


@dataclass
class Belongings:
    roster: list[Entry]
    bests: dict[str, Best]
    own_moves: int
    unfinished: games.Listing | None
    rivalries: list[statistics.Rivalry]


def belongings(db: Database, player_id: int, game: str) -> Belongings:
    latest = games.listings(db, player_id, game, 1)
    return Belongings(
        [entry for entry in agents.roster(db) if entry.game == game],
        players.bests(db, player_id, game),
        games.own_move_count(db, player_id, game),
        next((listing for listing in latest if listing.resumable), None),
        statistics.rivalries(db, player_id, game),
    )


class Lobby(Screen):
    resting_rate = 20

    def __init__(self, app: App, game: str, mode: Mode = PLAY, agent: Entry | None = None) -> None:
        """With an `agent`, that one is already chosen for the mode."""
        super().__init__(app)
        self.game, self.mode, self.side = catalog.game(game), mode, Side(app, game)
        self.front, self.accent = front_of(game), front_of(game).accent
        self.mine: Belongings | None = None
        self.bots = bot_entries(self.game)
        self._rows: list[FRect] = []
        self._browsable: set[str] = set()
        self._takes_presses = self._stale = True
        self._invited = agent.id if agent and mode.contest else None
        if agent and mode.contest:
            self.lineup.rivals = [agent.id]
        elif agent:
            self.lineup.agent = agent.id
            self.lineup.picks |= agent.origin.picks
        app.warmth.hurry(Kernels(game, every=False))
        app.latest_game = game if game in catalog.GAMES else app.latest_game

    @property
    def lineup(self) -> Lineup:
        return self.app.settings.lineup(self.game.name, self.mode.name)

    def shown(self) -> None:
        def take(mine: Belongings) -> None:
            self.mine, self._stale = mine, False

        self._stale = True
        self.app.when(self.app.clerk.ask(belongings, self.app.player.id, self.game.name), take)

    def update(self, seconds: float) -> None:
        self.resting_rate = 30 if self.side.update(seconds) else Screen.resting_rate

    def challenge_clone(self) -> None:
        self.mode = CHALLENGE
        self.lineup.rivals = [OWN_CLONE]

    def draw(self, ui: Ui) -> None:
        if self.mine is None:
            return
        self.heading(ui, self.game.title, self.game.tagline)
        modes = [mode for mode in MODES.values() if self.game.challenge_seats or not mode.contest]
        tabs, titles = FRect(64, 108, 700, 56), {mode: mode.title for mode in modes}
        on_option = self.focus.targets.get(self.focus.key, tabs).top < BUTTONS.top
        starts = on_option and self.focus.key not in {*self._browsable, KEEP_CLOSE}
        go = starts and bool(ui.gesture.take("accept"))
        self.mode = ui.tabs(tabs, titles, self.mode)
        ui.canvas.text(self.mode.summary, (tabs.centerx, 188), BODY, MUTED, "center")
        count, self._rows, self._browsable = len(self._rows), [], set()
        self._stack = Stack(FRect(64, 216, 700, 356), gap=6)
        self._height = min(46, 362 / max(count, 1) - 6)
        self._draw_options(ui, self.mine)
        self._draw_keys(ui, self._stack.rest)
        self.side.preview(self.lineup, pictured=bool(self._browsable))  # there are maps to see
        self._draw_side(ui, self.mine)
        self._draw_buttons(ui, BUTTONS, self.mine, go)
        self.footer(ui, accept="Start" if starts else "Choose")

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
        clones = {OWN_CLONE} | {entry.id for entry in mine.roster if entry.kind == "clone"}
        for knob in self.game.knobs(self.mode.name):
            if not (knob.key in self.game.ignored_by_clones and clones.issuperset(lineup.rivals)):
                self._draw_knob(ui, knob)
        if clones & {*lineup.rivals, lineup.agent}:
            lineup.skill = draw_dial(ui, self._row(), lineup.skill)
            if self.mode.person:
                hint = "Moves the dial between rounds, toward an even match."
                lineup.keep_close = ui.toggle(self._row(), KEEP_CLOSE, lineup.keep_close, hint)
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
        self._takes_presses = methods.method(name).takes_presses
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
            seats = ui.choice(self._row(), "How many play", {n: str(n) for n in counts}, seats)
        clone = own_clone(mine.roster, self.app.player.id, self.game.name)
        sparring = sparring_id(self.game)
        special: dict[int | None, str] = {OWN_CLONE: "Your clone"} if contest else {}
        met = self.app.settings.met_clones
        if contest and self.game.name not in met and not play_needed(self.game, mine.own_moves):
            met.append(self.game.name)
            lineup.rivals[:1] = [self._invited or OWN_CLONE]
        lineup.rivals = [*lineup.rivals, *[sparring] * seats][: seats - 1]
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
        if self._stale and chosen not in titles:  # made since the roster was last read
            titles[chosen] = ""
        chosen = chosen if chosen in titles else next(iter(titles))
        hint = next((about(entry) for entry in entries if entry.id == chosen), "")
        return ui.choice(self._row(), label, titles, chosen, hint)

    def _draw_knob(self, ui: Ui, knob: Knob) -> None:
        row, picks = self._row(), self.lineup.picks
        picker = self.front.picker(self.app, knob, picks)
        if picker:
            row.width -= 118
            self._browsable.add(knob.label)
            accepted = self.focus.key == knob.label and ui.gesture.take("accept")
            browse = FRect(row.right + 6, row.top, 112, row.height)
            if ui.button(browse, "Browse", focusable=False) or accepted:
                self.app.open(picker())
        ui.knob(row, knob, picks)

    def _draw_keys(self, ui: Ui, room: FRect) -> None:
        """What the rules are and what to press, where the options leave room for it."""
        if room.height < 76:
            return
        picks, knobs = self.lineup.picks, self.game.knobs(self.mode.name)
        rules = next(filter(None, ((k.hints or {}).get(picks.get(k.key)) for k in knobs)), "")
        if rules and room.height > 150:
            used = ui.canvas.paragraph(rules, room.inflate(-80, -56), BODY, TEXT, centred=True)
            room = FRect(room.left, room.top + used + 28, room.width, room.height - used - 28)
            ui.hint = "" if ui.hint == rules else ui.hint
        settings, pad = self.app.settings, self.app.using_pad
        keys = keymap(settings, self.game.name if self.mode.person else SHARED)
        hints = AGENT_KEYS[self.mode.learning and self._takes_presses]
        if self.mode.person:
            hints = self.front.hints(self.mode, self.side.world)
        ui.canvas.text("KEYS", (room.centerx, room.centery - 18), LABEL, FAINT, "center")
        labelled = [([keys.label(name, pad) for name in h.bindings], h.words) for h in hints]
        ui.key_hints(labelled, room.centery + 12, room.centerx)

    def _draw_side(self, ui: Ui, mine: Belongings) -> None:
        lineup, side, contest = self.lineup, self.side, self.mode.contest
        everyone = {entry.id: entry for entry in [*mine.roster, *self.bots]}
        if clone := own_clone(mine.roster, self.app.player.id, self.game.name):
            everyone[OWN_CLONE] = clone
        side.draw_picture(ui)
        if self.mode.learning and lineup.agent is None and lineup.method:
            side.draw_agent(ui, "A new agent", methods.method(lineup.method).summary)
        elif self.mode is not PLAY and (
            entry := everyone.get(lineup.rivals[0] if contest else lineup.agent or GUEST)
        ):
            rows = side.draw_agent(ui, title(entry), about(entry))
            if contest:
                draw_standing(ui, rows, entry, mine.rivalries)
        else:
            side.draw_player(ui, mine.bests, mine.own_moves)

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
