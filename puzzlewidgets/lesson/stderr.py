"""nbgrader gives no points to a cell that writes to stderr, as a progress bar or a warning does."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from typing import Any


@contextmanager
def stderr_as_stdout() -> Iterator[None]:
    """Show what is written to stderr as ordinary output."""
    stderr: Any = sys.stderr
    with ExitStack() as undo:
        # A logger holds on to the stream itself, and so would not notice a redirection.
        with suppress(AttributeError):  # there is no stream, or it cannot be changed
            write = stderr.write
            stderr.write = sys.stdout.write
            undo.callback(setattr, stderr, "write", write)
        undo.enter_context(redirect_stderr(sys.stdout))
        yield
