"""What practice makes of a weakly taught agent, in each game.

python -m benchmarks.teach_practice [--seconds 60] [--seeds 3] [RULES...]
"""

import argparse
import time

from benchmarks.teach_measures import DEFAULT, fresh
from game import catalog
from game.evaluation import Trial, evaluate
from game.practice import practise
from game.simulation.family import expert, right_or_wrong
from game.simulation.lesson import Lesson

PRESSES = 12  # of which one in five is wrong
TASKS = {  # the game, and how many test games it is judged on
    "classic-small": ("tetris", 400),
    "classic": ("tetris", 20),
    "walled": ("tron", 200),
    "loop-maze": ("gridworld", 1),
    "endless-mazes": ("gridworld", 100),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("rules", nargs="*", default=["classic-small"], help=", ".join(TASKS))
    options = parser.parse_args()
    for rules in options.rules:
        name, games = TASKS[rules]
        game = catalog.game(name)
        for seed in range(options.seeds):
            lesson = Lesson(game, fresh(DEFAULT, name), expert, right_or_wrong(0.2), seed)
            taught = lesson.run(presses=PRESSES)
            practised = practise(
                game, taught, options.seconds, rules=rules, seed=seed, clock=time.process_time
            )
            before, after = (
                evaluate(Trial(name, policy, None, rules, 200_000), games).mean
                for policy in (taught, practised)
            )
            print(f"{rules}: from {before:,.2f} to {after:,.2f} {game.score_unit}", flush=True)


if __name__ == "__main__":
    main()
