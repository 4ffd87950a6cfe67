"""Giving and taking agent cards."""

import os
from functools import partial
from pathlib import Path

import click
import platformdirs

from game import catalog, folders
from game.agent import Entry
from game.league import sharing
from game.modes import CHALLENGE, WATCH, Mode
from game.ui.app import App
from game.ui.background import in_background
from game.ui.jobs import with_database
from game.ui.screens.dialogs import Question, Working
from game.ui.screens.lobby import Lobby


def outbox() -> Path:
    """Where people look for their files, unless they have moved the data folder themselves."""
    if os.environ.get("UNDERSTUDY_HOME"):
        return folders.home() / "cards"
    return platformdirs.user_documents_path() / "Understudy cards"


def offer_import(app: App, path: Path) -> None:
    """The card is tried out in another process, and only then joins the roster."""

    def meet(entry: Entry, mode: Mode) -> None:
        app.open(Lobby(app, entry.game, mode, entry))

    def arrived(entry: Entry) -> None:
        what = "a clone" if entry.kind == "clone" else "a taught agent"
        words = f"It is {what} for {catalog.game(entry.game).title}, and is listed under Agents."
        answers = {mode.title: partial(meet, entry, mode) for mode in (WATCH, CHALLENGE)}
        app.open(Question(app, f"{entry.name} has arrived", words, answers, "Later"))

    job = app.job(with_database, sharing.import_card, path, None)
    app.open(Working(app, "Reading the card", job, arrived))


def export_card(app: App, entry: Entry) -> None:
    def written(path: Path) -> None:
        words = (
            f"{path}\n\nSend this file to a friend, who can drop it on their window. "
            "It holds the agent and its name, and none of your games."
        )
        answers = {"Open the folder": lambda: in_background(click.launch, str(path.parent))}
        app.open(Question(app, f"{entry.name}’s card is ready", words, answers, "Done"))

    app.when(app.clerk.ask(sharing.export_into, entry, outbox()), written)
