"""`study`: checking a study file, trying it on simulated participants, and reporting on it."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli.common import PATH, json_option, print_json, progress_bar
from game.refusal import Refusal

if TYPE_CHECKING:
    from game.study.analysis import Analysis

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def study() -> None:
    """Run a study of how people teach. Participants open its file in the game."""


@study.command()
@click.argument("file", type=PATH)
@click.option("--numbers", type=click.IntRange(1, 9999), metavar="N", help="List 1 to N's groups.")
@json_option
def check(file: Path, numbers: int | None, as_json: bool) -> None:
    """Check a study file, and show what it fixes."""
    import msgspec

    from game.study import assignment, study_file

    design, folder = study_file.read(file)
    if numbers and not design.numbered:
        raise Refusal("this study's participants are assigned through its folder, not by number")
    listed = {n: design.arms[assignment.by_number(design, n)] for n in range(1, (numbers or 0) + 1)}
    if as_json:
        extras = {"key": design.key, "folder": folder and str(folder), "numbers": listed}
        return print_json(msgspec.to_builtins(design) | extras)
    settings = "".join(f", {key} {value}" for key, value in design.settings.items())
    click.echo(f"{design.title} (study-{design.key})")
    click.echo(f"{design.game}, {design.learner}, {design.pace:g} s a move{settings}")
    click.echo(f"Groups: {'; '.join(map(', '.join, design.arms))}")
    click.echo(f"Assigned {'by number' if design.numbered else 'through the folder'}.")
    if folder is None:
        click.echo("No folder: participants send you their files, and a board shows one computer.")
    else:
        click.echo(f"Folder: {folder}{'' if folder.is_dir() else ' (it does not exist yet)'}")
    for number, arm in listed.items():
        click.echo(f"{number:>4}  {', '.join(arm)}")
    return None


@study.command()
@click.argument("file", type=PATH)
@click.option("--out", type=FOLDER, required=True, help="A new folder for their results files.")
@click.option("--participants", type=click.IntRange(1, 400), default=80, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--effect/--no-effect", default=True, help="Whether social groups go on for longer.")
def simulate(file: Path, out: Path, participants: int, seed: int, effect: bool) -> None:
    """Try a study on simulated participants."""
    from game.study import results, simulation, study_file

    design, _ = study_file.read(file)
    if any(out.rglob(f"*{results.SUFFIX}")):
        raise Refusal(f"{out} holds results already; choose a new folder")
    with progress_bar("Simulating") as progress:
        simulation.simulate(design, participants, out, seed, effect, progress)
    click.echo(f"Wrote the results of {participants} SIMULATED participants in {out}.")


@study.command()
@click.argument("paths", nargs=-1, required=True, type=PATH)
@click.option(
    "--out", type=FOLDER, help="For the page, figures and CSV.  [default: ./study-report]"
)
@click.option("--games", type=click.IntRange(1, 1000), default=20, help="For each snapshot.")
@click.option("--max-lines", type=click.IntRange(1), help="Stop a test game at this score.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--jobs", type=click.IntRange(1, 60), default=1, help="Processes to test with.")
@json_option
def report(
    paths: tuple[Path, ...],
    out: Path | None,
    games: int,
    max_lines: int | None,
    seed: int,
    jobs: int,
    as_json: bool,
) -> None:
    """Analyse results. PATHS are a study file, results files, or folders of them."""
    from game.lab.study import local
    from game.study import report
    from game.study.analysis import analyse
    from game.study.gathering import gather
    from game.study.offline import Testing

    gathered, out = gather(paths), out or Path("study-report")
    with local(jobs) if jobs > 1 else nullcontext() as pool, progress_bar("Testing") as progress:
        analysis = analyse(gathered, Testing(games, max_lines, seed), pool, progress)
    report.save(analysis, out)
    if as_json:
        return print_json(report.as_json(analysis))
    _show(analysis)
    return click.echo(f"{report.label(analysis)}Wrote report.html, figures and CSV in {out}")


def _show(analysis: "Analysis") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from game.study import report

    warning = [report.SIMULATED] * analysis.gathered.simulated
    for sentence in [*warning, analysis.design.title, *report.opening(analysis)]:
        click.echo("".join(letter for letter in sentence if letter.isprintable()))
    for title, words, names, rows in report.tables(analysis):
        columns = (Column(c, justify="left" if n < words else "right") for n, c in enumerate(names))
        table = Table(*columns, box=box.SIMPLE_HEAD)
        for row in rows:
            table.add_row(*row)
        click.echo(f"\n{title}")
        Console(markup=False, highlight=False, width=120).print(table)
