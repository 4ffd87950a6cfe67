"""Files dropped on the window."""

from pathlib import Path

from game.catalog import GAMES
from game.league import cards
from game.play_logs import import_files
from game.refusal import Refusal
from game.ui.app import App
from game.ui.front import front_of
from game.ui.jobs import with_database
from game.ui.league.cards import offer_import
from game.ui.league.joining import offer_join
from game.ui.screens.dialogs import Question, Working
from game.ui.study.joining import offer_study


def open_file(app: App, path: Path) -> None:
    if not app.player.id:
        return
    app.top.interrupted()
    if not all(screen.takes_files for screen in app.screens):
        raise Refusal(f"go back to the home screen to open {path.name}")
    if path.is_dir():
        offer_join(app, path)
    elif opener := OPENERS.get(path.suffix.lower()):
        opener(app, path)
    elif not any(front_of(game).open_file(app, path) for game in GAMES):
        raise Refusal(f"{path.name} is not a kind of file that Understudy opens")


def _offer_log(app: App, path: Path) -> None:
    def start() -> None:
        job = app.job(with_database, import_files, [path], app.player.name)
        app.open(Working(app, "Importing", job, lambda imported: app.say(str(imported))))

    words = f"The games in {path.name} will count as {app.player.name}'s own play."
    app.open(Question(app, "Import this play log?", words, {"Import": start}))


OPENERS = {".jsonl": _offer_log, cards.SUFFIX: offer_import, ".toml": offer_study}
