"""The league beside the Teach screen: the two leaderboards, and a league game after each game."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.catalog import GAMES
from game.league import membership, vetting
from game.league.board import Board, Row
from game.league.upkeep import Wanted
from game.store import league as store
from game.store.database import Database
from game.store.league import LOCAL, Contender, Member
from game.ui.kit.canvas import Stack
from game.ui.kit.theme import FAINT, GOLD, MUTED, RAISED, SMALL
from game.ui.kit.widgets import Ui
from game.ui.league.parts import Feed, draw_row
from game.ui.league.turns import Turns
from learners.events import Advised, Ended, Event, Moved

if TYPE_CHECKING:
    from game.ui.stage.stage import Stage

ROW = 27
NEW_LOOK_AFTER = 1.0  # seconds in which the board was not drawn


def attach(stage: "Stage") -> None:
    Turns(stage)
    if stage.session.game.name in GAMES:
        Beside(stage)


class Beside:
    def __init__(self, stage: "Stage") -> None:
        self.stage, self.app, self.session = stage, stage.app, stage.session
        self.pupil, self.feed = stage.session.cast.pupil, Feed(stage.app)
        self._learned = self._learning
        self._advised = False
        """Whether it has been given advice or shown a move in this lesson."""
        self._drawn = "", 0.0
        self._offer = ""
        stage.session.listeners.append(self._observe)
        stage.on_close.append(self._leave)
        self.app.when(self.app.clerk.ask(self._standing), lambda found: self._add_pages(*found))

    @property
    def _learning(self) -> tuple[int, int]:
        return self.pupil.entry.moves, self.pupil.entry.presses

    def _observe(self, event: Event) -> None:
        if event.seat != 0 or not self.session.mode.learning:
            return
        shown = isinstance(event, Moved) and event.chose.by_person
        self._advised |= shown or isinstance(event, Advised)
        if isinstance(event, Ended):
            self._play_league_game()

    def _play_league_game(self) -> None:
        if self._learning != self._learned:
            self._learned = self._learning
            self.app.post.taught(self.pupil, self._advised)

    def _leave(self) -> None:
        session, listing = self.session, self.session.journal.listing
        if session.mode.learning and listing.resumable:
            self.app.clerk.write(
                store.leave_unfinished, listing.id, listing.player_id, listing.game
            )
        self._play_league_game()
        self.app.post.enter_pupils()

    def _standing(self, db: Database) -> tuple[Member, Contender | None]:
        me = membership.member(db, self.session.player_id)
        return me, store.contender(db, LOCAL, self.session.game.name, me.member)

    def _add_pages(self, me: Member, own: Contender | None) -> None:
        if not me.boards:
            return
        for page in ("Friends", "Everyone"):
            self.stage.panel.pages[page] = partial(self._draw, page.lower())
        followed = own.agent_id == self.pupil.entry.id if own and own.shared else me.league == LOCAL
        if not (followed or me.enters_lessons):
            self._offer = f"Enter {self.pupil.entry.name} in the league"
            self.stage.pause_items[self._offer] = self._enter

    def _enter(self) -> None:
        del self.stage.pause_items[self._offer]
        self._offer, card = "", vetting.card_of(self.pupil)
        self.app.clerk.write(membership.enter, self.session.player_id, card, self.pupil.entry.id)
        self.app.post.hurry()
        self.app.say(f"{card.name} is your entry now")

    def _draw(self, which: str, ui: Ui, area: FRect) -> None:
        game = self.session.game.name
        anew = self._drawn[0] != which or ui.time - self._drawn[1] > NEW_LOOK_AFTER
        if anew and self.app.top is self.stage:
            self.app.clerk.write(store.log_look, self.session.player_id, game, which)
        self._drawn = which, ui.time
        if (board := self.feed.board(Wanted(game))) is None:
            return
        places, ranked = Stack(area, gap=0), board.friends if which == "friends" else board.rows
        for row in around_you(ranked, int((area.height - 20) // ROW)):
            place = places.row(ROW)
            if row.you:
                ui.canvas.box(place, RAISED, 6)
            draw_row(ui, place, row)
        if not ranked and not board.waiting:
            words = f"When this game ends, {self.pupil.entry.name} plays a league game."
            ui.canvas.text(words, area.center, SMALL, FAINT, "center", area.width)
        ink = GOLD if board.trouble else MUTED
        at = area.left, area.bottom - 6
        ui.canvas.text(self._note(board, which), at, SMALL._replace(size=13), ink, widest=area.w)

    def _note(self, board: Board, which: str) -> str:
        if board.trouble:
            return board.trouble
        if board.own in board.waiting:
            return "Playing its league game…"
        if board.waiting:
            return f"Confirming {len(board.waiting):,} more…"
        if self._offer:
            return f"{self.pupil.entry.name} is not entered. The pause menu can enter it."
        if which == "friends" and not any(row.starred for row in board.rows):
            return "Star players on the League screen to see them here."
        return f"{self.session.game.score_unit.capitalize()} in the latest league game"


def around_you(rows: list[Row], most: int) -> list[Row]:
    """The leader, and as many of your nearest rivals as fit."""
    you = next((number for number, row in enumerate(rows) if row.you), 0)
    first = max(min(you - (most - 1) // 2, len(rows) - most + 1), 1)
    return rows[:1] + rows[first : first + most - 1]
