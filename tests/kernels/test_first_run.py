"""A new process with nothing compiled, and with a real compiler or none."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

SOLVE = """
from puzzlewidgets import match3
from puzzlewidgets.match3.solver.kernel import expand
assert match3.solve(match3.parse("R...R...R")).fewest == 6
"""
# Kanoodle's kernel is among the quickest to compile.
COUNT = """
from puzzlewidgets import kanoodle
from puzzlewidgets.kernels import runner
ours = runner.runner_for(*kanoodle.GAME.kernels)
case = kanoodle.generate(seed=0)
assert kanoodle.count(case) == 1
"""
SWITCH = """
kanoodle.GAME.warm_up()
assert kanoodle.count(case) == 1
print({bool(entry.machine_code.stats.cache_hits) for entry in ours.entries})
"""


@pytest.fixture
def python(tmp_path, uncompiled):
    def run(code):
        command = [sys.executable, "-c", code]
        done = subprocess.run(command, cwd=tmp_path, env=uncompiled, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.split()

    return run


def test_every_game_and_the_census_work_where_numba_cannot_be_imported(python, tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('Numba needs another NumPy')")
    answers = """
import puzzlewidgets as pw
for game in pw.match3, pw.kanoodle, pw.blockgrid:
    start = game.generate(seed=1)
    print(start, game.solve(start).solution, game.GAME.grade(start))
print(pw.match3.census(blocks=6, colors=2, size=(3, 4), progress=False))
"""
    plain = python(answers)
    compiled = subprocess.check_output([sys.executable, "-c", answers], text=True)
    assert plain == compiled.split()
    assert not list(tmp_path.rglob("*.nbi"))


def test_the_first_answer_comes_before_the_machine_code_and_leaving_ends_the_compiler(python):
    report = (
        "print(expand.machine_code, expand.runner._compiler.poll(), expand.runner._compiler.pid)"
    )
    machine_code, exit_code, pid = python(SOLVE + report)
    assert (machine_code, exit_code) == ("None", "None")
    assert not psutil.pid_exists(int(pid))


@pytest.mark.slow
def test_it_switches_to_the_compilers_code_and_the_next_run_starts_with_it(python):
    assert python(COUNT + "print(ours.settled)" + SWITCH) == ["False", "{True}"]
    assert python(COUNT + "print(ours.settled, ours._compiler)") == ["True", "None"]


@pytest.mark.slow
def test_if_the_compilers_process_dies_the_kernels_are_compiled_here(python):
    kill = "ours._compiler.kill()"
    assert python(COUNT + kill + SWITCH) == ["{False}"]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
def test_the_interrupt_button_leaves_the_compiler_at_work(python):
    interrupt = f"""
import psutil, time
while psutil.Process(ours._compiler.pid).cpu_times().user < 0.3:
    time.sleep(0.01)
ours._compiler.send_signal({signal.SIGINT.value})
print(ours._compiler.wait())
"""
    assert python(COUNT + interrupt + SWITCH) == ["0", "{True}"]
