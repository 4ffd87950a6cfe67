"""The clone that each player gets of themselves, kept up to date in the background."""

import logging

from game.making import update_own_clone
from game.refusal import Refusal
from game.session import Session
from game.ui.app import App
from game.ui.jobs import Job, with_database


def cloning(app: App, game: str) -> Job:
    """Start bringing the player's clone up to date, in place of any earlier attempt."""
    chore = f"clone {app.player.id} {game}"
    if chore in app.chores:
        app.chores[chore].cancel()
    job = app.chores[chore] = app.job(with_database, update_own_clone, app.player, game)
    return job


def refresh_clone(app: App, session: Session) -> None:
    if session.new_own_moves and app.running:
        session.new_own_moves = 0
        app.when(cloning(app, session.game.name).future, lambda entry: None, _note)


def _note(error: Exception) -> None:
    if not isinstance(error, Refusal):  # too little play as yet is no news
        logging.error("Could not update a clone", exc_info=error)
