"""The decorators that kernels are compiled with. Importing it loads numba."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numba import types
from numba.extending import intrinsic

from puzzlewidgets.kernels.numba_internals import cached_kernel

F = TypeVar("F", bound=Callable[..., Any])

# A plain 64-bit integer. Given a constant or a byte, numba would compile the callee again for it.
int64: Callable[[Any], int] = np.int64  # type: ignore[assignment]


def compiled(function: F, *, inline: bool = True) -> F:
    """Compile on first call, and keep the machine code on disk where there is a place for it."""
    return cached_kernel(function, inline=inline)


def not_inlined(function: F) -> F:
    """Compiled, but called and not inlined: for what is long and not often needed."""
    return compiled(function, inline=False)


@intrinsic
def _raw(_context: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), generate


# An array as a bare pointer: one register to pass, and no test for a negative index at each use.
raw: Callable[[Any], Any] = _raw


@intrinsic
def _popcount(_context: Any, _word: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


popcount: Callable[[int], int] = _popcount  # how many bits of a word are set, in one instruction


def _wrapping(instruction: str) -> Callable[[int, int], int]:
    @intrinsic
    def operate(_context: Any, _left: Any, _right: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments)

        return types.int64(types.int64, types.int64), generate

    return operate


# Arithmetic that wraps around at 64 bits. numba's own `+`, `-` and `*` are undefined on overflow,
# so their result would depend on the optimiser.
wrap_add = _wrapping("add")
wrap_sub = _wrapping("sub")
wrap_mul = _wrapping("mul")
