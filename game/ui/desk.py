"""Turns the window's events into what the top screen needs: pushes, and one gesture a frame."""

from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.ui.kit.canvas import Canvas
from game.ui.kit.focus import DIRECTIONS, Gesture
from game.ui.kit.inputs import MENU, Pads, Push, key_labels

if TYPE_CHECKING:
    from game.ui.app import App

REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.06
BACKSPACE = "\b"


class Desk:
    """The keyboard, the mouse and the pads."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.using_pad = False
        self.last_used = 0.0
        self._pads = Pads()
        self._events: deque[pygame.Event] = deque()
        self._gesture = Gesture()
        self._held: Push | None = None
        self._repeat_at = 0.0

    @property
    def backlog(self) -> bool:
        return bool(self._events)

    def wait(self, seconds: float) -> None:
        """Sleep, but wake for any event."""
        if (event := pygame.event.wait(max(round(seconds * 1000), 1))).type != pygame.NOEVENT:
            self._events.append(event)

    def read(self, canvas: Canvas) -> Gesture:
        """Take events up to the first that widgets must answer, so that none is lost."""
        before, screen = self._gesture, self.app.top
        gesture = self._gesture = Gesture(pointer=before.pointer, dragged_from=before.dragged_from)
        self._events.extend(pygame.event.get())
        while self._events and self.app.top is screen and not (gesture.command or gesture.clicked):
            self._take(self._events.popleft(), canvas)
        if self._held and self.app.time >= self._repeat_at and not gesture.command:
            self._repeat_at, self.last_used = self.app.time + REPEAT_EVERY, self.app.time
            self._command(self._held)
        return gesture

    def let_go(self) -> None:
        self._held = self._gesture.dragged_from = None

    def _take(self, event: pygame.Event, canvas: Canvas) -> None:
        self.last_used, gesture = self.app.time, self._gesture
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.app.quit()
            case pygame.KEYDOWN if event.scancode == pygame.KSCAN_F11:
                self.app.set_fullscreen(not self.app.settings.fullscreen)
            case pygame.KEYDOWN | pygame.KEYUP:
                self._push(Push(event.scancode, event.type == pygame.KEYDOWN))
            case (
                pygame.CONTROLLERBUTTONDOWN
                | pygame.CONTROLLERBUTTONUP
                | pygame.CONTROLLERAXISMOTION
            ):
                for push in self._pads.pushes(event):
                    self._push(push)
            case pygame.TEXTINPUT:
                gesture.typed += event.text
            case pygame.MOUSEMOTION:
                gesture.pointer, gesture.pointed = self._point(event.pos, canvas), True
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                gesture.pointer = gesture.dragged_from = self._point(event.pos, canvas)
                gesture.clicked = True
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                gesture.dragged_from = None
            case pygame.MOUSEWHEEL:
                gesture.wheel += event.y
            case pygame.DROPFILE:
                self.app.open_file(Path(event.file))
            case pygame.CONTROLLERDEVICEADDED:
                self._pads.add(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads.remove(event.instance_id)
                self._interrupt()
            case pygame.WINDOWFOCUSLOST:
                self._interrupt()
            case pygame.KEYMAPCHANGED:
                key_labels.cache_clear()

    def _push(self, push: Push) -> None:
        if push.down:
            self.using_pad = push.pad is not None
        elif self._held and self._held.code == push.code:
            self._held = None
        if not self.app.top.push(push) and push.down:
            repeats = self._command(push)
            self._held, self._repeat_at = push if repeats else None, self.app.time + REPEAT_AFTER

    def _command(self, push: Push) -> bool:
        """Pass a key on to the widgets. True if it repeats while held."""
        if self.app.top.typing and push.code in (pygame.KSCAN_BACKSPACE, pygame.KSCAN_SPACE):
            self._gesture.typed += BACKSPACE * (push.code == pygame.KSCAN_BACKSPACE)
            return True
        binding = MENU.find(push)
        self._gesture.command = binding.action if binding else ""
        return self._gesture.command in DIRECTIONS

    def _interrupt(self) -> None:
        self.let_go()
        self.app.top.interrupted()

    def _point(self, position: tuple[int, int], canvas: Canvas) -> tuple[float, float]:
        density = canvas.surface.width / self.app.window.size[0]
        return canvas.point((position[0] * density, position[1] * density))
