"""What a kernel is written with. This is the plain Python; `native.py` has each name for numba.

A kernel must mean the same both ways. Python's integers never overflow, so pass any value that may
reach bit 63 through `int64` or a `wrap_` function. Its arrays are memoryviews in plain Python, so
give every index of a cell, or use `raw` or `raw_row`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from puzzlewidgets.kernels.runner import Entry, runner_for

F = TypeVar("F", bound=Callable[..., Any])

_SIGN = 2**63
_WORD = 2**64 - 1


def kernel(**arrays: str) -> Callable[[Callable[..., Any]], Entry]:
    """A function that Python calls, and no other kernel does.

    Its arguments are `int`, `bytes` or contiguous arrays. `arrays` has the type of each array that
    is not "int64[:]", such as `grids="int8[:, :]"`, so that it can be compiled before any call.
    """
    return lambda function: runner_for(function.__module__).add_entry(function, arrays)


def compiled(function: F) -> F:
    """A function that kernels call."""
    runner_for(function.__module__).helpers[function.__name__] = True
    return function


def not_inlined(function: F) -> F:
    """Compiled, but called and not inlined: for what is long and not often needed."""
    runner_for(function.__module__).helpers[function.__name__] = False
    return function


def int64(number: Any) -> int:
    """The low 64 bits, as a signed number.

    It also widens a constant or a byte, for which numba would compile a callee once more.
    """
    return ((number + _SIGN) & _WORD) - _SIGN


# numba's own `+`, `-` and `*` are undefined on overflow. These wrap around at 64 bits.
# They repeat `int64`'s formula, since a call would slow the innermost loops.


def wrap_add(left: int, right: int) -> int:
    return ((left + right + _SIGN) & _WORD) - _SIGN


def wrap_sub(left: int, right: int) -> int:
    return ((left - right + _SIGN) & _WORD) - _SIGN


def wrap_mul(left: int, right: int) -> int:
    return ((left * right + _SIGN) & _WORD) - _SIGN


def popcount(word: int) -> int:
    """How many bits of a word are set."""
    return (word & _WORD).bit_count()


def raw(array: Any) -> Any:
    """An array's cells in one line. Compiled, it is a bare pointer, which is quicker to use."""
    return array.obj.reshape(-1).data


def raw_row(array: Any, row: int) -> Any:
    """One row of an array, as `raw` would give it."""
    return array.obj[row].data


# Plain Python is quickest with slices, and machine code with loops.


def copy_cells(source: Any, target: Any, start: int, end: int) -> None:
    target[start:end] = source[start:end]


def clear_bytes(array: Any, start: int, end: int) -> None:
    array.cast("B")[start:end] = bytes(end - start)
