"""A player's totals, progress and record against each opponent."""

from dataclasses import dataclass
from typing import NamedTuple

from game.store.database import Database

_THEIRS = "g.player_id = ? AND g.game = ?"


class Totals(NamedTuple):
    games: int
    seconds: float
    own_moves: int
    presses: int


class Played(NamedTuple):
    score: float
    seconds: float
    moves: int
    won: bool


class Rivalry(NamedTuple):
    name: str | None
    """None for guests."""
    wins: int
    draws: int
    losses: int


@dataclass
class Figures:
    totals: Totals
    played: dict[str, list[Played]]
    """The finished games that they played themselves, oldest first, by title."""
    rivalries: list[Rivalry]


def figures(db: Database, player_id: int, game: str) -> Figures:
    who = [player_id, game]
    games, seconds, own_moves, presses = db.execute(
        f"""SELECT count(*), total(seconds * (mode != 'watch')), total(own_moves),
                   total((SELECT max(number) + 1 FROM presses WHERE game_id = g.id))
            FROM games g WHERE {_THEIRS}""",
        who,
    ).fetchone()
    played: dict[str, list[Played]] = {}
    for title, *result in db.execute(
        f"""SELECT title, coalesce(score, 0), seconds, own_moves, won IS 1 FROM games g
            WHERE {_THEIRS} AND finished AND own_moves AND mode != 'teach' ORDER BY id""",
        who,
    ):
        played.setdefault(title, []).append(Played(*result))
    return Figures(
        Totals(games, seconds, int(own_moves), int(presses)),
        dict(sorted(played.items(), key=lambda titled: -len(titled[1]))),
        rivalries(db, player_id, game),
    )


def rivalries(db: Database, player_id: int, game: str) -> list[Rivalry]:
    """The most played first."""
    rows = db.execute(
        f"""SELECT a.name, sum(g.won IS 1), sum(g.won IS NOT 1 AND r.won IS NOT 1),
                   sum(r.won IS 1)
            FROM games g JOIN rivals r ON r.game_id = g.id LEFT JOIN agents a ON a.id = r.agent_id
            WHERE {_THEIRS} AND (mode = 'challenge' OR mode = 'play' AND own_moves)
            GROUP BY r.agent_id ORDER BY count(*) DESC""",
        [player_id, game],
    )
    return [Rivalry(*row) for row in rows]
