"""The champion against any program that speaks the 2010 Google AI Challenge protocol.

The program reads "WIDTH HEIGHT" and the grid each turn, and prints 1 to 4 for north, east, south
or west. Its own time a move is set when it is built.
"""

import argparse
import subprocess
from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks.tron_ladder import tally
from game.tron import arena_files
from game.tron.arena import WAYS, Arena, cell_at, point
from game.tron.definition import GAME
from game.tron.rules import Position
from game.tron.world import Round
from learners.policy import Policy


def picture(position: Position, seat: int) -> str:
    """The position as the contest's engine sends it: trails are walls, and the reader is 1."""
    width, height = position.arena.width, position.arena.height
    rows = [["# "[position.is_free(cell_at(x, y))] for x in range(width)] for y in range(height)]
    for number, rider in enumerate(position.riders):
        x, y = point(rider.cell)
        rows[y][x] = "1" if number == seat else "2"
    return "\n".join([f"{width} {height}", *("".join(row) for row in rows), ""])


def play(policy: Policy, program: str, arena: Arena, seat: int) -> bool | None:
    world, rng, pipe = Round(arena, 1.0), np.random.default_rng(0), subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as rival:
        while not world.over:
            turn = world.decision(seat)
            world.play(seat, turn.options[policy.choose(turn, rng)], 0.0)
            print(picture(world.position, 1 - seat), end="", file=rival.stdin, flush=True)
            world.play(1 - seat, WAYS[int(rival.stdout.readline()) - 1], 0.0)
        rival.kill()
    return world.won(seat)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("arenas", nargs="*", help="files to play on, besides our walled arenas")
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--ms", type=float, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    arenas = [arena for arena in arena_files.built_in().values() if not arena.wrap]
    arenas += map(arena_files.named, options.arenas)
    GAME.warm_up()
    champion, results = GAME.bots["champion"].policy().within(options.ms), Counter()
    for number in range(options.rounds):
        # Each opening is played from both seats: first as drawn, later from nearby starts.
        opening, seat = divmod(number, 2)
        arena = arenas[opening % len(arenas)]
        arena = replace(arena, starts=arena.starts[:2])
        if opening >= len(arenas):
            arena = arena.shuffled(np.random.default_rng([options.seed, opening]))
        results[play(champion, options.program, arena, seat)] += 1
        if number % 20 == 19 or number == options.rounds - 1:
            print(tally(results), flush=True)


if __name__ == "__main__":
    main()
