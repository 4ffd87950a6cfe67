"""The League screen: the leaderboards, and the player's own entry."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from pygame import FRect

from game import catalog
from game.agent import Entry, bot_entries, title
from game.league import cards, course, membership, sharing, upkeep, vetting
from game.league.board import Board, Row, in_units
from game.league.upkeep import Wanted
from game.modes import CHALLENGE, WATCH, Mode
from game.refusal import Refusal
from game.store import agents
from game.store import league as store
from game.store.database import Database
from game.ui.app import App
from game.ui.front import front_of
from game.ui.jobs import with_database
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import BODY, FAINT, GOLD, HEADING, LABEL, MUTED, NAME, SMALL, STRONG, TEXT
from game.ui.kit.widgets import Ui
from game.ui.league.joining import choose_league
from game.ui.league.notifications import Notifications, Remarks
from game.ui.league.parts import Feed, Option, Picker, draw_badge, draw_row
from game.ui.league.tournament import hold_tournament
from game.ui.screen import Screen
from game.ui.screens.dialogs import Question, Working
from game.ui.screens.lobby import Lobby
from learners.learner import Progress

T = TypeVar("T")

LIST, SIDE = FRect(64, 216, 744, 396), FRect(840, 108, 376, 532)
BOARDS = {"everyone": "Everyone", "friends": "Friends"}
RANKINGS = {False: "Latest game", True: f"Mean of {course.COMMON_DAYS} days"}


class League(Screen):
    def __init__(self, app: App, game: str = catalog.GAMES[0]) -> None:
        super().__init__(app)
        self.game, self.which, self.mean = game, "everyone", False
        self.feed, self.accent = Feed(app), front_of(game).accent
        self._titles = {each.name: each.title for each in catalog.games()}
        self._looked: tuple[str, str] | None = None

    def shown(self) -> None:
        self.app.post.hurry()

    def update(self, seconds: float) -> None:
        self.accent = front_of(self.game).accent

    def draw(self, ui: Ui) -> None:
        board = self.feed.board(Wanted(self.game, self.mean))
        self.heading(ui, "League", membership.title(board.me.league) if board else "")
        if board and not board.me.boards:
            words = "Leaderboards are off while you take part in a study."
            ui.canvas.text(words, (640, 360), BODY, MUTED, "center")
        else:
            self._draw_tabs(ui)
            ui.canvas.panel(SIDE, radius=20)
            if board:
                self._draw_list(ui, board)
                self._draw_side(ui, board)
        self.footer(ui)

    def _draw_tabs(self, ui: Ui) -> None:
        self.game = ui.tabs(FRect(64, 108, LIST.width, 48), self._titles, self.game)
        which, ranking = columns(FRect(64, 166, LIST.width, 36), 2, 32)
        self.which = _chips(
            ui, which, BOARDS, self.which, "Friends are those whom you have starred."
        )
        hint = "The mean is fairer, since one lucky game counts for less."
        self.mean = _chips(ui, ranking, RANKINGS, self.mean, hint)

    def _draw_list(self, ui: Ui, board: Board) -> None:
        if self._looked != (board.game, self.which):
            self._looked = board.game, self.which
            self.app.clerk.write(store.log_look, self.app.player.id, *self._looked)
        rows = board.friends if self.which == "friends" else board.rows
        for row, place, key in ui.rows(LIST, (board.game, self.which), rows, 44):
            hint = "" if row.you else "Star this player, or watch or challenge their agent."
            if ui.tile(place, key, row.you, hint).chosen:
                self._offer(row)
            draw_row(ui, place, row)
        if self.which == "friends" and all(row.you for row in rows):
            words = "Choose a player under Everyone, and star them to see them here."
            ui.canvas.text(words, LIST.center, BODY, FAINT, "center")
        elif not rows:
            words = "Nobody is on this board yet. Teach an agent, or enter one."
            words = "The agents are playing their league games…" if board.waiting else words
            ui.canvas.text(words, LIST.center, BODY, FAINT, "center")
        status, urgent = _status(board)
        at = LIST.left + 4, LIST.bottom + 18
        ui.canvas.text(status, at, SMALL, GOLD if urgent else MUTED, widest=LIST.width)

    def _draw_side(self, ui: Ui, board: Board) -> None:
        app, rows = self.app, Stack(SIDE.inflate(-48, -44))
        self._draw_entry(ui, rows.row(168), board)
        summary = course.courses()[board.game].summary
        ui.canvas.text("THE LEAGUE GAME", rows.row(14).midleft, LABEL, FAINT)
        ui.canvas.paragraph(f"{summary} A new one each day.", rows.row(74), SMALL)
        hint = "The league gets a frozen copy, and a new one each time that you teach it."
        if ui.button(rows.row(48), "Enter an agent", ui.accent, hint=hint):
            app.when(app.clerk.ask(agents.roster), partial(self._pick_agent, board))
        hint = "All the agents play each other, and the best two meet in a final."
        if ui.button(rows.row(), "Tournament", hint=hint):
            hold_tournament(app, board.game)
        hint = "Compete across computers through a shared folder."
        if ui.button(rows.row(), "Join or change league", hint=hint):
            choose_league(app)
        inbox, *skipped = columns(rows.row(), 1 + bool(board.remarks), 8)
        if ui.button(inbox, "Inbox"):
            app.open(Notifications(app))
        draw_badge(ui, (inbox.right - 24, inbox.centery), app.post.unread)
        if skipped and ui.button(skipped[0], f"Problems ({len(board.remarks)})"):
            app.open(Remarks(app, board.remarks))

    def _draw_entry(self, ui: Ui, area: FRect, board: Board) -> None:
        own, yours, text = board.own, board.yours, ui.canvas.text
        text("YOUR AGENT", (area.left, area.top + 8), LABEL, FAINT)
        note = FRect(area.left, area.top + 112, area.width, 0)
        if own is None:
            words = "None yet. Teach one and it will appear here, or enter one below."
            ui.canvas.paragraph(words, FRect(area.left, area.top + 30, area.width, 0))
            return
        draw_face(ui.canvas, own.agent, (area.left + 36, area.top + 64), 72)
        left, room = area.left + 88, area.width - 88
        text(own.agent, (left, area.top + 46), NAME, widest=room)
        if yours:
            rank = f"Rank {yours.rank} of {len(board.rows)}"
            text(rank, (left, area.top + 78), HEADING, ui.accent, widest=room)
        words = f"{in_units(yours.score, board.game)}. " if yours else ""
        if own in board.waiting:
            words = "Playing its league game…"
        elif not own.shared and board.me.league != store.LOCAL:
            words += "Only you see this until you enter it."
        ui.canvas.paragraph(words.removesuffix(". "), note, BODY._replace(size=15))

    def _pick_agent(self, board: Board, roster: list[Entry]) -> None:
        app, game = self.app, catalog.game(board.game)
        entered = board.own.agent_id if board.own and board.own.shared else None
        kinds = {"taught": "Taught", "clone": "Clone", "bot": "Built in"}
        entries = [entry for entry in roster if entry.game == game.name] + bot_entries(game)
        options = [
            Option(title(e), kinds[e.kind], partial(enter, app, e), True, e.id == entered)
            for e in entries
        ]
        if board.own:
            options.insert(0, Option("No agent", "Take yours off the board", self._withdraw))
        words = "Your name and a copy of the agent go to each shared folder that you have joined."
        picker = Picker(app, "Enter an agent", f"{words} Your play logs stay here.", options)
        picker.focus.key = "options", int(bool(board.own))
        app.open(picker)

    def _withdraw(self) -> None:
        self.app.clerk.write(membership.withdraw, self.app.player.id, self.game)
        self.app.post.hurry()

    def _offer(self, row: Row) -> None:
        app, entry = self.app, row.entry

        def star() -> None:
            app.clerk.write(store.star, app.player.id, entry.member, not row.starred)
            app.post.hurry()

        def meet(mode: Mode) -> None:
            job = app.job(with_database, _adopt, entry)
            then = lambda agent: app.open(Lobby(app, entry.game, mode, agent))  # noqa: E731
            app.open(Working(app, f"Fetching {entry.agent}", job, then))

        answers = {} if row.you else {"Unstar" if row.starred else "Star": star}
        answers |= {mode.title: partial(meet, mode) for mode in (WATCH, CHALLENGE)}
        words = f"{entry.agent} is ranked {row.rank}, with {in_units(row.score, entry.game)}."
        app.open(Question(app, row.label, words, answers))


def _chips(ui: Ui, area: FRect, choices: Mapping[T, str], value: T, hint: str) -> T:
    """Like tabs, but each is a stop for the focus, so that two sets can share a row."""
    for (each, label), place in zip(choices.items(), columns(area, len(choices), 4), strict=True):
        if ui.tile(place, label, each == value, hint).chosen:
            value = each
        ink = TEXT if each == value else MUTED
        ui.canvas.text(label, place.center, STRONG._replace(size=14), ink, "center")
    return value


def _status(board: Board) -> tuple[str, bool]:
    """A line about the board, and whether it needs attention."""
    if board.trouble:
        return board.trouble, True
    if waiting := len(board.waiting):
        return f"Confirming scores by replaying them: {waiting:,} to go…", False
    day = course.date_of(course.today())
    unit = catalog.game(board.game).score_unit
    return (
        f"Scores are {unit}, all replayed on this computer. Today is {day.day} {day:%B} (UTC).",
        False,
    )


def enter(app: App, agent: Entry) -> None:
    def entered(score: float) -> None:
        app.say(f"Entered {title(agent)}. Today’s league game: {in_units(score, agent.game)}")
        app.post.hurry()

    job = app.job(with_database, _enter, app.player.id, agent)
    app.open(Working(app, "Playing its league game", job, entered))


def _enter(db: Database, player_id: int, agent: Entry, progress: Progress) -> float:
    card = vetting.card_of(agents.load(db, agent))
    return upkeep.enter_and_play(db, player_id, card, agent.id, progress)


def _adopt(db: Database, entry: store.Contender, progress: Progress) -> Entry:
    if (content := store.card(db, entry)) is None:
        raise Refusal(f"{entry.player} has just entered another agent; choose them again")
    return sharing.adopt(db, cards.decode(content)[0])
