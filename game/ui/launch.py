"""Opening the game, and leaving a trace if it crashes."""

import logging
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TYPE_CHECKING

from game import folders
from game.refusal import Refusal

if TYPE_CHECKING:
    from game.ui.app import App

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def launch(files: Sequence[Path] = (), first: "Callable[[App], None] | None" = None) -> None:
    """`first` is called once the home screen is up."""
    import pygame

    from game.ui.window import open_window

    try:
        window = open_window()
    except pygame.error as error:
        raise Refusal(f"could not open a window: {error}") from error
    log = folders.home() / "understudy.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log, "a", 2**20, 1, "utf-8", delay=True)
        logging.basicConfig(handlers=[handler], format="%(asctime)s %(message)s")
    try:
        from game.ui.app import App
        from game.ui.arrival import arrive

        app = App(window)
        arrive(app, files, first)
        app.run()
    except Exception:
        logging.exception("Understudy crashed")
        with suppress(pygame.error):
            apology = f"Sorry, Understudy has to close. The details are in\n{log}"
            pygame.display.message_box("Understudy", apology, "error")
        raise
    finally:
        pygame.quit()
