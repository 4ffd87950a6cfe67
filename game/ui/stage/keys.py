"""The keys that are the same in every game."""

import pygame

from game.ui.front import front_of
from game.ui.kit.inputs import Binding, Keymap
from game.ui.settings import Settings

SHARED = "shared"

BINDINGS = (
    Binding("menu", "Pause menu", (pygame.KSCAN_ESCAPE,), "Start"),
    Binding("switch", "Switch mode", (pygame.KSCAN_TAB,), "Back"),
    Binding("restart", "Restart", (pygame.KSCAN_R,)),
    Binding("reward", "Teach: good", (pygame.KSCAN_J,), "RB"),
    Binding("punish", "Teach: bad", (pygame.KSCAN_F,), "LB"),
    Binding("undo press", "Teach: undo a press", (pygame.KSCAN_BACKSPACE,), "B"),
    Binding("demonstrate", "Teach: show it how", (pygame.KSCAN_T,), "L3"),
    Binding("page", "Teach: next panel", (pygame.KSCAN_N,), "Y"),
    Binding("slower", "Slower", (pygame.KSCAN_MINUS, pygame.KSCAN_KP_MINUS), "LT"),
    Binding("faster", "Faster", (pygame.KSCAN_EQUALS, pygame.KSCAN_KP_PLUS), "RT"),
    Binding("freeze", "Freeze the agent", (pygame.KSCAN_P,), "X"),
    Binding("step", "One move", (pygame.KSCAN_PERIOD,), "A"),
    Binding("overlay", "Overlay", (pygame.KSCAN_O,), "R3"),
)


def keymap(settings: Settings, group: str) -> Keymap:
    """The keys of a game, or the SHARED ones."""
    bindings = BINDINGS if group == SHARED else front_of(group).bindings
    return Keymap(bindings, settings.keys.setdefault(group, {}))
