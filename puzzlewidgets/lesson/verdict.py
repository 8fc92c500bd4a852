"""Show a check's verdict: green for right and red for wrong, with the boards that it is about.

A verdict is printed text, which nbgrader's feedback and nbval both keep. Its mark says the same as
its color, for those who cannot tell the two apart.
"""

import io
import os
import sys

from puzzlewidgets.core import Position
from puzzlewidgets.lesson.figures import draw_boards

# Terminal codes, which notebooks also follow.
_GREEN = "\x1b[32m"
_RED = "\x1b[31m"
_PLAIN = "\x1b[0m"


def say_right(praise: str) -> None:
    _say(f"✓ {praise}", _GREEN)


def say_wrong(advice: str) -> None:
    _say(f"✗ {advice}", _RED)


def show_boards(boards: dict[str, Position]) -> None:
    """In a notebook, draw the boards above their captions."""
    if _in_notebook():
        from IPython.display import display

        display(draw_boards(boards))


def _say(text: str, color: str) -> None:
    print(f"{color}{text}{_PLAIN}" if _shows_color() else text)


def _shows_color() -> bool:
    """Not if the output goes to a file, or a program collects it."""
    if os.environ.get("NO_COLOR") or isinstance(sys.stdout, io.StringIO):
        return False
    if isinstance(sys.stdout, io.TextIOWrapper):
        return sys.stdout.isatty() and os.name == "posix"  # old Windows consoles print the codes
    return _in_notebook()


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
