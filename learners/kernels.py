"""Hot loops, written once in plain Python and compiled by numba when first needed.

A `@kernel` is called from Python and runs compiled, without the GIL. A `@jitable` function stays
plain Python for Python callers and is compiled into each kernel that calls it. So a person can
play by the same rules before numba has even been imported.
"""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import platformdirs

F = TypeVar("F", bound=Callable[..., Any])

SHIPPED = Path(__file__).with_name("compiled")  # an installer's kernels, ready to load

_KERNEL = {"nogil": True, "error_model": "numpy"}
# Reference counting on each array argument would cost more than most jitable functions do.
_JITABLE = {"_nrt": False, "error_model": "numpy", "forceinline": True}

_unregistered: list[Callable[..., Any]] = []
_compiling = threading.RLock()
_thread = threading.local()


def jitable(function: F) -> F:
    """Let kernels call this function. It works in arrays that it is given, and allocates none."""
    _unregistered.append(function)
    return function


def kernel(function: F) -> F:
    """Compile this function on its first call, and keep the result on disk."""
    compiled = cache(lambda: _compile(function))

    @wraps(function)
    def call(*arguments: Any) -> Any:
        if getattr(_thread, "interpreted", False):
            return function(*arguments)
        return compiled()(*arguments)

    return cast(F, call)


@contextmanager
def interpreted(wanted: bool = True) -> Iterator[None]:
    """Run this thread's kernels as plain Python: slow, but with no wait for the compiler."""
    _thread.interpreted = wanted
    try:
        yield
    finally:
        _thread.interpreted = False


def popcount(bits: int) -> int:
    """How many bits are set. One instruction when compiled, as is `bit_length`."""
    return int(bits).bit_count()


def bit_length(bits: int) -> int:
    """One more than the position of the highest set bit; 0 for 0."""
    return int(bits).bit_length()


def short_bit_length(bits: int) -> int:
    """`bit_length` for at most 52 bits, in steps that every kind of vector unit has."""
    return bit_length(bits)


def vector_lanes() -> int:
    """How many 64-bit words one instruction takes. A constant when compiled."""
    return 1


def _compile(function: Callable[..., Any]) -> Callable[..., Any]:
    with _compiling:
        import numba
        from numba.extending import register_jitable

        from learners.kernel_store import KernelStore

        _register_bit_instructions()
        while _unregistered:
            register_jitable(**_JITABLE)(_unregistered.pop())
        compiled = numba.njit(**_KERNEL)(function)
        how = repr((_KERNEL, _JITABLE)), _register_bit_instructions.__wrapped__
        compiled._cache = KernelStore(function, how, SHIPPED, cache_folder())
        return compiled


def cache_folder() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("Understudy", False)


@cache
def _register_bit_instructions() -> None:
    from numba import types
    from numba.extending import lower_builtin, type_callable

    def register(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            bits = emit(builder, arguments[0])
            return context.cast(builder, bits, signature.args[0], types.int64)

        type_callable(function)(lambda context: lambda bits: types.int64)
        lower_builtin(function, types.Integer)(lower)

    def length(builder: Any, bits: Any) -> Any:
        from llvmlite import ir

        return builder.sub(bits.type(bits.type.width), builder.ctlz(bits, ir.IntType(1)(0)))

    def exponent(builder: Any, bits: Any) -> Any:
        from llvmlite import ir

        # As a double's fraction they read 2**52 + bits. The exponent of bits + 0.5 is the answer.
        double, word = ir.DoubleType(), ir.IntType(64)
        wide = bits if bits.type == word else builder.zext(bits, word)
        lifted = builder.bitcast(builder.or_(wide, word(0x433 << 52)), double)
        value = builder.bitcast(builder.fsub(lifted, double(2.0**52 - 0.5)), word)
        return builder.trunc(builder.sub(builder.lshr(value, word(52)), word(1022)), bits.type)

    def lanes(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        features = context.codegen().magic_tuple()[2].split(",")
        count = 8 if "+avx512f" in features else 4 if "+avx2" in features else 2
        return context.get_constant(types.int64, count)

    type_callable(vector_lanes)(lambda context: lambda: types.int64)
    lower_builtin(vector_lanes)(lanes)
    register(short_bit_length, exponent)
    register(popcount, lambda builder, bits: builder.ctpop(bits))
    register(bit_length, length)
