"""A turn's features. Nearly all are from the rider's point of view, so they suit any arena."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from game.tron.arena import STEPS, WAYS, cell_at
from game.tron.bitboards import FAR
from game.tron.rules import Rider
from game.tron.search import Search
from game.tron.survey import AHEAD, BEARINGS
from learners.decision import EXPERT, PAPER, PLAIN, QUIRKS, RICH, Feature
from learners.imitation.sensors import SENSORS

if TYPE_CHECKING:
    from game.tron.decision import Turn


EXPERT_DEPTH = 3
DECISIVE = 20.0  # cells of lead that are as good as a win

PLAIN_FEATURES = (
    Feature("crash", "crashing"),
    Feature("room lost", "giving up room"),
    Feature("ground lost", "giving up ground"),
    Feature("short road", "a short road ahead"),
    Feature("head-on", "risking a head-on crash"),
)
QUIRK_FEATURES = (
    Feature("walls", "hugging walls"),
    Feature("near rival", "closing in on a rival"),
    Feature("turn", "turning"),
    Feature("rightward", "turning right rather than left"),
)
# For each of these, RICH says how far an option is from the highest and lowest of the safe ones.
COMPARED = (
    "exits",
    "room",
    "ride",
    "own ground",
    "lead",
    "run",
    "path to rival",
    "gap to rival",
    "gap a move ago",
    "gap two moves ago",
    "gap three moves ago",
    "line to rival",
    "gap to rival's next cell",
    "gap to middle",
)
COMPARISONS = ("highest", "lowest", "below highest", "above lowest")
KINDS = ("left", "straight", "right")
# RICH gives each of these for each kind of move, so that even a linear model can use them.
CONTEXT = (
    "always",
    "blocked ahead",
    "1 free ahead",
    "2 free ahead",
    "3 or 4 free ahead",
    "just turned",
    "turned a move ago",
    "turned two moves ago",
    "leg",
    "last bend",
    "bend before last",
    "leg outgrew the last",
    "leg outgrew the one before last",
    "rival ahead",
    "rival to the right",
    "rival near",
    "alone",
    "crowding",
)
LOCAL = (
    *(f"wall {bearing}" for bearing in BEARINGS),
    *(f"run over {cells}" for cells in (1, 2, 3, 5)),
    "dead end",
    "cuts off room",
    "walls off rival",
    "same way as rival",
    *(f"goes {way}" for way in WAYS),
)

NAMES: dict[str, Sequence[Feature]] = {
    SENSORS: [Feature(bearing) for bearing in BEARINGS],
    PAPER: [Feature(name) for name in (*BEARINGS, "crash", "bias")],
    PLAIN: PLAIN_FEATURES,
    QUIRKS: QUIRK_FEATURES,
    RICH: [
        *PLAIN_FEATURES,
        *QUIRK_FEATURES,
        *(Feature(f"nearness {bearing}") for bearing in BEARINGS),
        *(Feature(name) for name in LOCAL),
        *(Feature(f"{name}: {how}") for how in COMPARISONS for name in COMPARED),
        *(Feature(f"{kind}: {name}") for kind in KINDS for name in CONTEXT),
    ],
    EXPERT: [Feature("lead")],
}


def nearness(free_cells: np.ndarray) -> np.ndarray:
    """A sensor's reading: 1 for an obstacle in the next cell, falling with distance."""
    return 1 / (1 + free_cells)


def sensors(turn: "Turn") -> np.ndarray:
    """Sklar's eight sensors, before the move, so every option has the same row."""
    return np.tile(nearness(turn.seen.sensors), (len(turn.ways), 1))


def paper(turn: "Turn") -> np.ndarray:
    """The eight sensors as they would read after the move."""
    seen = turn.seen
    return np.column_stack([nearness(seen.rays), 1 - seen.safe, np.ones(len(turn.ways))])


def plain(turn: "Turn") -> np.ndarray:
    """Each runs from 0 to 1. A crash gives up all the room, ground and road."""
    seen, leads = turn.seen, Search(turn).at_depth(1)
    merits = [
        seen.ride / max(seen.ride.max(), 1),
        nearness(leads.max() - leads),
        1 - nearness(seen.rays[:, AHEAD] / 2),
    ]
    lost = 1 - np.array(merits) * seen.safe
    return np.array([1 - seen.safe, *lost, (turn.gaps() == 1) * seen.safe]).T


def quirks(turn: "Turn") -> np.ndarray:
    seen, bends = turn.seen, np.array(turn.bends)
    gap = turn.position.arena.distance(turn.rider.cell, turn.rival.cell)
    columns = [
        np.minimum(3 - seen.exits, 2) / 2,
        (turn.gaps() < gap) & (seen.meeting < FAR),
        bends != 0,
        bends * (bends < 2),
    ]
    return (np.array(columns) * seen.safe).T


