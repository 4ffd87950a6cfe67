"""`teach`, `clone` and `agent`: making agents and listing them."""

from pathlib import Path

import click

from game import catalog
from game.cli.common import (
    database,
    game_option,
    json_option,
    player_option,
    print_json,
    progress_bar,
)

name_option = click.option(
    "--name", required=True, metavar="AGENT", help="An existing agent gains a new version."
)


@click.command()
@click.option("--from-log", "log", required=True, type=click.Path(path_type=Path))
@name_option
@click.option("--learner", metavar="NAME", help="`tamer` is the paper's.")
@click.option("--first", type=click.IntRange(0), metavar="N", help="Use only the first N moves.")
@click.option("--level", metavar="NAME", help="The level that a puzzle's log was made on.")
def teach(log: Path, name: str, learner: str | None, first: int | None, level: str | None) -> None:
    """Teach an agent from a log of someone's reward presses."""
    from game.making import teach_from_log

    with progress_bar("Teaching") as progress:
        entry = teach_from_log(database(), log, name, learner, first, level, progress)
    click.echo(f"Taught {entry.name} from {entry.presses:,} presses on {entry.moves:,} moves.")


@click.command()
@player_option
@game_option
@name_option
@click.option("--method", metavar="NAME", help="`sensors` is Sklar's network for tron.")
def clone(player: str, game_name: str, name: str, method: str | None) -> None:
    """Fit an agent to a player's own moves."""
    from game.making import clone_player
    from game.store import players

    db = database()
    with progress_bar("Cloning") as progress:
        owner = players.named(db, player)
        entry = clone_player(db, owner.id, catalog.game(game_name), name, method, progress)
    click.echo(f"Cloned {owner.name} as {entry.name} from {entry.moves:,} moves.")


@click.group()
def agent() -> None:
    """List and share agents."""


@agent.command("list")
@json_option
def list_agents(as_json: bool) -> None:
    """Show every agent, built-in ones too."""
    from game.agent import bot_entries
    from game.store import agents

    bots = [entry for game in catalog.games() for entry in bot_entries(game)]
    entries = agents.roster(database()) + bots
    if as_json:
        keys = ("name", "game", "kind", "method", "moves", "presses")
        print_json([{key: getattr(entry, key) for key in keys} for entry in entries])
    else:
        for entry in entries:
            click.echo(f"{entry.name:<24} {entry.game:<10} {entry.kind:<7} {entry.method}".strip())
