"""`understudy teach --gym`: the usual Teach screen, on a Gymnasium task."""

from contextlib import closing
from typing import TYPE_CHECKING

from game import catalog, names
from game.agent import Agent, Entry
from game.definition import Game
from game.making import chosen_method
from game.modes import TEACH, Lineup
from game.refusal import Refusal
from game.research.tasks.definition import task
from game.store import agents, database
from game.store.database import Database, new_id
from game.ui.launch import launch
from learners import methods

if TYPE_CHECKING:
    from game.ui.app import App


def teach_task(task_id: str, name: str | None = None, method: str | None = None) -> None:
    """An agent that already has this `name` goes on learning. Any refusal precedes the window."""
    game = task(task_id)
    method = method and chosen_method(method, methods.TEACHING, game)
    with closing(database.connect()) as db:
        entry = pupil(db, game, name, method)
    launch(first=lambda app: open_lesson(app, entry))


def pupil(db: Database, game: Game, name: str | None, method: str | None) -> Entry:
    """The agent to teach. A new one is not saved yet."""
    name = names.for_new_agent(e.name for e in agents.roster(db)) if name is None else name
    entry = agents.claim(db, Entry(new_id(), name, game.name, "taught"))
    if known := agents.find(db, entry.name):
        if method not in (None, known.method):
            raise Refusal(f"{known.name} learns by {known.method}; choose a new name for {method}")
        return known
    entry.method = chosen_method(method, methods.TEACHING, game)
    return entry


def open_lesson(app: "App", entry: Entry) -> None:
    """With the task's lobby under it, since the home screen has no way back to a task."""
    from game.ui.screens.lobby import Lobby
    from game.ui.stage.stage import start

    def enter(_: None) -> None:
        app.open(Lobby(app, entry.game, TEACH, entry))
        start(app, Lineup(entry.game, TEACH.name, agent=entry.id))

    app.when(app.clerk.ask(_enrol, entry, app.player.id), enter)


def _enrol(db: Database, entry: Entry, player_id: int) -> None:
    if not agents.find(db, entry.name):
        entry.player_id = player_id
        learner = methods.method(entry.method)(catalog.game(entry.game).traits)
        agents.save(db, entry, Agent(entry, learner).version())
