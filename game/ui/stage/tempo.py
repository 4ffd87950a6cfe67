"""How fast a game runs while an agent has the first seat."""

import math
import time
from dataclasses import dataclass

from game.session import Session

SPEEDS = (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 16, math.inf)
FASTEST_SEEN = 4  # beyond this, moves are neither animated nor logged
FRAME_SHARE = 0.002  # seconds of each frame that hurried play may take


def top_speed(session: Session) -> float:
    held_back = session.mode.learning and not session.cast.pupil.learner.learns_alone
    return FASTEST_SEEN if held_back else math.inf


@dataclass
class Tempo:
    speed: float = 1
    frozen: bool = False
    stepping: bool = False
    """Thawed until the next move lands."""

    @property
    def hurried(self) -> bool:
        return self.speed > FASTEST_SEEN and not self.frozen

    @property
    def label(self) -> str:
        return "Flat out" if self.speed == math.inf else f"{self.speed:g}×"

    def change(self, steps: int, fastest: float = math.inf) -> None:
        place = min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)
        self.speed = min(SPEEDS[place], fastest)

    def toggle_freeze(self, session: Session) -> None:
        """Where a move is judged as it is made, the one on show lands first."""
        as_made = session.mode.learning and session.game.traits.delay is not None
        self.frozen = not self.frozen
        self.stepping = self.frozen and as_made and 0 in session.match.showing

    def run(self, session: Session, seconds: float) -> None:
        if self.hurried:
            self._hurry(session, session.now + seconds * self.speed)
            return
        session.journal.reopen()
        if self.frozen and not self.stepping:
            session.advance(0)
        elif session.mode.learning or session.match.ended:
            # A trainer's reaction takes real seconds, so a lesson changes the pace, not the clock.
            self._advance(session, seconds)
        else:
            self._advance(session, seconds * min(self.speed, FASTEST_SEEN))

    def _advance(self, session: Session, seconds: float) -> None:
        due = session.match.due.get(0, math.inf)
        if self.stepping and session.now + seconds >= due:
            self.stepping, seconds = False, max(due - session.now, 0) + 1e-6
        session.advance(seconds)

    def _hurry(self, session: Session, until: float) -> None:
        session.journal.is_open = False
        deadline = time.perf_counter() + FRAME_SHARE
        while time.perf_counter() < deadline:
            if session.dealing:
                time.sleep(0)  # let the dealer run
            elif session.match.ended:
                session.new_game()
                session.journal.is_open = False
            elif session.match.next_due() > until:
                session.advance(until - session.now if session.match.due else 0)
                return
            elif not session.step():
                return
