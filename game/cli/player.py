"""`player`: listing the players, and exporting or deleting all that is stored about one."""

import sys
from pathlib import Path

import click

from game.cli.common import PATH, database, json_option, print_json
from game.refusal import Refusal


@click.group()
def player() -> None:
    """List players, and export or delete everything stored about one."""


@player.command("list")
@json_option
def list_players(as_json: bool) -> None:
    """List the players on this computer, and how much is stored of each."""
    from game import personal_data
    from game.store import players

    db = database()
    found = {each.name: personal_data.summary(db, each.id) for each in players.everyone(db)}
    if as_json:
        print_json([{"name": name} | counts for name, counts in found.items()])
    else:
        for name, counts in found.items():
            click.echo(f"{name}: {personal_data.summary_text(counts)}")


@player.command()
@click.argument("name")
@click.argument("file", type=PATH)
def export(name: str, file: Path) -> None:
    """Write everything stored about a player to FILE, a zip."""
    from game import personal_data
    from game.store import players

    who = players.named(db := database(), name)
    personal_data.export(db, who, file)
    click.echo(f"Wrote all of {who.name}'s data to {click.format_filename(file)}.")


@player.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(name: str, yes: bool) -> None:
    """Delete a player for good: games, presses, agents, league entries and studies."""
    from game import personal_data
    from game.store import players

    who = players.named(db := database(), name)
    stored = personal_data.summary_text(personal_data.summary(db, who.id))
    if not (yes or (sys.stdin and sys.stdin.isatty())):
        raise Refusal(f"this would delete {who.name} for good ({stored}); add --yes to do it")
    if not yes:
        question = f"Delete {who.name} for good ({stored})? Close the game first"
        click.confirm(question, abort=True, err=True)
    left = personal_data.delete(db, who)
    click.echo(f"Deleted {who.name}, also from the backups. {personal_data.OUT_OF_REACH}")
    for warning in left:
        click.echo(f"Left behind: {warning}")
