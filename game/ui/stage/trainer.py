"""The person's side of a lesson: presses and their marks, autosaving, and background tests."""

from statistics import fmean

from game import catalog
from game.agent import Version
from game.evaluation import Trial, brief_test
from game.lesson import TORN
from game.session import Session
from game.ui.app import App
from game.ui.front import MARK_SECONDS, Mark
from game.ui.jobs import Job
from game.ui.kit.faces import Mood
from learners.decision import Move
from learners.events import Chose, Ended, Event, Moved
from learners.learner import Progress

SAVE_EVERY = 0.7  # seconds
TEST_EVERY = 4.0
KEEP_EVERY = 20  # presses between the versions that are kept
CURVE_POINTS = 120


class Trainer:
    def __init__(self, app: App, session: Session) -> None:
        self.app, self.session, self.pupil = app, session, session.cast.pupil
        self.marks: list[Mark] = []
        self.last_press: tuple[float, float] = 0, -10.0
        """Its value, and when."""
        self._saved_at = self._tested_at = -TEST_EVERY
        self._kept_presses = self.pupil.entry.presses
        self._opening_moves = self._tested_moves = self.pupil.entry.moves
        self._test: Job | None = None
        self._landed: Chose | None = None

    @property
    def torn(self) -> bool:
        sureness = self.session.pupil_seat.sureness
        return sureness is not None and sureness < TORN

    @property
    def mood(self) -> Mood:
        value, when = self.last_press
        if self.app.time - when < 0.9:
            return "pleased" if value > 0 else "corrected"
        return "unsure" if self.torn else "calm"

    def press(self, value: int, back: int | None) -> None:
        if not self.pupil.learner.takes_presses:
            self.app.say(f"{self.pupil.entry.name} does not learn from the reward keys")
            return
        credited = self.session.press(value, back)
        self.last_press = value, self.app.time
        self.app.speaker.play("reward" if value > 0 else "punish")
        for chose, share in credited:
            mark = next((mark for mark in self.marks if mark.chose is chose), None)
            if mark is None:
                self.marks.append(mark := Mark(chose, 0, main=False))
            mark.total, mark.age = mark.total + share * value, 0
            mark.main |= share == max(share for _, share in credited)
        if not credited:
            self.app.say("Wait for it to make a move, then press")

    def advise(self, move: Move) -> None:
        if self.pupil.learner.takes_advice and not self.session.match.ended:
            self.session.advise(move)
            self.session.match.withdraw(0)
            self.app.speaker.play("ask")

    def undo(self) -> None:
        undone = self.session.undo_press()
        self.marks.clear()
        self.app.speaker.play("back" if undone else "refuse")
        self.app.say("Took back your last press" if undone else "No recent press to take back")

    def question(self) -> list[Mark]:
        """Points out the last move, for a press made while frozen."""
        answered = any(mark.chose is self._landed for mark in self.marks)
        if self._landed is None or answered or not self.pupil.learner.takes_presses:
            return []
        return [Mark(self._landed, 0, age=0.5, asking=True)]

    def observe(self, event: Event) -> None:
        if isinstance(event, Moved | Ended) and event.seat == 0:
            self._landed = event.chose if isinstance(event, Moved) else None
        asking = isinstance(event, Chose) and event.seat == 0 and not event.by_person
        if asking and self.session.mode.learning and self.torn and self.pupil.entry.presses:
            self.app.speaker.play("ask")

    def update(self, seconds: float, speed: float) -> None:
        session, now = self.session, self.app.time
        session.set_pace(session.game.teaching_pace / speed)
        session.pupil_seat.hesitates = self.app.settings.hesitation
        for mark in self.marks:
            mark.age += seconds
        self.marks[:] = [mark for mark in self.marks if mark.age < MARK_SECONDS]
        if now - self._saved_at >= SAVE_EVERY and session.lesson.unsaved:
            self._saved_at = now
            self._save()
        elif session.mode.learning and not self._test and now - self._tested_at >= TEST_EVERY:
            self._start_test()

    def close(self) -> None:
        if self._test:
            self._test.cancel()
        if self.pupil.entry.moves > self._opening_moves or self.session.lesson.unsaved:
            self.session.save_pupil("End of a lesson")

    def _save(self) -> None:
        presses, note = self.pupil.entry.presses, None
        if presses - self._kept_presses >= KEEP_EVERY:
            self._kept_presses, note = presses, "During a lesson"
        self.session.save_pupil(note)

    def _start_test(self) -> None:
        entry, game = self.pupil.entry, self.session.game
        moves, curve = entry.moves, entry.origin.curve
        if curve and moves == self._tested_moves:
            return
        rules = game.test_rules(self.session.lineup.picks)
        self._test = Job(quick_test, game.name, self.pupil.version(), rules)

        def plot(score: float) -> None:
            self._test, self._tested_at, self._tested_moves = None, self.app.time, moves
            curve[:] = [point for point in curve if point[0] < moves] + [(moves, score)]
            if len(curve) > CURVE_POINTS:
                del curve[1:-1:2]

        self.app.when(self._test.future, plot)


def quick_test(game: str, learned: Version, rules: str | None, progress: Progress) -> float:
    return fmean(brief_test(Trial(game, learned.learner(catalog.game(game)), rules=rules), 1))
