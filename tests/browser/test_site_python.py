"""A built site's Python, run under Node.js, gives what this machine's gives."""

import json

import pytest

from puzzlewidgets import cli
from puzzlewidgets.site import answers
from puzzlewidgets.site.programs import run_python
from tests.kernels.test_same_answers import JOBS
from tests.lesson import bank
from tests.lesson.course import FIRST, ROOT, SECOND
from tests.release.test_pins import RELEASES

# The test modules import these, for parts that do not run here.
COPY = """
import json, pathlib, sys, unittest.mock
for name in "pytest", "puzzlewidgets.play.simulate":
    sys.modules[name] = unittest.mock.MagicMock()
for name, text in {files!r}.items():
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(name).write_text(text)
"""
SEEDS = """
from tests.release.seeds import OUTPUTS
found = {}
for name, output in OUTPUTS.items():
    try:
        found[name] = output()
    except ModuleNotFoundError:  # it makes a table
        pass
"""
SEARCHES = """
from tests.kernels.test_same_answers import JOBS
found = [repr(answer) for job in JOBS for answer in job(1)]
"""
VERDICTS = """
from puzzlewidgets.lesson import marking
from tests.lesson.verdicts import verdict
from puzzlewidgets.site.startup import cell_limit
marking.TIME_LIMIT = None
sys.setrecursionlimit(cell_limit.DEPTH)
found = [verdict(name, code) for name, code in {answers!r}]
"""


def found_by(code, site, *paths):
    """The value that the code gives to `found`. It can import or read the files in `paths`."""
    files = {path: (ROOT / path).read_text(encoding="utf-8") for path in paths}
    program = "\n".join([COPY.format(files=files), code, "print(json.dumps(found))"])
    return json.loads(run_python(site / "python", program).splitlines()[-1])


def test_a_seed_gives_what_it_gave_in_every_release(site):
    found = found_by(SEEDS, site, "tests/release/seeds.py")
    assert len(found) > 45
    for pins in RELEASES.values():
        for name in found.keys() & pins["outputs"].keys():
            assert found[name] == pins["outputs"][name], name


def test_the_kernels_edge_cases_take_the_same_work(site):
    found = found_by(SEARCHES, site, "tests/kernels/test_same_answers.py")
    assert found == [repr(answer) for job in JOBS for answer in job(1)]


def test_wrong_answers_get_their_advice(site):
    wrong = [(name, *answer) for name, answers in bank.WRONG.items() for answer in answers]
    code = VERDICTS.format(answers=[(name, code) for name, code, _ in wrong])
    notebooks = [f"notebooks/{path.name}" for path in (FIRST, SECOND)]
    found = found_by(code, site, "tests/lesson/course.py", "tests/lesson/verdicts.py", *notebooks)
    for (_, code, advice), verdict in zip(wrong, found, strict=True):
        assert verdict.startswith("✗"), code
        assert advice in verdict, code


def test_a_solution_page_can_be_saved_but_a_table_needs_a_full_install(site):
    code = """
import puzzlewidgets as pw
board = pw.match3.parse("RR.R")
pw.save(board, "one.html", mode="solution")
try:
    pw.save(board, "one.csv")
except ModuleNotFoundError as error:
    found = [pathlib.Path("one.html").read_text(), str(error)]
"""
    page, message = found_by(code, site)
    assert "Solved in 1 move" in page
    assert "It needs a full install" in message


def test_the_build_fails_if_one_answer_differs(site, monkeypatch):
    native = answers.answers()
    monkeypatch.setattr(answers, "answers", lambda: [*native[:-1], "something else"])
    with pytest.raises(ValueError, match=r"solvers are wrong.* this machine gives something else"):
        answers.check_answers(site / "python", cli._kernel_modules())


def test_a_kernel_runs_as_webassembly_even_if_it_was_not_yet_imported(site):
    code = f"""
from puzzlewidgets.kernels.runner import runner_for, still_compiling
modules = {cli._kernel_modules()}
still_compiling(modules)
found = [[bool(entry.machine_code) for entry in runner_for(name).entries] for name in modules]
"""
    for entries in found_by(code, site):
        assert set(entries) == {True}
