"""Cruz's table cleaning: wipe both sides of a table with a sponge, moving a cup out of the way.

Where the poster and its author's code differ, this follows the code.
"""

from typing import NamedTuple

from game.gridworld.puzzle import Outcomes, Puzzle

NAME = "table-cleaning"
LEFT, HOME, RIGHT = PLACES = "L", "H", "R"
NOTHING, SPONGE, CUP = THINGS = "nothing", "sponge", "cup"
GET, DROP, CLEAN, ABORT = "G", "P", "C", "A"
ACTIONS = {
    LEFT: "Go left",
    RIGHT: "Go right",
    HOME: "Go home",
    GET: "Pick up",
    DROP: "Put down",
    CLEAN: "Wipe",
    ABORT: "Start over",
}


class Kitchen(NamedTuple):
    hand: str = HOME
    held: str = NOTHING
    cup: str = LEFT
    dirty: str = LEFT + RIGHT
    failed: bool = False


FAILED = Kitchen(failed=True)  # one state for every mishap, beside the paper's 53


def mishap(kitchen: Kitchen, action: str) -> str:
    """Why this action would fail; empty if it would not."""
    at_home = kitchen.hand == HOME
    if action in (GET, DROP) and kitchen.held == CUP and at_home:
        return "The cup belongs on the table"
    if action in (GET, DROP) and kitchen.held == SPONGE and not at_home:
        return "The sponge fell on the table"
    if action == CLEAN and at_home:
        return "There is no table to wipe at home"
    if action == CLEAN and kitchen.hand == kitchen.cup:
        return "The cup was knocked over"
    return ""


class Table(Puzzle):
    title = "Table cleaning"
    idea = "Wipe both sides, never under the cup, and put the sponge back home."
    moves = tuple(ACTIONS)
    start = Kitchen()

    def outcomes(self, state: Kitchen, move: str) -> Outcomes:
        return ((self.step(state, move), 1.0),)

    def step(self, kitchen: Kitchen, action: str) -> Kitchen:
        if self.verdict(kitchen) is not None:
            return kitchen
        if mishap(kitchen, action):
            return FAILED
        if action in PLACES:
            return kitchen._replace(hand=action, cup=action if kitchen.held == CUP else kitchen.cup)
        if action == GET and kitchen.hand in (HOME, kitchen.cup):
            return kitchen._replace(held=SPONGE if kitchen.hand == HOME else CUP)
        if action == DROP:
            return kitchen._replace(held=NOTHING)
        if action == CLEAN and kitchen.held == SPONGE:
            return kitchen._replace(dirty=kitchen.dirty.replace(kitchen.hand, ""))
        return self.start if action == ABORT else kitchen

    def verdict(self, state: Kitchen) -> bool | None:
        if state.failed:
            return False
        return True if not state.dirty and state.held == NOTHING else None

    def key(self, state: Kitchen) -> str:
        return f"{NAME}:" + ("failed" if state.failed else ",".join(state[:4]))

    def place(self, state: Kitchen) -> tuple[int, ...]:
        hand, cup = PLACES.index(state.hand), PLACES.index(state.cup)
        dirt = int(LEFT in state.dirty), int(RIGHT in state.dirty)
        return hand, THINGS.index(state.held), cup, *dirt, int(state.failed)


TABLE = Table()
