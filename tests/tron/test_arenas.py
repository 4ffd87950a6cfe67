from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.refusal import Refusal
from game.tron import arena_files
from game.tron.arena import LONGEST_SIDE, SIZES
from game.tron.definition import GAME
from game.tron.world import Round

CLEAN = "name: Yard\nwrap: yes\n\n#####\n#1.2#\n#...#\n"
CONTEST = "5 3\n#####\n#1 2#\n#   #\n"


@pytest.fixture
def save(home):
    def write(name, text):
        path = home / "arenas" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", arena_files.built_in())
def test_our_arenas_are_fair_and_connected_at_every_size(name, size):
    arena = arena_files.named(name).sized(size)
    world = Round(arena, 0.1)
    floor = sum(row.count(".") for row in arena.walls)
    views = [world.decision(seat).seen for seat in range(4)]
    assert {view.room.max() for view in views} == {floor - 4}
    assert len({view.mine.max() for view in views}) == 1


def test_there_are_ten_arenas_in_three_sizes():
    assert len({arena.walls for arena in arena_files.built_in().values()}) >= 10
    assert [arena_files.named("walled").sized(size).width for size in SIZES] == [21, 31, 41]


def test_stretching_stops_at_the_limit():
    wide = arena_files.parse("1" + "." * 38 + "2", "wide")
    assert 40 < wide.sized("large").width <= LONGEST_SIDE


def test_a_contest_map_loads_and_can_seat_four():
    arena = arena_files.parse(CONTEST, "old")
    assert arena.grid() == ["#####", "#1.2#", "#...#"]
    assert len(set(arena.seating(4).starts)) == 4
    with pytest.raises(Refusal, match="no room for 3"):
        arena_files.parse("12", "tiny").seating(3)


@pytest.mark.parametrize("text", [CLEAN, CONTEST])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: "\n \n" + text.replace("\n", "\n\n") + "     \n",
        lambda text: text.replace("wrap: yes", "WRAP : Yes").rstrip(),
    ],
)
def test_a_file_loads_however_it_was_saved(save, text, change):
    assert arena_files.load(save("a.txt", change(text))) == arena_files.parse(text, "a")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1: the grid is empty"),
        ("1..\n..\n..2", "line 2: grid row 2 has 2 cells"),
        ("name: x\n1.?\n..2", "line 2: '?' in column 3"),
        ("1..\n...", "line 1: the grid has no start marked 2"),
        ("1.2\n.1.", "line 2: the grid has a second start marked 1"),
        ("wrap: maybe\n12", "line 1: wrap must be yes or no"),
        ("speed: 3\n12", "line 1: 'speed' is not a setting"),
        ("3 3\n1 2\n###", "line 1: the size says 3 rows, but 2 follow"),
        ("3 2\n1 2\n####", "line 3: the row has 4 cells, not 3"),
        ("99999 2\n12", "line 1: the size is 99999 by 2, and the limit is 60 by 60"),
        ("12" + "." * 59, "line 1: the grid is 61 by 1 cells"),
        ("." * 70_000, "line 1: the file is over the limit"),
        (b"12\n\xff", "line 2: not UTF-8"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_broken_file_is_refused_and_hides_no_other(save, text, cause):
    broken, _ = save("broken.txt", text), save("Yard.TXT", CLEAN)
    loaded, refused = arena_files.arenas()
    assert str(refused["broken"]).startswith(f"{broken}, {cause}")
    assert {"walled", "yard"} <= set(loaded)
    assert GAME.knobs("play")[0].hints["broken"].startswith(f"broken.txt, {cause}")
    with pytest.raises(Refusal, match=r"broken\.txt"):
        GAME.trial("broken", 2, 0)


def test_an_own_arena_does_not_replace_ours(save):
    save("walled.txt", CLEAN)
    assert [arena_files.named(name).name for name in ("Walled", "my-walled")] == ["The Box", "Yard"]


@given(st.text("#. 1234\n:x5", max_size=40))
def test_any_text_gives_a_playable_arena_or_a_refusal(text):
    with suppress(Refusal):
        arena = arena_files.parse(text, "any").shuffled(np.random.default_rng(0))
        assert Round(arena, 0.1).decision(0).options


def test_trials_vary_by_seed_and_take_an_arena_s_name_and_size():
    assert len({tuple(GAME.trial("walled", 2, seed)["grid"]) for seed in range(20)}) > 15
    assert len(GAME.trial("Four Rooms:large", 2, 0)["grid"]) == 29
    with pytest.raises(Refusal, match="no arena called 'nowhere'"):
        GAME.trial("nowhere", 2, 0)


def test_a_file_that_is_saved_again_is_read_again(save):
    for name in ("First", "Second\0draft"):
        save("yard.txt", CLEAN.replace("Yard", name))
        assert arena_files.named("yard").name == name.replace("\0", " ")


@pytest.mark.parametrize(
    "text", [CLEAN, CONTEST, CLEAN.replace("\n", "\r"), "1.2", "#1?2#", CONTEST.encode("utf-16")]
)
def test_an_arena_is_told_from_other_text_even_when_broken(save, text):
    assert arena_files.is_meant_as_arena(save("a.txt", text))
