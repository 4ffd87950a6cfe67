"""Where the user's things are kept."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("UNDERSTUDY_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("Understudy", False)
