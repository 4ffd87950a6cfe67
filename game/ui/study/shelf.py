"""The player's studies, and a way to open a study file without dropping it on the window."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path

import click
import platformdirs
from pygame import FRect

from game import catalog
from game.league.sharing import free_path
from game.refusal import Refusal
from game.store import studies
from game.store.studies import Participant
from game.study import study_file
from game.ui.app import App
from game.ui.background import in_background
from game.ui.kit.canvas import columns
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import BODY, FAINT, MUTED, SMALL, STRONG
from game.ui.kit.widgets import Ui
from game.ui.kit.wording import date_text
from game.ui.league.browser import LONGEST_PATH
from game.ui.league.cards import outbox
from game.ui.league.parts import Option, Picker
from game.ui.screen import PAGE, Screen
from game.ui.screens.dialogs import NameBox, Question
from game.ui.study.home import StudyHome
from game.ui.study.joining import StudyBrowser, offer_study

MOST_FILES = 50
LIST, BUTTONS = FRect(PAGE.topleft, (PAGE.width, 464)), FRect(PAGE.left, 588, PAGE.width, 52)


class Studies(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.joined: list[Participant] | None = None

    def shown(self) -> None:
        asked = self.app.clerk.ask(studies.participants, self.app.player.id)
        self.app.when(asked, lambda joined: setattr(self, "joined", joined))

    def draw(self, ui: Ui) -> None:
        app = self.app
        self.heading(ui, "Studies", "Help a researcher or a class find out how people teach")
        if self.joined is None:
            return
        for who, row, key in ui.rows(LIST, "studies", self.joined, 68):
            if ui.tile(row, key).chosen:
                app.open(StudyHome(app, who))
            _draw_study(ui, row, who)
        if not self.joined:
            words = "You are in no study. If you were given a study file, drop it on this window."
            ui.canvas.text(words, LIST.center, BODY, FAINT, "center")
            words = "To run one of your own, save the sample study and edit it."
            ui.canvas.text(words, LIST.move(0, 30).center, BODY, FAINT, "center")
        find, typed, sample = columns(BUTTONS, 3)
        if ui.button(find, "Open a study file", None if self.joined else ui.accent):
            usual = platformdirs.user_downloads_path(), platformdirs.user_desktop_path()
            self._offer_files(*usual, platformdirs.user_documents_path())
        if ui.button(typed, "Type its path"):
            app.open(NameBox(app, "Where is the study file?", "", self._open_typed, LONGEST_PATH))
        if ui.button(sample, "Save a sample study", hint="A text file to edit and hand out."):
            app.when(in_background(_save_sample, outbox().parent), self._show_sample)
        self.footer(ui)

    def _show_sample(self, path: Path) -> None:
        words = (
            f"{path}\n\nOpen it in a text editor, and write your own title and consent text. "
            "Then hand it out: each participant drops it on their window."
        )
        answers: dict[str, Callable[[], object]] = {
            "Open the folder": lambda: in_background(click.launch, str(path.parent)),
            "Try it": partial(offer_study, self.app, path),
        }
        self.app.open(Question(self.app, "The sample study is saved", words, answers, "Done"))

    def _open_typed(self, text: str) -> None:
        offer_study(self.app, Path(os.path.expanduser(text.strip('"'))))  # noqa: PTH111

    def _offer_files(self, *folders: Path) -> None:
        app = self.app

        def offer(found: dict[Path, str]) -> None:
            options = [
                Option(path.name, title, partial(offer_study, app, path))
                for path, title in found.items()
            ]
            browse = lambda: app.open(StudyBrowser(app, self._offer_files))  # noqa: E731
            options.append(Option("Look in another folder…", "", browse))
            names = ", ".join(folder.name or str(folder) for folder in folders)
            words = f"{'Found' if found else 'None was found'} in: {names}"
            app.open(Picker(app, "Open a study file", words, options))

        app.when(in_background(_study_files, folders), offer)


def _save_sample(folder: Path) -> Path:
    path = free_path(folder, "Understudy study", ".toml")
    path.write_bytes(files("levels").joinpath("study.toml").read_bytes())
    return path


def _draw_study(ui: Ui, row: FRect, who: Participant) -> None:
    text, left = ui.canvas.text, row.left + 76
    draw_face(ui.canvas, who.code, (row.left + 40, row.centery), 44)
    text(who.design.title, (left, row.centery - 11), STRONG, widest=860)
    about = f"{catalog.game(who.design.game).title}. Joined {date_text(who.consented)}"
    text(about, (left, row.centery + 13), SMALL, MUTED)
    text(who.code, (row.right - 24, row.centery), STRONG, MUTED, "midright")


def _study_files(folders: tuple[Path, ...]) -> dict[Path, str]:
    """Each with its title. A faulty one is listed too, so that choosing it says what is wrong."""
    found = {}
    for path in [path for folder in folders for path in folder.glob("*.[tT][oO][mM][lL]")][
        :MOST_FILES
    ]:
        found[path] = ""
        with suppress(Refusal):
            found[path] = study_file.read(path).design.title
    return found
