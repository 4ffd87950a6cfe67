"""Every puzzle, sorted into the picker's sections."""

from dataclasses import dataclass
from pathlib import Path

from game.gridworld import generator, library
from game.gridworld.puzzle import Puzzle
from game.refusal import Refusal

CAMPAIGN, PAPERS, YOURS, ENDLESS = "Campaign", "From the papers", "Yours", "Endless"


@dataclass(frozen=True)
class Card:
    name: str
    puzzle: Puzzle | None
    """For an endless kind, a sample. None for a file that is not a level."""
    fault: str = ""


def shelves() -> dict[str, list[Card]]:
    """This reads the user's files, so it is not for the drawing thread."""
    return {
        CAMPAIGN: [Card(*item) for item in library.campaign().items()],
        PAPERS: [Card(*item) for item in library.papers().items()],
        YOURS: [Card(entry.name, entry.level, entry.fault) for entry in library.mine()],
        ENDLESS: [Card(name, generator.sample(kind)) for name, kind in library.ENDLESS.items()],
    }


def file_of(name: str) -> Path | None:
    """Where one of the user's levels is kept, if it still is."""
    files = (path for path in library.folder().glob("*") if path.suffix.lower() == library.SUFFIX)
    return max((path for path in files if library.MINE + path.stem == name), default=None)


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{path.name} could not be deleted: {error.strerror}") from None
