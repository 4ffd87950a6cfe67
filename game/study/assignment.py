"""Sharing participants evenly among a study's arms, with no server."""

import hashlib
import random
import re
from collections import Counter
from itertools import count
from pathlib import Path

from game.refusal import Refusal
from game.study.design import Design

HIGHEST_NUMBER = 9999


def checked_number(typed: str) -> int:
    digits = typed.strip().removeprefix("#")
    if not (digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= HIGHEST_NUMBER):
        raise Refusal(f"a participant number is a whole number from 1 to {HIGHEST_NUMBER}")
    return int(digits)


def by_number(design: Design, number: int) -> int:
    """Permuted blocks: with four arms, numbers 1 to 4 hold one of each, as do 5 to 8."""
    block, place = divmod(number - 1, len(design.arms))

    def lot(arm: int) -> bytes:
        return hashlib.sha256(f"{design.key} {block} {arm}".encode()).digest()

    return sorted(range(len(design.arms)), key=lot)[place]


def take_place(design: Design, places: Path, rng: random.Random) -> tuple[int, str]:
    """One of the emptiest arms, and the empty file that holds a place in it.

    Only one computer can create a file, so on a network drive the arms stay within one of each
    other. People whom a syncing program has not yet shown each other are assigned at random.
    """
    places.mkdir(parents=True, exist_ok=True)
    lost: set[str] = set()  # a network drive's listing can lag behind its files
    while True:
        taken = {path.name for path in places.iterdir()} | lost
        # A conflict copy keeps its file's name within its own, and counts as well.
        sizes = Counter(int(found[1]) for name in taken if (found := re.match(r"(\d+)-", name)))
        arm = min(range(len(design.arms)), key=lambda arm: (sizes[arm], rng.random()))
        name = next(name for n in count(1) if (name := f"{arm}-{n}.place") not in taken)
        try:
            (places / name).touch(exist_ok=False)
        except FileExistsError:
            lost.add(name)
        else:
            return arm, name
