import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.gridworld import library
from game.gridworld.definition import GAME
from game.record import Choice, Record, replay
from game.refusal import Refusal

LOGS = GAME.logs
RUN = {"grid": ["S.#", "..G"], "moves": "RDR", "ms": [900, 150, 120]}


def read(line):
    return next(LOGS.read(iter([json.loads(json.dumps(line))])))


def keys(record):
    world = GAME.start(record.setup, record.seed)
    return [world.decision(0).key for _ in replay(record, world)] + [world.decision(0).key]


def test_a_run_is_exported_as_it_was_imported():
    assert LOGS.recognises(RUN) and not LOGS.recognises({"grid": ["12"], "moves": ["R", "L"]})
    assert LOGS.write(read(RUN)) == [RUN]
    assert read(RUN).won
    assert read(RUN | {"moves": "rdr ", "maze": 7}) == read(RUN)
    assert LOGS.write(read(RUN | {"ms": None})) == [{"grid": RUN["grid"], "moves": "RDR"}]


@given(st.sampled_from(sorted(library.built_in())), st.integers(0, 9), st.data())
def test_any_level_survives_export_and_import(name, seed, data):
    record = Record(GAME.setup({"level": name, "falls": "undo"}, 1, seed), seed)
    world = GAME.start(record.setup, seed)
    moves = st.lists(st.sampled_from([*world.puzzle.moves, "Z"]), min_size=1, max_size=30)
    for time, move in enumerate(data.draw(moves)):
        if not world.over:
            world.play(0, move, time + 1)
            record.choices.append(Choice(0, move, time, time + 1, own=True))
    (line,) = LOGS.write(record)
    assert keys(read(line)) == keys(record)


def test_an_agents_moves_are_never_exported_as_the_players():
    record = read(RUN)
    record.choices[0].own = False
    (line,) = LOGS.write(record)
    assert (line["before"], line["moves"]) == (["R"], "DR")
    assert [choice.own for choice in read(line).choices] == [False, True, True]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"moves": "RXR"}, "'X' is not a move"),
        ({"moves": "RDRL", "ms": None}, "move 4 comes after the goal"),
        ({"ms": [1]}, "3 moves but 1 times"),
        ({"ms": [1, -1, 1]}, "ms"),
        ({"grid": ["S.#", ".G"]}, "grid row 2"),
        ({"grid": []}, "no start"),
        ({"grid": None}, "no `grid`"),
        ({"before": ["# 9 9"]}, "is not a move"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(change, message):
    with pytest.raises((Refusal, msgspec.ValidationError), match=message):
        read(RUN | change)


def test_a_question_is_the_position_after_the_moves_so_far():
    decision = LOGS.question({"grid": RUN["grid"], "moves": "R"})
    assert decision.options[GAME.bots["solver"].policy().scores(decision).argmax()] == "D"


def test_a_lesson_names_a_cell_or_the_run_so_far():
    decision, move = LOGS.lesson_move({"cell": [0, 5], "move": "r"}, "loop-maze")
    assert (decision.key, move) == ("loop-maze:0,5", "R")
    decision, _ = LOGS.lesson_move({"moves": "GR", "move": "C"}, "table-cleaning")
    assert decision.position.hand == "R"
    for line, level, message in [
        ({"cell": [1, 1], "move": "U"}, "loop-maze", "no walker can stand"),
        ({"cell": [0, 0], "move": "U"}, None, "--level"),
        ({"cell": [0, 0], "move": "U"}, "bridge", "keys or crates"),
    ]:
        with pytest.raises(Refusal, match=message):
            LOGS.lesson_move(line, level)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)
FIELDS = {
    "grid": st.lists(st.text("SG.#O~*CKD|-: \n", max_size=4), max_size=3),
    "level": st.sampled_from(["pits", "table-cleaning", "\0.txt", "x" * 300 + ".txt", "S\nG"]),
    "moves": st.text("UDLRZGPC #1", max_size=8),
    "before": st.lists(st.text("G#. 012²", max_size=5), max_size=2),
    "move": st.text("UDLRG", max_size=2),
    **dict.fromkeys(["family", "seed", "ms", "won", "cell"], JUNK),
}
CHANGE = st.one_of([st.tuples(st.just(key), usual | JUNK) for key, usual in FIELDS.items()])


@settings(max_examples=300)
@given(st.lists(CHANGE, max_size=3), st.booleans())
def test_any_line_is_refused_or_understood(changes, drawn):
    usual = {"grid": RUN["grid"]} if drawn else {"level": "pits"}
    line = usual | {"moves": "R", "move": "R"} | dict(changes)
    with suppress(Refusal, msgspec.ValidationError):
        assert keys(read(line))[-1] == LOGS.question(line).key
    with suppress(Refusal, msgspec.ValidationError):
        decision, move = LOGS.lesson_move(line, "pits")
        assert move in decision.options
