"""Wait for the compiler. Batch work does, since plain Python would take far longer."""

import time
from contextlib import ExitStack
from threading import Event

from puzzlewidgets.core.progress import Progress
from puzzlewidgets.kernels.delays import off_the_clock
from puzzlewidgets.kernels.runner import still_compiling

COMPILING = "Compiling the solver. This takes a few seconds, the first time only."


def wait_for_compiler(
    modules: tuple[str, ...], *, progress: Progress = False, cancel: Event | None = None
) -> None:
    """Return once these kernel modules are compiled, or `cancel` is set.

    Where `progress` asks for a bar, a line in its place says why the work has not begun.
    """
    if not still_compiling(modules):
        return
    with off_the_clock(), ExitStack() as held:
        line = None
        if progress and not callable(progress):
            from tqdm.auto import tqdm

            line = tqdm(bar_format=COMPILING + " {elapsed}", leave=False, mininterval=1)
            held.enter_context(line)
        while still_compiling(modules) and not (cancel and cancel.is_set()):
            time.sleep(0.05)
            if line is not None:
                line.update()
