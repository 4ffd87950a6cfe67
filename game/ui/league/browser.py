"""A small folder browser, for keyboard, mouse and pad."""

import os
import string
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs
from pygame import FRect

from game.league import cards
from game.refusal import Refusal
from game.ui.app import App
from game.ui.background import in_background
from game.ui.kit.canvas import columns
from game.ui.kit.theme import BODY, FAINT, GOLD, GROUND, MUTED, SMALL, STRONG
from game.ui.kit.widgets import Ui
from game.ui.screen import Screen
from game.ui.screens.dialogs import NameBox

PLACES, PATH, LIST = FRect(64, 108, 260, 460), FRect(348, 108, 868, 48), FRect(348, 168, 868, 400)
SYNCED = ("Dropbox", "OneDrive", "Google Drive", "Nextcloud", "Sync")
LONGEST_PATH = 400


class Listing(NamedTuple):
    path: Path
    folders: list[Path]
    cards: int


def listing(path: Path) -> Listing:
    try:
        path = path.expanduser().absolute()
        with os.scandir(path) as found:
            shown = [each for each in found if each.name[0] != "." and each.name.isprintable()]
    except (OSError, RuntimeError) as error:
        raise Refusal(f"{path} cannot be opened: {getattr(error, 'strerror', error)}") from None
    inside = [Path(each) for each in shown if _is_folder(each)]
    count = sum(each.name.lower().endswith(cards.SUFFIX) for each in shown)
    return Listing(path, sorted(inside, key=lambda each: each.name.casefold()), count)


def places() -> dict[str, Path]:
    """Those of the usual starting points that this computer has."""
    usual = {
        "Home": Path.home(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        **{name: Path.home() / name for name in SYNCED},
        **{f"Drive {letter}:": Path(f"{letter}:/") for letter in string.ascii_uppercase},
        **{"Volumes": Path("/Volumes"), "Media": Path("/media"), "Mounts": Path("/mnt")},
        "Computer": Path("/"),
    }
    return {name: path for name, path in usual.items() if path.is_absolute() and _is_folder(path)}


def _is_folder(path: os.PathLike[str]) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises where it may not look


class FolderBrowser(Screen):
    def __init__(self, app: App, chosen: Callable[[Path], Any]) -> None:
        super().__init__(app)
        self.accent, self.chosen = app.top.accent, chosen
        self.places: list[tuple[str, Path]] = []
        self.here: Listing | None = None
        self._opening: Path | None = None
        app.when(in_background(places), lambda found: self.places.extend(found.items()))
        self.go(Path.home())

    def go(self, path: Path) -> None:
        def arrive(found: Listing) -> None:
            if self._opening == path:
                self.here, self._opening = found, None
                self.focus.key = (found.path, 0) if found.folders else "Choose this folder"

        def fail(error: Exception) -> None:
            self._opening = None
            self.app.complain(error)

        self._opening = path
        self.app.when(in_background(listing, path), arrive, fail)

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Choose a folder", "Everyone in the league picks the same one")
        for (name, path), row, key in ui.rows(PLACES, "places", self.places, 44):
            if ui.tile(row, key, selected=bool(self.here and self.here.path == path)).chosen:
                self.go(path)
            ui.canvas.text(name, (row.left + 20, row.centery), STRONG, widest=row.width - 32)
        if self.here:
            self._draw_path(ui, self.here)
            self._draw_folders(ui, self.here)
            self._draw_buttons(ui, self.here.path)
        self.footer(ui)

    def _draw_path(self, ui: Ui, here: Listing) -> None:
        up, bar = FRect(PATH.topleft, (96, PATH.height)), PATH.inflate(-108, 0).move(54, 0)
        if ui.button(up, "Up", enabled=here.path.parent != here.path):
            self.go(here.path.parent)
        ui.canvas.box(bar, GROUND)
        note = "Opening…" if self._opening else f"Agent cards: {here.cards}" * bool(here.cards)
        used = ui.canvas.text(note, (bar.right - 16, bar.centery), SMALL, GOLD, "midright")
        words = str(here.path) if len(str(here.path)) < 64 else f"…{str(here.path)[-62:]}"
        ui.canvas.text(words, (bar.left + 16, bar.centery), BODY, MUTED, widest=bar.w - 44 - used)

    def _draw_folders(self, ui: Ui, here: Listing) -> None:
        for path, row, key in ui.rows(LIST, here.path, here.folders, 44):
            if ui.tile(row, key).chosen:
                self.go(path)
            ui.canvas.box(FRect(row.left + 18, row.centery - 10, 11, 8), ui.accent, 2)
            ui.canvas.box(FRect(row.left + 18, row.centery - 6, 24, 16), ui.accent, 3)
            ui.canvas.text(path.name, (row.left + 56, row.centery), widest=row.width - 100)
            ui.canvas.chevron((row.right - 22, row.centery), (1, 0), 6, FAINT)
        if not here.folders:
            ui.canvas.text("No folders inside this one", LIST.center, BODY, FAINT, "center")

    def _draw_buttons(self, ui: Ui, path: Path) -> None:
        app = self.app
        typed, new, choose = columns(FRect(64, 588, 1152, 52), 3)
        if ui.button(typed, "Type a path"):
            go = lambda text: self.go(Path(text.strip('"')))  # noqa: E731
            app.open(NameBox(app, "Where is the folder?", str(path), go, LONGEST_PATH))
        if ui.button(new, "New folder here"):
            app.open(
                NameBox(app, "Name the new folder", "League", lambda n: self._choose(path / n))
            )
        if ui.button(choose, "Choose this folder", ui.accent):
            self._choose(path)

    def _choose(self, path: Path) -> None:
        self.app.close(self)
        self.chosen(path)
