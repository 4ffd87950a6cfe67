"""How an agent stands as a rival: its rung on the ladder, and the player's record against it."""

from collections.abc import Sequence

from pygame import FRect

from game import catalog
from game.agent import Entry, bot_entries
from game.store.statistics import Rivalry
from game.ui.kit.canvas import Stack
from game.ui.kit.figures import draw_pips
from game.ui.kit.theme import MUTED, SMALL, TEXT
from game.ui.kit.widgets import Ui


def ladder_from(entry: Entry) -> list[Entry]:
    """A built-in bot and those above it; nothing for any other agent."""
    ladder = bot_entries(catalog.game(entry.game))
    return next((ladder[n:] for n, bot in enumerate(ladder) if bot.id == entry.id), [])


def record_text(rival: Rivalry) -> str:
    return f"won {rival.wins:,}, drew {rival.draws:,}, lost {rival.losses:,}"


def draw_standing(ui: Ui, rows: Stack, entry: Entry, rivalries: Sequence[Rivalry]) -> None:
    if above := ladder_from(entry):
        row, rungs = rows.row(26), len(catalog.game(entry.game).bots)
        ui.canvas.text("Strength", row.midleft, SMALL, MUTED)
        pips = FRect(row.right - 20 * rungs + 4, row.centery - 6, 20 * rungs, 12)
        draw_pips(ui.canvas, pips, rungs - len(above) + 1, rungs, ui.accent)
    met = next((rival for rival in rivalries if rival.name == entry.name), None)
    row = rows.row(26)
    ui.canvas.text("Your rounds against it", row.midleft, SMALL, MUTED)
    ui.canvas.text(record_text(met) if met else "none yet", row.midright, SMALL, TEXT, "midright")
