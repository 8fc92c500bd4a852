"""Say in one line that a name needs a library which a small install, as in a browser, lacks."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# The dependencies that the games, their widgets and the lessons can do without, by import name.
LIBRARIES = {
    "charset_normalizer": "charset-normalizer",
    "filelock": "filelock",
    "loky": "loky",
    "matplotlib": "matplotlib",
    "numba": "numba",
    "openpyxl": "openpyxl",
    "pandas": "pandas",
    "PIL": "Pillow",
    "psutil": "psutil",
    "seaborn": "seaborn",
}


@contextmanager
def needs_full_install(name: str) -> Iterator[None]:
    """Put this around the imports of `name`, which is what the user typed, such as "pw.sweep"."""
    try:
        yield
    except ModuleNotFoundError as missing:
        module = (missing.name or "").partition(".")[0]
        if module not in LIBRARIES:
            raise
        message = (
            f"{name} needs {LIBRARIES[module]}, which is missing here. "
            "It needs a full install of puzzlewidgets; see the README."
        )
        error: Any = ModuleNotFoundError(message, name=module)
        error._render_traceback_ = lambda: [f"ModuleNotFoundError: {message}"]  # for IPython
        raise error from None
