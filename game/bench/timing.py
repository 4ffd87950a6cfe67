"""One measured figure, and the ways of calling a command."""

import io
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from typing import NamedTuple

from game.cli.main import understudy

SCALES = 1, 10


class Timing(NamedTuple):
    feature: str
    interface: str
    size: str
    value: float
    unit: str


Caller = Callable[[Sequence[str], str], str]  # arguments and input, to output


def program() -> list[str]:
    script = ["-c", "from game.cli.main import main; main()"]
    return [sys.executable, *([] if getattr(sys, "frozen", False) else script)]


def from_the_command_line(arguments: Sequence[str], given: str = "") -> str:
    """In a new process, so start-up counts."""
    command = [*program(), *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def from_python(arguments: Sequence[str], given: str = "") -> str:
    stdin, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(given.encode()))
    try:
        with redirect_stdout(io.StringIO()) as out:
            understudy(list(arguments), standalone_mode=False)
    finally:
        sys.stdin = stdin
    return out.getvalue()


CALLERS: dict[str, Caller] = {"command line": from_the_command_line, "Python": from_python}


def seconds_for(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
