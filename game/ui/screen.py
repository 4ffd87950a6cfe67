"""What every screen has in common."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pygame import FRect

from game import catalog
from game.ui.kit.focus import Focus
from game.ui.kit.inputs import MENU, Push
from game.ui.kit.theme import BODY, BRAND, GOLD, MUTED, RAISED, SMALL, TEXT, TITLE, mix
from game.ui.kit.widgets import Ui

if TYPE_CHECKING:
    from game.ui.app import App

PAGE = FRect(64, 108, 1152, 540)  # what is left between the heading and the hints


class Screen:
    accent = BRAND
    place = ""
    """Where the player is, for the window's title bar and for screen readers."""
    overlay = False
    """Drawn over a dimmed picture of the screen below."""
    typing = False
    """Takes text, so that input methods are on and Space does not accept."""
    takes_files = True
    """Whether a file may be dropped on the window while this screen is open."""
    resting_rate = 4
    """Frames a second when the user has done nothing for a while."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = Focus()

    def shown(self) -> None:
        """It has come to the top, for the first time or again."""

    def closed(self) -> None:
        """It has left the stack."""

    def push(self, push: Push) -> bool:
        """The first refusal of each key and button. True keeps it from the widgets."""
        return False

    def interrupted(self) -> None:
        """The window lost the focus, or a pad was unplugged."""

    def update(self, seconds: float) -> None:
        """Let time pass. Only the top screen is updated."""

    def draw(self, ui: Ui) -> None:
        """Draw, and act on what the widgets report."""

    def back(self) -> None:
        self.app.close(self)

    def heading(self, ui: Ui, title: str, subtitle: str = "") -> None:
        """A page's title, with a way back for the mouse."""
        self.place = title
        arrow = ui.target(FRect(56, 34, 48, 48), "back arrow", focusable=False)
        ui.canvas.circle((84, 58), 20, mix(RAISED, ui.accent, 0.4 * arrow.light))
        ui.canvas.chevron((83, 58), (-1, 0), 7, TEXT)
        width = ui.canvas.text(title, (120, 60), TITLE, widest=700)
        ui.canvas.text(subtitle, (138 + width, 62), BODY, MUTED, widest=1078 - width)
        if arrow.chosen:
            self.back()

    def game_tabs(
        self, ui: Ui, game: str, width: float = PAGE.width, others: Iterable[str] = ()
    ) -> str:
        """A tab for each game, along the top of the page."""
        titles = {name: catalog.game(name).title for name in [*catalog.GAMES, *others]}
        return ui.tabs(FRect(PAGE.topleft, (width, 48)), titles, game)

    def footer(self, ui: Ui, accept: str = "Choose", back: str = "Back") -> None:
        """The hint for whatever has the focus, and the keys. Draw it last."""
        ui.canvas.text(ui.hint, (640, 667), SMALL, mix(MUTED, GOLD, 0.5), "center", 1160)
        pad = self.app.using_pad
        keys = [MENU.label(name, pad) for name in ("accept", "back")]
        ui.key_hints([(("↑", "↓", "←", "→"), "Move"), (keys[:1], accept), (keys[1:], back)])
