"""The league game: the same rounds, on the same seeds, for everyone on a given day."""

import hashlib
import time
import tomllib
from datetime import date, timedelta
from functools import cache
from importlib.resources import files

import msgspec

from game import catalog
from game.evaluation import Trial, game_seeds
from game.league import vetting
from game.league.cards import Card
from learners.learner import Progress, unwatched

DAY = 86_400
COMMON_DAYS = 5  # the fairer ranking's seeds: today's, and those of the days before


class Rounds(msgspec.Struct, frozen=True):
    rules: str | None = None
    """None for the game's standard test."""
    rival: str | None = None
    """A built-in agent."""
    times: int = 1


class Course(msgspec.Struct, frozen=True):
    """The defaults serve a game that `league.toml` does not list."""

    version: int = 1
    summary: str = "Five test games."
    rounds: tuple[Rounds, ...] = (Rounds(times=5),)
    duels: tuple[str | None, ...] = (None,)
    """The rules of a tournament's games, in turn."""
    limit: int | None = None
    """The score that ends a round, where a round might otherwise never end."""


@cache
def courses() -> dict[str, Course]:
    text = files("levels").joinpath("league.toml").read_text("utf-8")
    listed = msgspec.convert(tomllib.loads(text), dict[str, Course])
    return {game: listed.get(game, Course()) for game in catalog.GAMES}


def edition(game: str) -> str:
    """What a remembered score holds good for."""
    return f"{game} {catalog.game(game).rules_version} {courses()[game].version}"


def today() -> int:
    """Days since 1970 in UTC, so that all time zones change seed together."""
    return int(time.time() // DAY)


def days(mean: bool) -> range:
    """Those that a ranking covers, today first."""
    return range(today(), today() - (COMMON_DAYS if mean else 1), -1)


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(day)


def seed_of(game: str, day: int) -> int:
    """Nothing that a player can write has any part in it."""
    return int.from_bytes(hashlib.sha256(f"understudy league {game} {day}".encode()).digest()[:6])


def play(card: Card, day: int, progress: Progress = unwatched) -> float:
    """No clock is read: searching agents have a fixed effort, and chance comes from the seed."""
    game, course = catalog.game(card.game), courses()[card.game]
    rounds = [each for each in course.rounds for _ in range(each.times)]
    seeds, total = game_seeds(seed_of(card.game, day), len(rounds)), 0.0
    vetting.vet(card)
    with vetting.guarded():
        policy = vetting.policy_of(card)
        for number, (each, seed) in enumerate(zip(rounds, seeds, strict=True)):
            progress(number / len(rounds))
            rival = game.bots[each.rival].policy() if each.rival else None
            total += Trial(card.game, policy, rival, each.rules, course.limit).play(seed).score
    return round(total, 2)
