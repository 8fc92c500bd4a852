"""No kernel relies on arithmetic that the compiler leaves undefined."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from puzzlewidgets.kernels.jit import int64, kernel, popcount, wrap_add, wrap_mul, wrap_sub

LARGEST, SMALLEST = 2**63 - 1, -(2**63)


@kernel()
def wrapped(left: int, right: int) -> tuple:
    words = wrap_add(left, right), wrap_sub(left, right), wrap_mul(left, right)
    return words, int64(1 << right), popcount(left)


@pytest.mark.parametrize("way", ["function", "machine_code"])
def test_wrapping_arithmetic_keeps_the_low_64_bits(way):
    wrapped.runner.load()
    run = getattr(wrapped, way)
    assert run(LARGEST, 2) == ((SMALLEST + 1, LARGEST - 2, -2), 4, 63)
    assert run(SMALLEST, 2) == ((SMALLEST + 2, LARGEST - 1, 0), 4, 1)
    assert run(-1, 63) == ((62, -64, -63), SMALLEST, 64)


@pytest.mark.slow
def test_no_kernel_overflows(tmp_path, uncompiled):
    # Every kernel must be compiled anew, with the traps.
    script = shutil.copy(Path(__file__).with_name("overflow_trap.py"), tmp_path)
    done = subprocess.run([sys.executable, script], env=uncompiled, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
