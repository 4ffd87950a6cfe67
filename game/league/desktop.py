"""Desktop notifications. The text is an argument or a variable, never part of a script."""

import html
import logging
import os
import subprocess
import sys

TITLE = "Understudy"
PATIENCE = 15  # seconds

_APPLESCRIPT = (
    "on run argv",
    "display notification (item 2 of argv) with title (item 1 of argv)",
    "end run",
)
_POWERSHELL = (
    "Add-Type -AssemblyName System.Windows.Forms, System.Drawing;"
    "$tip = New-Object System.Windows.Forms.NotifyIcon;"
    "$tip.Icon = [System.Drawing.SystemIcons]::Information; $tip.Visible = $true;"
    f"$tip.ShowBalloonTip(6000, '{TITLE}', $env:UNDERSTUDY_NOTICE, 'None');"
    "Start-Sleep 6; $tip.Dispose()"
)


def command(text: str, platform: str = sys.platform) -> list[str]:
    if platform == "win32":
        return ["powershell", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL]
    if platform == "darwin":
        return ["osascript", *(part for line in _APPLESCRIPT for part in ("-e", line)), TITLE, text]
    # notify-send reads markup and backslash escapes in the body.
    plain = html.escape(text, quote=False).replace("\\", "\\\\")
    return ["notify-send", f"--app-name={TITLE}", "--", TITLE, plain]


def show(text: str) -> None:
    """The inbox has it either way, so a desktop that cannot show it is only logged."""
    try:
        subprocess.run(
            command(text),
            env=os.environ | {"UNDERSTUDY_NOTICE": text},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=PATIENCE,
            check=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, subprocess.SubprocessError) as error:
        logging.warning("A desktop notification could not be shown: %s", error)
