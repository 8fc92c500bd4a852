"""The types of a kernel's arguments, from its annotations and its `@kernel` line."""

from collections.abc import Callable, Mapping
from inspect import get_annotations
from typing import Any, NamedTuple


class ArrayType(NamedTuple):
    dtype: str
    axes: int


ArgumentType = type[int] | type[bytes] | ArrayType


def argument_types(function: Callable[..., Any], arrays: Mapping[str, str]) -> list[ArgumentType]:
    annotations = get_annotations(function)
    del annotations["return"]
    types: list[ArgumentType] = []
    for name, annotation in annotations.items():
        if annotation in (int, bytes):
            types.append(annotation)
        else:
            dtype, axes = arrays.get(name, "int64[:]").split("[")
            types.append(ArrayType(dtype, axes.count(":")))
    return types
