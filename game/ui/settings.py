"""What a player has set. Each profile has its own."""

from typing import Annotated

import msgspec

from game.modes import Lineup, Pick
from game.refusal import Refusal

LONGEST = 2**20  # characters


class Settings(msgspec.Struct, omit_defaults=True):
    volume: Annotated[int, msgspec.Meta(ge=0, le=100)] = 70
    fullscreen: bool = False
    patterns: bool = False
    """Marks on top of colours, for colour-blind players."""
    reduced_motion: bool = False
    keys: dict[str, dict[str, list[int | str]]] = {}
    """Changed bindings, by group and then by name."""
    handling: dict[str, Pick] = {}
    """The games' handling knobs."""
    lineups: dict[str, Lineup] = {}
    """What was last chosen, by "game mode"."""
    had_lesson: bool = False
    met_clones: list[str] = []
    """The games in which Challenge has already put the player's clone forward."""
    hesitation: bool = True
    """Whether a taught agent slows down when torn and speeds up when sure."""

    def lineup(self, game: str, mode: str) -> Lineup:
        lineup = self.lineups.setdefault(f"{game} {mode}", Lineup(game, mode))
        lineup.game, lineup.mode = game, mode
        return lineup


def read_settings(stored: str) -> Settings:
    """They are JSON in the database, where someone may have edited them."""
    if len(stored) > LONGEST:
        raise Refusal(f"they are longer than {LONGEST:,} characters")
    try:
        return msgspec.json.decode(stored, type=Settings)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(str(error)) from error
