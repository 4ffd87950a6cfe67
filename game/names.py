"""The names of players and agents."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from game.refusal import Refusal

LONGEST = 60

_AGENT_NAMES = (  # in an order that gives neighbours faces of different colours
    "Comet Bolt Echo Clover Nib Pebble Biscuit Wren Zinc Moss Tansy Fig Juno Sprocket Quill Pip"
)


def checked(name: str) -> str:
    name = unicodedata.normalize("NFC", name.strip())
    kinds = set(map(unicodedata.category, name))
    if len(name) > LONGEST or kinds <= {"Cf", "Zs"}:  # those take no ink
        raise Refusal(f"a name needs 1 to {LONGEST} characters")
    if kinds & {"Cc", "Cs", "Zl", "Zp"}:
        raise Refusal("a name cannot hold line breaks or control characters")
    return name


def folded(name: str) -> str:
    """Names that differ only in letter case are the same name."""
    return checked(name).casefold()


def unused(wanted: str, taken: Iterable[str]) -> str:
    """The wanted name, numbered if need be."""
    others = {name.casefold() for name in taken}
    stem = wanted[: LONGEST - 5]
    candidates = (f"{stem} {number}" if number > 1 else wanted[:LONGEST] for number in count(1))
    return next(name for name in candidates if name.casefold() not in others)


def for_new_agent(taken: Iterable[str]) -> str:
    others, names = list(taken), _AGENT_NAMES.split()
    return next((name for name in names if unused(name, others) == name), unused(names[0], others))
