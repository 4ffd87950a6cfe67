from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import ValidationError

from game.refusal import Refusal
from game.tron.definition import GAME
from tests.tron.rounds import recorded

LINE = {"grid": ["1  3", "x  2"], "wrap": False, "moves": ["RRR", "LLU"]}


def read(line):
    (record,) = GAME.logs.read(iter([line]))
    return record


@given(st.integers(0, 10**6), st.integers(2, 4), st.integers(0, 3))
def test_a_round_survives_export_and_import_from_any_seat(seed, riders, player):
    record, world = recorded(["random"] * riders, seed, player=player % riders)
    (line,) = GAME.logs.write(record)
    assert line["moves"][0] == world.moves()[player % riders]
    assert read(line).won == record.won
    assert GAME.logs.write(read(line)) == [line]


def test_anything_but_a_wall_or_a_rider_s_start_is_floor():
    (line,) = GAME.logs.write(read(LINE))
    assert line["grid"] == ["1...", "...2"]
    assert read(LINE).won is True


def test_moves_that_an_agent_made_for_the_player_stay_marked():
    record = read(LINE)
    record.choices[2].own = False
    (line,) = GAME.logs.write(record)
    assert [choice.own for choice in read(line).choices[::2]] == [True, False, True]


def test_letter_case_does_not_matter_and_a_round_may_be_unfinished():
    record = read(LINE | {"moves": ["r ", "l"]})
    assert ([choice.move for choice in record.choices], record.won) == (["R", "L"], None)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": ["RX", "LL"]}, "move 2 of rider 1 is 'X'"),
        ({"moves": ["RR"]}, "2 to 4 riders"),
        ({"moves": ["", ""]}, "no moves"),
        ({"moves": ["RR", "L"]}, "rider 2 is still riding, but has no move 2"),
        ({"moves": ["UR", "LL"]}, "the round ends at move 1"),
        ({"moves": ["UR", "LL", "LL"]}, "rider 1 crashes at move 1"),
        ({"grid": ["1..", "2"]}, "row 2 has 1 cells"),
        ({"grid": ["1.."]}, "no start marked 2"),
        ({"grid": ["12"] + [".."] * 60}, "limit is 60 by 60"),
        ({"wrap": "yes"}, "wrap"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(change, cause):
    with pytest.raises((Refusal, ValidationError), match=cause):
        read(LINE | change)


def test_a_question_is_the_first_rider_s_next_turn():
    assert GAME.logs.question(LINE | {"moves": ["R", "L"]}).options == ["U", "R", "D"]
    assert len(GAME.logs.question({"grid": LINE["grid"]}).options) == 4
    with pytest.raises(Refusal, match="already over"):
        GAME.logs.question(LINE)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("#.12UDLRx\0", max_size=4),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=6,
)
KEYS = st.sampled_from(["grid", "wrap", "moves", "won", "arena", "ms", "others"])


@given(
    st.lists(st.text("UDLR", max_size=3), min_size=2, max_size=3),
    st.dictionaries(KEYS, JSON, max_size=2),
)
@settings(max_examples=300)
def test_any_line_is_read_whole_or_refused(moves, changes):
    line = LINE | {"moves": moves} | changes
    with suppress(Refusal, ValidationError):
        assert len(GAME.logs.question(line).options) in (3, 4)
    with suppress(Refusal, ValidationError):
        record = read(line)
        assert len(record.choices) == len("".join(line["moves"]))
        assert record.setup["arena"].isprintable()
