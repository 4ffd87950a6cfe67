"""Joining, changing and leaving leagues."""

from functools import partial
from pathlib import Path

from game.league import membership
from game.store import league as store
from game.store.database import Database
from game.store.league import LOCAL
from game.ui.app import App
from game.ui.background import connected, in_background
from game.ui.league.browser import FolderBrowser
from game.ui.league.parts import Option, Picker
from game.ui.screens.dialogs import Question


def choose_league(app: App) -> None:
    def offer(found: tuple[str, list[str]]) -> None:
        current, folders = found
        options = [
            Option(
                membership.title(league),
                league or "The players here",
                partial(_show, app, league),
                selected=league == current,
            )
            for league in (LOCAL, *folders)
        ]
        browse = partial(FolderBrowser, app, partial(offer_join, app))
        options.append(Option("Join a shared folder…", "", lambda: app.open(browse())))
        if current != LOCAL:
            leave = partial(_offer_leave, app, current)
            options.append(Option(f"Leave {membership.title(current)}…", "", leave))
        words = (
            "A league is any folder that you all can reach, such as a school drive or Dropbox. "
            "You can also drop a folder on this window."
        )
        app.open(Picker(app, "Your leagues", words, options))

    app.when(app.clerk.ask(_leagues, app.player.id), offer)


def offer_join(app: App, path: Path) -> None:
    player_id = app.player.id

    def join(league: str) -> None:
        app.clerk.write(membership.join, player_id, league)
        app.post.hurry()
        app.say(f"You have joined {membership.title(league)}")

    words = (
        f"{path}\n\nAnyone who can open this folder will see the name {app.player.name} and the "
        "agents that you enter, or have entered. Nothing else leaves this computer."
    )
    answers = {"Join": lambda: app.when(in_background(membership.usable, path), join)}
    app.open(Question(app, f"Join the league in {path.name or path}?", words, answers))


def _leagues(db: Database, player_id: int) -> tuple[str, list[str]]:
    return membership.member(db, player_id).league, list(store.folders(db, player_id))


def _show(app: App, league: str) -> None:
    app.clerk.write(membership.prefer, app.player.id, league=league)
    app.post.hurry()


def _offer_leave(app: App, league: str) -> None:
    def left(warning: str) -> None:
        app.say(warning or f"You have left {membership.title(league)}")
        app.post.hurry()

    def leave() -> None:
        app.when(in_background(connected, membership.leave, app.player.id, league), left)

    words = "Your entries are taken out of its folder. Your agents stay on this computer."
    app.open(
        Question(app, f"Leave {membership.title(league)}?", words, {"Leave": leave}, risky=True)
    )
