"""`lab`: rerunning the papers' experiments."""

import os
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.cli.common import json_option, print_json, progress_bar
from game.refusal import Refusal

if TYPE_CHECKING:
    from game.lab.experiment import Experiment
    from game.lab.report import Report

MOST_TRIALS = 10_000
MOST_JOBS = 60  # Windows cannot wait on more


@click.command()
@click.argument("name")
@click.option("--trials", type=click.IntRange(1, MOST_TRIALS), help="By default, the full size.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--set", "picks", multiple=True, metavar="KEY=VALUE", help="See `lab list`.")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="For the chart and CSV."
)
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), help="By default, one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run the trials on a Dask cluster.")
@json_option
def lab(
    name: str,
    trials: int | None,
    seed: int,
    picks: tuple[str, ...],
    out: Path | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Rerun the experiment NAME from a paper. `lab list` names them."""
    from game.lab import files, study

    if (name := name.strip().lower()) == "list":
        return _list(as_json)
    design, folder = study.experiment(name), out or files.usual_folder()
    run = study.Study(name, trials or design.trials, seed, dict(_pick(design, p) for p in picks))
    if scheduler and jobs:
        raise Refusal("use --jobs or --scheduler, not both")
    jobs = jobs or min(os.cpu_count() or 1, MOST_JOBS)
    workers = (
        study.cluster(scheduler) if scheduler else study.local(jobs) if jobs > 1 else nullcontext()
    )
    with workers as executor, progress_bar(design.title) as progress:
        for report in run.reports(executor):
            paths = files.save(report, name, folder)
            progress(report.done)
    if as_json:
        claims = [asdict(claim) for claim in report.claims]
        return print_json({"rows": [row.plain() for row in report.rows], "claims": claims})
    _show(design, run.trials, report)
    return click.echo(f"\nWrote {', '.join(path.name for path in paths)} in {folder}")


def _pick(design: "Experiment", pick: str) -> tuple[str, Any]:
    key, _, text = (part.strip() for part in pick.lower().partition("="))
    knobs = {knob.key: knob for knob in design.knobs}
    if key not in knobs:
        raise Refusal(f"there is no setting called {key!r}; there are {', '.join(knobs)}")
    for value in knobs[key].choices:
        if text in (str(value), str(value).removesuffix(".0")):
            return key, value
    raise Refusal(f"{key} can be {', '.join(map(str, knobs[key].choices))}, not {text!r}")


def _list(as_json: bool) -> None:
    from game.lab.study import EXPERIMENTS, experiment

    listed = []
    for name in EXPERIMENTS:
        design = experiment(name)
        about = {key: getattr(design, key) for key in ("title", "question", "source", "trials")}
        settings = {knob.key: list(knob.choices) for knob in design.knobs}
        listed.append({"name": name, **about, "settings": settings})
        if not as_json:
            options = "  ".join(f"{key}={'|'.join(map(str, v))}" for key, v in settings.items())
            click.echo(f"{name:<16}{design.question}\n{'':<16}--set {options}")
    if as_json:
        print_json(listed)


def _show(design: "Experiment", trials: int, report: "Report") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    numbers = (Column(n, justify="right", no_wrap=True) for n in ("Ours", "95% interval", "Paper"))
    table = Table("Condition", "Measure", *numbers, box=box.SIMPLE_HEAD)
    for row in report.rows:
        table.add_row(row.condition, row.measure, *row.texts())
    click.echo(f"{design.title} ({design.source}), {trials:,} trials")
    Console(markup=False, highlight=False).print(table)
    for claim in report.claims:
        click.echo(
            f"{'Found    ' if claim.holds else 'NOT FOUND'}  {claim.words} ({claim.evidence})"
        )
