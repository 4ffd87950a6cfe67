"""Keys and pad buttons, and the actions that they are bound to.

Keys are scancodes, so that the same physical key does the same thing on every layout.
"""

import ctypes
import string
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

PAD_BUTTONS = {
    "A": pygame.CONTROLLER_BUTTON_A,
    "B": pygame.CONTROLLER_BUTTON_B,
    "X": pygame.CONTROLLER_BUTTON_X,
    "Y": pygame.CONTROLLER_BUTTON_Y,
    "Back": pygame.CONTROLLER_BUTTON_BACK,
    "Start": pygame.CONTROLLER_BUTTON_START,
    "LB": pygame.CONTROLLER_BUTTON_LEFTSHOULDER,
    "RB": pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,
    "L3": pygame.CONTROLLER_BUTTON_LEFTSTICK,
    "R3": pygame.CONTROLLER_BUTTON_RIGHTSTICK,
    "↑": pygame.CONTROLLER_BUTTON_DPAD_UP,
    "↓": pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    "←": pygame.CONTROLLER_BUTTON_DPAD_LEFT,
    "→": pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
}
_BUTTON_NAMES = {number: name for name, number in PAD_BUTTONS.items()}
_AXES = {  # the button that each end of an axis stands for
    pygame.CONTROLLER_AXIS_LEFTX: ("←", "→"),
    pygame.CONTROLLER_AXIS_LEFTY: ("↑", "↓"),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: ("", "LT"),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: ("", "RT"),
}
_PUSHED, _RELEASED = 18_000, 12_000

_SHORT_NAMES = {"LEFT": "←", "RIGHT": "→", "UP": "↑", "DOWN": "↓", "RETURN": "Enter"}
_SHORT_NAMES |= {"ESCAPE": "Esc", "LSHIFT": "Shift", "RSHIFT": "Right shift", "LCTRL": "Ctrl"}
_PRINTED = string.ascii_lowercase + string.digits + string.punctuation + "äöüßéèçàùñåæø²"
_PRINTED += "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"


class Push(NamedTuple):
    """A key or a pad's button going down or up."""

    code: int | str
    """A scancode, or the name of a pad's button."""
    down: bool
    pad: int | None = None
    """Which pad, in the order that they were plugged in."""


@dataclass(frozen=True)
class Binding:
    action: str
    label: str
    keys: tuple[int, ...]
    """`pygame.KSCAN_...` codes."""
    button: str | None = None
    """A key of PAD_BUTTONS, "LT" or "RT"."""
    person: int = 0
    """Whose key it is, where several people share the keyboard."""

    @property
    def name(self) -> str:
        return f"{self.action} {self.person + 1}" if self.person else self.action


class Keymap:
    """A group of bindings, as a player has changed them."""

    def __init__(
        self, bindings: Iterable[Binding], changes: Mapping[str, list[int | str]] | None = None
    ) -> None:
        self.bindings, self._changes = list(bindings), {} if changes is None else changes

    def codes(self, binding: Binding) -> list[int | str]:
        usual = [*binding.keys, binding.button] if binding.button else [*binding.keys]
        return self._changes.get(binding.name, usual)  # type: ignore[arg-type]

    def find(self, push: Push) -> Binding | None:
        return next((b for b in self.bindings if push.code in self.codes(b)), None)

    def label(self, name: str, pad: bool = False) -> str:
        """What is printed on the first key, or the button, of the binding with this name."""
        codes = [code for b in self.bindings if b.name == name for code in self.codes(b)]
        return next((code_label(code) for code in codes if isinstance(code, str) == pad), "")


MENU = Keymap(
    [
        Binding("up", "", (pygame.KSCAN_UP,), "↑"),
        Binding("down", "", (pygame.KSCAN_DOWN,), "↓"),
        Binding("left", "", (pygame.KSCAN_LEFT,), "←"),
        Binding("right", "", (pygame.KSCAN_RIGHT,), "→"),
        Binding("next", "", (pygame.KSCAN_TAB,)),
        Binding(
            "accept", "", (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, pygame.KSCAN_SPACE), "A"
        ),
        Binding("back", "", (pygame.KSCAN_ESCAPE,), "B"),
    ]
)


def code_label(code: int | str) -> str:
    return code if isinstance(code, str) else key_labels().get(code, f"Key {code}")


@cache
def key_labels() -> dict[int, str]:
    """What the present layout prints on each key."""
    named = {code: name[6:] for name, code in vars(pygame).items() if name.startswith("KSCAN_")}
    labels = {
        code: _SHORT_NAMES.get(n, n.replace("KP_", "Num ").title()) for code, n in named.items()
    }
    # Indexed by what a key types, it looks up the scancode, and here that is also the value.
    scancode_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    printed = {int(scancode_of[ord(letter)]): letter.upper() for letter in reversed(_PRINTED)}
    return labels | {code: letter for code, letter in printed.items() if code}


class Pads:
    """The pads that are plugged in. A stick or trigger counts as buttons."""

    def __init__(self) -> None:
        if sys.platform == "win32":
            with suppress(OSError):  # kept loaded, as wine's copy can crash when SDL lets go of it
                ctypes.WinDLL("xinput1_4")
        controller.init()
        self._open: dict[int, controller.Controller] = {}
        self._leaning: dict[tuple[int, int], str] = {}

    def add(self, device: int) -> None:
        try:
            pad = controller.Controller(device)
            self._open[pad.as_joystick().get_instance_id()] = pad
        except pygame.error:
            pass  # unplugged again already

    def remove(self, instance: int) -> None:
        self._open.pop(instance, None)
        self._leaning.clear()

    def pushes(self, event: pygame.Event) -> list[Push]:
        pad = list(self._open).index(event.instance_id) if event.instance_id in self._open else 0
        if event.type != pygame.CONTROLLERAXISMOTION:
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            return [Push(name, down, pad)] if (name := _BUTTON_NAMES.get(event.button)) else []
        before = self._leaning.get((pad, event.axis), "")
        leaning = abs(event.value) > (_RELEASED if before else _PUSHED) and event.axis in _AXES
        now = self._leaning[pad, event.axis] = _AXES[event.axis][event.value > 0] if leaning else ""
        changes = [Push(before, False, pad), Push(now, True, pad)] if now != before else []
        return [push for push in changes if push.code]
