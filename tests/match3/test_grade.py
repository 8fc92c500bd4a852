from functools import cache

import pytest

from puzzlewidgets import match3
from puzzlewidgets.core import Stopped
from tests.cases import ENDLESS, THREE_MOVES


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


@pytest.mark.parametrize("seed", range(60))
def test_grade_matches_plain_enumeration(seed):
    board = match3.random_board(blocks=6 + seed % 4, colors=2, size=(5, 4), seed=seed)
    limit = 3 + seed % 2
    after = [board.play(move) for move in board.moves()]
    fewest = next((length for length in range(limit + 1) if lines(board, length)), None)
    assert match3.grade(board, max_moves=limit) == match3.Grade(
        fewest=fewest,
        shortest_solutions=lines(board, fewest) if fewest else 0,
        legal_first_moves=len(after),
        optimal_first_moves=sum(lines(b, fewest - 1) > 0 for b in after) if fewest else 0,
        winning_first_moves=sum(chance(b, limit - 1) > 0 for b in after),
        random_win_chance=pytest.approx(chance(board, limit)),
    )


def test_a_graph_that_outgrows_its_first_arrays():
    board = match3.generate(blocks=10, colors=2, size=(5, 5), seed=1)
    assert match3.grade(board, max_moves=6).random_win_chance == pytest.approx(chance(board, 6))


def test_the_limit_defaults_to_the_shortest_length():
    board = match3.parse(THREE_MOVES)
    assert match3.grade(board) == match3.grade(board, max_moves=3)


def test_a_limit_never_passes_for_a_grade():
    with pytest.raises(Stopped, match="memory limit"):
        match3.grade(match3.parse(ENDLESS), max_moves=20, memory_limit=3e6)
