"""The box at the end of a game: how it went, and what to do next."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pygame import FRect

from game.making import play_needed
from game.store import games
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.faces import Mood, draw_face
from game.ui.kit.inputs import Push
from game.ui.kit.theme import BODY, GOLD, HUGE, MUTED, STRONG, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screens.dialogs import Dialog
from game.ui.screens.replay import open_replay
from game.ui.screens.review import open_review
from game.ui.stage.menus import draw_dial
from game.ui.stage.watch_panel import draw_figures

if TYPE_CHECKING:
    from game.ui.stage.stage import Stage

INVITATION = "Your clone is ready: challenge it"
GRACE = 0.4  # seconds in which a key left over from play does not press a button


class Results(Dialog):
    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage.app, _verdict(stage))
        self.stage, self.session, self._opened = stage, stage.session, stage.app.time
        self._needed: int | None = None
        """The moves until the player has a clone, where that is news."""
        session = self.session
        if session.game.challenge_seats and not session.mode.contest:
            counted = self.app.clerk.ask(games.own_move_count, session.player_id, session.game.name)
            self.app.when(counted, lambda n: setattr(self, "_needed", play_needed(session.game, n)))

    def push(self, push: Push) -> bool:
        shared = self.stage.keys.find(push)
        if push.down and shared and shared.action == "restart":
            self._go_on()
        return self.app.time - self._opened < GRACE

    def draw(self, ui: Ui) -> None:
        session = self.session
        rivals = len(session.wins) > 1
        dial = any(session.skill_of(seat) is not None for seat in range(1, len(session.wins)))
        rows = self.card(ui, 640, 328 + 136 * rivals + 54 * dial + 54 * (not session.mode.contest))
        if session.new_best:
            corner = rows.rest.right, rows.rest.top - 32
            width = ui.canvas.text("New personal best", corner, STRONG, GOLD, "midright")
            ui.canvas.star((corner[0] - width - 16, corner[1]), 10, GOLD)
        if rivals:
            self._draw_tally(ui, rows.row(126))
        draw_figures(ui, rows.row(160), session.match.world.summary(0))
        buttons = self._buttons()
        self.focus.key = self.focus.key or next(iter(buttons))
        if dial:
            session.lineup.skill = draw_dial(ui, rows.row(), session.lineup.skill)
        self._draw_buttons(ui, rows, buttons)
        self._draw_invitation(ui, rows.row())
        self.note(ui, ui.hint or self._dial_note())

    def closed(self) -> None:
        lineup = self.session.lineup
        self.app.settings.lineup(lineup.game, lineup.mode).skill = lineup.skill
        self.app.save_settings()

    def back(self) -> None:
        self.app.close(self.stage)

    def _draw_tally(self, ui: Ui, row: FRect) -> None:
        session, places = self.session, columns(row, len(self.session.wins))
        for seat, (name, place) in enumerate(zip(self.stage.names(), places, strict=True)):
            won = session.match.world.won(seat)
            mood: Mood = "calm" if won is None else "pleased" if won else "corrected"
            draw_face(ui.canvas, name, (place.centerx - 30, place.top + 40), 64, mood)
            at = place.centerx + 14, place.top + 48
            ui.canvas.text(str(session.wins[seat]), at, HUGE, GOLD if won else TEXT)
            ui.canvas.text(name, (place.centerx, place.top + 96), STRONG, MUTED, "center", place.w)

    def _draw_buttons(self, ui: Ui, rows: Stack, buttons: dict[str, Callable[[], Any]]) -> None:
        places = columns(rows.row(48), len(buttons))
        for place, (label, action) in zip(places, buttons.items(), strict=True):
            hint = "The few moves where the expert most disagreed with you." * (label == "Review")
            if ui.button(place, label, ui.accent if place is places[0] else None, hint=hint):
                action()

    def _draw_invitation(self, ui: Ui, row: FRect) -> None:
        from game.ui.screens.lobby import Lobby

        below = self.app.screens[-3] if self.app.top is self else None
        if self._needed:
            words = f"{self._needed:,} more moves, and your clone can take you on."
            ui.canvas.text(words, row.center, BODY, MUTED, "center")
        elif self._needed == 0 and not isinstance(below, Lobby):
            ui.canvas.text("Your clone has learned from this.", row.center, BODY, MUTED, "center")
        elif isinstance(below, Lobby) and self._needed == 0 and ui.button(row, INVITATION):
            below.challenge_clone()
            self.back()

    def _buttons(self) -> dict[str, Callable[[], Any]]:
        session, buttons = self.session, {}
        onward = session.game.next_picks(session.lineup.picks, session.match.world)
        if len(session.wins) > 1:
            buttons["Next round" if session.champion is None else "Rematch"] = self._go_on
        elif onward is not None:
            buttons = {"Next": lambda: self._move_on(dict(onward)), "Again": self._go_on}
        else:
            buttons["Play again"] = self._go_on
        listing = session.journal.listing
        if listing.own_moves:
            buttons["Review"] = lambda: open_review(self.app, listing)
        if listing.moves:
            buttons["Replay"] = lambda: open_replay(self.app, listing)
        return buttons | {"Leave": self.back}

    def _dial_note(self) -> str:
        before, now = self.session.round_skill, self.session.lineup.skill
        if not self.session.lineup.keep_close or before == now:
            return ""
        return f"Keeping it close: the dial goes from {before} to {now}"

    def _move_on(self, picks: dict[str, Any]) -> None:
        lineup = self.session.lineup
        lineup.picks = picks
        self.app.settings.lineup(lineup.game, lineup.mode).picks.update(picks)
        self.app.save_settings()
        self._go_on()

    def _go_on(self) -> None:
        self.app.close(self)
        self.stage.next_game()


def _verdict(stage: "Stage") -> str:
    session, world = stage.session, stage.session.match.world
    if len(session.wins) == 1:
        return {True: "Well played", False: "Game over", None: "That’s the end"}[world.won(0)]
    winner = next((seat for seat in range(world.seats) if world.won(seat)), None)
    if winner is None:
        return "A draw"
    prize = "the round" if session.champion is None else "the match"
    alone = winner == 0 and len(stage.people) == 1
    return f"You win {prize}" if alone else f"{stage.names()[winner]} wins {prize}"
