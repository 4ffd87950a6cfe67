"""Running an experiment's trials through any standard executor, with the same results in each."""

import multiprocessing
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any

import numpy as np

from game.lab.experiment import Experiment, Outcome, Ticket
from game.lab.report import Report
from game.refusal import Refusal
from learners.knob import settled

EXPERIMENTS = (
    "tamer-tetris",
    "discounting",
    "tamer-rl",
    "oracles",
    "table-cleaning",
    "tron-clones",
)
CONNECTING = 10  # seconds


def experiment(name: str) -> Experiment:
    if name not in EXPERIMENTS:
        raise Refusal(f"no experiment is called {name!r}; there are {', '.join(EXPERIMENTS)}")
    return import_module(f"game.lab.{name.replace('-', '_')}").EXPERIMENT


@dataclass(frozen=True)
class Study:
    """One run of an experiment."""

    name: str
    trials: int
    seed: int = 0
    picks: Mapping[str, Any] = field(default_factory=dict)

    @property
    def settings(self) -> dict[str, Any]:
        return settled(experiment(self.name).knobs, self.picks)

    def reports(self, executor: Executor | None = None, pause: float = 1.0) -> Generator[Report]:
        """A report on the trials so far, at most one each `pause` seconds, and the final one."""
        design, batches = experiment(self.name), self._batches()
        outcomes: dict[str, list[Outcome]] = {c: [] for c in design.conditions(self.settings)}
        finished = (executor.map if executor else map)(_run, [self.name] * len(batches), batches)
        due = 0.0
        for count, (batch, found) in enumerate(zip(batches, finished, strict=True), 1):
            outcomes[batch[0].condition] += found
            ready = all(trials or c in design.slow for c, trials in outcomes.items())
            if count == len(batches) or (ready and time.monotonic() >= due):
                results = {c: _stacked(trials) for c, trials in outcomes.items() if trials}
                started = time.monotonic()
                yield replace(design.report(results, self.settings), done=count / len(batches))
                # Reporting on many trials is slow, and must not crowd out the trials themselves.
                # The first report is no guide to that: it waits for imports.
                spent = time.monotonic() - started if due else 0.0
                due = time.monotonic() + max(pause, 4 * spent)

    def _batches(self) -> list[list[Ticket]]:
        """Round by round, so that every condition has an early result."""
        design, settings = experiment(self.name), self.settings
        sizes = {c: design.size(c, self.trials) for c in design.conditions(settings)}
        return [
            [
                Ticket(c, settings, self.seed, n)
                for n in range(first, min(first + design.batch, size))
            ]
            for first in range(0, self.trials, design.batch)
            for c, size in sizes.items()
            if first < size
        ]


def watched(study: Study, progress: Callable[[float, Report], None]) -> Report:
    """Run a study in this process, and pass on each report."""
    for report in study.reports():
        progress(report.done, report)
    return report


def _run(name: str, batch: list[Ticket]) -> list[Outcome]:
    return [experiment(name).trial(ticket) for ticket in batch]


def _stacked(outcomes: list[Outcome]) -> dict[str, np.ndarray]:
    return {name: np.array([each[name] for each in outcomes], float) for name in outcomes[0]}


@contextmanager
def local(jobs: int) -> Iterator[Executor]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """An existing Dask cluster, whose workers have Understudy installed."""
    try:
        from distributed import Client
    except ImportError:
        raise Refusal("--scheduler needs Dask: install understudy[cluster]") from None
    try:
        client = Client(address, timeout=CONNECTING, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refusal(f"no Dask scheduler answers at {address!r}: {error}") from None
    with client:
        yield client.get_executor(pure=False)
