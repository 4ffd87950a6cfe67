"""Beside the board in Teach: the pupil, the two keys, its progress, and what is on its mind."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pygame import FRect

from game.ui.kit import charts
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import (
    BAD,
    BODY,
    FAINT,
    GOLD,
    GOOD,
    GROUND,
    HEADING,
    LINE,
    MUTED,
    NAME,
    PANEL,
    SMALL,
    TEXT,
    mix,
)
from game.ui.kit.widgets import Ui
from game.ui.stage.chrome import draw_transport
from learners.learner import Opinion

if TYPE_CHECKING:
    from game.ui.stage.stage import Stage

BARS = 12  # games on a page of the chart; as in the paper, a full page is cleared


class TeachPanel:
    def __init__(self, stage: "Stage") -> None:
        self.stage, self.pupil = stage, stage.session.cast.pupil
        self.pages: dict[str, Callable[[Ui, FRect], None]] = {
            "Likes": self._draw_opinions,
            "Details": self._draw_details,
        }
        self.page = next(iter(self.pages))
        self.parts: dict[str, FRect] = {}
        """Where the "keys", the "tests" and the "page" were drawn."""
        self._thought_at = -1.0
        self._opinions: list[Opinion] = []
        self._remark = ""

    def turn_page(self) -> None:
        titles = list(self.pages)
        self.page = titles[(titles.index(self.page) + 1) % len(titles)]

    def draw(self, ui: Ui, area: FRect) -> None:
        if ui.time - self._thought_at > 0.2 and not self.stage.busy:
            self._thought_at = ui.time
            self._opinions, self._remark = (
                self.pupil.learner.opinions(),
                self.pupil.learner.remark(),
            )
        ui.canvas.panel(area)
        rows = Stack(area.inflate(-40, -32), gap=10)
        self._draw_pupil(ui, rows.row(76))
        self._draw_keys(ui, rows.row(54))
        showing = "Done" if self.stage.session.demonstrating else "Show"
        draw_transport(ui, rows.row(30), self.stage, {"undo press": "Undo", "demonstrate": showing})
        self._draw_charts(ui, rows.row(148).move(0, 6).inflate(0, -8))
        tabs = rows.row(34)
        tabs.width -= 6 + ui.keycap(self._key("page"), (tabs.right - 24, tabs.centery), MUTED)
        self.page = ui.tabs(tabs, {page: page for page in self.pages}, self.page, focusable=False)
        self.parts["page"] = rows.rest
        self.pages[self.page](ui, rows.rest)

    def status(self) -> tuple[str, bool]:
        """What the pupil has to say, and whether it is asking for attention."""
        session, learner = self.stage.session, self.pupil.learner
        if session.demonstrating:
            return "Your turn. I am watching how you do it.", True
        if self._remark:
            return self._remark, True
        if not learner.takes_presses:
            return learner.summary, False
        if self.stage.tempo.frozen:
            return "Frozen. A press now is for my last move.", False
        if self.pupil.entry.presses < 6:
            return self.stage.front.teaching_tip, False
        if self.stage.trainer.torn:
            return "I am torn about this one. Tell me if it is right?", True
        return (
            f"{self.pupil.entry.presses:,} presses on {self.pupil.entry.moves:,} moves so far.",
            False,
        )

    def _draw_pupil(self, ui: Ui, row: FRect) -> None:
        name, (words, asking) = self.pupil.entry.name, self.status()
        draw_face(ui.canvas, name, (row.left + 36, row.centery), 72, self.stage.trainer.mood)
        ui.canvas.text(name, (row.left + 88, row.top + 11), NAME, widest=row.width - 88)
        speech = FRect(row.left + 88, row.top + 26, row.width - 88, 58)
        with ui.canvas.clipped(speech):
            ui.canvas.paragraph(words, speech, SMALL._replace(size=13.5), GOLD if asking else MUTED)

    def _draw_keys(self, ui: Ui, row: FRect) -> None:
        value, when = self.stage.trainer.last_press
        self.parts["keys"] = row
        keys = (("punish", "Bad", BAD, -1), ("reward", "Good", GOOD, 1))
        for (action, label, colour, sign), place in zip(keys, columns(row, 2), strict=True):
            colour = colour if self.pupil.learner.takes_presses else FAINT
            touch = ui.focus.touch(action, place, ui.gesture, ui.seconds * 9, focusable=False)
            flash = max(1 - (ui.time - when) * 3, 0) * (value == sign)
            ui.canvas.box(place, mix(PANEL, colour, 0.14 + 0.1 * touch.light + 0.5 * flash), 12)
            ui.canvas.outline(place, mix(PANEL, colour, 0.6), 12, 1.5)
            ui.keycap(self._key(action), (place.left + 16, place.centery), GROUND, colour)
            words = f"{'+' if sign > 0 else '−'} {label}"
            ui.canvas.text(words, (place.centerx + 10, place.centery + 2), HEADING, TEXT, "center")
            if touch.chosen:
                self.stage.act(action)

    def _draw_bars(self, ui: Ui, area: FRect) -> None:
        session = self.stage.session
        world = session.match.world  # against a rival, there is no score until the end
        playing = [] if world.over or world.seats > 1 else [world.score(0)]
        scores, unit = session.lesson_scores, session.game.unit(session.journal.record.setup)
        page = scores[(len(scores) + len(playing) - 1) // BARS * BARS :] + playing
        plot = charts.caption(ui.canvas, area, unit if world.seats > 1 else f"{unit} per game")
        charts.bars(ui.canvas, plot.inflate(0, -16).move(0, -8), page, ui.accent, BARS)

    def _draw_charts(self, ui: Ui, row: FRect) -> None:
        session, (left, right) = self.stage.session, columns(row, 2, 22)
        self._draw_bars(ui, left)
        self.parts["tests"] = right
        curve = self.pupil.entry.origin.curve
        figure = charts.short(curve[-1][1]) if curve else ""
        plot = charts.caption(ui.canvas, right, f"{session.game.score_unit} in tests", figure)
        if len(curve) > 1:
            charts.lines(ui.canvas, plot, [charts.Series(curve, GOOD)], log=True)
        else:
            charts.empty(ui.canvas, plot.inflate(0, -32), "It plays test games in the background")

    def _draw_opinions(self, ui: Ui, area: FRect) -> None:
        learner = self.pupil.learner
        otherwise = f"No likes to show so far.\n{learner.summary}"
        otherwise += "\nIts settings are in the pause menu." * bool(learner.knobs)
        draw_opinions(ui, area, self._opinions, otherwise)

    def _draw_details(self, ui: Ui, area: FRect) -> None:
        learner = self.pupil.learner
        with ui.canvas.clipped(area):
            ui.canvas.paragraph(f"{learner.title}. {learner.details}", area, SMALL)

    def _key(self, action: str) -> str:
        return self.stage.keys.label(action, self.stage.app.using_pad)


def draw_opinions(ui: Ui, area: FRect, opinions: list[Opinion], otherwise: str) -> None:
    if not opinions:
        ui.canvas.paragraph(otherwise, area.inflate(-40, -40), BODY, FAINT, centred=True)
    rows = Stack(area, gap=0)
    for opinion in opinions[: int(area.height // 26)]:
        row, likes = rows.row(26), opinion.liking >= 0
        colour = mix(PANEL, GOOD if likes else BAD, 1 if opinion.sure else 0.5)
        length = max(abs(opinion.liking) * 30, 3)
        ui.canvas.box(
            FRect(row.x + 30 - (0 if likes else length), row.y + 8, length, 10), colour, 2
        )
        ui.canvas.box(FRect(row.left + 30, row.top, 1, row.height), LINE, 0)
        verdict, ink = ("sure", TEXT) if opinion.sure else ("not sure yet", MUTED)
        used = ui.canvas.text(
            verdict, row.midright, SMALL, GOLD if opinion.sure else FAINT, "midright"
        )
        words = f"{'Likes' if likes else 'Dislikes'} {opinion.words}"
        style = BODY._replace(size=15)
        ui.canvas.text(words, (row.left + 72, row.centery), style, ink, widest=row.w - 80 - used)
