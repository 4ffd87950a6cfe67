"""The box at the end of a game: how it went, and what to do next."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec
from pygame import FRect

from game.agent import Entry, about, title
from game.making import play_needed
from game.store import games
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.faces import Mood, draw_face
from game.ui.kit.figures import TILE, draw_pips, draw_stars, draw_tiles
from game.ui.kit.inputs import Push
from game.ui.kit.theme import BODY, GOLD, HUGE, LABEL, MUTED, STRONG, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screens.replay import open_replay
from game.ui.screens.review import open_review
from game.ui.screens.standing import ladder_from
from game.ui.stage.fanfare import Fanfare
from game.ui.stage.menus import draw_dial

if TYPE_CHECKING:
    from game.ui.stage.stage import Stage

INVITATION = "Your clone is ready: challenge it"
NEXT_RIVAL = "Next rival"
STAR, STAR_EVERY = "★", 0.25  # a figure made of stars is drawn as stars, lit one by one
GRACE = 0.4  # seconds in which a key left over from play does not press a button


class Results(Fanfare):
    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage.app, _verdict(stage), _joyful(stage))
        self.stage, self.session = stage, stage.session
        self._figures = stage.session.match.world.summary(0)
        for controls in stage.people.values():
            self._figures |= controls.summary()
        self._stars = 0  # lit so far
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
        return self.age < GRACE

    def draw(self, ui: Ui) -> None:
        session, figures = self.session, dict(self._figures)
        dial = any(session.skill_of(seat) is not None for seat in range(1, len(session.wins)))
        rows = self.card(ui, 720, 384 + 54 * dial + 48 * (not session.mode.contest))
        if len(session.wins) > 1:
            self._draw_tally(ui, rows.row(130))
        else:
            starred = [label for label, figure in figures.items() if STAR in figure]
            label = (starred or list(figures))[0]
            self._draw_score(ui, rows.row(130), label, figures.pop(label))
        draw_tiles(ui.canvas, rows.row(TILE + 4), figures)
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

    def _draw_score(self, ui: Ui, row: FRect, label: str, figure: str) -> None:
        """The main figure, beside the player's best."""
        canvas, session, x = ui.canvas, self.session, row.centerx
        if STAR in figure:
            if self._stars < min(figure.count(STAR), int(self.age / STAR_EVERY)):
                self._stars += 1
                self.effects.play("reward", 2 * self._stars)
            draw_stars(canvas, (x, row.top + 46), 38, self._stars)
        else:
            canvas.text(label.upper(), (x, row.top + 10), LABEL, MUTED, "center")
            canvas.text(figure, (x, row.top + 58), HUGE, TEXT, "center", row.width)
        foot = x, row.top + 106
        if session.new_best:
            canvas.text("New personal best", foot, STRONG, GOLD, "center")
        elif best := session.cast.bests.get(session.journal.listing.title):
            canvas.text(f"Your best: {best.text}", foot, BODY, MUTED, "center")

    def _draw_tally(self, ui: Ui, row: FRect) -> None:
        session, canvas, places = self.session, ui.canvas, columns(row, len(self.session.wins))
        for seat, (name, place) in enumerate(zip(self.stage.names(), places, strict=True)):
            won, x, rounds = session.match.world.won(seat), place.centerx, session.game.first_to
            mood: Mood = "calm" if won is None else "pleased" if won else "corrected"
            draw_face(canvas, name, (x - 30, place.top + 34), 64, mood)
            at = x + 14, place.top + 44
            canvas.text(str(session.wins[seat]), at, HUGE, GOLD if won else TEXT)
            canvas.text(name, (x, place.top + 86), STRONG, MUTED, "center", place.w)
            pips = FRect(x - 10 * rounds, place.top + 106, 20 * rounds, 12)
            draw_pips(canvas, pips, session.wins[seat], rounds, GOLD)

    def _draw_buttons(self, ui: Ui, rows: Stack, buttons: dict[str, Callable[[], Any]]) -> None:
        places = columns(rows.row(48), len(buttons))
        hints = {"Review": "The few moves where the expert most disagreed with you."}
        if rival := self._next_rival():
            hints[NEXT_RIVAL] = f"{title(rival)}: {about(rival)}"
        for place, (label, action) in zip(places, buttons.items(), strict=True):
            colour = ui.accent if place is places[0] else None
            if ui.button(place, label, colour, hint=hints.get(label, "")):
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
        session = self.session
        buttons: dict[str, Callable[[], Any]] = {}
        onward = session.game.next_picks(session.lineup.picks, session.match.world)
        if rival := self._next_rival():
            buttons[NEXT_RIVAL] = lambda: self._take_on(rival)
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

    def _next_rival(self) -> Entry | None:
        """The next rung of the ladder, for a player who has beaten a built-in bot."""
        beaten = self.session.agent_in(1) if len(self.session.wins) == 2 else None
        above = ladder_from(beaten.entry)[1:] if beaten and self.session.champion == 0 else []
        return above[0] if above else None

    def _take_on(self, rival: Entry) -> None:
        from game.ui.stage.stage import start

        lineup = msgspec.structs.replace(self.session.lineup, rivals=[rival.id])
        self.app.settings.lineup(lineup.game, lineup.mode).rivals = [rival.id]
        self.back()
        start(self.app, lineup)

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


def _joyful(stage: "Stage") -> bool:
    session = stage.session
    if len(session.wins) > 1:
        return session.champion in stage.people
    return session.new_best or bool(session.match.world.won(0))


def _verdict(stage: "Stage") -> str:
    session, world = stage.session, stage.session.match.world
    if session.new_best and not world.won(0):
        return "A new record"
    if len(session.wins) == 1:
        return {True: "Well played", False: "Game over", None: "That’s the end"}[world.won(0)]
    winner = next((seat for seat in range(world.seats) if world.won(seat)), None)
    if winner is None:
        return "A draw"
    prize = "the round" if session.champion is None else "the match"
    alone = winner == 0 and len(stage.people) == 1
    return f"You win {prize}" if alone else f"{stage.names()[winner]} wins {prize}"
