from tests.ui.monkey import let_loose


def test_a_monkey_finds_no_fault_and_no_dead_end(tmp_path):
    visited = let_loose(tmp_path, events=1500, seed=1, in_step=True)
    assert len(visited) >= 6
