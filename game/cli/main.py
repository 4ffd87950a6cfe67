"""The entry point: opens the window, or runs a command and reports a refusal in one line."""

import io
import multiprocessing
import os
import sqlite3
import sys
from pathlib import Path

import click

from game.cli import agents, bench, lab, league, logs, play, player, standings, study
from game.cli.common import PATH
from game.refusal import Refusal


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.pass_context
def understudy(context: click.Context) -> None:
    """An arcade where anyone can teach an AI. With no command, opens the game."""
    if context.invoked_subcommand is None:
        context.invoke(open_window)


@understudy.command("open")
@click.argument("files", nargs=-1, type=PATH)
def open_window(files: tuple[Path, ...] = ()) -> None:
    """Open the game, as if FILES had been dropped on its window."""
    from game.ui.launch import launch

    launch(files)


COMMANDS = (
    logs.import_logs,
    logs.export,
    agents.teach,
    agents.clone,
    agents.agent,
    play.evaluate,
    play.ask,
    league.league,
    study.study,
    player.player,
    lab.lab,
    bench.bench,
)
for command in standings.COMMANDS:
    league.league.add_command(command)
for command in COMMANDS:
    understudy.add_command(command)


def main() -> None:
    # The matrices are small, and a second thread would only take a core from the window or a job.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    multiprocessing.freeze_support()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows lacks most names' letters
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    try:
        return understudy(arguments, "understudy", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        return _refuse(error.format_message(), error.exit_code)
    except (Refusal, OSError) as error:
        return _refuse(str(error))
    except sqlite3.DatabaseError as error:
        return _refuse(f"the database could not be used: {error}")
    except click.Abort:
        return _refuse("stopped", 130)


def _refuse(cause: str, code: int = 1) -> int:
    click.echo(f"understudy: {' '.join(line.strip() for line in cause.splitlines())}", err=True)
    return code
