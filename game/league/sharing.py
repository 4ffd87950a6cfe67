"""Cards in and out of the roster."""

import re
from itertools import count
from pathlib import Path

from game import catalog, names
from game.agent import Agent, Entry, Origin, built_in
from game.league import cards, vetting
from game.league.cards import Card, blaming
from game.refusal import Refusal
from game.store import agents
from game.store.database import Database, new_id
from learners.learner import Progress, unwatched


def export_card(agent: Agent, path: Path) -> None:
    if agent.entry.kind == "bot":
        raise Refusal(f"{agent.entry.name} is built in, so everyone has it already")
    with blaming(agent.entry.name):
        content = cards.encode(vetting.card_of(agent))
    with blaming(str(path)):
        if path.is_file() and (old := cards.read(path)) and not _is_card(path, old):
            raise Refusal("it exists already and is not a card; choose another name")
        cards.write(path, content)


def _is_card(path: Path, content: bytes) -> bool:
    """A damaged one too."""
    return path.suffix.lower() == cards.SUFFIX or cards.FORMAT.encode() in content[:100]


def export_into(db: Database, entry: Entry, folder: Path) -> Path:
    """Under a file name that is free, and that every system allows."""
    words = re.findall(r"\w+", f"{entry.name} {catalog.game(entry.game).title}")
    path = free_path(folder, "-".join(words)[-60:], cards.SUFFIX)
    export_card(agents.load(db, entry), path)
    return path


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    """A name that no file has, in a folder that is made if need be."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())


def import_card(
    db: Database, path: Path, name: str | None = None, progress: Progress = unwatched
) -> Entry:
    with blaming(path.name):
        card, _ = cards.decode(cards.read(path))
        origin = _vetted(card)
    return _add(db, card, origin, name)


def adopt(db: Database, card: Card) -> Entry:
    """Add a card that is already at hand, such as a rival's entry."""
    if card.kind == "bot" and (bot := built_in(f"{card.game}/{card.method}")):
        return bot.entry
    with blaming(card.name):
        origin = _vetted(card)
    return _add(db, card, origin, None)


def _vetted(card: Card) -> Origin:
    if card.kind == "bot":
        raise Refusal("it stands for a built-in agent, which you have already")
    picks, rules = vetting.offered(catalog.game(card.game), card.picks, card.rules)
    for place in {None, rules}:
        vetting.vet(card, place)
    return Origin(picks, rules)


def _add(db: Database, card: Card, origin: Origin, name: str | None) -> Entry:
    """With no `name`, it never takes another agent's place, and is not added twice."""
    version = vetting.version_of(card)
    if name is None:
        name = names.checked(card.name)
        name = f"{name} (card)" if built_in(name) else name
        for known in agents.roster(db):
            alike = known.game == card.game and known.name.startswith(name[: names.LONGEST - 5])
            if alike and agents.version(db, known.id) == version:
                return known
        name = agents.unused_name(db, name)
    entry = Entry(new_id(), name, card.game, card.kind, None, origin, card.method)
    entry = agents.claim(db, entry)
    entry.moves, entry.presses = card.moves, card.presses
    agents.save_beside(db, entry, version, "From a card")
    return entry
