"""Run a file of kernels: as plain Python until its machine code is ready, and then as that.

The first call looks for the code in the cache. If it is not there, another process compiles it into
the cache. A thread would not do: numba is mostly Python, so it would slow every widget, and it
cannot be stopped at exit. In a browser, the machine code is WebAssembly that came with the site.
"""

import atexit
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from importlib import import_module
from time import perf_counter
from typing import TYPE_CHECKING, Any

from puzzlewidgets.kernels import webassembly
from puzzlewidgets.kernels.delays import off_the_clock, this_thread

if TYPE_CHECKING:
    from puzzlewidgets.kernels.native import NumbaModule

# Plain Python is some 50 times slower than machine code. Its slices shrink by more than that, since
# a search's first steps, which fill its memos, are the slowest.
SHRINK = 400

# The compiler ignores an interrupt, which is meant for a search. It lets the first puzzle go first.
_COMPILER = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
if hasattr(os, "nice"):
    os.nice(5)
from puzzlewidgets.kernels.runner import runner_for
runner_for(sys.argv[1]).load()
"""

_RUNNERS: dict[str, "Runner"] = {}
_USING_NUMBA = threading.Lock()  # it cannot be imported by two threads at once


class Entry:
    """A kernel that Python calls."""

    def __init__(
        self, runner: "Runner", function: Callable[..., Any], arrays: Mapping[str, str]
    ) -> None:
        self.runner = runner
        self.function = function
        self.arrays = arrays
        self.machine_code: Callable[..., Any] | None = None

    def __call__(self, *arguments: Any) -> Any:
        if self.machine_code is None:
            self.runner.update()
        if self.machine_code is not None:
            return self.machine_code(*arguments)
        started = perf_counter()
        answer = self.function(*map(_for_python, arguments))
        if not self.runner.settled:
            this_thread.delays.uncompiled += perf_counter() - started
        return answer

    def slice(self, steps: int) -> int:
        """How many steps to ask for in one call, where machine code would take `steps`."""
        if self.machine_code is None:
            return steps // SHRINK + 1
        return steps


class Runner:
    """The kernels of one module."""

    def __init__(self, module: str) -> None:
        self.module = module
        self.entries: list[Entry] = []
        self.helpers: dict[str, bool] = {}  # by name, whether each is inlined
        self.settled = False  # it has its machine code, or there is no numba to make any
        self._compiler: subprocess.Popen[bytes] | None = None

    def add_entry(self, function: Callable[..., Any], arrays: Mapping[str, str]) -> Entry:
        self.entries.append(Entry(self, function, arrays))
        return self.entries[-1]

    def update(self) -> None:
        """Switch to machine code if it is ready. If not, see that it is on its way."""
        if self.settled or self._is_compiling():
            return
        with off_the_clock(), _USING_NUMBA:
            if self.settled or self._is_compiling():  # another thread came first
                return
            if self._has_webassembly():
                self._load_webassembly()
            elif not _has_numba():
                self.settled = True
            elif self._compiler or self._is_cached():
                self.load()
            else:
                self._start_compiler()

    def load(self) -> None:
        """Switch to machine code. Whatever the cache lacks is compiled here and now."""
        numba_module = self._numba_module
        for entry in self.entries:
            entry.machine_code = numba_module.machine_code(entry.function, entry.arrays)
        self.settled = True

    def _has_webassembly(self) -> bool:
        import_module(self.module)  # which adds its entries
        return any(webassembly.has_kernel(entry.function) for entry in self.entries)

    def _load_webassembly(self) -> None:
        for entry in self.entries:
            entry.machine_code = webassembly.machine_code(entry.function, entry.arrays)
        self.settled = True

    @cached_property
    def _numba_module(self) -> "NumbaModule":
        from puzzlewidgets.kernels.native import NumbaModule

        return NumbaModule(import_module(self.module), self.helpers)

    def _is_cached(self) -> bool:
        numba_module = self._numba_module
        return all(numba_module.is_cached(x.function, x.arrays) for x in self.entries)

    def _is_compiling(self) -> bool:
        return self._compiler is not None and self._compiler.poll() is None

    def _start_compiler(self) -> None:
        try:
            self._compiler = subprocess.Popen(
                [sys.executable, "-P", "-c", _COMPILER, self.module],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # if it fails, `load` meets the same error
            )
        except OSError:
            self.load()
        else:
            atexit.register(_stop, self._compiler)


def runner_for(module: str) -> Runner:
    return _RUNNERS.setdefault(module, Runner(module))


def still_compiling(modules: tuple[str, ...]) -> bool:
    """Whether any of these modules has machine code yet to come. Asking starts the compiler."""
    runners = [runner_for(module) for module in modules]
    for runner in runners:
        runner.update()
    return not all(runner.settled for runner in runners)


def all_compiled(modules: tuple[str, ...]) -> bool:
    """Whether all these modules run as machine code now."""
    if still_compiling(modules):
        return False
    return all(entry.machine_code for module in modules for entry in runner_for(module).entries)


@cache
def _has_numba() -> bool:
    try:
        import_module("puzzlewidgets.kernels.native")
    except (ImportError, OSError):  # the second is for a library that will not load
        return False
    return True


def _for_python(argument: Any) -> Any:
    """A memoryview gives Python's own numbers, where an array gives numpy's, which overflow."""
    if isinstance(argument, int | bytes):
        return argument
    if argument.ndim == 0:
        return argument.item()
    return argument.data


def _stop(compiler: "subprocess.Popen[bytes]") -> None:
    """What it has compiled so far stays in the cache."""
    compiler.kill()
    compiler.wait()
