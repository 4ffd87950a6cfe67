"""The commands, each at a usual size and at ten times that."""

import json
import os
import secrets
from collections.abc import Iterator
from functools import partial

from game import catalog, folders
from game.bench import inputs
from game.bench.timing import CALLERS, SCALES, Timing, seconds_for
from game.definition import Game

LOGGED_MOVES, LESSON_MOVES, QUESTIONS = 2000, 500, 100
CLASSIC_LINES, CLASSIC_GAMES, TEST_GAMES = 20_000, 8, 2
LEAGUE_PLAYERS, LAB_TRIALS = 3, 10


def timed(feature: str, size: str, *arguments: object, given: str = "") -> Iterator[Timing]:
    """`{}` in an argument stands for a name that each interface has to itself."""
    for interface, call in CALLERS.items():
        words = [str(argument).replace("{}", interface) for argument in arguments]
        yield Timing(feature, interface, size, seconds_for(partial(call, words, given)), "s")


def classic_evaluation() -> Iterator[Timing]:
    command = ["evaluate", "tetris/dellacherie", "--rules", "classic", "--json"]
    for scale, jobs in [*((scale, 1) for scale in SCALES), (SCALES[-1], os.cpu_count() or 1)]:
        games, seed = CLASSIC_GAMES * jobs, secrets.randbits(32)
        sizes = f"--games={games} --max-lines={CLASSIC_LINES * scale} --jobs={jobs} --seed={seed}"
        for interface, call in CALLERS.items():
            done = json.loads(call([*command, *sizes.split()], ""))
            size, rate = f"{done['decisions']:,} placements", done["decisions"] / done["seconds"]
            yield Timing(f"evaluate classic, {jobs} jobs", interface, size, rate, "decisions/s")


def logs_and_clones(game: Game) -> Iterator[Timing]:
    for scale in SCALES:
        moves, name = LOGGED_MOVES * scale, f"{{}} {game.name} {scale}"
        log, size = inputs.as_file(inputs.play_log(game, moves)), f"{moves:,} moves"
        theirs, games = ("--player", name, "--game", game.name), TEST_GAMES * scale
        yield from timed(f"import {game.name}", size, "import", log, "--player", name)
        yield from timed(f"export {game.name}", size, "export", *theirs)
        yield from timed(f"clone {game.name}", size, "clone", *theirs, "--name", name)
        test = "evaluate", name, "--games", games, "--max-lines", 100
        yield from timed(f"evaluate a {game.name} clone", f"{games} games", *test)


def teaching_and_sharing() -> Iterator[Timing]:
    for scale in SCALES:
        lines = inputs.play_log(catalog.games()[0], LESSON_MOVES * scale)
        log, size = inputs.as_file(inputs.reward_log(lines)), f"{len(lines):,} presses"
        yield from timed("teach", size, "teach", "--from-log", log, "--name", "{} pupil")
        asked = inputs.as_text(lines[: QUESTIONS * scale])
        yield from timed("ask", f"{QUESTIONS * scale:,} positions", "ask", "{} pupil", given=asked)
        card = folders.home() / "{}.understudy"
        yield from timed("agent export", size, "agent", "export", "{} pupil", card)
        yield from timed("agent import", size, "agent", "import", card)


def leagues() -> Iterator[Timing]:
    game, call = catalog.games()[0], CALLERS["Python"]
    for scale in SCALES:
        folder, count = folders.home() / f"league {scale}", LEAGUE_PLAYERS * scale
        for player in (f"Player {number}" for number in range(count)):
            call(["league", "join", str(folder), "--player", player], "")
            call(["league", "enter", f"{game.name}/{game.sparring}", "--player", player], "")
        show = "league", "show", "--player", "Player 0", "--game", game.name
        call(show, "")
        yield from timed("league show", f"{count} players", *show)


def lab() -> Iterator[Timing]:
    for scale in SCALES:
        trials, out = LAB_TRIALS * scale, folders.home() / "lab"
        run = "lab", "oracles", "--trials", trials, "--out", out
        yield from timed("lab oracles", f"{trials} trials", *run)
