"""One experiment as it runs: its settings, a live chart, and our figures beside the paper's."""

import time
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from pygame import FRect

from game.lab import files
from game.lab.report import Claim, Report, Row
from game.lab.study import Study, experiment, watched
from game.ui.app import App
from game.ui.front import front_of
from game.ui.jobs import Job
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.theme import BAD, BODY, GOLD, GOOD, LABEL, MUTED, SMALL, STRONG, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screen import Screen
from game.ui.screens.lab_plot import Plot
from learners.knob import Knob, settled

SIDE, CHART, TABLE = FRect(64, 108, 400, 540), FRect(480, 108, 736, 332), FRect(480, 448, 736, 200)
PAPER, FINDINGS, EVERY = PAGES = "Published", "Findings", "All figures"
SETTLING = 0.6  # seconds from the last touch of a slider to the next run
FIGURES = (("Ours", 500), ("95% interval", 640), ("Paper", 706))  # and each one's right edge
DIGITS = STRONG._replace(size=15)  # in a small window, lighter type loses its decimal points
INKS = {"Found": GOOD, "Not found": BAD, "So far": GOLD, "Too early": MUTED}


class Bench(Screen):
    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.name, self.design = name, experiment(name)
        self.accent, full = front_of(self.design.game.name).accent, self.design.trials
        sizes = {n: f"{n:,}" for n in (max(full // part, 2) for part in (20, 10, 4, 2, 1))}
        seeds = {n: str(n) for n in range(10)}
        self.knobs = (
            *self.design.knobs,
            Knob("trials", "Trials", sizes, full, dict.fromkeys(sizes, "More trials, less doubt.")),
            Knob("seed", "Seed", seeds, 0, dict.fromkeys(seeds, "Another seed, other luck.")),
        )
        self.picks = settled(self.knobs, {})
        self.report: Report | None = None
        self.job: Job | None = None
        self.chart, self.page, self._plot = 0, PAPER, Plot()
        self._due: float | None = app.time
        self._saved: Path | None = None

    @property
    def running(self) -> bool:
        return self.job is not None or self._due is not None

    def update(self, seconds: float) -> None:
        if self._due is not None and self.app.time >= self._due:
            self._start()
        if self.job and self.job.partial:
            self.report = self.job.partial
        self.resting_rate = 10 if self.running else Screen.resting_rate

    def closed(self) -> None:
        self.stop()

    def stop(self) -> None:
        """What has been found so far stays on show."""
        if self.job:
            self.job.cancel()
        self.job = self._due = None

    def draw(self, ui: Ui) -> None:
        self.heading(ui, self.design.title, self.design.source)
        self._draw_side(ui)
        ui.canvas.panel(CHART)
        if self.report:
            self._draw_chart(ui, self.report)
            self._draw_table(ui, self.report)
        else:
            words = "Running the first trials…" if self.running else "Stopped before any result."
            ui.canvas.text(words, CHART.center, BODY, MUTED, "center")
        self.footer(ui)

    def _start(self) -> None:
        study = Study(self.name, self.picks["trials"], self.picks["seed"], dict(self.picks))
        self.job, self._due = self.app.job(watched, study), None
        job = self.job

        def finish(report: Report) -> None:
            if self.job is job:
                self.report, self.job = report, None

        def fail(error: Exception) -> None:
            self.stop()
            self.app.complain(error)

        self.app.when(job.future, finish, fail)

    def _rerun(self, delay: float) -> None:
        self.stop()
        self.report, self._saved, self._due = None, None, self.app.time + delay

    def _save(self, report: Report) -> None:
        def tell(paths: list[Path]) -> None:
            self._saved = paths[0]
            self.app.say("Saved the chart and its figures")

        name = f"{self.name}-{time.strftime('%Y%m%d-%H%M%S')}"
        self.app.when(self.app.thinker.submit(files.save, report, name, files.usual_folder()), tell)

    def _draw_side(self, ui: Ui) -> None:
        rows, report = Stack(SIDE, gap=6), self.report
        ui.canvas.paragraph(self.design.question, rows.row(76), BODY, TEXT)
        for knob in self.knobs:
            if _turn(ui, rows.row(48), knob, self.picks):
                self._rerun(SETTLING)
        rows.row(6)
        done = report.done if report else 0.0
        ui.progress(rows.row(8), done)
        state = f"{'Running' if self.running else 'Stopped'}: {done:.0%} of the trials"
        if report and done == 1:
            ui.canvas.text(report.answer, rows.row(28).midleft, STRONG, GOLD)
        else:
            ui.canvas.text(state, rows.row(28).midleft, SMALL, MUTED)
        run, save = columns(rows.row(50), 2)
        if ui.button(run, "Stop" if self.running else "Run again", key="run"):
            self.stop() if self.running else self._rerun(0)
        if ui.button(save, "Save chart and CSV", ui.accent, enabled=bool(report)) and report:
            self._save(report)
        rows.row(2)
        note = self.design.about
        if self._saved:
            note = f"Saved as {self._saved.name}, with two CSV files, in {self._saved.parent}"
        ui.canvas.paragraph(note, rows.rest, SMALL, GOLD if self._saved else MUTED)

    def _draw_chart(self, ui: Ui, report: Report) -> None:
        charts, bar = report.charts, FRect(CHART.left + 12, CHART.top + 10, CHART.width - 24, 34)
        self.chart = min(self.chart, len(charts) - 1)  # an early report may have fewer
        if len(charts) > 1:
            self.chart = ui.tabs(bar, dict(enumerate(c.title for c in charts)), self.chart)
        else:
            ui.canvas.text(charts[0].title, bar.center, BODY, TEXT, "center")
        area = FRect(bar.left, bar.bottom + 4, bar.width, CHART.bottom - bar.bottom - 10)
        self._plot.draw(ui.canvas, area, charts[self.chart])

    def _draw_table(self, ui: Ui, report: Report) -> None:
        published = [row for row in report.rows if row.published is not None]
        pages: dict[str, list[Any]] = {
            PAPER: published,
            FINDINGS: report.claims,
            EVERY: report.rows,
        }
        titles = {page: page for page in PAGES if pages[page]}
        shown = self.page if self.page in titles else FINDINGS
        if (page := ui.tabs(FRect(TABLE.left, TABLE.top, 410, 34), titles, shown)) != shown:
            self.page = page
        for heading, right in FIGURES if page != FINDINGS else ():
            at = TABLE.left + right, TABLE.top + 22
            ui.canvas.text(heading.upper(), at, LABEL, MUTED, "midright")
        area = FRect(TABLE.left, TABLE.top + 40, TABLE.width - 12, TABLE.height - 40)
        for item, place, key in ui.rows(area, page, pages[page], 27):
            if isinstance(item, Claim):
                _draw_claim(ui, place, key, item, report.verdict(item))
            else:
                _draw_row(ui, place, key, item)


def _turn(ui: Ui, row: FRect, knob: Knob, picks: dict[str, Any]) -> bool:
    """A slider, where the choices are numbers. True if it has moved."""
    values, before = list(knob.choices), picks[knob.key]
    if isinstance(before, str):
        return ui.knob(row, knob, picks)
    words, hint = knob.choices[before], (knob.hints or {}).get(before, "")
    place = ui.slider(row, knob.label, values.index(before), range(len(values)), words, hint)
    picks[knob.key] = values[place]
    return values[place] != before


def _draw_row(ui: Ui, place: FRect, key: Hashable, row: Row) -> None:
    words = f"{row.condition[0].upper()}{row.condition[1:]}: {row.measure}"
    ui.tile(place, key, hint=words, radius=6)
    ui.canvas.text(words, (place.left + 12, place.centery), SMALL, MUTED, widest=425)
    for text, (_, right), ink in zip(row.texts(), FIGURES, (TEXT, MUTED, GOLD), strict=True):
        ui.canvas.text(text, (place.left + right, place.centery), DIGITS, ink, "midright")


def _draw_claim(ui: Ui, place: FRect, key: Hashable, claim: Claim, verdict: str) -> None:
    evidence = "needs more trials" if verdict == "Too early" else claim.evidence
    ui.tile(place, key, hint=f"{claim.words} ({evidence})", radius=6)
    ui.canvas.text(verdict.upper(), (place.left + 12, place.centery), LABEL, INKS[verdict])
    used = 112 + ui.canvas.text(claim.words, (place.left + 104, place.centery), SMALL, widest=520)
    at = place.right - 12, place.centery
    ui.canvas.text(evidence, at, SMALL, MUTED, "midright", place.width - used - 20)
