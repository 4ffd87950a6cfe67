"""How long a shared folder of simulated players takes to confirm, and then to open.

python -m benchmarks.league_board [--players 300] [--game tetris]
"""

import argparse
import os
import resource
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from nacl.signing import SigningKey

from benchmarks.league_games import taught
from game import catalog
from game.league import board, cards, folder, upkeep
from game.league.cards import Card, Seal
from game.store import database, players


def add_player(league: Path, name: str, card: Card) -> None:
    secret = secrets.token_bytes(32)
    member = bytes(SigningKey(secret).verify_key).hex()
    content = folder.sealed(card, Seal(name, member, 1, 0, 0), secret)
    cards.write(league / (folder.stem(member, card.game) + cards.SUFFIX), content)


def timed(label: str, *arguments: str) -> None:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    cpu, wall = used(), time.perf_counter()
    command = [sys.executable, "main.py", "league", *arguments, "--player", "Me"]
    subprocess.run(command, check=True, capture_output=True)
    print(f"{label}: {used() - cpu:.2f} s of CPU, {time.perf_counter() - wall:.2f} s in all")


def measure(game: str, count: int, league: Path) -> None:
    league.mkdir()
    for number in range(count):
        card = taught(catalog.game(game), 20 + number % 60, seed=number)
        add_player(league, f"Simulated {number}", card)
    timed("league join", "join", str(league))
    timed("league show, confirming all", "show", "--game", game)
    for _ in range(3):
        timed("league show, once confirmed", "show", "--game", game)
    with closing(database.connect()) as db:
        me, started = players.named(db, "Me").id, time.process_time()
        upkeep.exchange(db, me)
        rows = board.board(db, me, game).rows
        print(f"in the window: {len(rows)} rows in {time.process_time() - started:.3f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=300)
    parser.add_argument("--game", default=catalog.GAMES[0])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["UNDERSTUDY_HOME"] = str(Path(scratch, "home"))
        measure(options.game, options.players, Path(scratch, "league"))
