"""`teach`, `clone` and `agent`: making, listing and sharing agents."""

from functools import partial
from pathlib import Path

import click

from game import catalog
from game.cli.common import (
    PATH,
    database,
    game_option,
    json_option,
    player_option,
    print_json,
    progress_bar,
)

name_option = partial(
    click.option, "--name", metavar="AGENT", help="An existing agent gains a new version."
)


@click.command()
@click.option("--from-log", "log", type=PATH)
@click.option("--gym", "task", metavar="TASK", help="Teach a Gymnasium task in the window.")
@name_option(required=False)
@click.option("--learner", metavar="NAME", help="`tamer` is the paper's.")
@click.option("--first", type=click.IntRange(0), metavar="N", help="Use only the first N moves.")
@click.option("--level", metavar="NAME", help="The level that a puzzle's log was made on.")
def teach(
    log: Path | None,
    task: str | None,
    name: str | None,
    learner: str | None,
    first: int | None,
    level: str | None,
) -> None:
    """Teach an agent from a log of someone's reward presses, or on a Gymnasium task."""
    if task and not log:
        catalog.game(catalog.TASK + task)  # refuses if the extra is not installed
        from game.research.tasks.launch import teach_task

        teach_task(task, name, learner)
        return
    if task or log is None or name is None:
        raise click.UsageError("teach needs --from-log FILE and --name AGENT, or else --gym TASK")
    from game.making import teach_from_log

    with progress_bar("Teaching") as progress:
        entry = teach_from_log(database(), log, name, learner, first, level, progress)
    click.echo(f"Taught {entry.name} from {entry.presses:,} presses on {entry.moves:,} moves.")


@click.command()
@player_option
@game_option
@name_option(required=True)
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
    """List, improve and share agents."""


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


@agent.command()
@click.argument("name", metavar="AGENT")
@click.option("--seconds", type=click.FloatRange(1, 86_400), default=60, show_default=True)
@click.option("--rules", metavar="NAME", help="A rule set, arena or level.")
def practise(name: str, seconds: float, rules: str | None) -> None:
    """Let a taught agent improve on the game's own score, as a new version."""
    from game.roster import let_practise
    from game.store import agents

    db = database()
    entry = agents.named(db, name).entry
    with progress_bar("Practising") as progress:
        improved = let_practise(db, entry, seconds, rules, progress)
    outcome = "got better, and its earlier version is kept" if improved else "did no better"
    click.echo(f"{entry.name} {outcome}.")


@agent.command("export")
@click.argument("agent")
@click.argument("file", type=PATH)
def export_agent(agent: str, file: Path) -> None:
    """Write an agent's card, to give to a friend. Name it NAME.understudy."""
    from game.league.sharing import export_card
    from game.store import agents

    found = agents.named(database(), agent)
    export_card(found, file)
    click.echo(f"Wrote {found.entry.name}'s card to {click.format_filename(file)}.")


@agent.command("import")
@click.argument("file", type=PATH)
@click.option("--name", metavar="AGENT", help="An existing agent gains a new version.")
def import_agent(file: Path, name: str | None) -> None:
    """Add the agent on a card."""
    from game.league.sharing import import_card

    entry = import_card(database(), file, name)
    click.echo(f"Imported {entry.name}, who plays {entry.game}.")
