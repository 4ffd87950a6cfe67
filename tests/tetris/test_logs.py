import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.jsonl import Lines
from game.record import replay
from game.refusal import Refusal
from game.tetris.board import to_rows
from game.tetris.definition import GAME
from game.tetris.pieces import FULL_SPIN
from tests.tetris.boards import drawn, seeds, shown
from tests.tetris.games import recorded


def line_of(picture, **more):
    move = shown(picture)
    board = to_rows(drawn(picture), 20)
    return {"board": board, "piece": move.piece, "next": "SZ", "cells": move.cells} | more


GOOD = line_of("####IIII..")


def read(*lines):
    source = Lines("log", [json.dumps(line) for line in lines])
    with source.blamed():
        return list(GAME.logs.read(source))


def seen(record):
    """Each of the player's own moves, with the decision that it answered."""
    world = GAME.start(record.setup, record.seed)
    return [(world.decision(c.seat), c.move) for c in replay(record, world) if c.own]


@pytest.mark.parametrize("rules", ["versus", "marathon", "classic"])
@settings(max_examples=6)
@given(seeds)
def test_an_export_imports_as_the_same_play(rules, seed):
    record, world = recorded(rules, seed, moves=200)
    lines = GAME.logs.write(record)
    (imported,) = read(*lines)
    assert json.loads(json.dumps(GAME.logs.write(imported))) == json.loads(json.dumps(lines))
    for (was, move), (now, same) in zip(seen(record), seen(imported), strict=True):
        assert (same.piece, same.cells, same.held) == (move.piece, move.cells, move.held)
        assert now.situation.board == was.situation.board
        assert now.situation.piece == was.situation.piece
        assert now.index(same) is not None
    well, garbage = world.wells[0], sum(line["garbage"] for line in lines)
    assert sum(map(int.bit_count, well.board)) == 4 * len(lines) + 9 * garbage - 10 * well.lines


def test_lines_are_sorted_into_games():
    first, second = read(GOOD | {"ms": 250}, GOOD | {"game": 7}, GOOD | {"ms": 500, "won": True})
    assert (len(first.choices), first.seconds, first.timed, first.won) == (2, 0.75, True, True)
    assert (len(second.choices), second.timed, second.won) == (1, False, None)


def test_letter_case_cell_order_and_unknown_keys_do_not_matter():
    untidy = GOOD | {"piece": "i", "next": "sz", "cells": GOOD["cells"][::-1], "mood": "calm"}
    ((decision, move),), ((tidy, same),) = seen(*read(untidy)), seen(*read(GOOD))
    assert (decision.key, decision.index(move)) == (tidy.key, tidy.index(same))


def test_a_t_under_a_roof_was_spun_in():
    ((_, move),) = seen(*read(line_of("...#...... ###TTT#### ####T#####")))
    assert move.spin == FULL_SPIN


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": [0] * 19}, "length >= 20"),
        ({"board": [1024] + [0] * 19}, "< 1024|<= 1023"),
        ({"piece": "X"}, "'X' is not one of the pieces"),
        ({"piece": "IO"}, "one letter"),
        ({"next": "S?Z"}, r"'\?' is not one of the pieces"),
        ({"piece": "T"}, "not the shape of the T"),
        ({"cells": [[4, 0]] * 4}, "not the shape"),
        ({"cells": [[4, 0]]}, "length 4"),
        ({"cells": [[x, 0] for x in range(7, 11)]}, r"\[10, 0\] is off the board"),
        ({"cells": [[x, 0] for x in range(3, 7)]}, r"\[3, 0\] is already filled"),
        ({"ms": -1}, "`ms` must be"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refusal, match=f"log, line 2: .*({cause})"):
        read(GOOD, GOOD | change)


scalars = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(-1e12, 1e12)
    | st.text("IOtx ", max_size=2)
)
keys = st.sampled_from(
    [*GOOD, "hold", "used_hold", "ms", "garbage", "level", "above", "game", "won"]
)


@settings(max_examples=200)
@given(st.dictionaries(keys, scalars | st.lists(st.integers(0, 1023)), max_size=2))
def test_any_line_is_refused_or_replays(change):
    try:
        records = read(GOOD | change, GOOD)
    except Refusal as refusal:
        assert "line 1" in str(refusal)
    else:
        assert sum(len(seen(record)) for record in records) == 2


def test_rows_that_were_logged_full_go_with_the_next_move():
    (record,) = read(line_of("#...IIII.. " + "########## " * 6))
    world = GAME.start(record.setup, record.seed)
    list(replay(record, world))
    assert world.wells[0].board == drawn("#...####..")


def test_a_question_places_its_own_piece():
    options = GAME.logs.question(GOOD | {"hold": "T", "used_hold": True}).options
    assert {(option.piece, option.held) for option in options} == {("I", False)}


@pytest.mark.parametrize(("piece", "places"), [("O", 1), ("I", 0), ("T", 0)])
def test_answers_stay_on_the_board_that_was_asked_about(piece, places):
    board = to_rows(drawn("..######## " * 2 + "#########. " * 18), 20)
    assert len(GAME.logs.question({"board": board, "piece": piece}).options) == places
