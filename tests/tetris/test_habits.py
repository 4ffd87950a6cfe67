import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from game.tetris.decision import TetrisDecision
from game.tetris.habits import RICH_FEATURES
from game.tetris.imported import Position
from game.tetris.pieces import LETTERS, Placement
from learners.decision import RICH

NAMES = [feature.name for feature in RICH_FEATURES]
NOTCH = [0b1111110111, 0b1111100011] + [0] * 18  # a T slot but for its roof
ROOF = Placement("I", ((4, 2), (5, 2), (6, 2), (7, 2)))


def seen(move, board, previews, hold=None):
    decision = TetrisDecision(Position(board, move.piece, previews, hold).situation())
    return dict(zip(NAMES, decision.features(RICH)[decision.index(move)], strict=True))


def test_an_overhang_is_seen_to_pay_off_only_when_a_t_is_on_its_way():
    cashed, held, left = (seen(ROOF, NOTCH, *to) for to in (["TOO"], ["OOO", "T"], ["OOO"]))
    assert cashed["holes made"] == left["holes made"] == 1
    assert cashed["spun lines after 1 more"] > 0
    assert held["spun lines after 3 more"] > 0
    assert left["spun lines after 3 more"] == left["attack after 3 more"] == 0


def test_cells_are_seen_one_by_one_only_in_an_opening():
    flat = Placement("I", ((0, 0), (1, 0), (2, 0), (3, 0)))
    cells = {name for name, value in seen(flat, [0] * 20, "").items() if value and "cell " in name}
    assert cells == {f"opening cell {x}, 0" for x in range(4)}
    later = seen(flat, [1 << 9] + [0] * 19, "")
    assert not any(value for name, value in later.items() if name.startswith("opening"))


rows = st.sampled_from([0, 0, 0b1111111110, 0b0111111111]) | st.integers(0, 1023)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(rows, min_size=20, max_size=20),
    st.lists(rows, max_size=16),
    st.text(LETTERS, min_size=1, max_size=7),
    st.sampled_from([None, "", "T", "I"]),
)
def test_any_imported_board_is_described_in_modest_numbers(board, roof, pieces, hold):
    position = Position(board, pieces[0], pieces[1:], hold, above=[0] * 4 + roof)
    decision = TetrisDecision(position.situation())
    described = decision.features(RICH)
    assert described.shape == (len(decision.options), len(NAMES))
    assert (np.abs(described) < 500).all()
