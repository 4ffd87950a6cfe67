"""What can be done with a saved agent, for the commands and the window alike."""

from collections import Counter
from typing import cast

from game import catalog
from game.agent import Agent, Entry, Origin
from game.cloning.examples import examples
from game.evaluation import Trial, brief_test
from game.practice import practise
from game.refusal import Refusal
from game.store import agents, games
from game.store.database import Database, new_id
from learners import methods
from learners.decision import FEW_STATES
from learners.learner import Learner, Opinion, Progress, unwatched
from learners.practice.polymath import MOST_STATES, Traveller, polymath
from learners.reward.apprentice import Apprentice

TEST_SECONDS = 5
PRACTICE_SECONDS = 60


def opinions(db: Database, entry: Entry) -> list[Opinion]:
    policy = agents.load(db, entry).policy
    return policy.opinions() if isinstance(policy, Learner) else []


def best_teacher(db: Database, entries: list[Entry]) -> int | None:
    """The id of the agent that has got around most evenly, if there are several to compare."""
    puzzlers = [e for e in entries if FEW_STATES in catalog.game(e.game).traits.abilities]
    if len(puzzlers) < 2:
        return None
    return polymath({entry.id: _visits(db, entry) for entry in puzzlers})


def _visits(db: Database, entry: Entry) -> Counter[str]:
    """A clone has been where its owner has. That is read from the log, so its card need not say."""
    if issubclass(methods.method(entry.method), Traveller):
        return cast(Traveller, agents.load(db, entry).policy).visits
    if entry.kind != "clone" or entry.player_id is None:
        return Counter()
    period = entry.origin.since, entry.origin.until
    records = list(games.own_play(db, entry.player_id, entry.game, *period, MOST_STATES))
    return Counter(each.decision.key for each in examples(catalog.game(entry.game), records))


def test(db: Database, entry: Entry, progress: Progress = unwatched) -> list[float]:
    trial = Trial(entry.game, agents.load(db, entry).policy, rules=entry.origin.rules)
    return brief_test(trial, TEST_SECONDS, progress)


def let_practise(
    db: Database,
    entry: Entry,
    seconds: float = PRACTICE_SECONDS,
    rules: str | None = None,
    progress: Progress = unwatched,
) -> bool:
    """Save what practice makes of it as a new version. False if that was no better."""
    if entry.kind != "taught":
        raise Refusal(f"only a taught agent can practise, and {entry.name} is a {entry.kind}")
    agent = agents.load(db, entry)
    rules = rules or entry.origin.rules or catalog.game(entry.game).practice_rules
    learner = practise(entry.game, agent.learner, seconds, progress, rules)
    if improved := learner.dump() != agent.learner.dump():
        agents.save_beside(db, agent.entry, Agent(agent.entry, learner).version(), "Practised")
    return improved


def go_back(db: Database, entry: Entry, version_id: int) -> None:
    """Make an earlier version the newest. The later ones are kept."""
    earlier = agents.version(db, entry.id, version_id)
    entry.origin.curve = [point for point in entry.origin.curve if point[0] <= earlier.moves]
    agents.save_beside(db, entry, earlier, None)


def pupil_from(db: Database, clone: Entry, player_id: int) -> Entry:
    """A new agent that plays as the clone does, and can be taught with the reward keys."""
    name = agents.unused_name(db, f"{clone.name[:50]}, taught")
    entry = Entry(new_id(), name, clone.game, "taught", player_id, Origin())
    learner = Apprentice.building_on(agents.version(db, clone.id).learner(catalog.game(clone.game)))
    agents.save(db, entry, Agent(entry, learner).version(), f"Copied from {clone.name}")
    return entry
