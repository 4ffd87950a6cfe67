"""From an open window to the home screen: finding the last player, or a way past a bad save."""

from collections.abc import Callable, Sequence
from pathlib import Path

from game.store import backups, database, players
from game.store.database import Unreadable, new_id
from game.store.players import Player
from game.ui.app import App
from game.ui.screens.dialogs import Question
from game.ui.screens.home import Home
from game.ui.study.post import catch_up

FIRST_NAME = "Player 1"


def arrive(
    app: App, files: Sequence[Path] = (), first: Callable[[App], None] | None = None
) -> None:
    def welcome(known: list[Player]) -> None:
        app.become(known[0] if known else Player(new_id(), FIRST_NAME))
        app.open(Home(app))
        for path in files:
            app.open_file(path)
        if first:
            first(app)
        if known:
            app.thinker.submit(database.back_up_daily)
            catch_up(app)

    def start_over(backup: Path | None) -> None:
        backups.start_over(database.path(), backup)
        arrive(app, files, first)

    def explain(error: Exception) -> None:
        answers = {"Try again": lambda: arrive(app, files, first)}
        advice = ""
        if isinstance(error, Unreadable) or database.is_damage(error):
            backup = backups.latest()
            answers = {"Use the last backup": lambda: start_over(backup)} if backup else {}
            answers["Start afresh"] = lambda: start_over(None)
            advice = "\nEither way the file is kept, in a folder beside it."
        title = "Your saved games could not be opened"
        app.open(Question(app, title, f"{error}.{advice}", answers, "Quit", app.quit))

    app.when(app.clerk.ask(players.everyone), welcome, explain)