def rich(turn: "Turn") -> np.ndarray:
    kinds = np.eye(len(turn.ways), len(KINDS))
    by_kind = (kinds[:, :, None] * _context(turn)).reshape(len(turn.ways), -1)
    rest = np.hstack([nearness(turn.seen.rays), _local(turn), _compared(turn), by_kind])
    return np.hstack([turn.features(PLAIN), turn.features(QUIRKS), rest * turn.seen.safe[:, None]])


def expert(turn: "Turn") -> np.ndarray:
    """The lead in cells that a short search expects. A certain loss is still above a crash."""
    values = Search(turn).at_depth(EXPERT_DEPTH)
    best = values.max()
    values = np.maximum(values - best, -DECISIVE) + np.clip(best, -DECISIVE, DECISIVE)
    # Among equals, hugging a wall wastes the least room.
    return (values - turn.seen.exits / 1000 - DECISIVE * (1 - turn.seen.safe))[:, None]


MEASURES: dict[str, Callable[["Turn"], np.ndarray]] = {
    SENSORS: sensors,
    PAPER: paper,
    PLAIN: plain,
    QUIRKS: quirks,
    RICH: rich,
    EXPERT: expert,
}


def local_view(turn: "Turn") -> str:
    """A letter for each option: a crash, a trap, a head-on risk, beside a wall, or in the open."""
    seen = turn.seen
    cases = [seen.safe == 0, seen.ride < 0.8 * seen.ride.max(), turn.gaps() == 1, seen.exits < 3]
    return "".join(np.select(cases, list("xthw"), "o"))


def legs(rider: Rider, count: int) -> list[tuple[int, int]]:
    """Its latest straight stretches, newest first: each one's length, and the bend into it."""
    found: list[tuple[int, int]] = []
    length = 0
    while (before := rider.before) and len(found) < count:
        length += 1
        if before.way != rider.way or not before.before:
            found.append((length, (rider.way - before.way + 1) % 4 - 1 if before.before else 0))
            length = 0
        rider = before
    return found + [(0, 0)] * (count - len(found))


def _local(turn: "Turn") -> np.ndarray:
    seen, ways = turn.seen, np.array(turn.ways)
    return np.column_stack(
        [
            seen.rays == 0,
            seen.rays[:, AHEAD, None] >= (1, 2, 3, 5),
            seen.exits == 0,
            seen.ride < seen.ride.max() - 2,
            (seen.meeting == FAR) & (seen.meeting.min() < FAR),
            ways == turn.rival.way,
            ways[:, None] == range(len(WAYS)),
        ]
    )


def _compared(turn: "Turn") -> np.ndarray:
    seen, arena, rival = turn.seen, turn.position.arena, turn.rival
    middle = cell_at(arena.width // 2, arena.height // 2)
    next_cell = arena.step(rival.cell, rival.way) or rival.cell
    measures = np.array(
        [
            seen.exits,
            seen.room,
            seen.ride,
            seen.mine,
            seen.mine - seen.theirs,
            seen.rays[:, AHEAD],
            seen.meeting,
            *(turn.gaps(lag) for lag in range(4)),
            [abs(complex(*arena.offset(cell, rival.cell))) for cell in turn.targets],
            [arena.distance(cell, next_cell) for cell in turn.targets],
            [arena.distance(cell, middle) for cell in turn.targets],
        ]
    ).T
    safe = measures[seen.safe > 0] if seen.safe.any() else measures
    below, above = abs(safe.max(axis=0) - measures), abs(measures - safe.min(axis=0))
    return np.hstack([below == 0, above == 0, below / (below + 4), above / (above + 4)])


def _context(turn: "Turn") -> np.ndarray:
    seen, position, rider = turn.seen, turn.position, turn.rider
    (leg, bend), (last_leg, last_bend), (leg_before, _) = legs(rider, 3)
    dx, dy = position.arena.offset(rider.cell, turn.rival.cell)
    (fx, fy), gap, ahead = STEPS[rider.way], max(abs(dx) + abs(dy), 1), seen.sensors[AHEAD]
    return np.array(
        [
            1,
            *(ahead == 0, ahead == 1, ahead == 2, 3 <= ahead <= 4),
            *(leg == 1, leg == 2, leg == 3, leg / (leg + 5)),
            *(bend, last_bend, leg > last_leg, leg > leg_before),
            *((dx * fx + dy * fy) / gap, (dy * fx - dx * fy) / gap, 3 / (gap + 2)),
            seen.meeting.min() == FAR,
            1 - seen.room.max() / (position.arena.width * position.arena.height),
        ],
        float,
    )
