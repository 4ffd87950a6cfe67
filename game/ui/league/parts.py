"""What the screens here share: a board that stays fresh, its rows, and a list to pick from."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pygame import FRect

from game import names
from game.league.board import Board, Row, board, score_text
from game.league.upkeep import Wanted
from game.store import players
from game.store.database import Database
from game.store.players import Player
from game.ui.app import App
from game.ui.kit.canvas import Point
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import BAD, BODY, GOLD, GROUND, LABEL, MUTED, SMALL, STRONG, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screens.dialogs import Dialog


class Feed:
    """The board that a screen shows, read again whenever the post has news."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._boards: dict[Wanted, Board] = {}
        self._asked: tuple[Wanted, int] | None = None

    def board(self, wanted: Wanted) -> Board | None:
        """None until it has first been read."""
        app = self.app
        app.post.watch(wanted)
        if self._asked != (wanted, app.post.revision):
            self._asked = wanted, app.post.revision
            asked = app.clerk.ask(board, app.player.id, *wanted)
            app.when(asked, lambda found: self._boards.update({wanted: found}))
        return self._boards.get(wanted)


def players_by_name(db: Database) -> list[Player]:
    return sorted(players.everyone(db), key=lambda player: names.folded(player.name))


def draw_row(ui: Ui, area: FRect, row: Row) -> None:
    """Rank, face, names and score, sized to the area's height."""
    text, y, unit = ui.canvas.text, area.centery, area.height / 44
    style = STRONG if area.height > 36 else STRONG._replace(size=14)
    text(
        str(row.rank),
        (area.left + 54 * unit, y),
        style,
        GOLD if row.rank <= 3 else MUTED,
        "midright",
    )
    draw_face(ui.canvas, row.entry.player, (area.left + 86 * unit, y), 34 * unit)
    right = area.right - 16 * unit
    right -= text(score_text(row.score), (right, y), style, TEXT, "midright") + 30
    left, name = area.left + 114 * unit, f"{row.label} (you)" if row.you else row.label
    left += text(
        name, (left, y), style, ui.accent if row.you else TEXT, widest=(right - left) * 0.62
    )
    if row.starred:
        ui.canvas.star((left + 14, y), 5 + 3 * unit, GOLD)
        left += 20
    text(row.entry.agent, (left + 10, y + 1), SMALL, MUTED, widest=right - left)


def draw_badge(ui: Ui, at: Point, count: int) -> None:
    if count:
        ui.canvas.circle(at, 12, BAD)
        ui.canvas.text(str(count) if count < 10 else "9+", at, LABEL, GROUND, "center")


class Option(NamedTuple):
    label: str
    detail: str
    chosen: Callable[[], Any]
    face: bool = False
    selected: bool = False


class Picker(Dialog):
    MOST_ROWS = 6

    def __init__(self, app: App, title: str, words: str, options: Sequence[Option]) -> None:
        super().__init__(app, title)
        self.words, self.options = words, options

    def draw(self, ui: Ui) -> None:
        height = 54 * min(len(self.options), self.MOST_ROWS)
        rows = self.card(ui, 700, 224 + height)
        ui.canvas.paragraph(self.words, rows.row(54), BODY._replace(size=16))
        for option, row, key in ui.rows(rows.row(height - 6), "options", self.options, 48):
            if ui.tile(row, key, option.selected).chosen:
                self.app.close(self)
                option.chosen()
            if option.face:
                draw_face(ui.canvas, option.label, (row.left + 34, row.centery), 34)
            left, right = row.left + (62 if option.face else 20), row.right - 18
            left += ui.canvas.text(option.label, (left, row.centery), STRONG, widest=320)
            at = right, row.centery
            ui.canvas.text(option.detail, at, SMALL, MUTED, "midright", right - left - 16)
        if ui.button(rows.row(48), "Cancel"):
            self.back()
