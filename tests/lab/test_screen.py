import csv

from game.lab.study import Study
from game.ui.screens.lab import Lab
from game.ui.screens.lab_bench import Bench


def open_bench(window, name):
    window.app.open(Lab(window.app))
    window.choose(name)
    return window.until(Bench)


def test_an_experiment_runs_follows_its_sliders_and_saves(window, home):
    bench = open_bench(window, "table-cleaning")
    first = bench.job
    bench.focus.key = "Trials"
    window.key(*["left"] * 4)
    assert first.future.cancelled()
    window.until(lambda: not bench.running)
    *_, expected = Study("table-cleaning", 5).reports(pause=1000)
    assert bench.report == expected
    for bench.page in ("Findings", "All figures"):
        window.frames()
    window.choose("Save chart and CSV")
    window.until(window.said)
    figures = min((home / "lab").glob("table-*.csv"), key=lambda path: len(path.name))
    assert len(list(csv.DictReader(figures.read_text("utf-8").splitlines()))) == len(expected.rows)
    assert figures.with_suffix(".svg").exists()


def test_stopping_or_leaving_ends_the_work(window):
    bench = open_bench(window, "tron-clones")
    stopped = bench.job
    window.choose("run")
    assert stopped.future.cancelled() and not bench.running
    window.choose("run")
    left = bench.job
    window.key("escape")
    assert left.future.cancelled() and isinstance(window.top, Lab)
