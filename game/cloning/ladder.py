"""Cloning groups into roster agents, and making sure that bands rank as they are named."""

from collections.abc import Sequence
from dataclasses import dataclass

from game import catalog
from game.agent import Agent, Entry
from game.cloning.fitting import clone_group, part
from game.cloning.groups import Group
from game.definition import Game
from game.evaluation import Trial, evaluate
from game.store import agents
from game.store.database import Database, new_id, transaction
from learners.imitation.clone import Clone
from learners.learner import Progress, unwatched
from learners.policy import OWN_LEVEL, Policy

ROUNDS = 24
CLEAR_LEAD = 0.7  # of so few rounds, which an even match seldom gives
NUDGES = 0, 15, 30, 45  # of the dial


@dataclass(frozen=True)
class Rung:
    entry: Entry
    level: float = OWN_LEVEL
    """Where on its dial it plays, if its group's own level was too near the middle band's."""


def clone_groups(
    db: Database,
    game_name: str,
    groups: Sequence[Group],
    ranked: bool,
    progress: Progress = unwatched,
) -> list[Rung]:
    game, clones, cloning = catalog.game(game_name), [], part(progress, 0, 0.4 if ranked else 1)
    entries = [agents.claim(db, Entry(new_id(), g.agent_name, game_name, "clone")) for g in groups]
    for number, group in enumerate(groups):
        records = [record for member in group.members for record in member.records(db)]
        stage = part(cloning, number / len(groups), (number + 1) / len(groups))
        clones.append(clone_group(game, records, stage))
    if ranked:
        spread(game, clones, part(progress, 0.4, 1))
    with transaction(db):
        for entry, group, learner in zip(entries, groups, clones, strict=True):
            entry.moves = group.moves
            agents.save_beside(db, entry, Agent(entry, learner).version(), "Cloned from a group")
    return [Rung(entry, learner.level) for entry, learner in zip(entries, clones, strict=True)]


def spread(game: Game, bands: Sequence[Clone], progress: Progress = unwatched) -> None:
    """Turn the outer bands' dials outward until they clearly lose to, and beat, the middle one.

    Results owe much to luck and to the rival, above all when the bands are one player's games.
    """
    terrible, fair, expert = bands
    for band, way, start in ((terrible, -1, 0.0), (expert, 1, 0.5)):
        for number, nudge in enumerate(NUDGES):
            band.level = OWN_LEVEL + way * nudge
            stage = part(part(progress, start, start + 0.5), 1 - 0.5**number, 1 - 0.5**number / 2)
            upper, lower = (band, fair)[::way]
            if share(game, upper, lower, ROUNDS, stage) >= CLEAR_LEAD:
                break


def share(
    game: Game,
    policy: Policy,
    rival: Policy,
    rounds: int,
    progress: Progress = unwatched,
    seed: int = 0,
) -> float:
    """Of the rounds that it wins, with draws as half."""
    done = evaluate(Trial(game.name, policy, rival), rounds, seed, progress)
    return (done.count(True) + done.count(None) / 2) / rounds
