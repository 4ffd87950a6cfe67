"""`league`: joining and leaving leagues, and entering agents."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli.common import PATH, database, game_option, json_option, print_json
from game.refusal import Refusal

if TYPE_CHECKING:
    from game.store.database import Database

player_option = click.option("--player", required=True, metavar="NAME", help="Who you are.")


@click.group()
def league() -> None:
    """Compete with the players on this computer, or in a shared folder."""


@league.command()
@click.argument("folder", type=PATH)
@player_option
def join(folder: Path, player: str) -> None:
    """Join the league in a shared folder, or start one there."""
    from game import names
    from game.league import membership, upkeep
    from game.store import players

    names.checked(player)
    joined, db = membership.usable(folder), database()
    who = players.find_or_add(db, player)
    membership.join(db, who.id, joined)
    warn(upkeep.exchange(db, who.id, reading=False))
    click.echo(f"{who.name} has joined {joined}. It gets only the agents that you enter.")


@league.command()
@click.argument("folder", type=PATH, required=False)
@player_option
def leave(folder: Path | None, player: str) -> None:
    """Leave a league, and take your files out of its folder."""
    from game.league import membership

    db, who = player_here(player)
    left = _joined(db, who, folder) if folder else membership.member(db, who).league
    if not left:
        raise Refusal("name the folder to leave; `understudy league list` shows them")
    warn([membership.leave(db, who, left)])
    click.echo(f"Left {left}.")


@league.command("list")
@player_option
@json_option
def list_leagues(player: str, as_json: bool) -> None:
    """List your leagues. A star marks the one on show."""
    from game.league import membership
    from game.store import league as store

    db, who = player_here(player)
    current = membership.member(db, who).league
    leagues = [store.LOCAL, *store.folders(db, who)]
    if as_json:
        print_json([{"folder": each or None, "current": each == current} for each in leagues])
    else:
        for each in leagues:
            click.echo(f"{'*' if each == current else ' '} {each or membership.title(each)}")


@league.command()
@click.argument("folder", type=PATH, required=False)
@player_option
def use(folder: Path | None, player: str) -> None:
    """Choose the league on show: a joined FOLDER, or with none, this computer's."""
    from game.league import membership
    from game.store.league import LOCAL

    db, who = player_here(player)
    membership.prefer(db, who, league=(chosen := _joined(db, who, folder) if folder else LOCAL))
    click.echo(f"On show: {membership.title(chosen)}.")


@league.command()
@click.argument("agent")
@player_option
def enter(agent: str, player: str) -> None:
    """Enter a frozen copy of an agent, and play its league game."""
    from game.league import upkeep, vetting
    from game.league.board import in_units
    from game.store import agents

    db, who = player_here(player)
    found = agents.named(db, agent)
    card = vetting.card_of(found)
    score = upkeep.enter_and_play(db, who, card, found.entry.id)
    warn(upkeep.exchange(db, who, reading=False))
    click.echo(f"Entered {card.name}. Today's league game: {in_units(score, card.game)}.")


@league.command()
@player_option
@game_option
def withdraw(player: str, game_name: str) -> None:
    """Take your agent off a game's board."""
    from game.league import membership, upkeep

    db, who = player_here(player)
    membership.withdraw(db, who, game_name)
    warn(upkeep.exchange(db, who, reading=False))
    click.echo(f"You have no entry for {game_name} now.")


def player_here(name: str) -> "tuple[Database, int]":
    from game.store import players

    db = database()
    return db, players.named(db, name).id


def warn(lines: list[str]) -> None:
    for line in filter(None, lines):
        click.echo(line, err=True)


def _joined(db: "Database", player_id: int, folder: Path) -> str:
    from game.store import league as store

    if (league := str(folder.expanduser().resolve())) not in store.folders(db, player_id):
        raise Refusal(f"you have not joined {league}; `understudy league list` shows your leagues")
    return league
