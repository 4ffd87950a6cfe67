"""Every puzzle, sorted into the picker's sections."""

from dataclasses import dataclass

from game.gridworld import generator, library
from game.gridworld.puzzle import Puzzle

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
