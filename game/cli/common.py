"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.catalog import GAMES

if TYPE_CHECKING:
    from game.store.database import Database

PATH = click.Path(path_type=Path)
player_option = click.option("--player", required=True, metavar="NAME", help="Whose play it is.")
game_option = click.option(
    "--game", "game_name", required=True, type=click.Choice(GAMES, case_sensitive=False)
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


def database() -> "Database":
    """Open until the command ends."""
    from game.store.database import connect

    return click.get_current_context().with_resource(closing(connect()))


def print_json(value: Any) -> None:
    click.echo(json.dumps(value))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """On standard error, and only if someone is there to see it."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1.0)
        yield lambda share: bar.update(task, completed=share)
