"""No kernel relies on arithmetic that the compiler leaves undefined."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from puzzlewidgets.kernels.jit import compiled, wrap_add, wrap_mul, wrap_sub

LARGEST, SMALLEST = 2**63 - 1, -(2**63)


def test_wrapping_arithmetic_keeps_the_low_64_bits():
    @compiled
    def wrapped(left, right):
        return wrap_add(left, right), wrap_sub(left, right), wrap_mul(left, right)

    assert wrapped(LARGEST, 2) == (SMALLEST + 1, LARGEST - 2, -2)
    assert wrapped(SMALLEST, 2) == (SMALLEST + 2, LARGEST - 1, 0)


@pytest.mark.slow
def test_no_kernel_overflows(tmp_path, uncompiled):
    # Every kernel must be compiled anew, with the traps.
    script = shutil.copy(Path(__file__).with_name("overflow_trap.py"), tmp_path)
    done = subprocess.run([sys.executable, script], env=uncompiled, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
