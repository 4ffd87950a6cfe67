"""`league`, and `agent export` and `agent import`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.catalog import GAMES
from game.cli.common import database, game_option, json_option, print_json, progress_bar
from game.refusal import Refusal

if TYPE_CHECKING:
    from game.league.board import Board, Row
    from game.store.database import Database

PATH = click.Path(path_type=Path)
player_option = click.option("--player", required=True, metavar="NAME", help="Who you are.")


@click.command("export")
@click.argument("agent")
@click.argument("file", type=PATH)
def export_agent(agent: str, file: Path) -> None:
    """Write an agent's card, to give to a friend. Name it NAME.understudy."""
    from game.league.sharing import export_card
    from game.store import agents

    found = agents.named(database(), agent)
    export_card(found, file)
    click.echo(f"Wrote {found.entry.name}'s card to {click.format_filename(file)}.")


@click.command("import")
@click.argument("file", type=PATH)
@click.option("--name", metavar="AGENT", help="An existing agent gains a new version.")
def import_agent(file: Path, name: str | None) -> None:
    """Add the agent on a card."""
    from game.league.sharing import import_card

    entry = import_card(database(), file, name)
    click.echo(f"Imported {entry.name}, who plays {entry.game}.")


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
    _warn(upkeep.exchange(db, who.id, reading=False))
    click.echo(f"{who.name} has joined {joined}. It gets only the agents that you enter.")


@league.command()
@click.argument("folder", type=PATH, required=False)
@player_option
def leave(folder: Path | None, player: str) -> None:
    """Leave a league, and take your files out of its folder."""
    from game.league import membership

    db, who = _player(player)
    left = _joined(db, who, folder) if folder else membership.member(db, who).league
    if not left:
        raise Refusal("name the folder to leave; `understudy league list` shows them")
    _warn([membership.leave(db, who, left)])
    click.echo(f"Left {left}.")


@league.command("list")
@player_option
@json_option
def list_leagues(player: str, as_json: bool) -> None:
    """List your leagues. A star marks the one on show."""
    from game.league import membership
    from game.store import league as store

    db, who = _player(player)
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

    db, who = _player(player)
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

    db, who = _player(player)
    found = agents.named(db, agent)
    card = vetting.card_of(found)
    score = upkeep.enter_and_play(db, who, card, found.entry.id)
    _warn(upkeep.exchange(db, who, reading=False))
    click.echo(f"Entered {card.name}. Today's league game: {in_units(score, card.game)}.")


@league.command()
@player_option
@game_option
def withdraw(player: str, game_name: str) -> None:
    """Take your agent off a game's board."""
    from game.league import membership, upkeep

    db, who = _player(player)
    membership.withdraw(db, who, game_name)
    _warn(upkeep.exchange(db, who, reading=False))
    click.echo(f"You have no entry for {game_name} now.")


@league.command()
@player_option
@game_option
@click.option("--mean", is_flag=True, help="Rank by the mean over the last five days' seeds.")
@json_option
def show(player: str, game_name: str, mean: bool, as_json: bool) -> None:
    """Confirm every score by replaying it, and print the leaderboards."""
    from game.league import board, notices, upkeep
    from game.store import league as store

    db, who = _spectator(player)
    upkeep.exchange(db, who)
    with progress_bar("Confirming") as progress:
        upkeep.confirm(db, who, [upkeep.Wanted(game_name, mean)], progress=progress)
    upkeep.exchange(db, who, reading=False)
    shown = board.board(db, who, game_name, mean)
    notices.notice_changes(db, board.board(db, who, game_name) if mean else shown)
    store.log_look(db, who, game_name, "everyone")
    told = [notice for notice in store.notices(db, who) if notice.game == game_name]
    _warn([shown.trouble, *shown.remarks])
    if as_json:
        boards = {"all": _rows(shown.rows), "friends": _rows(shown.friends)}
        print_json(boards | {"notifications": [n.text for n in told], "skipped": shown.remarks})
    else:
        _print_boards(shown, mean)
        for notice in told:
            if notice.opened is None:
                click.echo(notice.text)


@league.command()
@click.argument("rival")
@player_option
@click.option("--remove", is_flag=True, help="Take the star away.")
def star(rival: str, player: str, remove: bool) -> None:
    """Put a player on your Friends board."""
    from game import names
    from game.league import board, membership, upkeep
    from game.store import league as store

    db, who = _spectator(player)
    upkeep.exchange(db, who)
    me = membership.member(db, who)
    entries = [e for game in GAMES for e in board.field_of(db, me, game)]
    labels, wanted = board.labels_of(entries), names.checked(rival).casefold()
    found = {
        e.member
        for e in entries
        if e.member != me.member
        and wanted in (e.player.casefold(), f"{e.player} #{e.member[:4]}".casefold())
    }
    if len(found) != 1:
        choices = " or ".join(sorted(repr(labels[member]) for member in found))
        raise Refusal(f"say {choices}" if found else f"no rival in your league is called {rival!r}")
    store.star(db, who, member := found.pop(), not remove)
    click.echo(f"{labels[member]} is {'off' if remove else 'on'} your Friends board.")


