import numpy as np
import pytest

from game.gridworld import library
from game.lab import discounting, oracles, report, table_cleaning
from game.lab.drawing import laid_out, ticks
from game.lab.study import Study, cluster, local

SMALL = {
    "tamer-tetris": {"games": 3},
    "discounting": {},
    "tamer-rl": {"lesson": 1},
    "oracles": {},
    "table-cleaning": {"schooling": 300},
    "tron-clones": {"rounds": 3},
}


def final(study, executor=None):
    *_, last = study.reports(executor, pause=1000)
    return last


@pytest.mark.parametrize("name", SMALL)
def test_each_experiment_reports_figures_charts_and_claims(name):
    found = final(Study(name, 1, picks=SMALL[name]))
    assert found.done == 1
    assert found.charts and found.claims
    assert all(type(claim.holds) is bool for claim in found.claims)
    for measured, low, high in (row.estimate for row in found.rows):
        assert low <= measured <= high


def test_table_cleaning_matches_the_authors_feedback_sweep():
    rows = {row.condition: row for row in final(Study("table-cleaning", 20)).rows}
    for name in list(table_cleaning.PUBLISHED)[:4]:
        assert rows[name].estimate.measured == pytest.approx(rows[name].published, abs=0.1)


def test_results_depend_on_the_seed_and_not_on_the_executor():
    distributed = pytest.importorskip("distributed")
    study = Study("tamer-rl", 2, picks=SMALL["tamer-rl"])
    alone = final(study)
    assert alone != final(Study("tamer-rl", 2, 1, SMALL["tamer-rl"]))
    with local(2) as executor:
        assert final(study, executor) == alone
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options) as workers,
        cluster(workers.scheduler_address) as executor,
    ):
        assert final(study, executor) == alone


def test_a_report_comes_before_the_last_trial():
    assert 0 < next(Study("oracles", 1000).reports()).done < 0.05


def test_the_pits_oracles_praise_different_ways():
    puzzle = library.find("pits")
    at_start = {name: oracles.labels("pits", name)[0].tolist() for name in oracles.ORACLES["pits"]}
    assert puzzle.moves == ("U", "D", "L", "R")
    assert at_start["safe policy"] == at_start["safe path"] == [-1, -1, -1, 1]
    assert at_start["risky policy"] == at_start["risky path"] == [-1, 1, -1, -1]
    assert at_start["all policies"] == [-1, 1, -1, 1]
    assert oracles.labels("pits", "safe path").any(axis=1).sum() == puzzle.solution.par + 1
    assert not oracles.labels("pits", "silent").any()


@pytest.mark.parametrize(("back", "pays"), [(-1.1, False), (-0.9, True)])
def test_a_circuit_is_positive_when_its_rewards_add_up(back, pays):
    model = library.find("loop-maze").model
    rewards = np.full(model.shape, -2.0)
    rewards[0, 2], rewards[model.successors[0, 2, 0], 3] = 1.0, back
    assert discounting.has_positive_circuit(model, rewards) is pays


def test_intervals_cover_the_truth_nineteen_times_in_twenty():
    samples = np.random.default_rng(0).normal(3, 2, (2000, 5))
    covered = [low < 3 < high for _, low, high in map(report.mean, samples)]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.015)


def test_a_claim_needs_the_right_direction_and_enough_evidence():
    noise = np.random.default_rng(0).normal(size=30)
    assert report.exceeds("", noise + 1, noise).holds
    assert not report.exceeds("", noise, noise + 1).holds
    assert not report.exceeds("", noise + 0.1, noise).holds


@pytest.mark.parametrize(("low", "high"), [(0, 0), (-1.2, 0.85), (1, 500), (0.77, 0.7701)])
def test_ticks_span_any_range(low, high):
    marks = ticks(low, high)
    assert marks[0] <= low <= high <= marks[-1]
    assert 2 <= len(marks) <= 9


def test_no_verdict_is_final_until_the_last_trial():
    claims = [report.Claim("a", True, ""), report.Claim("b", False, "")]
    early, final = report.Report(claims=claims, done=0.01), report.Report(claims=claims)
    assert [*map(early.verdict, claims)] == ["So far", "Too early"]
    assert [*map(final.verdict, claims)] == ["Found", "Not found"]
    assert final.answer.startswith("1 of the 2")


@pytest.mark.parametrize(("measured", "lowest"), [(5, "0"), (-5, "-40")])
def test_only_a_negative_figure_takes_an_axis_below_zero(measured, lowest):
    curve = report.Curve("", [1], [report.Estimate(measured, -40, 50)])
    _, up, _ = laid_out(report.Chart("", "", "", [curve]), (0, 1), (0, 1))
    assert up[0][0] == lowest
