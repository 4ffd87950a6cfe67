"""Keeping a league up to date: a light part that moves files, and a heavy one that plays."""

import math
import time
from collections.abc import Collection
from typing import NamedTuple

from game.catalog import GAMES
from game.league import cards, course, desktop, folder, membership, unfinished
from game.league.board import board, field_of
from game.league.notices import notice_changes
from game.refusal import Refusal
from game.store import league as store
from game.store.database import Database
from game.store.league import LOCAL, Contender, Notice, Score
from learners.learner import Progress, unwatched


class Wanted(NamedTuple):
    """A board whose scores are needed."""

    game: str
    mean: bool = False


def exchange(db: Database, player_id: int, reading: bool = True) -> list[str]:
    """Write to each of the player's folders, and read the one on show. Returns their troubles."""
    me = membership.member(db, player_id)
    for game in GAMES:
        entry = store.contender(db, LOCAL, game, me.member)
        if entry and entry.day is None:
            _claim(db, entry)
    troubles = [
        folder.exchange(db, me, league, reading and league == me.league)
        for league in store.folders(db, player_id)
    ]
    return [trouble for trouble in troubles if trouble]


def followed(db: Database, player_id: int) -> list[Wanted]:
    """The boards that the player has an agent on."""
    me = membership.member(db, player_id)
    return [Wanted(game) for game in GAMES if store.contender(db, LOCAL, game, me.member)]


def unconfirmed(
    db: Database, player_id: int, wanted: Collection[Wanted]
) -> list[tuple[Contender, int]]:
    """Each entry and day that is still to be played, the player's own first."""
    me = membership.member(db, player_id)
    due: dict[tuple[str, int], tuple[Contender, int]] = {}
    for game, mean in wanted:
        entries = field_of(db, me, game)
        for day in course.days(mean):
            known = store.scores(db, course.edition(game), day)
            for entry in entries:
                if entry.digest not in known:
                    due.setdefault((entry.digest, day), (entry, day))
    return sorted(due.values(), key=lambda pair: (pair[0].member != me.member, -pair[1]))


def confirm(
    db: Database,
    player_id: int,
    wanted: Collection[Wanted],
    seconds: float = math.inf,
    progress: Progress = unwatched,
) -> None:
    """Replay entries, starting none after so many seconds. Each score is kept as it is found."""
    due, deadline = unconfirmed(db, player_id, wanted), time.monotonic() + seconds
    for number, (entry, day) in enumerate(due, 1):
        if content := store.card(db, entry):
            store.put_score(
                db, course.edition(entry.game), day, entry.digest, _played(content, day)
            )
        progress(number / len(due))
        if time.monotonic() > deadline:
            break
    if due:
        store.drop_scores_before(db, course.today() - course.COMMON_DAYS)


def notify(db: Database, player_id: int) -> None:
    for game, _ in followed(db, player_id):
        notice_changes(db, board(db, player_id, game))


def deliver(db: Database, player_id: int) -> list[Notice]:
    """The notices that are news, which also go to the desktop if the player has asked for that."""
    news = store.take_undelivered(db, player_id)
    if membership.member(db, player_id).desktop:
        for notice in news:
            desktop.show(notice.text)
    return news


def check(db: Database, player_id: int, progress: Progress = unwatched) -> list[str]:
    """All of it, as the window does now and then. Returns what there is to tell."""
    finished = unfinished.finish_all(db, player_id)
    exchange(db, player_id)
    confirm(db, player_id, followed(db, player_id), progress=progress)
    troubles = exchange(db, player_id, reading=False)
    notify(db, player_id)
    return [*finished, *troubles, *(notice.text for notice in deliver(db, player_id))]


def enter_and_play(
    db: Database, player_id: int, card: cards.Card, agent_id: int, progress: Progress = unwatched
) -> float:
    """Enter an agent once it has played today's league game, and return its score."""
    edition, day = course.edition(card.game), course.today()
    score = store.scores(db, edition, day).get(card.digest)
    if score is None or score.fault:
        with cards.blaming(card.name):
            # By way of its file, as every other computer will have it.
            score = Score(course.play(cards.decode(cards.encode(card))[0], day, progress))
    store.put_score(db, edition, day, card.digest, score)
    membership.enter(db, player_id, card, agent_id)
    return score.score


def _played(content: bytes, day: int) -> Score:
    try:
        return Score(course.play(cards.decode(content)[0], day))
    except Refusal as refusal:
        return Score(0, str(refusal))


def _claim(db: Database, entry: Contender) -> None:
    day = course.today()
    score = store.scores(db, course.edition(entry.game), day).get(entry.digest)
    if score and not score.fault:
        store.put_claim(db, entry, day, score.score)