@league.command()
@click.option("--player", metavar="NAME", help="By default, everyone on this computer.")
def check(player: str | None) -> None:
    """Update your league and deliver its notifications, while the game is closed."""
    from game.league import upkeep
    from game.store import players

    db = database()
    for who in [players.named(db, player)] if player else players.everyone(db, participants=True):
        with progress_bar("Confirming") as progress:
            told = upkeep.check(db, who.id, progress)
        for line in told:
            click.echo(line if player else f"{who.name}: {line}")


@league.command()
@player_option
@click.option("--desktop/--no-desktop", default=None, help="Also notify on the desktop, or stop.")
def inbox(player: str, desktop: bool | None) -> None:
    """Read your notifications. A star marks the new ones."""
    import time

    from game.league import membership
    from game.store import league as store

    db, who = _player(player)
    if desktop is not None:
        membership.prefer(db, who, desktop=desktop)
        click.echo(f"Desktop notifications are {'on' if desktop else 'off'}.")
        return
    told = store.notices(db, who)
    for notice in told:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(notice.time))
        click.echo(f"{' ' if notice.opened else '*'} {when}  {notice.text}")
    store.open_notices(db, [notice.id for notice in told])
    if not told:
        click.echo("No notifications yet.")


@league.command()
@player_option
@game_option
@json_option
def tournament(player: str, game_name: str, as_json: bool) -> None:
    """Have the league's agents play each other, and rate them."""
    from game.league import upkeep
    from game.league.tournament import hold

    db, who = _spectator(player)
    _warn(upkeep.exchange(db, who))
    with progress_bar("Playing") as progress:
        held = hold(db, who, game_name, progress)
    _warn(held.remarks)
    finalists, wins = [held.entrants[n].player for n in held.finalists], held.final_wins()
    if as_json:
        final = {"players": finalists, "wins": wins, "champion": held.champion.player}
        print_json({"ratings": [vars(entrant) for entrant in held.table], "final": final})
        return
    click.echo(f"{'Rating':>6}  {'Won':>4} {'Drew':>4} {'Lost':>4}")
    for e in held.table:
        click.echo(f"{e.rating:>6}  {e.wins:>4} {e.draws:>4} {e.losses:>4}  {e.player}, {e.agent}")
    click.echo(f"Final: {finalists[0]} {wins[0]}, {finalists[1]} {wins[1]}.")
    click.echo(f"{held.champion.player} is the champion.")


def _player(name: str) -> "tuple[Database, int]":
    from game.store import players

    db = database()
    return db, players.named(db, name).id


def _spectator(name: str) -> "tuple[Database, int]":
    from game.league import membership

    db, who = _player(name)
    if not membership.member(db, who).boards:
        raise Refusal(f"leaderboards are off while {name} takes part in a study")
    return db, who


def _joined(db: "Database", player_id: int, folder: Path) -> str:
    from game.store import league as store

    if (league := str(folder.expanduser().resolve())) not in store.folders(db, player_id):
        raise Refusal(f"you have not joined {league}; `understudy league list` shows your leagues")
    return league


def _warn(lines: list[str]) -> None:
    for line in filter(None, lines):
        click.echo(line, err=True)


def _rows(rows: "list[Row]") -> list[dict[str, Any]]:
    return [
        {"rank": row.rank, "player": row.entry.player, "score": row.score}
        | {"label": row.label, "agent": row.entry.agent, "id": row.entry.member, "you": row.you}
        for row in rows
    ]


def _print_boards(shown: "Board", mean: bool) -> None:
    from game import catalog
    from game.league import course, membership
    from game.league.board import score_text

    game, day = catalog.game(shown.game), course.date_of(course.today())
    ranking = f"the mean of {course.COMMON_DAYS} days to {day}" if mean else f"the game of {day}"
    click.echo(f"{membership.title(shown.me.league)}: {game.title}, {game.score_unit} in {ranking}")
    if not shown.rows:
        click.echo("Nobody has entered yet. Try `understudy league enter`.")
        return
    for heading, rows in (("Friends", shown.friends), ("Everyone", shown.rows)):
        click.echo(heading)
        for row in rows:
            mark = "  (you)" if row.you else "  *" if row.starred else ""
            click.echo(
                f"{row.rank:>5} {score_text(row.score):>9}  {row.label}, {row.entry.agent}{mark}"
            )
