"""A check says what the code was seen to do, and blames no slip that it did not make."""

import logging
import sys
import threading
from pathlib import Path
from types import ModuleType

import pytest

import puzzlewidgets as pw
from puzzlewidgets import lesson, match3
from tests.lesson.course import edited, function, named
from tests.lesson.slips import SLIPS
from tests.lesson.verdicts import verdict

pytestmark = pytest.mark.usefixtures("unhurried")
EVERY_SLIP = [
    pytest.param(name, words, code, id=f"{name}-{words}-{number}")
    for name, slips in SLIPS.items()
    for words, codes in slips.items()
    for number, code in enumerate(codes)
]


@pytest.mark.parametrize(("name", "words", "code"), EVERY_SLIP)
def test_a_slip_gets_its_own_advice_and_no_others(name, words, code):
    text = verdict(name, code)
    assert text.startswith("✗")
    assert [said for said in SLIPS[name] if said in text] == [words]


def test_a_heuristic_for_another_puzzle_is_not_blamed_on_brackets(capsys):
    lesson.check_bound(named("crow"))
    view = pw.SearchView(match3.parse("RR.R"), heuristic=named("crow"))
    for text in capsys.readouterr().out, view.result.reason:
        assert "TypeError" in text
        assert "brackets" not in text


@pytest.mark.parametrize(
    "code",
    [
        "lambda b: None < 1",
        "lambda b: (b.stacks == ())()",
        "lambda b: [row for row, _ in b.size]",
        "lambda b: b.play[b.moves()[0]]",
    ],
)
def test_an_error_that_only_sounds_like_a_known_slip_gets_no_advice(code):
    with pytest.raises(TypeError) as error:
        function("neighbors", code)(match3.parse("RR.R"))
    assert verdict("neighbors", code) == f"✗ Your code raised TypeError: {error.value}\n"


def test_a_guess_just_over_the_truth_is_shown_as_over_it():
    board = match3.parse("R.R.R")
    near = "lambda b: 2.0000001 if b.stacks == ('R', '', 'R', '', 'R') else 0"
    with pytest.raises(AssertionError, match=r"needs 2\.0000001 or more, but it is won in 2 moves"):
        lesson.check_heuristic(function("h", near), board, strict=True)
    with pytest.warns(UserWarning, match=r"it says 2\.0000001 for"):
        pw.readable_solve(board, algorithm="astar", heuristic=function("h", near))
    rounding = verdict("bound", "lambda b: 1 + 2**-52")
    assert "needs 1.0000000000000002 or more" in rounding
    assert "rounding error" in rounding
    assert "rounding" not in verdict("bound", "lambda b: 1.5")
    assert "cannot be won, but it is won in 1 move" in verdict("bound", "lambda b: math.inf")


@pytest.mark.parametrize(
    "noise",
    [
        "import tqdm; list(tqdm.tqdm(range(2), desc='noise'))",
        "import sys; print('noise', file=sys.stderr)",
        "import logging; logging.getLogger('student').error('noise')",
    ],
)
def test_a_right_answer_leaves_nothing_on_stderr(noise, capsys, monkeypatch):
    monkeypatch.setattr(logging.getLogger("student"), "handlers", [logging.StreamHandler()])
    code = edited("neighbors", "    return", f"    {noise}\n    return")
    lesson.check_neighbors(function("neighbors", code), strict=True)
    out, err = capsys.readouterr()
    assert "noise" in out
    assert "✓" in out
    assert err == ""
    print("after", file=sys.stderr)
    assert capsys.readouterr() == ("", "after\n")


def module_in_notebooks(code):
    """A module of a student's, in a folder whose path begins like the package's."""
    module = ModuleType("answers")
    module.__file__ = str(Path(f"{Path(pw.__file__).parent}-notebooks", "answers.py"))
    exec(compile(code, module.__file__, "exec"), vars(module))
    return module


def test_an_endless_loop_in_a_file_beside_the_package_is_stopped(capsys):
    threads = set(threading.enumerate())
    answers = module_in_notebooks("def neighbors(board):\n    while True:\n        board = board")
    lesson.check_neighbors(answers.neighbors)
    assert "did not end" in capsys.readouterr().out
    assert set(threading.enumerate()) <= threads


def test_a_students_own_solve_beside_the_package_is_not_borrowed(capsys):
    code = edited("bfs", "def bfs", "def solve")
    answers = module_in_notebooks(code)
    lesson.check_bfs(answers.solve, borrow=False)
    assert capsys.readouterr().out.startswith("✓")
