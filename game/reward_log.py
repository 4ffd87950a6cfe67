"""A logged lesson, as the events that its learner would have heard."""

from collections import deque
from collections.abc import Iterator
from typing import Annotated

import msgspec

from game.definition import Game, parsed
from game.jsonl import Lines
from game.refusal import Refusal
from learners.events import Chose, Ended, Event, Moved, Rewarded
from learners.learner import Progress, unwatched

Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e10)]


class Timing(msgspec.Struct):
    shown: Seconds
    presses: list[tuple[Seconds, int]]
    landed: Seconds | None = None
    """If missing, the move lasts until the next is shown."""
    game: int | str = 0


def lesson_events(
    game: Game,
    lines: Lines,
    level: str | None = None,
    first: int | None = None,
    progress: Progress = unwatched,
) -> Iterator[Event]:
    """The events of the first so many moves. The whole log is checked before any is given."""
    moves = deque(_read(game, lines, level))
    wanted = len(moves) if first is None else min(first, len(moves))
    for number in range(wanted):
        progress(number / wanted)
        chose, timing = moves.popleft()  # let go of each, since its features are large
        following = moves[0][1] if moves else None
        landed = timing.landed
        if landed is None:
            landed = following.shown if following else timing.shown + game.teaching_pace
        yield chose
        yield from (Rewarded(0, time, value) for time, value in sorted(timing.presses))
        # Knox's agent heard of a landing only as the next piece appeared, after any pause.
        yield Moved(0, landed, chose)
        if following and following.game != timing.game:
            yield Ended(0, following.shown)


def _read(game: Game, lines: Lines, level: str | None) -> list[tuple[Chose, Timing]]:
    moves: list[tuple[Chose, Timing]] = []
    offset = latest = 0.0
    with lines.blamed():
        for line in lines:
            timing = parsed(line, Timing)
            if any(value not in (1, -1) for _, value in timing.presses):
                raise Refusal("a press in `presses` must be 1 or -1")
            if timing.landed is not None and timing.landed < timing.shown:
                raise Refusal("`landed` is before `shown`")
            if moves and timing.shown + offset < moves[-1][1].shown:
                if timing.game == moves[-1][1].game:
                    raise Refusal("`shown` is earlier than on the line before")
                offset = latest  # each game has a clock of its own
            timing = _later(timing, offset)
            latest = max(timing.landed or timing.shown, *(t for t, _ in timing.presses), latest)
            decision, move = game.logs.lesson_move(line, level)
            moves.append((Chose(0, timing.shown, decision, move), timing))
    return moves


def _later(timing: Timing, offset: float) -> Timing:
    presses = [(time + offset, value) for time, value in timing.presses]
    landed = None if timing.landed is None else timing.landed + offset
    return Timing(timing.shown + offset, presses, landed, timing.game)
