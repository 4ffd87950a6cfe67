"""The default learner against TAMER, on the logs of real people teaching Tetris.

python -m benchmarks.teach_people FOLDER [--roughly] [--shuffles 20]
"""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.teach_measures import CLASSIC, DEFAULT, fresh, geometric_mean, mean_lines
from game.definition import Line
from game.jsonl import Lines
from game.reward_log import lesson_events
from game.tetris.definition import GAME
from learners.events import Chose, Event, Moved
from learners.learner import Learner
from learners.policy import best_options

SNAPSHOTS = (50, 100, 200, 400, 750)
Log = list[Line]


def events(log: Log) -> list[Event]:
    return list(lesson_events(GAME, Lines("log", map(json.dumps, log))))


def snapshots(method: str, lesson: Sequence[Event]) -> Iterator[Learner]:
    """The learner as `teach --first N` leaves it. A log's end stands for the next N."""
    learner, moves = fresh(method, "tetris"), 0
    for event in lesson:
        learner.observe(event)
        moves += isinstance(event, Moved)
        if isinstance(event, Moved) and (moves in SNAPSHOTS or event is lesson[-1]):
            yield learner
            if moves == SNAPSHOTS[-1]:
                return


def repressed(log: Log, change: Callable[[float, int], list[tuple[float, int]]]) -> Log:
    """The log with each press changed, and filed under the piece that was then falling."""
    presses = sorted(new for line in log for old in line["presses"] for new in change(*old))
    changed = [line | {"presses": []} for line in log]
    shown = [line["shown"] for line in log]
    for press in presses:
        changed[max(np.searchsorted(shown, press[0], "right") - 1, 0)]["presses"].append(press)
    return changed


def roughened(log: Log) -> dict[str, Log]:
    rng = np.random.default_rng(0)
    return {
        **{f"from move {start}": log[start:] for start in (50, 150, 300)},
        "half the presses": repressed(log, lambda t, v: [(t, v)] * (rng.random() < 0.5)),
        "1 in 7 flipped": repressed(log, lambda t, v: [(t, -v if rng.random() < 1 / 7 else v)]),
        "0.5 s later": repressed(log, lambda t, v: [(t + 0.5, v)]),
        "1 s later": repressed(log, lambda t, v: [(t + 1, v)]),
    }


def compare(label: str, log: Log, games: int, cap: int) -> float:
    lesson, means = events(log), []
    for method in (CLASSIC, DEFAULT):
        lines = [mean_lines(learner, games, cap) for learner in snapshots(method, lesson)]
        means.append(geometric_mean(lines))
        each = "".join(f"{n:8,.0f}" for n in lines)
        print(f"{label:<24}{method:<11}{means[-1]:8,.0f}  from{each}", flush=True)
    return means[1] / means[0]


def check_tamer(name: str, log: Log) -> None:
    """These people taught the original TAMER, so a true copy picks the moves that they saw."""
    learner, agreed = fresh(CLASSIC, "tetris"), []
    for event in events(log):
        if isinstance(event, Chose):
            agreed.append(as_good_as_any(learner, event))
        learner.observe(event)
    lines = mean_lines(learner, 100, 10_000)
    print(f"{name}: TAMER agrees with {np.mean(agreed):.1%} of moves, and clears {lines:,.0f}")


def as_good_as_any(learner: Learner, chose: Chose) -> bool:
    return chose.option in best_options(learner.scores(chose.decision))


def check_leaks(name: str, log: Log) -> None:
    for label, change in (("no", lambda t, v: []), ("flipped", lambda t, v: [(t, -v)])):
        taught = snapshots(DEFAULT, events(repressed(log, change)))
        most = max(mean_lines(learner, 12, 1000) for learner in taught)
        print(f"{name}: with {label} presses, at most {most:.1f} lines")


def check_luck(name: str, log: Log, shuffles: int) -> None:
    """How often presses that say nothing about the moves still make an agent that clears lines."""
    rng, values = np.random.default_rng(0), [v for line in log for _, v in line["presses"]]
    for label, change in (
        ("signs", lambda t, v: [(t, int(rng.choice(values)))]),
        ("times", lambda t, v: [(rng.uniform(0, log[-1]["shown"]), v)]),
    ):
        lessons = (events(repressed(log, change)) for _ in range(shuffles))
        lines = np.array(
            [mean_lines(one, 2, 500) for e in lessons for one in snapshots(DEFAULT, e)]
        )
        print(
            f"{name}: with random {label}, {np.mean(lines >= 5):.0%} of agents clear 5 lines "
            f"and {np.mean(lines >= 300):.0%} clear 300"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--people", nargs="+", default=["t135", "t157"])
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--cap", type=int, default=50_000)
    parser.add_argument("--roughly", action="store_true", help="cut, thin, flip and delay the logs")
    parser.add_argument("--shuffles", type=int, default=0, help="also try presses at random")
    options = parser.parse_args()
    ratios: dict[str, float] = {}
    for name in options.people:
        log = list(Lines.of_file(options.folder / f"{name}.jsonl"))
        for label, version in (roughened(log) if options.roughly else {"as logged": log}).items():
            label = f"{name} {label}"
            ratios[label] = compare(label, version, options.games, options.cap)
        if not options.roughly:
            check_tamer(name, log)
            check_leaks(name, log)
        if options.shuffles:
            check_luck(name, log, options.shuffles)
    for label, ratio in ratios.items():
        print(f"{label}: {ratio:.1f} times TAMER")
    print(f"overall: {np.exp(np.log(list(ratios.values())).mean()):.1f} times TAMER")


if __name__ == "__main__":
    main()
