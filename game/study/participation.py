"""A participant's course through a study: enrolling, each sitting, and sending results."""

import random
import time
from pathlib import Path
from typing import NamedTuple

from game import catalog, folders
from game.agent import Agent, Entry, Origin, sparring_id
from game.league import cards, membership
from game.league.vetting import card_of
from game.modes import TEACH, Lineup
from game.refusal import Refusal
from game.store import agents, league, players, studies
from game.store.database import Database, new_id, transaction
from game.store.studies import Participant
from game.study import assignment, results
from game.study.design import Design
from game.study.results import Heading, Results, Snapshot, Step
from learners import methods
from learners.knob import settled

CODE_LETTERS = "23456789BCDFGHJKMNPQRSTVWXZ"  # none that are mistaken for others, and no words
SIMULATED = "SIMULATED-"  # before a code. No person's has a vowel.


class NoFolder(Refusal):
    """A shared folder often has another path on each computer, so the participant may know it."""


class Sitting(NamedTuple):
    lineup: Lineup
    steps: list[Step]


def folder_in(shared: Path, design: Design) -> Path:
    """Several studies can share one folder."""
    return shared / f"study-{design.key}"


def enrolment(db: Database, owner_id: int, design: Design) -> Participant | None:
    return next((p for p in studies.participants(db, owner_id) if p.design.key == design.key), None)


def enrol(
    db: Database,
    owner_id: int,
    design: Design,
    shared: Path | None,
    number: int | None = None,
    simulation: random.Random | None = None,
) -> Participant:
    """The first thing that stores anything, so it comes after consent."""
    if known := enrolment(db, owner_id, design):
        return known
    check_offered(design)
    rng = simulation or random.SystemRandom()
    folder = _opened(shared, design) if shared else None
    if number is not None:
        arm, place = assignment.by_number(design, number), None
    else:
        assert folder, "a study with no folder is numbered"
        with cards.blaming(str(shared)):
            arm, place = assignment.take_place(design, folder / "places", rng)
    code = "-".join("".join(rng.choices(CODE_LETTERS, k=4)) for _ in range(2))
    code = SIMULATED + code if simulation else code
    where = str(folder) if folder else None
    who = Participant(new_id(), owner_id, code, design, arm, number, where, place, time.time())
    with transaction(db):
        players.save(db, players.Player(who.player_id, code), last_seen=0)
        studies.add(db, who)
        _add_pupil(db, who)
        _join_league(db, who)
    return who


def check_offered(design: Design) -> None:
    """A level that only one computer has must not quietly give way to another."""
    for knob in catalog.game(design.game).knobs(TEACH.name):
        if design.settings.get(knob.key) not in knob.choices:
            missing = design.settings.get(knob.key)
            raise Refusal(f"the study needs the {knob.key} {missing!r}, which is not here")


def pupil_of(db: Database, who: Participant) -> Agent:
    return agents.named(db, _pupil_name(who))


def sitting(db: Database, who: Participant) -> Sitting:
    check_offered(who.design)
    game = catalog.game(who.design.game)
    picks = settled(game.knobs(TEACH.name), who.design.settings)
    rivals = [sparring_id(game)] * (game.seats[0] - 1)
    lineup = Lineup(game.name, TEACH.name, picks, pupil_of(db, who).entry.id, rivals=rivals)
    return Sitting(lineup, studies.kept(db, who.player_id, Step))


def results_of(db: Database, who: Participant) -> Results:
    def since(moment: float) -> float:
        return round(moment - who.consented, 2)

    heading = Heading(
        *(results.FORMAT, results.VERSION, who.code, who.code.startswith(SIMULATED)),
        *(who.arm_number, who.number, who.design),
    )
    steps = studies.kept(db, who.player_id, Step)
    snapshots = [s for s in studies.kept(db, who.player_id, Snapshot) if s.number < len(steps)]
    if steps:
        snapshots.append(Snapshot(len(steps), card_of(pupil_of(db, who))))
    looks = [
        results.Look(since(look.time), "friends" if look.board == "friends" else "everyone")
        for look in league.looks(db, who.player_id)
    ]
    notices = [
        results.Notice(
            since(notice.time), bool(notice.gained), notice.opened and since(notice.opened)
        )
        for notice in reversed(league.notices(db, who.player_id))
    ]
    return Results(heading, steps, snapshots, looks, notices, since(time.time()))


def results_path(who: Participant) -> Path:
    return _folder_of(who) / "results" / results.file_name(who.code)


def send(db: Database, who: Participant) -> Path:
    """Write the results where the researcher collects them, or else where the participant can."""
    if who not in studies.participants(db, who.owner_id):
        raise Refusal("you have left this study")
    path, content = results_path(who), results.encode(results_of(db, who))
    with cards.blaming(f"your results are safe here, but have not reached {path.parent}"):
        path.parent.mkdir(exist_ok=True)
        cards.write(path, content)
    return path


def take_back(who: Participant) -> list[str]:
    """Remove the results, with any conflict copies, and free the place. Returns any warning."""
    path = results_path(who)
    try:
        if not _folder_of(who).is_dir() and who.folder:
            raise FileNotFoundError(0, "it cannot be reached")
        for copy in path.parent.glob(f"*{who.code}*"):
            copy.unlink()
        if who.place:
            (_folder_of(who) / "places" / who.place).unlink(missing_ok=True)
    except OSError as error:
        return [f"{path} could not be removed ({error.strerror}). Ask the researcher to delete it."]
    return []


def _folder_of(who: Participant) -> Path:
    """With no shared folder, the participants on this computer meet in one of its own."""
    return Path(who.folder) if who.folder else folder_in(folders.home() / "studies", who.design)


def _opened(shared: Path, design: Design) -> Path:
    if not shared.is_dir():
        raise NoFolder(f"{shared} cannot be reached. Is its drive connected?")
    folder = folder_in(shared.resolve(), design)
    with cards.blaming(str(shared)):
        folder.mkdir(exist_ok=True)
    return folder


def _pupil_name(who: Participant) -> str:
    return f"Agent {who.code}"


def _add_pupil(db: Database, who: Participant) -> None:
    game, method = catalog.game(who.design.game), methods.method(who.design.learner)
    origin = Origin(picks := settled(game.knobs(TEACH.name), who.design.settings))
    origin.rules = game.test_rules(picks)
    entry = Entry(new_id(), _pupil_name(who), game.name, "taught", who.player_id, origin)
    learner = method(game.traits, **settled(method.knobs, who.design.settings))
    agents.save(db, entry, Agent(entry, learner).version())


def _join_league(db: Database, who: Participant) -> None:
    """As in the paper, everyone's agent is on the board, whether or not they can see it."""
    _folder_of(who).mkdir(parents=True, exist_ok=True)
    membership.join(db, who.player_id, membership.usable(_folder_of(who) / "league"))
    shows = who.arm.shows
    membership.prefer(
        db, who.player_id, boards=shows.boards, notices=shows.notices, enters_lessons=True
    )
