import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env  # noqa: E402
from pettingzoo.test import parallel_api_test, parallel_seed_test  # noqa: E402

from game import catalog  # noqa: E402
from game.research.tron import BLOCKED, FREE, OWN_HEAD, RIVAL_HEAD, TronEnv  # noqa: E402
from game.tetris.bots import DELLACHERIE  # noqa: E402
from game.tron.arena import WAYS, cell_at, point  # noqa: E402
from learners.decision import PLAIN  # noqa: E402

TETRIS, PUZZLE = "understudy/Tetris-v0", "understudy/Puzzle-v0"
seeds = st.integers(0, 2**31)


def world_of(name, rules, seed, seats=1):
    game = catalog.game(name)
    return game.start(game.trial(rules, seats, seed), seed)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        (TETRIS, {}),
        (TETRIS, {"rules": "classic-small"}),
        (PUZZLE, {}),
        (PUZZLE, {"level": "table-cleaning"}),
        (PUZZLE, {"level": "endless-crates", "layout": 3}),
    ],
)
def test_gymnasiums_checker_has_no_complaint(name, options):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(name, **options).unwrapped)


@pytest.mark.parametrize("riders", [2, 4])
def test_pettingzoos_checkers_have_no_complaint(riders):
    with warnings.catch_warnings(action="error"):
        parallel_api_test(TronEnv(riders=riders), 300)
        parallel_seed_test(lambda: TronEnv("wrap", riders))


@given(seeds)
def test_tetris_plays_the_arcades_game(seed):
    env, world = (
        gymnasium.make(TETRIS, rules="classic-small"),
        world_of("tetris", "classic-small", seed),
    )
    (seen, _), rng, lines = env.reset(seed=seed), np.random.default_rng(seed), 0
    while not world.over:
        decision, offered = world.decision(0), np.flatnonzero(seen["action_mask"])
        assert np.array_equal(seen["features"][offered], decision.features(PLAIN))
        assert seen["board"].sum() == sum(column.bit_count() for column in world.wells[0].board)
        option = (
            decision.features(PLAIN) @ DELLACHERIE + 6 * rng.gumbel(size=len(offered))
        ).argmax()
        world.play(0, decision.options[option], 0.0)
        seen, reward, ended, _, _ = env.step(offered[option])
        lines += reward
        assert (ended, lines) == (world.over, world.score(0))


def test_a_masked_drop_ends_the_game_and_one_outside_the_space_is_refused():
    env = gymnasium.make(TETRIS)
    seen, _ = env.reset(seed=0)
    while seen["action_mask"].all():
        seen, _ = env.reset()
    with pytest.raises(ValueError, match="from 0 to 33"):
        env.step(34)
    assert env.step(33)[1:3] == (0, True)


def test_the_vector_form_is_several_single_games():
    vector, plain = (
        gymnasium.make_vec(TETRIS, 3, vectorization_mode=mode)
        for mode in ("vector_entry_point", "sync")
    )
    seen, expected = vector.reset(seed=5)[0], plain.reset(seed=5)[0]
    rng, endings = np.random.default_rng(0), 0
    for _ in range(100):
        assert seen in vector.observation_space
        assert all(np.array_equal(seen[name], expected[name]) for name in expected)
        actions = (seen["action_mask"] * rng.random((3, 34))).argmax(axis=1)
        (seen, *rest, _), (expected, *expected_rest, _) = vector.step(actions), plain.step(actions)
        assert np.array_equal(rest, expected_rest)
        endings += rest[1].sum()
    assert endings > 6


@given(seeds, st.sampled_from(["loop-maze", "pits", "table-cleaning"]))
def test_a_puzzle_plays_the_arcades_game(seed, level):
    env, world = gymnasium.make(PUZZLE, level=level), world_of("gridworld", level, seed)
    (state, info), rng, earned = env.reset(seed=seed), np.random.default_rng(seed), 0
    while not world.over:
        action, before, changes = rng.integers(env.action_space.n), state, info["action_mask"]
        world.play(0, world.puzzle.moves[action], 0.0)
        state, reward, ended, cut, info = env.step(action)
        earned += reward
        assert (state, earned) == (world.decision(0).state, world.earned(0))
        assert (ended or cut, changes[action]) == (world.over, state != before)


def test_slippery_floor_skids_as_often_as_in_the_arcade(tmp_path):
    (level := tmp_path / "skid.txt").write_text("...\nS~G\n...\n")
    env, arrived = gymnasium.make(PUZZLE, level=str(level)), 0
    for seed in range(1000):
        env.reset(seed=seed)
        env.step(3)
        arrived += env.step(3)[2]
    assert arrived / 1000 == pytest.approx(2 / 3, abs=0.05)


@given(seeds, st.sampled_from(["walled", "wrap"]), st.integers(2, 4))
def test_tron_plays_the_arcades_game(seed, arena, riders):
    env, world = TronEnv(arena, riders), world_of("tron", arena, seed, riders)
    (seen, _), rng, earned = env.reset(seed), np.random.default_rng(seed), np.zeros(riders)
    while not world.over:
        living, position, actions = world.position.living, world.position, {}
        assert env.agents == [env.possible_agents[seat] for seat in living]
        for seat, agent in zip(living, env.agents, strict=True):
            board, options = seen[agent]["observation"], world.decision(seat).options
            assert {WAYS[way] for way in np.flatnonzero(seen[agent]["action_mask"])} == set(options)
            assert np.argwhere(board.T == OWN_HEAD).tolist() == [
                [*point(position.riders[seat].cell)]
            ]
            assert (board == RIVAL_HEAD).sum() == len(living) - 1
            assert (board == FREE).sum() == sum(row.bit_count() for row in position.free)
            assert all(
                position.is_free(cell_at(x, y))
                for y, x in np.argwhere(board < BLOCKED)[::9].tolist()
            )
            actions[agent] = WAYS.index(options[rng.integers(3)])
        for seat, action in zip(living, actions.values(), strict=True):
            world.play(seat, WAYS[action], 0.0)
        seen, rewards, *_ = env.step(actions)
        earned[living] += list(rewards.values())
    assert not env.agents
    assert earned[living] == pytest.approx([world.earned(seat) for seat in living])


def test_turning_back_keeps_straight_on():
    env = TronEnv()
    env.reset(0)
    env.step(dict.fromkeys(env.agents, 0))
    env.step(dict.fromkeys(env.agents, 2))
    assert [rider.way for rider in env.position.riders] == [0, 0]


def test_pictures():
    maze = gymnasium.make(PUZZLE, render_mode="ansi")
    maze.reset()
    assert maze.render().splitlines()[:2] == [". . . . @#G", "    # # #  "]
    tron = TronEnv(render_mode="rgb_array")
    board = tron.reset(0)[0]["rider_1"]["observation"]
    assert tron.render().shape == (16 * board.shape[0], 16 * board.shape[1], 3)
