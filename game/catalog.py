"""The one list of games. Nothing else branches on which game it is."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.definition import Game

GAMES = ("tetris", "tron", "gridworld")


def game(name: str) -> "Game":
    return import_module(f"game.{name}.definition").GAME


def games() -> "list[Game]":
    return [game(name) for name in GAMES]
