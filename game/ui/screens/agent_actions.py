"""The roster's buttons, and the boxes that they open."""

from collections.abc import Callable
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from game import catalog, roster
from game.agent import Entry, title
from game.evaluation import BRIEF_GAMES, BRIEF_LIMIT
from game.modes import CHALLENGE, TEACH, WATCH, Mode
from game.store import agents
from game.store.agents import Milestone
from game.ui.app import App
from game.ui.jobs import Job, with_database
from game.ui.kit import charts
from game.ui.kit.theme import BODY, GOLD, MUTED, SMALL, STRONG
from game.ui.kit.widgets import Ui
from game.ui.kit.wording import date_text
from game.ui.league.cards import export_card
from game.ui.screens.dialogs import Dialog, NameBox, Question, Working
from game.ui.screens.lobby import Lobby

if TYPE_CHECKING:
    from game.ui.screens.roster import Roster


class Action(NamedTuple):
    label: str
    hint: str
    run: Callable[[], Any]


def actions_for(screen: "Roster", entry: Entry) -> list[Action]:
    app = screen.app

    def lobby(mode: Mode, agent: Entry = entry) -> None:
        app.open(Lobby(app, agent.game, mode, agent))

    def teach_a_copy() -> None:
        copied = app.clerk.ask(roster.pupil_from, entry, app.player.id)
        app.when(copied, lambda pupil: lobby(TEACH, pupil))

    def rename(name: str) -> None:
        screen.change(agents.rename, entry.id, name)

    watch = Action("Watch", "See it play.", lambda: lobby(WATCH))
    challenge = [Action("Challenge", "Play against it.", lambda: lobby(CHALLENGE))]
    challenge *= bool(catalog.game(entry.game).challenge_seats)
    test = Action("Test", "It plays a few games flat out.", lambda: _test(app, entry))
    if entry.kind == "bot":
        return [watch, *challenge, test]
    upkeep = [
        Action("Versions", "Go back to how it was earlier.", lambda: _list_versions(screen, entry)),
        Action("Share", "Save it as a card to give to a friend.", lambda: export_card(app, entry)),
        Action("Rename", "", lambda: app.open(NameBox(app, "A new name", entry.name, rename))),
        Action("Duplicate", "", lambda: screen.change(agents.duplicate, entry)),
        Action("Delete", "", lambda: _offer_delete(screen, entry)),
    ]
    if entry.kind == "clone":
        teach = Action("Teach a copy", "Go on from here with the reward keys.", teach_a_copy)
        return [*challenge, watch, teach, test, *upkeep]
    teach = Action("Teach", "Go on teaching it.", lambda: lobby(TEACH))
    return [teach, watch, *challenge, test, _practice(screen, entry), *upkeep]


def practice_of(app: App, entry: Entry) -> Job | None:
    job = app.chores.get(f"practise {entry.id}")
    return job if job and not job.future.done() else None


def _practice(screen: "Roster", entry: Entry) -> Action:
    app = screen.app

    def start() -> None:
        job = app.job(with_database, roster.let_practise, entry)
        app.chores[f"practise {entry.id}"] = job
        app.when(job.future, finish)

    def finish(improved: bool) -> None:
        outcome = "got better. Its taught self is under Versions" if improved else "did no better"
        app.say(f"{entry.name} has practised, and {outcome}")
        screen.shown()

    if job := practice_of(app, entry):
        return Action("Stop practice", "It goes on while you do other things.", job.cancel)
    hint = "For a minute it improves on the game’s own score. The taught version is kept."
    return Action("Let it practise", hint, start)


def _test(app: App, entry: Entry) -> None:
    job = app.job(with_database, roster.test, entry)
    title_text = f"Testing {title(entry)}"
    app.open(Working(app, title_text, job, lambda scores: app.open(Scores(app, entry, scores))))


def _offer_delete(screen: "Roster", entry: Entry) -> None:
    words = "All that it has learned will be gone for good. Its games stay in Replays."
    answers = {"Delete": lambda: screen.change(agents.delete, entry.id)}
    screen.app.open(Question(screen.app, f"Delete {entry.name}?", words, answers, risky=True))


def _list_versions(screen: "Roster", entry: Entry) -> None:
    asked = screen.app.clerk.ask(agents.milestones, entry.id)
    screen.app.when(asked, lambda found: screen.app.open(Versions(screen, entry, found)))


class Scores(Dialog):
    def __init__(self, app: App, entry: Entry, scores: list[float]) -> None:
        super().__init__(app, f"{title(entry)} in tests")
        self.scores, self.unit = scores, catalog.game(entry.game).score_unit

    def draw(self, ui: Ui) -> None:
        rows, scores = self.card(ui, 760, 420), self.scores
        games = f"{len(scores)} games" if len(scores) > 1 else "one game"
        words = f"{charts.short(fmean(scores))} {self.unit} on average, in {games}"
        if scores.count(max(scores)) > 1 and max(scores) >= BRIEF_LIMIT:
            words += f". A test game stops at {charts.short(max(scores))}."
        ui.canvas.text(words, rows.row(28).midleft, STRONG, GOLD)
        plot = charts.caption(ui.canvas, rows.row(204), f"{self.unit} in each game")
        charts.bars(ui.canvas, plot, scores, ui.accent, max(len(scores), BRIEF_GAMES // 3))
        rows.row(0)
        if ui.button(rows.row(48), "Close"):
            self.back()


class Versions(Dialog):
    def __init__(self, screen: "Roster", entry: Entry, milestones: list[Milestone]) -> None:
        super().__init__(screen.app, f"Versions of {entry.name}")
        self.screen, self.entry, self.milestones = screen, entry, milestones

    def draw(self, ui: Ui) -> None:
        height = 50 * min(len(self.milestones), 7)
        rows, text = self.card(ui, 800, 196 + height), ui.canvas.text
        text("Choose one to go back to. None is lost.", rows.row(20).midleft, BODY, MUTED)
        for version, row, key in ui.rows(rows.row(height), "versions", self.milestones, 44):
            newest, y = version is self.milestones[0], row.centery
            if ui.tile(row, key, selected=newest).chosen:
                self._go_back(version)
            note = f"Now: {version.note or 'still learning'}" if newest else version.note or ""
            text(note, (row.left + 18, y), STRONG, widest=290)
            counts = f"{version.presses:,} presses, {version.moves:,} moves"
            text(counts, (row.left + 320, y), SMALL, MUTED)
            text(date_text(version.saved), (row.right - 16, y), SMALL, MUTED, "midright")
        if ui.button(rows.row(48), "Close"):
            self.back()

    def _go_back(self, version: Milestone) -> None:
        self.back()
        if version is not self.milestones[0]:
            self.screen.change(roster.go_back, self.entry, version.id)
            self.app.say(f"{self.entry.name} is as it was on {date_text(version.saved)}")
