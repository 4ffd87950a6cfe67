"""Grid Puzzles in the window."""

from collections.abc import Callable, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, cast

from game.gridworld import library
from game.gridworld.front.art import ACCENT
from game.gridworld.front.controls import BINDINGS, HANDLING, PuzzleControls
from game.gridworld.front.view import PuzzleView
from game.gridworld.rules import Level
from game.gridworld.text import resembles_level
from game.gridworld.world import PuzzleWorld
from game.modes import Mode
from game.ui.front import Effects, Front, Hint
from game.world import World
from learners.knob import Knob

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.screen import Screen

    Opener = Callable[[], Screen]

ARROWS = ("up", "down", "left", "right")
DEMO = """
S.#***#
.C.****
#.#**#K
.O#****
..#.###
....~DG
"""  # its own level, so that the home screen gives away no puzzle


class PuzzleFront(Front):
    accent = ACCENT
    bindings = BINDINGS
    handling = HANDLING
    countdown = False
    teaching_tip = "I do not know where to go. After each move, tell me: was that the right way?"
    overlay_name = "what it would do on every cell, and the route that it intends"
    demo_picks = MappingProxyType({"level": DEMO})
    demo_bots = ("solver",)
    demo_speed = 0.9

    def view(self, effects: Effects) -> PuzzleView:
        return PuzzleView(effects)

    def controls(self, effects: Effects) -> PuzzleControls:
        return PuzzleControls(effects)

    def hints(self, mode: Mode, world: World) -> Sequence[Hint]:
        on_grid = isinstance(cast(PuzzleWorld, world).puzzle, Level)
        if mode.learning:
            return [Hint(ARROWS if on_grid else (*ARROWS, "use"), "Suggest")]
        if not mode.person:
            return [
                Hint(ARROWS, "Point"),
                Hint(("use",), "Wall"),
                Hint(("goal",), "Star"),
            ] * on_grid
        kitchen = [
            Hint(("left", "right"), "Reach"),
            Hint(("up",), "Home"),
            Hint(("down",), "Pick up or put down"),
            Hint(("use",), "Wipe"),
        ]
        return [*([Hint(ARROWS, "Walk")] if on_grid else kitchen), Hint(("undo",), "Undo")]

    def picker(self, app: "App", knob: Knob, picks: dict[str, Any]) -> "Opener | None":
        if knob.key != "level" or knob.choices.keys() == library.ENDLESS.keys():
            return None
        from game.gridworld.front.picker import Picker

        return lambda: Picker(app, picks["level"], lambda name, _: picks.update(level=name))

    def extras(self, app: "App") -> "dict[str, Opener]":
        from game.gridworld.front.editor import Editor

        return {"Level editor": lambda: Editor(app)}

    def open_file(self, app: "App", path: Path) -> bool:
        if path.suffix.lower() != library.SUFFIX or not resembles_level(library.text_of(path)):
            return False
        from game.gridworld.front.editor import Editor

        app.open(editor := Editor(app, library.read(path), library.name_of(path)))
        editor.focus.key = "Play"
        return True


FRONT = PuzzleFront()
