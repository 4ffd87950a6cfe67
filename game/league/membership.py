"""What a player does: join and leave leagues, enter agents, and set preferences."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import Any

from nacl.signing import SigningKey

from game.catalog import GAMES
from game.league import cards, folder
from game.league.cards import Card, blaming
from game.refusal import Refusal
from game.store import league as store
from game.store.database import Database, new_id, transaction
from game.store.league import LOCAL, Contender, Member


def member(db: Database, player_id: int) -> Member:
    """A player gets a key when first needed. Its secret half never leaves the database."""
    if known := store.member(db, player_id):
        return known
    with transaction(db):
        if not (known := store.member(db, player_id)):
            secret = secrets.token_bytes(32)
            known = Member(player_id, bytes(SigningKey(secret).verify_key).hex(), secret)
            store.put_member(db, known)
    return known


def prefer(db: Database, player_id: int, **changes: Any) -> None:
    """Set any of `Member`'s switches, or the league that the player is shown."""
    with transaction(db):
        store.put_member(db, replace(member(db, player_id), **changes))


def title(league: str) -> str:
    return "This computer" if league == LOCAL else Path(league).name or league


def usable(path: Path) -> str:
    """The league in a folder, which is made if the folder that holds it exists."""
    path = path.expanduser().resolve()
    if not str(path).isprintable():
        raise Refusal("that folder's name holds characters that cannot be shown; rename it")
    if not path.parent.is_dir():
        raise Refusal(f"{path.parent} cannot be reached; is its drive connected?")
    if path.exists() and not path.is_dir():
        raise Refusal(f"{path} is a file, and a league is a folder")
    try:
        path.mkdir(exist_ok=True)
        folder.listed(path)
    except OSError as error:
        raise Refusal(f"{path} cannot be opened: {error.strerror}") from None
    return str(path)


def join(db: Database, player_id: int, league: str) -> None:
    """`league` comes from `usable`. Joining writes nothing to the folder."""
    with transaction(db):
        if store.folders(db, player_id).get(league) == folder.EMPTIED:
            store.drop_readings(db, league)
        store.add_folder(db, player_id, league)
        prefer(db, player_id, league=league)


def leave(db: Database, player_id: int, league: str) -> str:
    """Take the player's files out of a folder. Returns a warning if they had to stay."""
    me, warning = member(db, player_id), ""
    with transaction(db):
        store.drop_folder(db, player_id, league)
        if me.league == league:
            prefer(db, player_id, league=[LOCAL, *store.folders(db, player_id)][-1])
    try:
        present = list(folder.listed(Path(league)))
        for game in GAMES:
            folder.remove_own(Path(league), me.member, game, present)
    except OSError as error:
        warning = (
            f"Your files could not be taken out of {league} ({error.strerror}). "
            f"Their names hold {folder.stem(me.member, '')[1:]}."
        )
    return warning


def erase(db: Database, player_id: int) -> list[str]:
    """Leave every league, and delete what they hold of the player. Returns any warnings."""
    warnings = [leave(db, player_id, league) for league in store.folders(db, player_id)]
    store.forget(db, player_id)
    return [warning for warning in warnings if warning]


def enter(db: Database, player_id: int, card: Card, agent_id: int, shared: bool = True) -> None:
    """Freeze a copy of an agent as the player's entry for its game."""
    with blaming(card.name):
        content = cards.encode(card)
    with transaction(db):
        me = member(db, player_id)
        old = store.contender(db, LOCAL, card.game, me.member)
        entered = max(new_id(), old.entered + 1 if old else 0)  # even if the clock was set back
        entry = Contender(LOCAL, me.member, card.game, "", card.label, card.digest, entered)
        store.put_contender(db, replace(entry, agent_id=agent_id, shared=shared), content)


def taught(db: Database, player_id: int, card: Card, agent_id: int, advised: bool = False) -> str:
    """A teaching game has ended. Returns the name of any other agent that has given way.

    An entered agent gives way only to a newer copy of itself, and none to an untaught one.
    """
    with transaction(db):
        me = member(db, player_id)
        old = store.contender(db, LOCAL, card.game, me.member)
        chosen = bool(old and old.shared) and not me.enters_lessons
        other = old.agent if old and old.agent_id != agent_id else ""
        if other and (chosen or not (card.presses or advised)):
            return ""
        enter(db, player_id, card, agent_id, shared=chosen or me.enters_lessons)
        return other


def withdraw(db: Database, player_id: int, game: str) -> None:
    """Its files go at the next exchange."""
    store.drop_contender(db, LOCAL, game, member(db, player_id).member)
