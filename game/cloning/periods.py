"""Stretches of time that a clone can learn from, such as last month."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from game import catalog
from game.agent import Entry, Origin
from game.making import clone_player, update_own_clone
from game.store.database import Database
from game.store.players import Player
from learners.learner import Progress, unwatched


class Period(NamedTuple):
    title: str
    since: float | None = None
    until: float | None = None
    dates: str = ""
    """For the name of its clone, which must stay true when "today" is long past."""


ALWAYS = Period("All my games")


def periods(started: Iterable[float], now: datetime) -> list[Period]:
    """All time, today, the past week and each month, where one of the games was begun in it."""
    moments = sorted(started, reverse=True)
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    tomorrow, this_month = today + timedelta(1), today.replace(day=1)
    recent = [
        _period("Today", today, tomorrow, f"{today.day} {today:%b %Y}"),
        _period("The past week", today - timedelta(6), tomorrow, f"week to {today.day} {today:%b}"),
    ]
    found = [each for each in recent if any(each.since <= at for at in moments if each.since)]
    titles = {this_month: "This month", _month_of(this_month - timedelta(1)): "Last month"}
    for month in dict.fromkeys(_month_of(datetime.fromtimestamp(at)) for at in moments):
        dates, end = f"{month:%B %Y}", _month_of(month + timedelta(31))
        found.append(_period(titles.get(month, dates), month, end, dates))
    return [ALWAYS, *found]


def clone_period(
    db: Database, player: Player, game_name: str, period: Period, progress: Progress = unwatched
) -> Entry:
    """For all time, that is the clone which follows the player's play."""
    if period == ALWAYS:
        return update_own_clone(db, player, game_name, progress)
    game, origin = catalog.game(game_name), Origin(since=period.since, until=period.until)
    name = f"{player.name[:24]}, {period.dates} ({game.title})"
    return clone_player(db, player.id, game, name, None, progress, origin)


def _period(title: str, since: datetime, until: datetime, dates: str) -> Period:
    return Period(title, since.timestamp(), until.timestamp(), dates)


def _month_of(moment: datetime) -> datetime:
    return datetime(moment.year, moment.month, 1)
