"""Times and counts as the screen says them."""

import time


def date_text(moment: float) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(moment)).lstrip("0")


def minutes(seconds: float) -> str:
    return f"{seconds // 60:.0f}:{int(seconds % 60):02}"
