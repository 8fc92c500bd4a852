"""The source of a student's search as the view lists it, and what each statement there does."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType, FrameType, FunctionType
from typing import Any

from puzzlewidgets.lesson.search_recorder import NO_LINE


@dataclass(frozen=True)
class Statement:
    """A simple statement, or the first part of one such as `if` or `for`."""

    line: int  # where it starts in the listing
    in_helper: bool
    reads: frozenset[str]  # names of variables
    writes: frozenset[str]
    calls: frozenset[str]  # names of functions and methods
    looks_up: bool  # it has `in` or `not in`


class Listing:
    """The function's lines, and then those of the student's other functions that it calls."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.lines: list[str] = []
        self._statements: dict[tuple[str, int], Statement] = {}  # by file and line
        for each in _with_helpers(inspect.unwrap(function)):
            with suppress(OSError, TypeError):  # it has no source
                self._add(each)
        if not self.lines:
            self.lines = ["# The source of this function is not available."]

    def statement(self, frame: FrameType) -> Statement | None:
        """The statement that a frame is running, if it is listed."""
        return self._statements.get((frame.f_code.co_filename, frame.f_lineno))

    def line(self, frame: FrameType | None) -> int:
        """The listed line that is running, in this frame or the nearest that called it."""
        while frame:
            if statement := self.statement(frame):
                return statement.line
            frame = frame.f_back
        return NO_LINE

    def _add(self, function: Any) -> None:
        source, first = inspect.getsourcelines(function)
        file = inspect.getfile(function)
        in_helper = bool(self.lines)
        if in_helper:
            self.lines.append("")
        top = len(self.lines)
        self.lines += [text.rstrip() for text in source]
        try:
            tree = ast.parse(textwrap.dedent("".join(source)))
        except SyntaxError:  # a lambda, cut out of a longer statement
            return
        # Outer statements come first, so each line is left with its innermost one.
        for node in ast.walk(tree):
            if isinstance(node, ast.stmt):
                statement = _describe(node, top + node.lineno - 1, in_helper)
                for number in range(node.lineno, (node.end_lineno or node.lineno) + 1):
                    self._statements[file, first + number - 1] = statement


def _describe(statement: ast.stmt, line: int, in_helper: bool) -> Statement:
    own = [child for child in ast.iter_child_nodes(statement) if isinstance(child, ast.expr)]
    parts = [part for expression in own for part in ast.walk(expression)]
    names = [part for part in parts if isinstance(part, ast.Name)]
    called = [part.func for part in parts if isinstance(part, ast.Call)]
    return Statement(
        line=line,
        in_helper=in_helper,
        reads=frozenset(name.id for name in names if isinstance(name.ctx, ast.Load)),
        writes=frozenset(name.id for name in names if isinstance(name.ctx, ast.Store)),
        calls=frozenset(ast.unparse(callee).rpartition(".")[2] for callee in called),
        looks_up=any(isinstance(part, ast.In | ast.NotIn) for part in parts),
    )


def _with_helpers(function: Any) -> list[Any]:
    """The function, and those of its own notebook or module that it names, directly or not."""
    found = [function]
    for each in found:  # which grows
        if not isinstance(each, FunctionType):
            continue
        for name in _names_in(each.__code__):
            named = each.__globals__.get(name)
            helper = inspect.unwrap(named) if callable(named) else None
            is_own = isinstance(helper, FunctionType) and helper.__globals__ is each.__globals__
            if is_own and helper not in found:
                found.append(helper)
    return found


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # an inner function, or a comprehension
            yield from _names_in(constant)
