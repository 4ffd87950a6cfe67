"""The people at the controls: whose key is whose, and the countdown before they take over."""

from game.session import Session
from game.ui.front import Controls, Effects
from game.ui.kit.inputs import Binding, Push
from game.ui.stage.countdown import Countdown


class Hands:
    def __init__(self, session: Session, effects: Effects) -> None:
        self._session, self.countdown = session, Countdown(effects)
        self._held: set[tuple[int, str]] = set()

    @property
    def people(self) -> dict[int, Controls]:
        seats = self._session.match.seats
        return {number: seat for number, seat in enumerate(seats) if isinstance(seat, Controls)}

    def steer(self, binding: Binding, push: Push) -> None:
        """Pads go to the last people first, so that the keyboard is left for the first."""
        people = list(self.people)
        person = binding.person if push.pad is None else -1 - push.pad
        if 1 < len(people) <= person:
            return
        seat = people[person % len(people)]
        (self._held.add if push.down else self._held.discard)((seat, binding.action))
        if not self.countdown.running:
            self.people[seat].push(binding.action, push.down, self._session.now)

    def take_over(self, racing: bool) -> None:
        """No key stays held, and in a race people get a moment to get ready."""
        self._held.clear()
        for controls in self.people.values():
            controls.let_go()
        self.countdown.reset(racing and bool(self.people) and not self._session.match.ended)

    def count_down(self, seconds: float) -> None:
        """A key that is held as it runs out counts as pushed then."""
        if self.countdown.update(seconds):
            for seat, action in self._held:
                self.people[seat].push(action, True, self._session.now)
