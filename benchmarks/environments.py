"""Steps a second of our environments and their peers, each playing random allowed moves.

A peer that is not installed is skipped. The peers are the tetris-gymnasium and jumanji packages,
and colosseumrl/colosseumrl from GitHub. Only time inside `step` and `reset` counts, in CPU seconds
for the batched ones, so that a peer gains nothing from a second core.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

from game.research.tron import TronEnv

BATCH = 1024
Round = Callable[[], tuple[int, float]]  # plays for a moment; gives the steps and their seconds
rng = np.random.default_rng(0)


def gym_round(env: gymnasium.Env, allowed: Callable[[Any, dict], np.ndarray], steps: int) -> Round:
    def play() -> tuple[int, float]:
        seconds, (seen, info) = 0.0, env.reset()
        for _ in range(steps):
            options = np.flatnonzero(allowed(seen, info))
            action = int(options[int(rng.random() * len(options))]) if len(options) else 0
            started = time.perf_counter()
            seen, _, ended, cut, info = env.step(action)
            if ended or cut:
                seen, info = env.reset()
            seconds += time.perf_counter() - started
        return steps, seconds

    return play


def our_tetris() -> Round:
    return gym_round(gymnasium.make("understudy/Tetris-v0"), lambda s, _: s["action_mask"], 1000)


def tetris_gymnasium() -> Round:
    from tetris_gymnasium.envs import Tetris
    from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations
    from tetris_gymnasium.wrappers.observation import FeatureVectorObservation

    env = Tetris(gravity=False)
    grouped = GroupedActionsObservations(env, [FeatureVectorObservation(env)])
    return gym_round(grouped, lambda _, info: info["action_mask"], 20)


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
    return gym_round(gymnasium.make(name, **options), lambda *_: np.ones(4), 3000)


def our_tron() -> Round:
    env = TronEnv("walled")

    def play() -> tuple[int, float]:
        seconds, (seen, _) = 0.0, env.reset()
        for draws in rng.random((2000, 2, 4)):
            masks = [seen[agent]["action_mask"] for agent in env.agents]
            actions = dict(zip(env.agents, (draws * masks).argmax(axis=1).tolist(), strict=True))
            started = time.perf_counter()
            seen = env.step(actions)[0]
            seconds += time.perf_counter() - started
            if not env.agents:
                seen = env.reset()[0]
        return 2000, seconds

    return play


def colosseum() -> Round:
    """Its reset is slow, so resets are left out on both sides."""
    from colosseumrl.envs.tron.TronGridEnvironment import TronGridEnvironment

    env = TronGridEnvironment.create(board_size=19, num_players=2)

    def play() -> tuple[int, float]:
        seconds, (state, players) = 0.0, env.new_state()
        for actions in rng.choice(env.move_array, (2000, 2)).tolist():
            started = time.perf_counter()
            state, players, _, ended, _ = env.next_state(state, players, actions)
            for player in range(2):
                env.state_to_observation(state, player)
            seconds += time.perf_counter() - started
            if ended:
                state, players = env.new_state()
        return 2000, seconds

    return play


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
