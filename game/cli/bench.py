"""`bench`."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from game import catalog
from game.cli.common import json_option, print_json, progress_bar

if TYPE_CHECKING:
    from game.bench.timing import Timing

PARTS = ("start", "evaluate", *catalog.GAMES, "teach", "league", "lab", "frames", "busy", "idle")


@click.command()
@click.option("--only", multiple=True, type=click.Choice(PARTS), help="Time just this part.")
@json_option
def bench(only: tuple[str, ...], as_json: bool) -> None:
    """Time each feature on this computer. It takes a few minutes, and leaves your data alone."""
    from game.warm_up import Kernels, warm_up

    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.update(SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    chosen = only or PARTS
    timings: list[Timing] = []
    with progress_bar("Timing") as progress:
        for game in catalog.GAMES:
            warm_up(Kernels(game))
        for number, part in enumerate(chosen):
            progress(number / len(chosen))
            with TemporaryDirectory() as os.environ["UNDERSTUDY_HOME"]:
                timings += _parts()[part]()
    if as_json:
        print_json({"rows": [timing._asdict() for timing in timings]})
        return
    for feature, interface, size, value, unit in timings:
        figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        click.echo(f"{feature:<32}{interface:<14}{size:<23}{figure:>10} {unit}")


def _parts() -> "dict[str, Callable[[], Iterator[Timing]]]":
    from game.bench import commands, frames, launching

    return {
        "start": launching.start_up,
        "evaluate": commands.classic_evaluation,
        **{game.name: partial(commands.logs_and_clones, game) for game in catalog.games()},
        "teach": commands.teaching_and_sharing,
        "league": commands.leagues,
        "lab": commands.lab,
        "frames": frames.frames,
        "busy": frames.busy_frames,
        "idle": frames.idling,
    }
