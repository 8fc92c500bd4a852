"""A module's kernels as numba's functions, made from the very code that runs as plain Python."""

from collections.abc import Callable, Mapping
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
from numba import config, typeof, types
from numba.extending import intrinsic, register_jitable

from puzzlewidgets.kernels.numba_internals import is_in_cache, numba_kernel
from puzzlewidgets.kernels.signature import ArrayType, argument_types

if config.DISABLE_JIT:
    raise ImportError("NUMBA_DISABLE_JIT is set, so kernels stay plain Python.")


class NumbaModule:
    """A copy of a module's names, in which its kernels and `jit.py`'s functions are numba's."""

    def __init__(
        self, module: ModuleType, helpers: Mapping[str, bool], *, cached: bool = True
    ) -> None:
        """`helpers` says, by name, whether each is inlined."""
        self._cached = cached
        self._names = vars(module) | _FOR_NUMBA
        for name, inline in helpers.items():
            self._names[name] = self._twin(self._names[name], inline=inline)

    def is_cached(self, function: Callable[..., Any], arrays: Mapping[str, str]) -> bool:
        return is_in_cache(self._twin(function), _signature(function, arrays))

    def machine_code(self, function: Callable[..., Any], arrays: Mapping[str, str]) -> Any:
        """From the cache if it is there, and otherwise compiled now."""
        twin = self._twin(function)
        twin.compile(_signature(function, arrays))
        twin.disable_compile()  # an array of another type is an error, not a long wait
        return twin

    def _twin(self, function: Callable[..., Any], *, inline: bool = True) -> Any:
        copy = FunctionType(function.__code__, self._names)
        return numba_kernel(copy, inline=inline, cached=self._cached)


def _signature(function: Callable[..., Any], arrays: Mapping[str, str]) -> tuple[Any, ...]:
    signature = []
    for kind in argument_types(function, arrays):
        if isinstance(kind, ArrayType):
            signature.append(types.Array(getattr(types, kind.dtype), kind.axes, "C"))
        else:
            signature.append(typeof(kind()))
    return tuple(signature)


# The functions of `jit.py`


@intrinsic
def _raw(_context: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), generate


@intrinsic
def _popcount(_context: Any, _word: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


def _wrapping(instruction: str) -> Callable[[int, int], int]:
    @intrinsic
    def operate(_context: Any, _left: Any, _right: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments)

        return types.int64(types.int64, types.int64), generate

    return operate


@register_jitable(inline="always")
def _raw_row(array: Any, row: int) -> Any:
    return _raw(array[row])


@register_jitable(inline="always")
def _copy_cells(source: Any, target: Any, start: int, end: int) -> None:
    for cell in range(start, end):
        target[cell] = source[cell]


@register_jitable(inline="always")
def _clear_bytes(array: Any, start: int, end: int) -> None:
    for cell in range(start, end):
        array[cell] = 0


_FOR_NUMBA = {
    "int64": np.int64,
    "wrap_add": _wrapping("add"),
    "wrap_sub": _wrapping("sub"),
    "wrap_mul": _wrapping("mul"),
    "popcount": _popcount,
    "raw": _raw,
    "raw_row": _raw_row,
    "copy_cells": _copy_cells,
    "clear_bytes": _clear_bytes,
}
