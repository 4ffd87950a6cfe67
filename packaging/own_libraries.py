"""Runs first in a frozen build on Linux, so that other programs do not load our libraries.

Otherwise a file manager opened from the game would get our OpenSSL in place of the system's.
"""

import os

os.environ.pop("LD_LIBRARY_PATH", None)
if "LD_LIBRARY_PATH_ORIG" in os.environ:
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # our own workers then set the path up afresh
