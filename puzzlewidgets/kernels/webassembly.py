"""Call a kernel's WebAssembly, in a browser. `site/compile_kernels.py` makes it.

Each kernel takes one argument, the address of a row of 64-bit words, since ctypes is slow to pass
many. The first two words are room for the answer and for an error. The rest are the kernel's
arguments, as numba lays them out.
"""

import sys
from array import array
from collections.abc import Callable, Mapping
from functools import cache
from inspect import get_annotations
from pathlib import Path
from typing import Any

from puzzlewidgets.kernels.signature import ArrayType, argument_types

IN_BROWSER = sys.platform == "emscripten"
LIBRARY = Path(__file__).with_name("kernels.so")  # only a site's copy of the package has it
_RETURNED = 0, -2  # numba's codes for a kernel that returned a value, or None


def symbol(function: Callable[..., Any]) -> str:
    """A kernel's name in the library."""
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


def has_kernel(function: Callable[..., Any]) -> bool:
    return IN_BROWSER and LIBRARY.is_file() and hasattr(_library(), symbol(function))


def machine_code(function: Callable[..., Any], arrays: Mapping[str, str]) -> Callable[..., Any]:
    """The kernel as a function that takes what its plain Python takes."""
    import numpy as np

    entry = getattr(_library(), symbol(function))
    types = argument_types(function, arrays)
    dtypes = [np.dtype(kind.dtype) if isinstance(kind, ArrayType) else None for kind in types]
    returns = get_annotations(function)["return"]

    def call(*arguments: Any) -> Any:
        words = array("q", [0, 0])
        for argument, kind, dtype in zip(arguments, types, dtypes, strict=True):
            if kind is int:
                words.append(argument)
            elif not isinstance(kind, ArrayType):
                words.extend(_array_words(np.frombuffer(argument, np.uint8)))
            elif argument.dtype == dtype and argument.ndim == kind.axes:
                words.extend(_array_words(argument))
            else:  # numpy's own integer has only 32 bits in a browser
                raise TypeError(f"{function.__name__} takes {kind}, but got {argument.dtype}.")
        address, _ = words.buffer_info()
        if entry(address) not in _RETURNED:
            raise RuntimeError(f"The kernel {function.__name__} failed.")
        return None if returns is None else returns(words[0])

    return call


def _array_words(cells: Any) -> tuple[int, ...]:
    """The fields of numba's array. The first two are for its owner, which a kernel never uses."""
    if not cells.flags.c_contiguous:
        raise TypeError("A kernel takes only contiguous arrays.")
    address, _ = cells.__array_interface__["data"]
    return 0, 0, cells.size, cells.itemsize, address, *cells.shape, *cells.strides


@cache
def _library() -> Any:
    import ctypes

    return ctypes.CDLL(str(LIBRARY))
