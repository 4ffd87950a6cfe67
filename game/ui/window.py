"""The window itself. It opens before the rest of the game is imported."""

import os

import pygame

from game.ui.kit import faces, text
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import BRAND, HEIGHT, HUGE, WIDTH

MASCOT = "Understudy 4"  # the name whose face is the icon

_SDL_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_VIDEO_X11_WMCLASS": "Understudy",
    "SDL_VIDEO_WAYLAND_WMCLASS": "Understudy",
    "SDL_IME_SHOW_UI": "1",
}


def open_window() -> pygame.Window:
    os.environ.update(_SDL_HINTS)
    pygame.display.init()
    pygame.font.init()
    text.forget()
    if pygame.display.get_driver() == "x11":  # copying through OpenGL only costs time there
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    desktop = pygame.display.get_desktop_sizes()[0]
    scale = min(max(0.7 * desktop[1] / HEIGHT, 1), desktop[0] / WIDTH, desktop[1] / HEIGHT)
    size = round(WIDTH * scale), round(HEIGHT * scale)
    window = pygame.Window("Understudy", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = 640, 360
    window.set_icon(faces.portrait(MASCOT, "pleased", 128))
    pygame.key.stop_text_input()
    canvas = Canvas(window.get_surface())
    canvas.clear(BRAND)
    canvas.text("UNDERSTUDY", (640, 360), HUGE, anchor="center")
    window.flip()
    return window
