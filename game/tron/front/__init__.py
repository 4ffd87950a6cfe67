"""Light Cycles in the window."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import Any

from game.modes import MODES, Lineup, Mode
from game.tron import arena_files
from game.tron.definition import GAME
from game.tron.front.arena_picker import ArenaPicker
from game.tron.front.controls import BINDINGS, TronControls
from game.tron.front.neon import ACCENT
from game.tron.front.view import TronView
from game.ui.app import App
from game.ui.front import Effects, Front, Hint
from game.ui.screen import Screen
from game.world import World
from learners.knob import Knob


class TronFront(Front):
    accent = ACCENT
    bindings = BINDINGS
    teaching_tip = "The arrow shows where I will go next. Tell me: is that open road, or trouble?"
    overlay_name = "its eight sensors, whose ground is whose, and what each turn is worth"
    demo_picks = MappingProxyType({"arena": arena_files.ANY_ARENA, "size": "small"})
    demo_bots = ("cruiser",) * 4
    demo_speed = 1.5

    def view(self, effects: Effects) -> TronView:
        return TronView(effects)

    def controls(self, effects: Effects) -> TronControls:
        return TronControls(effects)

    def hints(self, mode: Mode, world: World) -> Sequence[Hint]:
        steering = Hint(("up", "left", "down", "right"), "Steer" if mode.person else "Suggest")
        return [steering] if mode.person or mode.learning else []

    def picker(self, app: App, knob: Knob, picks: dict[str, Any]) -> Callable[[], Screen] | None:
        return partial(ArenaPicker, app, picks) if knob.key == "arena" else None

    def open_file(self, app: App, path: Path) -> bool:
        if not arena_files.is_meant_as_arena(path):
            return False
        key = arena_files.add(path)
        for mode in MODES:
            lineup = app.settings.lineups.setdefault(f"{GAME.name} {mode}", Lineup(GAME.name, mode))
            lineup.picks["arena"] = key
        app.say(f"{arena_files.named(key).name} is now your arena in {GAME.title}")
        return True


FRONT = TronFront()
