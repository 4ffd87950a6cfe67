import numpy as np
import pytest

from game import catalog
from game.agent import Agent, Entry
from game.match import Match
from game.seats import AgentSeat
from game.study import study_file
from game.study.recorder import Recorder, StudySeat, ends_up_to
from game.study.results import Snapshot
from learners import methods
from learners.events import Rewarded
from tests.study.studies import PLAIN, written


class Sitting:
    """A pupil that learns nothing, so that its best move is always known."""

    def __init__(self, folder, misbehaviour="never", game="tetris", more=""):
        design = study_file.read(written(folder, more, PLAIN.replace("tetris", game))).design
        self.game, self.kept, self.ranks = catalog.game(game), [], []
        pupil = Agent(Entry(1, "Pip", game, "taught"), methods.method("tamer")(self.game.traits))
        self.recorder = Recorder(design, pupil, [], self.kept.append, lambda: 0.0)
        self.seat = StudySeat(self.recorder, misbehaviour, np.random.default_rng(0))
        self.seat.policy = self.game.bots[self.game.sparring].policy()
        self.match = None

    def play(self, moves, press=None):
        for _ in range(moves):
            if not self.match or self.match.ended:
                world = self.game.start(self.game.trial(None, self.game.seats[0], 0), 0)
                rivals = [AgentSeat(self.seat.policy, self.seat.rng)] * (world.seats - 1)
                self.match = Match(world, [self.seat, *rivals], [self.recorder])
            self.match.next_due()
            chose = self.match.showing[0]
            scores = self.seat.policy.scores(chose.decision)
            self.ranks.append(int((scores > scores[chose.option] + 1e-6).sum()))
            self.match.step()
            if press:
                self.press(press)

    def press(self, value, late=0.1):
        self.match.emit(Rewarded(0, self.match.time + late, value))


def test_the_intervals_are_the_papers():
    assert ends_up_to(900) == [50, 100, 150, 200, 250, 300, 400, 500, 700, 900]


def test_steps_and_snapshots_stop_at_the_studys_end(tmp_path):
    sitting = Sitting(tmp_path, more="steps = 120")
    sitting.play(3, press=1)
    sitting.press(-1)
    sitting.play(130)
    steps = sitting.recorder.steps
    assert [(s.good, s.bad) for s in steps[:4]] == [(1, 0), (1, 0), (1, 1), (0, 0)]
    assert len(steps) == 120 and sitting.recorder.finished
    assert [line.number for line in sitting.kept if isinstance(line, Snapshot)] == [50, 100]


def test_a_press_counts_once_for_the_move_that_was_on_show_just_before(tmp_path):
    sitting = Sitting(tmp_path, game="gridworld")
    sitting.play(2)
    sitting.match.next_due()
    sitting.press(1, late=0.3)
    sitting.press(-1, late=0.7)
    sitting.play(1)
    assert [(s.good, s.bad) for s in sitting.recorder.steps] == [(0, 0), (1, 0), (0, 1)]


def test_a_reactive_agent_misbehaves_only_while_feedback_has_dwindled(tmp_path):
    sitting = Sitting(tmp_path, "reactive")
    sitting.play(60, press=1)
    sitting.play(30)
    sitting.play(40, press=1)
    flags = [step.misbehaved for step in sitting.recorder.steps]
    assert not any(flags[:62]) and all(flags[75:90]) and not any(flags[105:])
    assert all(rank <= 3 * flag for rank, flag in zip(sitting.ranks, flags, strict=True))
    assert np.mean(sitting.ranks[75:90]) > 1


@pytest.mark.parametrize(("misbehaviour", "share"), [("never", 0), ("random", 0.2)])
def test_the_other_agents_take_no_notice_of_silence(tmp_path, misbehaviour, share):
    sitting = Sitting(tmp_path, misbehaviour)
    sitting.play(50, press=1)
    sitting.play(250)
    found = np.mean([step.misbehaved for step in sitting.recorder.steps])
    assert found == pytest.approx(share, rel=0.3)
