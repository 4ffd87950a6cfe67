"""A Swiss tournament between a league's agents, with Bradley-Terry ratings and a final."""

import math
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from game import catalog
from game.evaluation import game_seeds
from game.league import cards, course, membership, vetting
from game.league.board import field_of, labels_of
from game.league.recording import play_out
from game.record import Record
from game.refusal import Refusal
from game.store import league as store
from game.store.database import Database
from game.world import World
from learners.decision import Decision
from learners.learner import Progress, unwatched
from learners.policy import Policy

ALL_PLAY_ALL = 8  # entrants, at most
GAMES_A_PAIRING = 6
FINAL_WINS, FINAL_GAMES = 2, 5
AVERAGE, POINTS_A_TENFOLD = 1500, 400  # Elo's scale
FORFEITED = "Its rival broke down"


@dataclass
class Entrant:
    player: str
    agent: str
    rating: int = AVERAGE
    wins: int = 0
    draws: int = 0
    losses: int = 0


@dataclass
class Duel:
    seats: tuple[int, int]
    """The entrants, by their numbers."""
    winner: int | None
    record: Record | None
    """None for a game that was forfeited."""
    reason: str
    """Why it ended as it did, for an audience."""


@dataclass
class Tournament:
    game: str
    entrants: list[Entrant] = field(default_factory=list)
    final: list[Duel] = field(default_factory=list)
    finalists: tuple[int, int] = 0, 1
    remarks: list[str] = field(default_factory=list)

    @property
    def table(self) -> list[Entrant]:
        return sorted(self.entrants, key=lambda entrant: -entrant.rating)

    def final_wins(self, games: int = FINAL_GAMES) -> list[int]:
        return [sum(duel.winner == n for duel in self.final[:games]) for n in self.finalists]

    @property
    def champion(self) -> Entrant:
        """A drawn final goes to the higher rating."""
        first, second = self.final_wins()
        return self.entrants[self.finalists[second > first]]


def hold(db: Database, player_id: int, game: str, progress: Progress = unwatched) -> Tournament:
    """The same entries give the same tournament all day, on every computer."""
    entries = field_of(db, me := membership.member(db, player_id), game)
    held, policies, labels = Tournament(game), [], labels_of(entries)
    for entry in sorted(entries, key=lambda entry: entry.member):
        if (entry.shared or me.league == store.LOCAL) and (content := store.card(db, entry)):
            try:
                vetting.vet(card := cards.decode(content)[0])
            except Refusal as refusal:
                held.remarks.append(f"Skipped {labels[entry.member]}'s {entry.agent}: {refusal}.")
            else:
                policies.append(vetting.policy_of(card))
                held.entrants.append(Entrant(labels[entry.member], entry.agent))
    if len(policies) < 2:
        raise Refusal("a tournament needs two players with an agent in the league")
    Referee(held, policies, course.seed_of(game, course.today())).run(progress)
    return held


class Referee:
    def __init__(self, held: Tournament, policies: list[Policy], seed: int) -> None:
        self.held, self.policies, self.seed = held, policies, seed
        self.points = np.zeros((len(policies), len(policies)))
        """What each entrant has won from each other. A draw is half a win."""

    def run(self, progress: Progress) -> None:
        count = len(self.policies)
        rounds = 1 if count <= ALL_PLAY_ALL else math.ceil(math.log2(count)) + 2
        for number in range(rounds):
            pairs = self._pairs() if rounds > 1 else list(combinations(range(count), 2))
            for done, pair in enumerate(pairs):
                progress((number + done / len(pairs)) / rounds)
                for turn in range(GAMES_A_PAIRING):
                    self._count(self._duel(pair[::-1] if turn % 2 else pair, number, turn))
        rated = ratings(self.points)
        for entrant, rating in zip(self.held.entrants, rated, strict=True):
            entrant.rating = round(rating)
        first, second, *_ = sorted(range(count), key=lambda n: -self.held.entrants[n].rating)
        self.held.finalists = first, second
        while len(self.held.final) < FINAL_GAMES and max(self.held.final_wins()) < FINAL_WINS:
            self.held.final.append(self._duel((first, second), rounds, len(self.held.final)))

    def _pairs(self) -> list[tuple[int, int]]:
        """Each meets the nearest in rating whom it has not met. No one sits out twice."""
        met, rated = self.points + self.points.T, ratings(self.points).round(6)
        order, pairs = sorted(range(len(met)), key=lambda n: -rated[n]), []
        if len(order) % 2:
            order.remove(max(reversed(order), key=lambda n: met[n].sum()))
        while order:
            one = order.pop(0)
            order.remove(other := min(order, key=lambda n: met[one, n]))
            pairs.append((one, other))
        return pairs

    def _duel(self, seats: tuple[int, int], stage: int, turn: int) -> Duel:
        """All the pairs in a stage meet the same seeds."""
        game, duels = catalog.game(self.held.game), course.courses()[self.held.game].duels
        seed = game_seeds(self.seed + stage, turn + 1)[-1]
        record = Record(game.trial(duels[turn % len(duels)], 2, seed), seed)
        world = game.start(record.setup, seed)
        try:
            play_out(world, [Answerable(self.policies[n], n) for n in seats], record)
        except Forfeit as forfeit:
            return Duel(seats, next(n for n in seats if n != forfeit.entrant), None, FORFEITED)
        winner = next((n for seat, n in enumerate(seats) if world.won(seat)), None)
        return Duel(seats, winner, record, reason(world))

    def _count(self, duel: Duel) -> None:
        for one, other in (duel.seats, duel.seats[::-1]):
            entrant = self.held.entrants[one]
            entrant.wins += duel.winner == one
            entrant.draws += duel.winner is None
            entrant.losses += duel.winner == other
            self.points[one, other] += (duel.winner == one) + (duel.winner is None) / 2


class Forfeit(Exception):
    def __init__(self, entrant: int) -> None:
        self.entrant = entrant


class Answerable(Policy):
    """An agent that breaks down loses that game, and spoils nobody else's."""

    def __init__(self, policy: Policy, entrant: int) -> None:
        self.policy, self.entrant = policy, entrant

    def scores(self, decision: Decision) -> np.ndarray:
        return self.policy.scores(decision)

    def choose(self, decision: Decision, rng: np.random.Generator) -> int:
        try:
            with vetting.guarded():
                return range(len(decision.options))[self.policy.choose(decision, rng)]
        except Refusal:
            raise Forfeit(self.entrant) from None


def reason(world: World) -> str:
    """From the main figure of each seat, the winner's first."""
    first = int(bool(world.won(1)))
    (label, own), (_, other) = (next(iter(world.summary(s).items())) for s in (first, 1 - first))
    if not world.over:
        return "It was stopped at the limit of moves"
    if own != other:
        return f"{label}: {own.lower()} against {other.lower()}"
    return f"{label}: {own.lower()} each" + ", but it lasted longer" * bool(world.won(first))


def ratings(points: np.ndarray) -> np.ndarray:
    """The likeliest strengths, if each had also drawn two games with an average agent."""
    games, won = points + points.T, points.sum(axis=1) + 1
    strengths = np.ones(len(points))
    for _ in range(500):  # Zermelo's iteration
        expected = (games / np.add.outer(strengths, strengths)).sum(axis=1) + 2 / (strengths + 1)
        strengths = won / expected
    return AVERAGE + POINTS_A_TENFOLD * np.log10(strengths)
