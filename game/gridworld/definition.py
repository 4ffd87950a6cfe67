"""Grid Puzzles, as the rest of the arcade knows it."""

from collections.abc import Mapping, Sequence
from typing import Any

from game.definition import Game, Route
from game.gridworld import features, habits, library, routes, setups
from game.gridworld.bots import BOTS
from game.gridworld.logs import PuzzleLogs
from game.gridworld.world import PuzzleWorld
from game.record import Record, Setup
from game.world import World
from learners.decision import EXPERT, FEW_STATES, MODEL, PAPER, PLAIN, RICH, Traits
from learners.knob import Knob

STANDARD = "endless-mazes"
FALLS = Knob("falls", "A fall", {"undo": "Can be undone", "end": "Ends the run"}, "undo")


class Gridworld(Game):
    name = "gridworld"
    title = "Grid Puzzles"
    tagline = "Find the way, or teach it"
    rules_version = 1
    traits = Traits(
        {
            PAPER: features.BUMP_FEATURES,
            PLAIN: features.PLAIN_FEATURES,
            RICH: habits.RICH_FEATURES,
            EXPERT: features.EXPERT_FEATURES,
        },
        tamer_step=0.2,
        abilities=frozenset({FEW_STATES, MODEL}),
    )
    move_type = str
    logs = PuzzleLogs()
    bots = BOTS
    sparring = "rambler"
    score_unit = "points"
    teaching_pace = 0.8
    first_to = 3

    def knobs(self, mode: str) -> Sequence[Knob]:
        titles = library.titles()
        if mode == "challenge":
            return [Knob("level", "Race on", {n: titles[n] for n in library.ENDLESS}, STANDARD)]
        ideas = {name: puzzle.idea for name, puzzle in library.built_in().items()}
        first = next(iter(library.campaign())) if mode == "play" else "loop-maze"
        level = Knob("level", "Puzzle", titles, first, dict.fromkeys(titles, "") | ideas)
        return [level, FALLS] if mode == "play" else [level]

    def setup(self, picks: Mapping[str, Any], seats: int, seed: int) -> Setup:
        name = picks.get("level", STANDARD)
        forgiving = picks.get(FALLS.key) == "undo"
        puzzle = library.find(name, seed)
        return setups.setup_for(puzzle, seats, forgiving, library.event(name, puzzle))

    def trial(self, rules: str | None, seats: int, seed: int, limit: int | None = None) -> Setup:
        return setups.setup_for(library.find(rules or STANDARD, seed), seats)

    def start(self, setup: Setup, seed: int) -> PuzzleWorld:
        return setups.start(setup, seed)

    def describe(self, setup: Setup) -> str:
        return setup["name"] or setups.puzzle_in(setup["level"]).title or "An untitled level"

    def test_rules(self, picks: Mapping[str, Any]) -> str | None:
        return picks.get("level")

    def route(self, record: Record) -> Route | None:
        return routes.route(record)

    def next_picks(self, picks: Mapping[str, Any], world: World) -> Mapping[str, Any] | None:
        name = picks.get("level")
        order = [*library.built_in(), STANDARD]
        if world.seats > 1 or not world.won(0):
            return None
        if name in order[:-1]:
            return {**picks, "level": order[order.index(name) + 1]}
        return picks if name in library.ENDLESS else None


GAME = Gridworld()
