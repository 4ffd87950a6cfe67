"""A participant's results file: JSON Lines of data, under a code and with no name or date.

Times are seconds since consent.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from game.catalog import GAMES
from game.jsonl import Lines
from game.league import cards
from game.league.cards import Card
from game.refusal import Refusal
from game.study.design import Arm, Design
from game.study.texts import read_text

SUFFIX = ".results"
FORMAT, VERSION = "understudy results", 1
MOST_BYTES = 50_000_000

Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
Time = Annotated[float, msgspec.Meta(ge=-1e10, le=1e10)]  # a clock can be set back


class Line(msgspec.Struct, tag_field="kind", tag=str.lower, omit_defaults=True):
    pass


class Heading(Line):
    format: str
    version: int
    code: Annotated[str, msgspec.Meta(pattern=r"\A[A-Z0-9-]{1,20}\Z")]
    simulated: bool
    arm: Count
    number: Count | None
    design: Design


class Step(Line):
    """One move of the agent, and the presses that counted most for it."""

    number: Count
    time: Time
    sitting: Count
    good: Count = 0
    bad: Count = 0
    misbehaved: bool = False

    @property
    def presses(self) -> int:
        return self.good + self.bad


class Snapshot(Line):
    number: Count
    """Of steps trained."""
    agent: Card


class Look(Line):
    time: Time
    board: Literal["friends", "everyone"]


class Notice(Line):
    time: Time
    gained: bool
    opened: Time | None


class End(Line):
    """Without it, a file has been cut short."""

    time: Time


@dataclass
class Results:
    heading: Heading
    steps: list[Step] = field(default_factory=list)
    snapshots: list[Snapshot] = field(default_factory=list)
    """The last is the agent as it is now."""
    looks: list[Look] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    written: float = 0.0

    @property
    def arm(self) -> Arm:
        return self.heading.design.arms[self.heading.arm]

    @property
    def file_name(self) -> str:
        return file_name(self.heading.code)


def file_name(code: str) -> str:
    return f"{code}{SUFFIX}"


def encode(results: Results) -> bytes:
    body = [*results.steps, *results.snapshots, *results.looks, *results.notices]
    content = msgspec.json.Encoder().encode_lines([results.heading, *body, End(results.written)])
    if len(content) > MOST_BYTES:
        raise Refusal(f"the results have outgrown their limit of {MOST_BYTES:,} bytes")
    return content


def read(path: Path) -> Results:
    """Results of sound form. Whether their agents can play is found when they are tested."""
    lines = Lines(path.name, read_text(path, MOST_BYTES, "a results file").split("\n"))
    with lines.blamed():
        results = Results(_heading(next(lines, {})))
        for line in lines:
            taken = msgspec.convert(line, Step | Snapshot | Look | Notice | End)
            if isinstance(taken, End):
                results.written = taken.time
                break
            _add(results, taken)
        else:
            raise Refusal("it is cut short, or has not finished arriving")
        if next(lines, None) is not None:
            raise Refusal("it goes on after its last line")
        if results.steps and not results.snapshots:
            raise Refusal("it holds no agent")
    return results


def _heading(line: dict[str, object]) -> Heading:
    if line.get("format") != FORMAT:
        raise Refusal("it is not a participant's results file")
    if line.get("version") != VERSION:
        raise Refusal("it was made by another version of Understudy")
    heading = msgspec.convert(line, Heading)
    design = heading.design
    if design.game not in GAMES:
        raise Refusal(f"there is no game called {design.game[:40]!r}")
    if any(len(set(f)) < len(f) for f in (design.conditions, design.roles, design.misbehaviour)):
        raise Refusal("its study names a group twice")
    if heading.arm >= len(design.arms):
        raise Refusal("its group is not one of its study's")
    return heading


def _add(results: Results, line: Step | Snapshot | Look | Notice) -> None:
    match line:
        case Step():
            if line.number != len(results.steps) + 1:
                raise Refusal(f"step {len(results.steps) + 1} should come next, not {line.number}")
            if line.number > results.heading.design.steps:
                raise Refusal("it has more steps than its study allows")
            results.steps.append(line)
        case Snapshot():
            earlier = results.snapshots[-1].number if results.snapshots else 0
            if not earlier < line.number <= len(results.steps):
                raise Refusal("this snapshot is out of order")
            if (line.agent.game, line.agent.kind) != (results.heading.design.game, "taught"):
                raise Refusal("this snapshot is not of an agent taught in the study's game")
            cards.encode(line.agent)  # for a card's limits
            results.snapshots.append(line)
        case Look():
            results.looks.append(line)
        case Notice():
            results.notices.append(line)
