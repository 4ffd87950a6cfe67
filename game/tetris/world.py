"""A game of Tetris for one, or for two on the same pieces."""

import math
from typing import Any

import msgspec

from game.tetris.decision import TetrisDecision
from game.tetris.pieces import Placement
from game.tetris.rules import Rules
from game.tetris.well import Well
from game.world import Best, World


def clock_text(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


class TetrisWorld(World):
    def __init__(self, rules: Rules, seats: int, seed: int, pace: float) -> None:
        self.rules, self.seats, self.pace = rules, seats, pace
        self.wells = [Well(rules, seed) for _ in range(seats)]
        self.time = 0.0
        for well in self.wells:
            well.fill_queue()

    def waiting(self, seat: int) -> bool:
        return not (self.wells[seat].topped_out or self._reached_goal(seat))

    def decision(self, seat: int) -> TetrisDecision:
        return TetrisDecision(self.wells[seat].situation())

    def play(self, seat: int, move: Placement, time: float) -> None:
        well = self.wells[seat]
        well.play(move, time)
        if self.rules.garbage and well.last.sent:
            for rival in self.wells:
                if rival is not well:
                    rival.receive(well.last.sent, time)
        playing = map(self.waiting, range(self.seats))
        self.over = not (all(playing) if self.rules.garbage else any(playing))

    def tick(self, time: float) -> None:
        if not self.over:
            self.time = min(time, self.rules.seconds or time)
            self.over = self.time == self.rules.seconds

    def earned(self, seat: int) -> float:
        return self.wells[seat].lines

    def score(self, seat: int) -> float:
        well = self.wells[seat]
        return {"points": well.points, "attack": well.attack}.get(self.rules.counts, well.lines)

    def won(self, seat: int) -> bool | None:
        if not self.over:
            return None
        if self.seats == 1:
            return False if self.wells[0].topped_out else self._reached_goal(0) or None
        mine, theirs = self._standing(seat), self._standing(1 - seat)
        return None if mine == theirs else mine > theirs

    def summary(self, seat: int) -> dict[str, str]:
        well = self.wells[seat]
        figures = {
            "Points": f"{well.points:,}",
            "Lines": f"{well.lines:,}",
            "Attack": f"{well.attack:,}",
            "Time": clock_text(self.time),
            "Pieces a second": f"{well.placed / max(self.time, 1):.2f}",
        }
        main = self.rules.counts.title()
        others = [
            label for label in ("Lines", "Time", "Pieces a second", "Points") if label != main
        ]
        return {label: figures[label] for label in (main, *others[:3])}

    def best(self) -> Best | None:
        if self.seats > 1 or (self.rules.counts == "time" and not self.won(0)):
            return None
        if self.rules.counts == "time":
            return Best(self.rules.title, -self.time, clock_text(self.time))
        return Best(self.rules.title, self.score(0), f"{self.score(0):,} {self.rules.counts}")

    def snapshot(self) -> Any:
        return msgspec.to_builtins((self.wells, self.time, self.over))

    def restore(self, snapshot: Any) -> None:
        self.wells, self.time, self.over = msgspec.convert(snapshot, tuple[list[Well], float, bool])

    def _reached_goal(self, seat: int) -> bool:
        return self.rules.goal is not None and self.wells[seat].lines >= self.rules.goal

    def _standing(self, seat: int) -> tuple[bool, float, float]:
        """On equal scores, whoever lasted longer is ahead."""
        well = self.wells[seat]
        lasted = well.placed if well.topped_out else math.inf
        return not (self.rules.garbage and well.topped_out), self.score(seat), lasted
