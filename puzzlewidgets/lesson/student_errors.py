"""Explain an error in a student's code. A slip is named only if the code shows it."""

import dis
import re
import traceback
from types import CodeType, FrameType
from typing import NamedTuple

from puzzlewidgets.lesson.student_code import is_students


class _Slip(NamedTuple):
    message: str  # a pattern in Python's message
    advice: str
    uses: str = ""  # a name that the failing function must use


_SLIPS = (
    _Slip("maximum recursion depth", "The recursion never reaches a case that returns at once."),
    _Slip(
        r"'<' not supported between instances of '(\w+)' and '\1'",
        "When tuples in a heap tie, Python compares their next items. Put a counter before the "
        "board.",
    ),
    _Slip("'bool' object is not callable", "Write solved without brackets.", uses="solved"),
    _Slip("'dict' object has no attribute 'add'", "{} is an empty dict. An empty set is set()."),
    _Slip(
        "'NoneType' object has no attribute 'append'",
        "append changes its list and returns None. path + [move] makes a new list.",
    ),
    _Slip(
        "cannot unpack non-iterable (?!NoneType)",
        "Is each item a pair? A queue of one pair is deque([(a, b)]).",
        uses="popleft",
    ),
)
_METHODS = ("moves", "popleft", "pop")  # whose brackets are easily forgotten


def mishap(error: BaseException, remark: str = "") -> str:
    """An error with the student's line that raised it, then any slip behind it, then `remark`."""
    if isinstance(error, NotImplementedError):
        return "Not answered yet. Replace the ... with your code."
    where = ""
    if places := students_places(error):
        line = traceback.StackSummary.extract(iter(places[-1:]))[0].line
        if line:
            where = f" in `{line}`"
    raised = f"Your code raised {type(error).__name__}{where}"
    message = f"{error!s:.300}"
    advice = [sentence for sentence in (slip_behind(error), remark) if sentence]
    if not advice:
        return f"{raised}: {message}"
    return f"{raised}: {message.rstrip('.')}. {' '.join(advice)}"


def students_places(error: BaseException) -> list[tuple[FrameType, int]]:
    """The student's frames and lines that an error passed through, the innermost last."""
    return [place for place in traceback.walk_tb(error.__traceback__) if is_students(place[0])]


def slip_behind(error: BaseException) -> str:
    """Advice on the slip that caused an error; empty if none is evident."""
    functions = [frame.f_code for frame, _ in students_places(error)]
    if not functions:
        return ""
    if re.search(r"method'? (object|has no)", str(error)):
        for code in reversed(functions):
            if method := _method_without_brackets(code):
                return f"A method needs its brackets, as in {method}()."
    for slip in _SLIPS:
        uses_name = not slip.uses or slip.uses in functions[-1].co_names
        if uses_name and re.search(slip.message, str(error)):
            return slip.advice
    return ""


def _method_without_brackets(code: CodeType) -> str:
    for step in dis.get_instructions(code):
        # A method that is called is loaded by LOAD_METHOD, or from Python 3.12, with its `self`.
        is_only_named = step.opname == "LOAD_ATTR" and "NULL|self" not in step.argrepr
        if is_only_named and step.argval in _METHODS:
            return step.argval
    return ""
