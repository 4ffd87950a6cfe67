"""Compiled kernels on disk: one file each, named by a hash of all that went into it.

It takes the place of numba's own cache, which misses a change in a called function, cannot be
shipped in a read-only folder, fails on a damaged file, and can mix up two signatures that are
saved at the same moment.
"""

import hashlib
import pickle
import platform
import sys
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numba.cpython.hashing  # it defines symbols that a loaded kernel may link to
import numpy as np
from llvmlite.binding import get_host_cpu_features
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

Processor = tuple[str, str]  # as NUMBA_CPU_NAME and NUMBA_CPU_FEATURES give it

# What installers compile for, best first. Falling Blocks is several times as fast on the first as
# on the last, which is the least that numpy runs on.
_SSE = "+sse3,+ssse3,+sse4.1,+sse4.2,+popcnt"
_AVX2 = f"{_SSE},+avx,+avx2,+bmi,+bmi2,+lzcnt"
_AVX512 = f"{_AVX2},+avx512f,+avx512cd,+avx512bw,+avx512dq,+avx512vl,+avx512vpopcntdq"
_X86 = platform.machine().lower() in ("x86_64", "amd64")
PROCESSORS = [("generic", features) for features in ((_AVX512, _AVX2, _SSE) if _X86 else ("",))]


class KernelStore(NullCache):
    """Looks in `shipped` and then in `folder`, and saves to `folder` if it can."""

    def __init__(
        self, function: Callable[..., Any], how: object, shipped: Path, folder: Path
    ) -> None:
        self._title = function.__name__.strip("<>")  # as in "<lambda>", which Windows refuses
        self._shipped, self._folder = shipped, folder
        tools = numba.__version__, np.__version__, sys.version_info[:2], sys.platform, _X86
        self._recipe = repr([tools, *_ingredients((function, how), set())])

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)  # all that loading needs; the compiler takes a second to import
        paths = [self._shipped / self._name(signature, one) for one in _usable_processors()]
        for path in [*paths, self._folder / self._name(signature, _target(context))]:
            with suppress(OSError, zlib.error):  # zlib's checksum tells a damaged file
                parts = pickle.loads(zlib.decompress(path.read_bytes()))
                return CompileResult._rebuild(context, *parts)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # it holds addresses in this process
            return
        draft = self._folder / f"{uuid.uuid4().hex}.part"
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(zlib.compress(dumps(result._reduce())))
                draft.replace(self._folder / self._name(signature, _target(result.target_context)))
            finally:
                draft.unlink(missing_ok=True)

    def _name(self, signature: Any, processor: Processor) -> str:
        arguments = [(str(kind), getattr(kind, "fields", None)) for kind in signature]
        whole = repr((self._recipe, processor, arguments))
        return f"{self._title}-{hashlib.sha256(whole.encode()).hexdigest()[:20]}.kernel"


def _usable_processors() -> list[Processor]:
    here = {"", *get_host_cpu_features().flatten().split(",")}
    return [processor for processor in PROCESSORS if here.issuperset(processor[1].split(","))]


def _target(context: Any) -> Processor:
    return context.codegen().magic_tuple()[1:]


def _ingredients(value: object, seen: set[object]) -> Iterator[object]:
    """The code and constants that get compiled into a kernel, wherever they are defined."""
    if isinstance(value, FunctionType) and value not in seen:
        seen.add(value)
        yield value.__module__, value.__qualname__
        captured = tuple(cell.cell_contents for cell in value.__closure__ or ())
        yield from _ingredients((value.__defaults__, captured), seen)
        yield from _code(value.__code__, value.__globals__, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype.str, value.shape, value.tobytes()
    elif isinstance(value, tuple):
        yield len(value), getattr(value, "_fields", None)
        for item in value:
            yield from _ingredients(item, seen)
    elif isinstance(value, type):
        yield value.__qualname__, getattr(value, "_fields", None)
    elif isinstance(value, int | float | str | np.generic | None):
        yield value


def _code(code: CodeType, scope: dict[str, Any], seen: set[object]) -> Iterator[object]:
    yield code.co_code, code.co_names
    for constant in code.co_consts:
        nested = isinstance(constant, CodeType)
        yield from _code(constant, scope, seen) if nested else _ingredients(constant, seen)
    for value in map(scope.get, code.co_names):
        yield from _ingredients(value, seen)
        if isinstance(value, ModuleType | type) and value is not np:  # as in `board.WIDTH`
            yield from _ingredients(tuple(map(vars(value).get, code.co_names)), seen)
