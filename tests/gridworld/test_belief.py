import numpy as np

from game.gridworld import library
from game.gridworld.decision import PuzzleDecision
from game.gridworld.definition import GAME
from game.gridworld.front.belief import Belief
from learners.decision import PLAIN
from learners.policy import Weighted

MAZE = library.find("loop-maze")


def surveyed(policy):
    belief = Belief()
    for _ in range(2):
        belief.think(policy, PuzzleDecision(MAZE, MAZE.start), np.inf)
    return belief


def liking(**weights):
    return Weighted(PLAIN, np.array([weights.get(f.name, 0) for f in GAME.traits.features[PLAIN]]))


def test_the_solvers_belief_is_the_shortest_way_from_everywhere():
    belief = surveyed(GAME.bots["solver"].policy())
    assert belief.route.moves == "LLLLDDDDDRRRRRUUUUU"
    assert belief.route.loops_from is None
    assert len(belief.leanings) == 29
    assert belief.leanings[4, 1].moves == "R"


def test_an_untaught_agent_shows_no_arrows_and_no_route():
    belief = surveyed(liking())
    assert not belief.route.moves
    assert not any(leaning.moves or leaning.heat for leaning in belief.leanings.values())


def test_a_route_that_goes_round_says_where():
    route = surveyed(liking(left=2, right=1)).route
    assert (route.moves, route.loops_from) == ("LLLLR", 3)


def test_arrows_agree_with_a_route_that_depends_on_the_way_that_it_came():
    policy = liking(stays=-9, returns=-5, repeats=2, left=1, down=0.5)
    decision, belief = PuzzleDecision(MAZE, MAZE.start), Belief()
    way = "LLLLDDDDDRRRRR"
    for move in way[:11]:
        decision = decision.after(move, decision.intended(move))
    for _ in range(2):
        belief.think(policy, decision, np.inf)
    assert belief.route.moves.startswith(way[11:])
    assert [belief.leanings[x, 5].moves for x in range(5)] == ["R"] * 5


def test_the_route_begins_with_a_move_that_is_already_chosen():
    belief = Belief()
    for _ in range(2):
        belief.think(GAME.bots["solver"].policy(), PuzzleDecision(MAZE, MAZE.start), np.inf, "U")
    assert (belief.route.moves[:3], belief.route.loops_from) == ("ULL", None)
