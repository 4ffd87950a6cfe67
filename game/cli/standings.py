"""The rest of `league`: leaderboards, notifications and tournaments."""

from typing import TYPE_CHECKING, Any

import click

from game.catalog import GAMES
from game.cli.common import database, game_option, json_option, print_json, progress_bar
from game.cli.league import player_here, player_option, warn
from game.refusal import Refusal

if TYPE_CHECKING:
    from game.league.board import Board, Row
    from game.store.database import Database


@click.command()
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
    warn([shown.trouble, *shown.remarks])
    if as_json:
        boards = {"all": _rows(shown.rows), "friends": _rows(shown.friends)}
        print_json(boards | {"notifications": [n.text for n in told], "skipped": shown.remarks})
    else:
        _print_boards(shown, mean)
        for notice in told:
            if notice.opened is None:
                click.echo(notice.text)


@click.command()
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


@click.command()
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


@click.command()
@player_option
@click.option("--desktop/--no-desktop", default=None, help="Also notify on the desktop, or stop.")
def inbox(player: str, desktop: bool | None) -> None:
    """Read your notifications. A star marks the new ones."""
    import time

    from game.league import membership
    from game.store import league as store

    db, who = player_here(player)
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


@click.command()
@player_option
@game_option
@json_option
def tournament(player: str, game_name: str, as_json: bool) -> None:
    """Have the league's agents play each other, and rate them."""
    from game.league import upkeep
    from game.league.tournament import hold

    db, who = _spectator(player)
    warn(upkeep.exchange(db, who))
    with progress_bar("Playing") as progress:
        held = hold(db, who, game_name, progress)
    warn(held.remarks)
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


COMMANDS = show, star, check, inbox, tournament


def _spectator(name: str) -> "tuple[Database, int]":
    from game.league import membership

    db, who = player_here(name)
    if not membership.member(db, who).boards:
        raise Refusal(f"leaderboards are off while {name} takes part in a study")
    return db, who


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
