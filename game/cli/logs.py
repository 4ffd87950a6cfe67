"""`import` and `export`."""

import sys
from pathlib import Path

import click

from game import catalog
from game.cli.common import PATH, database, game_option, player_option, progress_bar


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=PATH)
@player_option
def import_logs(files: tuple[Path, ...], player: str) -> None:
    """Add play logs to a player, who is created if need be."""
    from game.play_logs import import_files

    with progress_bar("Importing") as progress:
        imported = import_files(database(), files, player, progress)
    click.echo(imported)


@click.command()
@player_option
@game_option
@click.option("--format", "form", type=click.Choice(["jsonl", "csv"], False), default="jsonl")
def export(player: str, game_name: str, form: str) -> None:
    """Write a player's own moves to standard output."""
    from game.play_logs import export_lines
    from game.spreadsheet import write_csv
    from game.store import players
    from game.store.database import to_json

    db = database()
    lines = export_lines(db, players.named(db, player).id, catalog.game(game_name))
    if form == "csv":
        write_csv(lines, sys.stdout)
    else:
        sys.stdout.writelines(f"{to_json(line)}\n" for line in lines)
