"""A setting that a learner or a game offers, as data that menus are made from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Knob:
    key: str
    label: str
    choices: Mapping[Any, str]
    """Each value (a string, number or boolean) and its name on screen."""
    default: Any
    hints: Mapping[Any, str] | None = None
    """A sentence about each value."""


def settled(knobs: Iterable[Knob], picks: Mapping[str, Any]) -> dict[str, Any]:
    """Each knob's picked value, or its default where the pick is missing or no longer offered."""
    return {
        knob.key: picks[knob.key] if picks.get(knob.key) in knob.choices else knob.default
        for knob in knobs
    }
