import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.refusal import Refusal
from game.study import assignment
from tests.study.studies import design_of


def spread(arms, design):
    sizes = Counter(arms)
    return max(sizes.values()) - min(sizes[arm] for arm in range(len(design.arms)))


@given(st.integers(1, 200))
def test_any_run_of_numbers_from_one_is_even(tmp_path, last):
    design = design_of(tmp_path, 'roles = ["teacher", "critic"]')
    assert spread((assignment.by_number(design, n) for n in range(1, last + 1)), design) <= 1


def test_a_class_that_joins_at_once_is_shared_out_evenly(tmp_path):
    design = design_of(tmp_path)
    with ThreadPoolExecutor(30) as pupils:
        join = lambda n: assignment.take_place(design, tmp_path / "p", random.Random(n))  # noqa: E731
        arms, places = zip(*pupils.map(join, range(30)), strict=True)
    assert spread(arms, design) == 1 and len(set(places)) == 30


def test_computers_that_cannot_see_each_other_yet_do_not_all_take_the_same_arm(tmp_path):
    design = design_of(tmp_path)
    alone = [assignment.take_place(design, tmp_path / str(n), random.Random(n)) for n in range(30)]
    assert {arm for arm, _ in alone} == {0, 1, 2, 3}


def test_conflict_copies_count_and_a_freed_place_is_filled_first(tmp_path):
    (places := tmp_path / "places").mkdir()
    for name in ("0-1.place", "0-1 (conflicted copy).place", "1-1.place", "1-2.place", "2-2.place"):
        (places / name).touch()
    for name in ("3-1.place", "3-2.place", ".DS_Store"):
        (places / name).touch()
    assert assignment.take_place(design_of(tmp_path), places, random.Random(0)) == (2, "2-1.place")


def test_numbers_as_people_type_them():
    assert [assignment.checked_number(typed) for typed in (" 7", "007", "#7", "７")] == [7] * 4
    for typed in ("0", "seven", "-1", "1.5", "10000", "²"):
        with pytest.raises(Refusal):
            assignment.checked_number(typed)
