"""Steps a second of our environments and their peers, each playing random allowed moves.

A peer that is not installed is skipped. The peers are the tetris-gymnasium and jumanji packages,
and colosseumrl/colosseumrl from GitHub. Episodes are recorded and then replayed, so that the CPU
time covers only the steps: no choosing of moves, and no resets except a batch's own.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium
import numpy as np

from game.research.tron import TronEnv

BATCH = 1024
Round = Callable[[], tuple[int, float]]  # plays for a moment; gives the steps and their seconds
rng = np.random.default_rng(0)


def replaying(reset: Callable[[int], Any], step: Callable[[Any], Any], games: list[list]) -> Round:
    def play() -> tuple[int, float]:
        seconds = 0.0
        for seed, actions in enumerate(games):
            reset(seed)
            started = time.process_time()
            for action in actions:
                step(action)
            seconds += time.process_time() - started
        return sum(map(len, games)), seconds

    return play


def any_of(mask: np.ndarray) -> int:
    return int((mask * rng.random(len(mask))).argmax())


def gym_round(env: gymnasium.Env, allowed: Callable[[Any, dict], np.ndarray], games: int) -> Round:
    def record(seed: int) -> Iterator[int]:
        (seen, info), ended, cut = env.reset(seed=seed), False, False
        while not (ended or cut):
            yield (action := any_of(allowed(seen, info)))
            seen, _, ended, cut, info = env.step(action)

    recorded = [list(record(seed)) for seed in range(games)]
    return replaying(lambda seed: env.reset(seed=seed), env.step, recorded)


def our_tetris() -> Round:
    return gym_round(gymnasium.make("understudy/Tetris-v0"), lambda s, _: s["action_mask"], 50)


def tetris_gymnasium() -> Round:
    from tetris_gymnasium.envs import Tetris
    from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations
    from tetris_gymnasium.wrappers.observation import FeatureVectorObservation

    env = Tetris(gravity=False)
    grouped = GroupedActionsObservations(env, [FeatureVectorObservation(env)])
    return gym_round(grouped, lambda _, info: info["action_mask"], 2)


def our_batched_tetris() -> Round:
    env = gymnasium.make_vec("understudy/Tetris-v0", BATCH)
    masks = [env.reset(seed=0)[0]["action_mask"]]

    def play() -> tuple[int, float]:
        seconds = 0.0
        for _ in range(40):
            actions = (masks[0] * rng.random(masks[0].shape)).argmax(axis=1)
            started = time.process_time()
            masks[0] = env.step(actions)[0]["action_mask"]
            seconds += time.process_time() - started
        return 40 * BATCH, seconds

    return play


def jumanji() -> Round:
    import jax
    from jumanji.environments import Tetris
    from jumanji.wrappers import AutoResetWrapper

    env = AutoResetWrapper(Tetris(num_rows=20, num_cols=10))
    step = jax.jit(jax.vmap(env.step))
    latest = [jax.vmap(env.reset)(jax.random.split(jax.random.PRNGKey(0), BATCH))]

    def play() -> tuple[int, float]:
        seconds = 0.0
        for _ in range(20):
            state, timestep = latest[0]
            masks = np.asarray(timestep.observation.action_mask).reshape(BATCH, -1)
            picks = (masks * rng.random(masks.shape)).argmax(axis=1)
            actions = jax.numpy.array(np.column_stack(np.divmod(picks, 10)))
            started = time.process_time()
            latest[0] = jax.block_until_ready(step(state, actions))
            seconds += time.process_time() - started
        return 20 * BATCH, seconds

    return play


def any_of_four(name: str, **options: Any) -> Round:
    return gym_round(gymnasium.make(name, **options), lambda *_: np.ones(4), 50)


def our_tron() -> Round:
    env = TronEnv("walled")

    def record() -> Iterator[dict[str, int]]:
        seen = env.reset()[0]
        while env.agents:
            yield (actions := {agent: any_of(seen[agent]["action_mask"]) for agent in env.agents})
            seen = env.step(actions)[0]

    return replaying(lambda _: env.reset(), env.step, [list(record()) for _ in range(200)])


def colosseum() -> Round:
    from colosseumrl.envs.tron.TronGridEnvironment import TronGridEnvironment

    env = TronGridEnvironment.create(board_size=19, num_players=2)
    opening = state, players = env.new_state()

    def reset(_: int) -> None:
        nonlocal state, players
        state, players = opening

    def step(actions: list[str]) -> bool:
        nonlocal state, players
        state, players, _, ended, _ = env.next_state(state, players, actions)
        for player in range(2):
            env.state_to_observation(state, player)
        return ended

    def record() -> Iterator[list[str]]:
        ended = reset(0)
        while not ended:
            yield (actions := rng.choice(env.move_array, 2).tolist())
            ended = step(actions)

    return replaying(reset, step, [list(record()) for _ in range(200)])


PAIRS: dict[str, tuple[Callable[[], Round], Callable[[], Round]]] = {
    "Tetris with features / tetris-gymnasium": (our_tetris, tetris_gymnasium),
    f"{BATCH} Tetris boards / jumanji": (our_batched_tetris, jumanji),
    "loop maze / FrozenLake": (
        lambda: any_of_four("understudy/Puzzle-v0"),
        lambda: any_of_four("FrozenLake-v1", map_name="8x8"),
    ),
    "Tron / ColosseumRL": (our_tron, colosseum),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    for name, (ours, theirs) in PAIRS.items():
        sides = [ours()]
        try:
            sides.append(theirs())
        except ImportError as error:
            print(f"{name}: the peer is missing ({error})")
        # In turns, and the best round of each, so that a busy machine is fair to both.
        rates = np.max([[np.divide(*play()) for play in sides] for _ in range(rounds)], axis=0)
        ratio = f", {rates[0] / rates[1]:.2f} times" if len(rates) > 1 else ""
        print(f"{name}: {' / '.join(f'{rate:,.0f}' for rate in rates)} steps a second{ratio}")


if __name__ == "__main__":
    main()
