"""The one list of games. Nothing else branches on which game it is."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from game.refusal import Refusal

if TYPE_CHECKING:
    from game.definition import Game

GAMES = ("tetris", "tron", "gridworld")
TASK = "gym:"  # before the name of a Gymnasium task, which no menu lists


def package(name: str) -> str:
    """Where a game's definition and front are."""
    return "game.research.tasks" if name.startswith(TASK) else f"game.{name}"


def available(name: str) -> bool:
    return name in GAMES or (name.startswith(TASK) and find_spec("gymnasium") is not None)


def game(name: str) -> "Game":
    if not name.startswith(TASK):
        return import_module(f"{package(name)}.definition").GAME
    if not available(name):
        raise Refusal("Gymnasium tasks need the research extra: install understudy[research]")
    return import_module(f"{package(name)}.definition").task(name.removeprefix(TASK))


def games() -> "list[Game]":
    return [game(name) for name in GAMES]
