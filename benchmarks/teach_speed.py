"""What the default learner costs the window after 10,000 presses, in CPU time.

python -m benchmarks.teach_speed
"""

import time
from collections import defaultdict
from collections.abc import Callable

import msgspec
import numpy as np

from benchmarks.teach_measures import DEFAULT, fresh
from game import catalog, lesson
from game.agent import Agent, Entry
from game.definition import Game
from game.simulation.family import expert, right_or_wrong
from game.simulation.lesson import Lesson
from learners.events import Chose, Event, Rewarded
from learners.learner import Learner

PRESSES, SAMPLES = 10_000, 200
LESSONS = (
    ("tetris", {}),
    ("tron", {}),
    ("gridworld", {"level": "loop-maze"}),
    ("gridworld", {"level": "endless-mazes"}),
)


def long_lesson(game: Game, picks: dict[str, str], presses: int) -> tuple[Learner, list[Event]]:
    """A learner after so many presses, and the events that followed."""
    learner, events = fresh(DEFAULT, game.name), []
    given = Lesson(game, learner, expert, right_or_wrong(0.1), 0, picks)
    saved = given.run(presses=presses).dump()
    given.listeners.append(events.append)
    given.run(presses=presses + SAMPLES)
    learner.load(saved)
    return learner, events


def costs(learner: Learner, events: list[Event]) -> dict[str, list[float]]:
    agent = Agent(Entry(0, "pupil", "", "taught"), learner)
    taught, spent = lesson.Lesson(agent), defaultdict(list)

    def timed(label: str, work: Callable[..., object], *arguments: object) -> None:
        start = time.process_time()
        work(*arguments)
        spent[label].append(1000 * (time.process_time() - start))

    def press_and_decide(press: Rewarded) -> None:
        agent.learner.credit(press)
        taught.observe(press)
        agent.learner.scores(decision)

    decision = next(event.decision for event in events if isinstance(event, Chose))
    for number, event in enumerate(events):
        if not isinstance(event, Rewarded):
            decision = event.decision if isinstance(event, Chose) else decision
            taught.observe(event)
            continue
        timed("press", press_and_decide, event)
        timed("sureness", agent.learner.sureness, decision)
        timed("opinions", agent.learner.opinions)
        timed("dump", agent.learner.dump)
        if number % 10 == 0:
            timed("undo", taught.undo)
    return spent


def main() -> None:
    for name, picks in LESSONS:
        learner, events = long_lesson(catalog.game(name), picks, PRESSES)
        print(name, *picks.values(), f"({len(msgspec.json.encode(learner.dump())) / 1000:.0f} kB)")
        for label, times in costs(learner, events).items():
            middle, high = np.percentile(times, [50, 99])
            print(f"  {label:<9} median {middle:6.2f} ms   99th percentile {high:6.2f} ms")


if __name__ == "__main__":
    main()
