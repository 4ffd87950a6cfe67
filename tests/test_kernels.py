import os
import subprocess
import sys
from types import ModuleType

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llvmlite.binding import FeatureMap
from numba.core import event

from learners import kernel_store, kernels
from learners.kernels import bit_length, interpreted, kernel, popcount, short_bit_length

SOURCE = """
import numpy as np
from learners.kernels import jitable, kernel

STEP = 2
TABLES = (np.zeros(2000, np.int64),)
TABLES[0][1000] = 3

@jitable
def helper(x, extra=4):
    return x + STEP + extra

@kernel
def work(x):
    def inner():
        return 5
    return helper(x) + TABLES[0][1000] + inner() + other.WIDTH

other = type(np)("other")
other.WIDTH = 6
"""
ANSWER = 21  # for 1


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "sample.py").write_text(SOURCE)
    return tmp_path / "cache"


@pytest.fixture
def start(monkeypatch):
    """Run the kernel as a new process would. Gives its answer, and whether it was compiled."""

    def run(source=SOURCE, argument=1):
        module = ModuleType("sample")
        monkeypatch.setitem(sys.modules, "sample", module)
        exec(source, vars(module))
        with event.install_recorder("numba:compile") as compiled:
            return module.work(argument), bool(compiled.buffer)

    return run


def begin(cache, argument, **settings):
    """Run the kernel in another process."""
    command = [sys.executable, "-B", "-c", f"import sample; print(sample.work({argument}))"]
    settings["PYTHONPATH"] = str(cache.parent)
    return subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | settings)


def test_a_kernel_is_compiled_once_for_each_signature(start):
    assert [start(), start()] == [(ANSWER, True), (ANSWER, False)]
    assert [start(argument=1.5) for _ in "12"] == [(ANSWER + 0.5, True), (ANSWER + 0.5, False)]


@pytest.mark.parametrize(
    "old, new",
    [
        ("x + STEP", "x + 1 + STEP"),
        ("STEP = 2", "STEP = 3"),
        ("[1000] = 3", "[1000] = 4"),
        ("extra=4", "extra=5"),
        ("return 5", "return 6"),
        ("WIDTH = 6", "WIDTH = 7"),
    ],
)
def test_an_upgrade_never_runs_a_stale_kernel(start, old, new):
    start()
    assert start(SOURCE.replace(old, new)) == (ANSWER + 1, True)


def test_shipped_kernels_load_only_on_a_processor_that_can_run_them(start, cache, monkeypatch):
    name, features = kernel_store.PROCESSORS[-1]
    assert begin(cache, 1, NUMBA_CPU_NAME=name, NUMBA_CPU_FEATURES=features).communicate()[0]
    monkeypatch.setattr(kernels, "SHIPPED", cache.rename(cache.with_name("Zoë 学校 #1%")))
    assert start() == (ANSWER, False)
    assert not cache.exists()
    if features:
        monkeypatch.setattr(kernel_store, "get_host_cpu_features", lambda: FeatureMap(sse3=True))
        assert start() == (ANSWER, True)


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[:-9],
        lambda whole: whole[:900] + b"junk" + whole[904:],
    ],
)
def test_a_damaged_file_is_compiled_again_and_replaced(start, cache, damage):
    start()
    (file,) = cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [start(), start()] == [(ANSWER, True), (ANSWER, False)]


def test_kernels_run_when_their_folder_cannot_be_written(start, cache):
    cache.write_text("a file in the way stops even root")
    assert start() == (ANSWER, True)


def test_processes_share_a_folder_and_each_processor_has_its_own_kernels(start, cache):
    together = [begin(cache, 1.5), begin(cache, 1.5), begin(cache, 1, NUMBA_CPU_NAME="generic")]
    assert [float(one.communicate()[0]) for one in together] == [ANSWER + 0.5] * 2 + [ANSWER]
    assert [file.suffix for file in cache.iterdir()] == [".kernel"] * 2
    assert start(argument=1.5) == (ANSWER + 0.5, False)
    assert start() == (ANSWER, True)


def test_interpreted_kernels_need_no_compiler(start):
    with interpreted():
        assert start() == (ANSWER, False)


def test_bit_instructions_agree_with_python():
    compiled = kernel(lambda bits: (popcount(bits), bit_length(bits)))

    @given(st.integers(0, 2**64 - 1))
    def agree(bits):
        assert compiled(np.uint64(bits)) == (bits.bit_count(), bits.bit_length())

    agree()


def test_the_short_bit_length_is_exact_on_either_side_of_each_power_of_two():
    compiled = kernel(lambda bits: short_bit_length(bits))
    edges = [(1 << power) + step for power in range(52) for step in (-1, 0, 1)]
    assert [compiled(bits) for bits in edges] == [bits.bit_length() for bits in edges]
