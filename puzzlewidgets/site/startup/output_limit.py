"""Leave out the middle of a flood of output, which would freeze the page.

The end is kept, since that is where a check prints its verdict.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

CHARACTERS = 200_000  # for each cell
# Many short outputs slow the page more than one long one, so each counts as extra characters.
_WRITE_COST = 50
_DISPLAY_COST = 1_000
_OUTPUTS_AT_END = 40  # how many are still shown after the limit
_LEFT_OUT = "\n[This cell's output is too long, so only its end follows.]\n"


class _OutputLimit:
    """Shows outputs until the limit, then holds the latest ones until the cell ends."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._spent = 0
        self._held: deque[Callable[[], None]] = deque(maxlen=_OUTPUTS_AT_END)

    def show_or_hold(self, show: Callable[[], None], cost: int) -> None:
        if self._spent < CHARACTERS:
            self._spent += cost
            show()
            return
        if not self._held:
            self._say(_LEFT_OUT)
        self._held.append(show)

    def start_cell(self, _info: Any) -> None:
        self._spent = 0
        self._held.clear()

    def end_cell(self, _result: Any) -> None:
        self._spent = 0  # so that a widget can still print after the cell has ended
        while self._held:
            show = self._held.popleft()
            show()


def load_ipython_extension(shell: Any) -> None:
    import pyodide_kernel
    from pyodide_kernel.display import LiteStream

    write = LiteStream.write
    publish = shell.display_pub.publish
    limit = _OutputLimit(say=lambda text: write(pyodide_kernel.stdout_stream, text))

    def limited_write(stream: Any, text: str) -> None:
        limit.show_or_hold(partial(write, stream, text), _WRITE_COST + len(text))

    def limited_publish(*arguments: Any, **options: Any) -> None:
        limit.show_or_hold(partial(publish, *arguments, **options), _DISPLAY_COST)

    LiteStream.write = limited_write
    shell.display_pub.publish = limited_publish
    shell.events.register("pre_run_cell", limit.start_cell)
    shell.events.register("post_run_cell", limit.end_cell)
