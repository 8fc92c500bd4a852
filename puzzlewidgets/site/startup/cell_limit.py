"""Stop a notebook cell that loops or recurses without end, since a browser's Stop button cannot.

It watches only the loops that were written in a cell. The library's searches have their own limits.
"""

import math
import sys
from time import monotonic
from types import CodeType
from typing import Any

SECONDS = 30
# Recursion through C, as with functools.cache, crashes the browser's Python at about 600 calls.
DEPTH = 400
_TOOL = 4  # a number that sys.monitoring keeps for no debugger or profiler
_STOPPED = (
    "This cell was stopped after {seconds} s. Is there a loop that never ends? "
    "To allow longer, run: import cell_limit; cell_limit.SECONDS = 300"
)


class CellStopped(KeyboardInterrupt):
    """It stands in for the Stop button, so `except Exception` does not catch it."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def _calls_left() -> int:
    """Measured, because it is not the recursion limit in a browser that can switch stacks."""
    try:
        return 1 + _calls_left()
    except RecursionError:
        return 0


def load_ipython_extension(shell: Any) -> None:
    monitoring = sys.monitoring  # type: ignore[attr-defined]  # it is newer than our oldest Python
    deadline = math.inf
    usual_limit = sys.getrecursionlimit()

    def start_cell(_info: Any) -> None:
        nonlocal deadline
        deadline = monotonic() + SECONDS
        sys.setrecursionlimit(sys.getrecursionlimit() - _calls_left() + DEPTH)

    def end_cell(_result: Any) -> None:
        nonlocal deadline
        deadline = math.inf
        sys.setrecursionlimit(usual_limit)

    def hear_jump(code: CodeType, _source: int, _target: int) -> Any:
        if not code.co_filename.startswith("<ipython-input"):
            return monitoring.DISABLE  # for this loop, for good
        if monotonic() > deadline:
            raise CellStopped(_STOPPED.format(seconds=SECONDS))
        return None

    shell.events.register("pre_run_cell", start_cell)
    shell.events.register("post_run_cell", end_cell)
    monitoring.use_tool_id(_TOOL, __name__)
    monitoring.register_callback(_TOOL, monitoring.events.JUMP, hear_jump)
    monitoring.set_events(_TOOL, monitoring.events.JUMP)
