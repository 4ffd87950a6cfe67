"""Telling a player whom they have passed, and who has passed them (Li et al., 2014)."""

import time

from game import catalog
from game.league.board import Board, Row, in_units
from game.league.course import DAY
from game.store import league as store
from game.store.database import Database, new_id, transaction
from game.store.league import Notice

MOST_A_DAY = 3


def notice_changes(db: Database, board: Board) -> None:
    """Compare a board with how it last stood. A change past the day's limit goes untold."""
    me, yours = board.me, board.yours
    if board.waiting or yours is None:
        return
    rivals = [row for row in board.rows if not row.you]
    now = {r.entry.member: (r.score > yours.score) - (r.score < yours.score) for r in rivals}
    with transaction(db):
        before = store.sides(db, me.player_id, me.league, board.game)
        if before == now:
            return
        store.put_sides(db, me.player_id, me.league, board.game, now)
        if before is None:  # a newcomer starts below all who came earlier
            before = {r.entry.member: 1 for r in rivals if r.entry.entered < yours.entry.entered}
        rival = _nearest_change(yours, rivals, before)
        if rival and me.notices and _sent_lately(db, me.player_id) < MOST_A_DAY:
            store.add_notice(db, me.player_id, _notice(board, yours, rival))


def _nearest_change(yours: Row, rivals: list[Row], before: dict[str, int]) -> Row | None:
    """A rival who is new to the board counts as having been behind."""
    passed = [r for r in rivals if r.score < yours.score and before.get(r.entry.member, -1) >= 0]
    passers = [r for r in rivals if r.score > yours.score and before.get(r.entry.member, -1) <= 0]
    if len(passers) > len(passed):
        return passers[-1]
    return passed[0] if passed else None


def _sent_lately(db: Database, player_id: int) -> int:
    # Either way in time, so that setting the clock back neither lifts the limit nor jams it.
    return sum(abs(time.time() - notice.time) < DAY for notice in store.notices(db, player_id))


def _notice(board: Board, yours: Row, rival: Row) -> Notice:
    gained = yours.score > rival.score
    what = f"You passed {rival.label}" if gained else f"{rival.label} passed you"
    text = (
        f"{what} in {catalog.game(board.game).title}. Your agent's score is "
        f"{in_units(yours.score, board.game)}, rank {yours.rank} of {len(board.rows)}."
    )
    return Notice(new_id(), board.game, time.time(), rival.entry.player, gained, text)
