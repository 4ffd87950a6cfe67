"""Leaderboards. Every score on one comes from a game that this computer has played itself."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field, replace
from statistics import fmean

from game import catalog
from game.league import course, membership
from game.store import league as store
from game.store import studies
from game.store.database import Database
from game.store.league import LOCAL, Contender, Member

MISMATCH = "its file gives another score than its replay, and the replay counts"


@dataclass(frozen=True)
class Row:
    rank: int
    """Equal scores share one."""
    score: float
    entry: Contender
    label: str
    """The player's name, with a tag if someone else has the same."""
    you: bool
    starred: bool


@dataclass
class Board:
    me: Member
    game: str
    rows: list[Row] = field(default_factory=list)
    waiting: list[Contender] = field(default_factory=list)
    """Entries that this computer has yet to replay."""
    remarks: list[str] = field(default_factory=list)
    """Each file or entry that was skipped or corrected, and why."""
    trouble: str = ""
    own: Contender | None = None

    @property
    def yours(self) -> Row | None:
        return next((row for row in self.rows if row.you), None)

    @property
    def friends(self) -> list[Row]:
        """You and those whom you have starred, ranked among yourselves."""
        rows = [row for row in self.rows if row.you or row.starred]
        ranks = _ranks([row.score for row in rows])
        return [replace(row, rank=ranks[row.score]) for row in rows]


def score_text(score: float) -> str:
    """Large ones are whole, or in a column 9,550.4 would look greater than 15,933."""
    return f"{score:,.0f}" if score >= 1000 else f"{score:,.1f}".removesuffix(".0")


def in_units(score: float, game: str) -> str:
    unit = catalog.game(game).score_unit
    first, space, rest = unit.partition(" ")
    return f"{score_text(score)} {first.removesuffix('s') + space + rest if score == 1 else unit}"


def field_of(db: Database, me: Member, game: str) -> list[Contender]:
    """The entries in the player's league, their own first."""
    here = store.contenders(db, LOCAL, game)
    if me.league == LOCAL:
        hidden = studies.members(db)
        here = [entry for entry in here if entry.member not in hidden]
    else:
        joined = store.members_here(db, me.league)
        here = [e for e in here if e.member in joined and (e.shared or e.member == me.member)]
        here += [e for e in store.contenders(db, me.league, game) if e.member not in joined]
    return sorted(here, key=lambda entry: entry.member != me.member)


def board(db: Database, player_id: int, game: str, mean: bool = False) -> Board:
    """By today's league game, or by the mean over the common seeds."""
    me = membership.member(db, player_id)
    made = Board(me, game, trouble=store.folders(db, player_id).get(me.league, ""))
    files = store.files(db, me.league).items()
    made.remarks = [f"Skipped {name}: {seen.fault}." for name, seen in files if seen.fault]
    scores = {day: store.scores(db, course.edition(game), day) for day in course.days(mean)}
    entries, scored = field_of(db, me, game), []
    made.own = next((entry for entry in entries if entry.member == me.member), None)
    labels = labels_of(entries)
    for entry in entries:
        played = {
            day: found[entry.digest] for day, found in scores.items() if entry.digest in found
        }
        if fault := next((score.fault for score in played.values() if score.fault), ""):
            made.remarks.append(f"Skipped {labels[entry.member]}'s {entry.agent}: {fault}.")
        elif len(played) < len(scores):
            made.waiting.append(entry)
        else:
            scored.append((round(fmean(score.score for score in played.values()), 2), entry))
            if entry.day in played and played[entry.day].score != entry.claimed:
                made.remarks.append(f"{labels[entry.member]}'s entry: {MISMATCH}.")
    ranks, stars = _ranks([score for score, _ in scored]), store.stars(db, player_id)
    made.rows = [
        Row(ranks[score], score, e, labels[e.member], e.member == me.member, e.member in stars)
        for score, e in sorted(scored, key=lambda pair: (-pair[0], pair[1].entered))
    ]
    return made


def labels_of(entries: list[Contender]) -> dict[str, str]:
    """By member."""
    players = {entry.member: entry.player for entry in entries}
    counts = Counter(name.casefold() for name in players.values())
    return {
        member: f"{name} #{member[:4]}" if counts[name.casefold()] > 1 else name
        for member, name in players.items()
    }


def _ranks(scores: list[float]) -> dict[float, int]:
    order = sorted(-score for score in scores)
    return {score: bisect_left(order, -score) + 1 for score in scores}
