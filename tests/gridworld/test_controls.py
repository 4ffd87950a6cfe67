import pytest

from game.gridworld.front.controls import PuzzleControls
from game.gridworld.table import TABLE
from game.gridworld.text import parse
from game.gridworld.world import PuzzleWorld
from game.match import Match
from game.ui.front import Effects
from game.ui.settings import Settings


class Hands:
    def __init__(self, puzzle, **handling):
        self.controls = PuzzleControls(Effects(Settings(handling=handling)))
        self.match = Match(PuzzleWorld(puzzle, forgiving=True), [self.controls])
        self.walker = self.match.world.walkers[0]

    def hold(self, action, seconds):
        now = self.match.time
        self.controls.push(action, True, now)
        for frame in range(1 + round(seconds * 60)):
            self.match.advance(now + frame / 60)
        self.controls.push(action, False, self.match.time)
        return self

    def tap(self, actions):
        for action in actions.split():
            self.hold(action, 0)
        return self


def test_taps_within_one_frame_are_all_played_in_order():
    hands = Hands(parse("S.\n.G"))
    for action in ("right", "down"):
        hands.controls.push(action, True, 0)
        hands.controls.push(action, False, 0)
    hands.match.advance(0)
    assert hands.match.world.won(0)


def test_walking_into_a_wall_costs_no_move():
    hands = Hands(parse("S.G")).tap("up left")
    assert (hands.walker.moves, hands.controls.balked) == (0, "L")


def test_leaning_on_a_wall_from_a_puddle_is_a_move():
    assert Hands(parse("S~.G")).tap("right up").walker.moves == 2


@pytest.mark.parametrize("row", ["S...#", "S...O", "S...C.", "SK..D"])
def test_a_held_key_stops_short_of_anything_that_matters(row):
    hands = Hands(parse(row + "\n" + "G".ljust(len(row), "."))).hold("right", 2)
    assert (hands.walker.now.position.cell, hands.walker.moves) == ((3, 0), 3)


def test_a_short_hold_is_one_step_and_repeating_can_be_turned_off():
    assert Hands(parse("S.....G")).hold("right", 0.2).walker.moves == 1
    assert Hands(parse("S.....G"), walk=0).hold("right", 2).walker.moves == 1


def test_after_a_fall_only_undo_works_and_it_repeats():
    hands = Hands(parse("S.O\n..G")).tap("right right down")
    assert hands.walker.moves == 2
    assert hands.hold("undo", 1).walker.moves == 0


def test_the_table_can_be_cleaned_by_hand_in_par():
    keys = "down right use up down left down right down up down left use up down"
    world = Hands(TABLE).tap(keys).match.world
    assert world.stars(0) == 3
