"""Runs first in a frozen build, and before its kernels are compiled: one processor for all.

numpy itself needs x86-64-v2, so a computer that can open the game can run these kernels.
"""

import os
import sysconfig

_intel = sysconfig.get_platform().endswith(("x86_64", "amd64"))
os.environ["NUMBA_CPU_NAME"] = "x86-64-v2" if _intel else "generic"
os.environ["NUMBA_CPU_FEATURES"] = ""
