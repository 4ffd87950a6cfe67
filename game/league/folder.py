"""A shared folder. Each player writes one signed file for each game, and reads the others'."""

import json
import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

from game import names
from game.catalog import GAMES
from game.league import cards
from game.league.cards import Card, Seal
from game.refusal import Refusal
from game.store import league as store
from game.store.database import Database, transaction
from game.store.league import LOCAL, Contender, Member, SeenFile

MOST_FILES = 5000
CROWDED = f"The folder holds more than {MOST_FILES:,} cards, and the rest are not read."
OFFLINE = "The folder cannot be reached, so this is the board as it last was."
EMPTIED = "The folder seems empty, so it is left alone. If that is right, join it again."


def stem(member: str, game: str) -> str:
    """A player's file name. A syncing program's conflict copies all keep it within theirs."""
    return f"{game}-{member[:24]}"


def exchange(db: Database, me: Member, league: str, reading: bool = True) -> str:
    """Write the player's files and read the others'. Returns what is wrong, if anything."""
    try:
        stamps = listed(Path(league))
    except OSError:
        trouble = OFFLINE
    else:
        if not stamps and _was_busy(db, me, league):  # as a drive that is not mounted does
            trouble = EMPTIED
        else:
            trouble = _publish(db, me, Path(league), list(stamps))
            trouble = trouble or CROWDED * (len(stamps) > MOST_FILES)
            if reading:
                with suppress(OSError):
                    _gather(db, league, listed(Path(league)))
    store.note_trouble(db, me.player_id, league, trouble)
    return trouble


def listed(folder: Path) -> dict[str, str]:
    """The cards in a folder, each with a stamp that changes when it does."""
    stamps = {}
    with os.scandir(folder) as found:
        for file in found:
            name = file.name
            if name.lower().endswith(cards.SUFFIX) and name.isprintable() and name[0] != ".":
                with suppress(FileNotFoundError):  # replaced at this very moment
                    facts = file.stat()
                    stamps[name] = f"{facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}"
    return stamps


def sealed(card: Card, seal: Seal, secret: bytes) -> bytes:
    signature = SigningKey(secret).sign(_signed_text(card, seal)).signature
    return cards.encode(card, replace(seal, signature=signature.hex()))


def remove_own(folder: Path, member: str, game: str, present: list[str]) -> None:
    for name in present:
        if stem(member, game) in name:
            (folder / name).unlink(missing_ok=True)


def _was_busy(db: Database, me: Member, league: str) -> bool:
    """Whether the folder held a file that the player still wants there, and someone else's."""
    known = [entry for game in GAMES for entry in store.contenders(db, league, game)]
    own = [store.contender(db, LOCAL, e.game, me.member) for e in known if e.member == me.member]
    return len(known) > len(own) and any(entry and entry.shared for entry in own)


def _signed_text(card: Card, seal: Seal) -> bytes:
    facts = [card.checksum, seal.player, seal.member, seal.entered, seal.day, float(seal.score)]
    return json.dumps(facts).encode()


def _publish(db: Database, me: Member, folder: Path, present: list[str]) -> str:
    """This also mends a file of the player's that someone else has spoiled or deleted."""
    try:
        for game in GAMES:
            entry = store.contender(db, LOCAL, game, me.member)
            if entry is None or not entry.shared:
                remove_own(folder, me.member, game, present)
            elif content := _own_file(db, entry, me.secret):
                path = folder / (stem(me.member, game) + cards.SUFFIX)
                if not (path.is_file() and cards.read(path) == content):
                    cards.write(path, content)
    except OSError as error:
        return f"The folder cannot be written to ({error.strerror}), so you are only reading it."
    except Refusal as refusal:
        return f"Your entry cannot be shared: {refusal}."
    return ""


def _own_file(db: Database, entry: Contender, secret: bytes) -> bytes | None:
    """None until it has played its league game."""
    if entry.day is None or entry.claimed is None or not (content := store.card(db, entry)):
        return None
    seal = Seal(entry.player, entry.member, entry.entered, entry.day, entry.claimed)
    return sealed(cards.decode(content)[0], seal, secret)


def _gather(db: Database, league: str, stamps: dict[str, str]) -> None:
    seen = store.files(db, league)
    # Those already known come first, so that a flood of files pushes nobody off the board.
    kept = sorted(stamps, key=lambda name: (name not in seen, name))[:MOST_FILES]
    for name in kept:
        if name not in seen or seen[name].stamp != stamps[name]:
            _take_in(db, league, name, stamps[name])
    if gone := seen.keys() - stamps.keys():
        _forget(db, league, gone, kept)


def _take_in(db: Database, league: str, name: str, stamp: str) -> None:
    """A file that cannot be used leaves its player's last sound entry in place."""
    try:
        content = cards.read(Path(league, name))
        entry = _contender(league, name, *cards.decode(content))
    except Refusal as refusal:
        store.put_file(db, league, name, SeenFile(stamp, str(refusal)))
    except OSError as error:  # with no stamp, it is tried again
        store.put_file(db, league, name, SeenFile("", f"it cannot be read ({error.strerror})"))
    else:
        with transaction(db):
            known = store.contender(db, league, entry.game, entry.member)
            if known is None or known.entered <= entry.entered:
                store.put_contender(db, entry, content)
            store.put_file(db, league, name, SeenFile(stamp, ""))


def _contender(league: str, name: str, card: Card, seal: Seal | None) -> Contender:
    if seal is None:
        raise Refusal("it is a card that no player has entered")
    try:
        key = VerifyKey(bytes.fromhex(seal.member))
        key.verify(_signed_text(card, seal), bytes.fromhex(seal.signature))
    except (BadSignatureError, ValueError):
        raise Refusal("it has been changed since its player signed it") from None
    player = names.checked(seal.player)
    if stem(seal.member, card.game) not in name:
        raise Refusal(f"it is a copy of {player}'s entry under another name")
    return Contender(
        league,
        seal.member,
        card.game,
        player,
        card.label,
        card.digest,
        seal.entered,
        seal.day,
        seal.score,
    )


def _forget(db: Database, league: str, gone: set[str], present: list[str]) -> None:
    """A player whose last file has gone has left."""
    left = "/".join(present)
    with transaction(db):
        for name in gone:
            store.drop_file(db, league, name)
        for game in GAMES:
            for entry in store.contenders(db, league, game):
                if stem(entry.member, game) not in left:
                    store.drop_contender(db, league, game, entry.member)
