"""Compiled code is used again when it may be, and never when it is stale or damaged."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest

from puzzlewidgets import kernels
from puzzlewidgets.kernels.numba_internals import PORTABLE, is_in_cache, numba_kernel

KERNEL = """
from puzzlewidgets.kernels.jit import kernel, popcount

@kernel()
def count(word: int) -> int:
    return popcount(word)

count.runner.load()
print(count(7), "loaded" if count.machine_code.stats.cache_hits else "compiled")
"""
DAMAGE = {
    "emptied": lambda stored: b"",
    "truncated": lambda stored: stored[: len(stored) // 2],
    "garbage": lambda stored: random.Random(0).randbytes(len(stored)),
    # Such a file still unpickles, and its machine code would crash the process.
    "zeroed within": lambda stored: stored[:100] + bytes(100) + stored[200:],
}


def damage(folder, pattern, kind):
    files = list(folder.rglob(pattern))
    assert files
    for file in files:
        file.write_bytes(DAMAGE[kind](file.read_bytes()))


def double(number):
    return 2 * number


@pytest.fixture
def run(tmp_path):
    shutil.copytree(Path(kernels.__file__).parent, tmp_path / "puzzlewidgets/kernels")
    (tmp_path / "puzzlewidgets/__init__.py").touch()
    (tmp_path / "kernel.py").write_text(KERNEL)
    clean = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    command = [sys.executable, "-c", "import kernel"]
    return lambda **env: subprocess.check_output(command, cwd=tmp_path, env=clean | env).split()


@pytest.mark.slow
def test_a_change_to_an_intrinsic_alone_compiles_again(run, tmp_path):
    assert (run(), run()) == ([b"3", b"compiled"], [b"3", b"loaded"])
    native = tmp_path / "puzzlewidgets/kernels/native.py"
    native.write_text(native.read_text().replace("builder.ctpop(", "builder.not_("))
    assert run() == [b"-8", b"compiled"]


@pytest.mark.slow
def test_portable_code_serves_a_user_with_another_processor_and_cache(run, tmp_path):
    assert run(**PORTABLE) == [b"3", b"compiled"]
    assert run(NUMBA_CACHE_DIR=str(tmp_path / "elsewhere")) == [b"3", b"loaded"]


@pytest.mark.parametrize("kind", DAMAGE)
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_costs_one_compile(pattern, kind, tmp_path, monkeypatch):
    def is_loaded():
        kernel = numba_kernel(double, inline=True)
        expected = is_in_cache(kernel, (numba.int64,))
        assert kernel(21) == 42
        assert bool(kernel.stats.cache_hits) == expected
        return expected

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert not is_loaded()
    damage(tmp_path, pattern, kind)
    assert not is_loaded()
    assert is_loaded()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["emptied", "zeroed within"])
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_install_costs_a_user_one_compile_and_its_owner_can_mend_it(
    pattern, kind, run, tmp_path
):
    user, next_user = ({"NUMBA_CACHE_DIR": str(tmp_path / name)} for name in ("one", "two"))
    run(**PORTABLE)
    damage(tmp_path / "__pycache__", pattern, kind)
    assert (run(**user), run(**user)) == ([b"3", b"compiled"], [b"3", b"loaded"])
    assert run(**PORTABLE) == [b"3", b"compiled"]  # as `puzzlewidgets compile` does
    assert run(**next_user) == [b"3", b"loaded"]
