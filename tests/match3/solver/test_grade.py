import threading
from dataclasses import asdict
from functools import cache

import pytest

from puzzlewidgets import match3
from puzzlewidgets.core import Stopped
from tests.cases import ENDLESS, THREE_MOVES
from tests.match3.boards import Wrapping, each_variant, small_board


@cache
def lines(board, length):
    if board.solved or length == 0:
        return int(board.solved and length == 0)
    return sum(lines(board.play(move), length - 1) for move in board.moves())


@cache
def chance(board, left):
    if board.solved or left == 0 or not board.moves():
        return float(board.solved)
    return sum(chance(board.play(move), left - 1) for move in board.moves()) / len(board.moves())


def every_line(board, length):
    if length == 0:
        yield ()
    for move in board.moves() if length else ():
        if lines(board.play(move), length - 1):
            yield from ((move, *rest) for rest in every_line(board.play(move), length - 1))


def clears(board, line):
    """How many times blocks clear in each move."""
    for move in line:
        scenes = [] if move == "wrap" else match3.parse(str(board)).frames(move)
        yield sum(scene.caption.startswith("They clear") for scene in scenes)
        board = board.play(move)


def plain_grade(board, limit):
    after = [board.play(move) for move in board.moves()]
    fewest = next((length for length in range(limit + 1) if lines(board, length)), None)
    best = list(every_line(board, fewest)) if fewest else []
    waves, optimal = [list(clears(board, line)) for line in best], {line[0] for line in best}
    return best, {
        "fewest": fewest,
        "shortest_solutions": len(best),
        "legal_first_moves": len(after),
        "optimal_first_moves": len(optimal),
        "winning_first_moves": sum(chance(b, limit - 1) > 0 for b in after),
        "random_win_chance": pytest.approx(chance(board, limit)),
        "setup_moves": min(([*map(bool, w), True].index(True) for w in waves), default=None),
        "cascades": min((sum(max(0, n - 1) for n in w) for w in waves), default=None),
        "tempting_moves": sum(any(clears(board, [m])) for m in {*board.moves()} - optimal),
        "height": max(map(len, board.stacks)),
    }


@each_variant
def test_grades_and_solutions_match_plain_enumeration(rules):
    grades = []
    for seed in range(16 if rules["run"] == 3 else 6):
        board = small_board(seed, **rules)
        best, expected = plain_grade(board, 3)
        assert asdict(match3.grade(board, max_moves=3)) == expected, board
        assert list(match3.solutions(board, max_moves=3)) == best
        grades.append(expected)
    seen = {name for grade in grades for name in grade if grade[name] not in (0, None)}
    assert (
        seen >= {"setup_moves", "cascades", "tempting_moves"}
        if rules["run"] == 3
        else "fewest" in seen
    )


def test_a_move_that_clears_can_be_a_trap():
    grade = match3.grade(match3.parse("RR.R.R"))
    assert (grade.fewest, grade.tempting_moves) == (None, 1)
    grade = match3.grade(match3.parse("R.R..R"))
    assert (grade.fewest, grade.setup_moves, grade.cascades, grade.tempting_moves) == (3, 2, 0, 0)


def test_a_subclass_is_graded_by_its_own_moves():
    board = Wrapping(("R", "", "", "R", "", "R"), 1)
    best, expected = plain_grade(board, 4)
    assert any("wrap" in line for line in best)
    unknown = {"cascades": None, "setup_moves": expected["fewest"] - 1}
    assert asdict(match3.grade(board, max_moves=4)) == expected | unknown
    assert list(match3.solutions(board)) == best


def test_solutions_are_lazy():
    cancel = threading.Event()
    found = match3.solutions(match3.parse(THREE_MOVES), cancel=cancel)
    cancel.set()
    assert next(found) == match3.solve(match3.parse(THREE_MOVES)).moves
    with pytest.raises(Stopped, match="cancelled"):
        next(found)
    assert list(match3.solutions(match3.parse("..."))) == [()]


def test_a_graph_that_outgrows_its_first_arrays():
    board = match3.generate(blocks=10, colors=2, size=(5, 5), seed=1)
    assert match3.grade(board, max_moves=6).random_win_chance == pytest.approx(chance(board, 6))


def test_the_limit_defaults_to_the_shortest_length():
    board = match3.parse(THREE_MOVES)
    assert match3.grade(board) == match3.grade(board, max_moves=3)


def test_a_limit_never_passes_for_a_grade():
    with pytest.raises(Stopped, match="memory limit"):
        match3.grade(match3.parse(ENDLESS), max_moves=20, memory_limit=3e6)
