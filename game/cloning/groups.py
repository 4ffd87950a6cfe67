"""Groups of this computer's players, after Sklar: by results, by style and by route."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from game import catalog
from game.cloning.examples import latest
from game.cloning.report import style_of
from game.definition import Game
from game.record import Record
from game.store import games, players
from game.store.database import Database
from game.store.games import Listing
from learners.imitation.clone import Clone
from learners.imitation.clusters import clusters, route_distances, style_distances
from learners.imitation.style import Style
from learners.learner import Opinion, Progress, unwatched

RESULTS, STYLE, ROUTE = "results", "style", "route"
BANDS = "Terrible", "Fair", "Expert"
FEWEST_MOVES = 50  # for a player to be counted
MOST_GAMES = 150  # of the latest, where games are grouped and not players
MOVES_EACH = 5000  # of a member's latest, so that the keenest does not drown out the rest


@dataclass
class Member:
    """A player, or one game where there are too few players to group."""

    name: str
    listings: list[Listing]
    """The oldest first."""
    style: Style | None = None
    routes: dict[str, frozenset[tuple[int, int]]] = field(default_factory=dict)
    """Its latest on each course."""

    @property
    def moves(self) -> int:
        return min(sum(listing.own_moves for listing in self.listings), MOVES_EACH)

    def records(self, db: Database) -> list[Record]:
        ends = np.cumsum([listing.own_moves for listing in reversed(self.listings)])
        needed = self.listings[-1 - int(np.searchsorted(ends, MOVES_EACH)) :]
        return latest([games.record(db, listing) for listing in needed], MOVES_EACH)


@dataclass
class Group:
    title: str
    agent_name: str
    members: list[Member]
    habits: list[Opinion]
    """How it differs from the other groups."""

    @property
    def moves(self) -> int:
        return sum(member.moves for member in self.members)

    @property
    def needed(self) -> int:
        """More moves, before it can be cloned."""
        return max(Clone.fewest_examples - self.moves, 0)

    @property
    def win_rate(self) -> float | None:
        return win_rate([listing for member in self.members for listing in member.listings])


@dataclass
class Groupings:
    of_players: bool
    """If not, the members are single games."""
    ways: dict[str, list[Group]]
    """Bands come weakest first, and other groups largest first."""


def groupings(db: Database, game_name: str, progress: Progress = unwatched) -> Groupings:
    game, (of_players, members) = catalog.game(game_name), _members(db, game_name)
    for number, member in enumerate(members):
        records = member.records(db)
        member.style = style_of(game, records)
        member.routes = dict(filter(None, map(game.route, records)))
        progress(0.9 * number / len(members))
    members = [member for member in members if member.style]
    ways = {
        RESULTS: _groups(game, "", bands(members)),
        STYLE: _groups(game, "Style", _by_style(members)),
    }
    if any(member.routes for member in members):
        ways[ROUTE] = _groups(game, "Route", _by_route(members))
    return Groupings(of_players, ways)


def win_rate(listings: Sequence[Listing]) -> float | None:
    decided = [listing.won for listing in listings if listing.won is not None]
    return fmean(decided) if decided else None


def bands(members: Sequence[Member]) -> list[list[Member]]:
    """Thirds by win rate. Where that ties, as in games played alone, by how the games went."""
    if len(members) < len(BANDS):
        return []
    merits = _merits([listing for member in members for listing in member.listings])

    def standing(member: Member) -> tuple[float, float]:
        rate = win_rate(member.listings)
        return 0.5 if rate is None else rate, fmean(merits[each.id] for each in member.listings)

    ranked, third = sorted(members, key=standing), round(len(members) / len(BANDS))
    return [ranked[:third], ranked[third:-third], ranked[-third:]]


def _merits(listings: Sequence[Listing]) -> dict[int, float]:
    """From 0 to 1 among like games: by score, or else a quick win and a slow loss are better."""
    alike: dict[Hashable, dict[int, float]] = defaultdict(dict)
    for each in listings:
        length = -each.seconds if each.won else each.seconds
        value = length if each.score is None else each.score + length * 1e-6
        alike[each.title, each.score is None, each.won][each.id] = value
    return {
        game_id: (place + 0.5) / len(values)
        for values in alike.values()
        for place, game_id in enumerate(sorted(values, key=values.__getitem__))
    }


def _members(db: Database, game_name: str) -> tuple[bool, list[Member]]:
    played = {
        player.name: [each for each in games.listings(db, player.id, game_name) if each.own_moves]
        for player in players.everyone(db)
    }
    people = [Member(name, listings[::-1]) for name, listings in sorted(played.items())]
    people = [member for member in people if member.moves >= FEWEST_MOVES]
    if len(people) >= len(BANDS):
        return True, people
    singles = [Member(name, [each]) for name, listings in played.items() for each in listings]
    return False, sorted(singles, key=lambda member: member.listings[0].id)[-MOST_GAMES:]


def _by_style(members: Sequence[Member]) -> list[list[Member]]:
    if len(members) < len(BANDS):
        return []
    return [[members[n] for n in group] for group in clusters(style_distances(_styles(members)))]


def _by_route(members: Sequence[Member]) -> list[list[Member]]:
    """Of those who took the most popular course, so that any two can be compared."""
    ((course, _),) = Counter(name for member in members for name in member.routes).most_common(1)
    walkers = [member for member in members if course in member.routes]
    if len(walkers) < len(BANDS):
        return []
    distances = route_distances([member.routes for member in walkers])
    return [[walkers[n] for n in group] for group in clusters(distances)]


def _groups(game: Game, noun: str, parts: list[list[Member]]) -> list[Group]:
    if len(parts) < 2:
        return []
    titles = [f"{noun} {letter}" for letter in "ABCD"] if noun else BANDS
    styles = [Style.pooled(_styles(members)) for members in parts]
    return [
        Group(
            titles[n],
            f"{titles[n]} ({game.title})",
            members,
            styles[n].against(styles[:n] + styles[n + 1 :]).opinions(),
        )
        for n, members in enumerate(parts)
    ]


def _styles(members: Sequence[Member]) -> list[Style]:
    return [member.style for member in members if member.style]
