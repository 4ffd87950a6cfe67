"""Times, counts and names as the screen says them."""

import time
from collections.abc import Sequence


def date_text(moment: float) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(moment)).lstrip("0")


def minutes(seconds: float) -> str:
    return f"{seconds // 60:.0f}:{int(seconds % 60):02}"


def told_apart(names: Sequence[str]) -> list[str]:
    """The second of a name gets a 2, and so on."""
    return [
        f"{name} {earlier + 1}" if (earlier := names[:seat].count(name)) else name
        for seat, name in enumerate(names)
    ]
