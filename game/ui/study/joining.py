"""Opening a study file: consent first, and only then a folder, a number and a place."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game import catalog
from game.refusal import Refusal
from game.store.studies import Participant
from game.study import assignment, participation, study_file
from game.study.study_file import StudyFile
from game.ui.app import App
from game.ui.background import connected, in_background
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.theme import BODY, LABEL, MUTED
from game.ui.kit.widgets import Ui
from game.ui.league.browser import FolderBrowser
from game.ui.screen import PAGE
from game.ui.screens.dialogs import NameBox, Question
from game.ui.study.agreement import Agreement
from game.ui.study.home import StudyHome

TEXT_PANEL, FACTS = FRect(64, 108, 740, 464), FRect(828, 108, 388, 464)


def offer_study(app: App, path: Path) -> None:
    def read(study: StudyFile) -> None:
        asked = app.clerk.ask(participation.enrolment, app.player.id, study.design)
        app.when(asked, lambda who: show(study, who))

    def show(study: StudyFile, who: Participant | None) -> None:
        if all(screen.takes_files for screen in app.screens):
            app.open(StudyHome(app, who) if who else Consent(app, study))

    app.when(in_background(study_file.read, path), read)


class StudyBrowser(FolderBrowser):
    def heading(self, ui: Ui, title: str, subtitle: str = "") -> None:
        super().heading(ui, title, "The one that the researcher shared with you")


class Consent(Agreement):
    takes_files = False

    def __init__(self, app: App, study: StudyFile) -> None:
        super().__init__(app, study.design)
        self.folder = study.folder
        self.joining = False
        self.focus.key = "No, thank you"

    def draw(self, ui: Ui) -> None:
        self.heading(ui, self.design.title, "An invitation to a study")
        self.draw_text(ui, TEXT_PANEL)
        self._draw_facts(ui)
        agree, decline = columns(FRect(PAGE.left, 588, PAGE.width, 52), 2, 24)
        label = "Joining…" if self.joining else "I have read this, and agree to take part"
        if ui.button(agree, label, enabled=not self.joining, key="agree"):
            self._agree()
        if ui.button(decline, "No, thank you", enabled=not self.joining, hint="Nothing is stored."):
            self.back()
        self.footer(ui)

    def back(self) -> None:
        if not self.joining:
            super().back()

    def _draw_facts(self, ui: Ui) -> None:
        """These are the game's own words, so that they are true whatever the study file says."""
        where = "Results stay on this computer until you send the researcher your file."
        if self.folder:
            where = f"They go to a folder that others in the study can read too:\n{self.folder}"
        facts = {
            "What is recorded": (
                f"In this study's games of {catalog.game(self.design.game).title}: your presses "
                "and their timing, what the agent learns, and which of the study's pages you open."
            ),
            "Under which name": "A random code. Your name and your other games are left out.",
            "Where results go": where,
            "If you change your mind": "Withdraw at any time, and they are deleted.",
        }
        ui.canvas.panel(FACTS)
        rows = Stack(FACTS.inflate(-48, -48), gap=0)
        with ui.canvas.clipped(FACTS):
            for label, words in facts.items():
                ui.canvas.text(label.upper(), rows.row(26).midleft, LABEL, ui.accent)
                rows.row(ui.canvas.paragraph(words, rows.rest, BODY._replace(size=15), MUTED) + 14)

    def _agree(self) -> None:
        if self.design.numbered:
            title = "Type the number that the researcher gave you"
            self.app.open(NameBox(self.app, title, "", self._take_number, 8))
        else:
            self._join(self.folder, None)

    def _take_number(self, typed: str) -> None:
        try:
            self._join(self.folder, assignment.checked_number(typed))
        except Refusal as refusal:
            self.app.complain(refusal)
            self._agree()

    def _join(self, folder: Path | None, number: int | None) -> None:
        app, self.joining = self.app, True

        def failed(error: Exception) -> None:
            self.joining = False
            if not isinstance(error, participation.NoFolder):
                return app.complain(error)
            browser = StudyBrowser(app, partial(self._join, number=number))
            words = f"{error}\nIf it is somewhere else on this computer, you can point it out."
            answers = {"Find the folder": lambda: app.open(browser)}
            return app.open(Question(app, "Where is the study’s folder?", words, answers))

        work = connected, participation.enrol, app.player.id, self.design, folder, number
        app.when(in_background(*work), lambda who: app.close(self, StudyHome(app, who)), failed)
