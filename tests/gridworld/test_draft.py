from hypothesis import given
from hypothesis import strategies as st

from game.gridworld.front.draft import BLANK, Draft
from game.gridworld.rules import TILES, beside, edge
from game.gridworld.text import parse, written

CELLS = st.tuples(st.integers(-1, 9), st.integers(-1, 7))
EDITS = st.one_of(
    st.tuples(st.just(Draft.paint), CELLS, st.sampled_from(TILES)),
    st.tuples(st.just(Draft.resize), st.integers(0, 34), st.integers(0, 34)),
    st.tuples(
        st.just(Draft.set_thin_wall),
        st.builds(lambda cell, way: edge(cell, beside(cell, way)), CELLS, st.sampled_from("UDLR")),
        st.booleans(),
    ),
)


@given(st.lists(EDITS, max_size=12))
def test_a_draft_can_always_be_saved_and_wholly_undone(edits):
    draft = Draft()
    for edit, *arguments in edits:
        draft.begin_stroke()
        edit(draft, *arguments)
    saved = parse(written(draft.level))
    assert (saved.rows, saved.thin_walls) == (draft.level.rows, draft.level.thin_walls)
    for _ in edits:
        draft.undo()
    assert draft.level == BLANK


def test_one_stroke_is_one_undo():
    draft = Draft()
    draft.begin_stroke()
    for x in range(9):
        draft.paint((x, 0), "#")
    assert draft.level.rows[0] == "S########"
    draft.undo()
    assert draft.level == BLANK


def test_a_draft_never_holds_more_crates_than_a_file_may():
    draft = Draft()
    for cell in BLANK.tiles:
        draft.paint(cell, "C")
    assert len(parse(written(draft.level)).start.crates) == 20


def test_an_edited_copy_is_a_new_place_to_a_learner():
    draft = Draft(original := parse("S..G"))
    draft.paint((1, 0), "*")
    assert parse(written(draft.level)).family != original.family
