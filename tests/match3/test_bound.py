import math
from functools import cache
from itertools import accumulate, product

import pytest
from hypothesis import given, settings

from puzzlewidgets import match3, readable_solve
from puzzlewidgets.core import Budget
from puzzlewidgets.match3.bound import travel
from puzzlewidgets.match3.solver import compiled_search, kernel
from puzzlewidgets.match3.solver.compiled_search import CompiledSearch
from tests.match3.boards import each_variant, settled_boards, small_board


@pytest.mark.parametrize(
    ("counts", "run", "steps"),
    [
        ((3,), 3, 0),
        ((1, 1, 1), 3, 0),
        ((1, 2, 1), 3, 2),
        ((1, 2, 2, 1), 3, 0),
        ((1, 1, 2, 1, 1), 3, 0),
        ((2, 0, 1), 3, 1),
        ((1, 1, 1), 4, math.inf),
        ((3, 1, 0, 0), 4, 1),
        ((3, 3, 3, 3), 4, 0),
        ((3, 3, 3), 4, 3),
    ],
)
def test_travel(counts, run, steps):
    assert travel(counts, run) == steps


@cache
def clearable(blocks, width, run):
    """Every count of blocks by column that upright and level lines add up to."""
    if blocks == 0:
        return {(0,) * width}
    found = set()
    for length in range(run, blocks + 1):
        lines = [[length * (c == at) for c in range(width)] for at in range(width)]
        lines += [[at <= c < at + length for c in range(width)] for at in range(width - length + 1)]
        for line, rest in product(lines, clearable(blocks - length, width, run)):
            found.add(tuple(map(sum, zip(line, rest, strict=True))))
    # A block may lie in an upright and a level line at once.
    for counts in clearable(blocks - run + 1, width, run) if blocks >= run else ():
        for at in range(width):
            if counts[at]:
                found.add(tuple(n + (run - 1) * (c == at) for c, n in enumerate(counts)))
    return found


def crossings_by_trying_everything(board):
    width, plans = len(board.stacks), []
    for color in set("".join(board.stacks)):
        counts = [stack.count(color) for stack in board.stacks]
        plans.append(
            [
                list(accumulate(has - wants for has, wants in zip(counts, goal, strict=True)))
                for goal in clearable(sum(counts), width, board.run)
            ]
        )
    return min(
        sum(
            max(sum(n for n in flows if n > 0), -sum(n for n in flows if n < 0))
            for flows in zip(*choice, strict=True)
        )
        for choice in product(*plans)
    )


@pytest.mark.parametrize("run", [3, 4, 5])
def test_the_kernels_bound_counts_crossings_under_the_best_plans(run):
    sharper = 0
    for seed in range(80):
        colors = 2 + (run == 3 and seed % 2)
        shape = {"blocks": run * colors + seed % 4, "colors": colors, "size": (6, 6)}
        board = match3.random_board(**shape, run=run, stack_probability=0.5, seed=seed)
        bound = CompiledSearch(board, Budget()).bound
        assert bound == crossings_by_trying_everything(board), board
        sharper += bound > board.lower_bound()
    assert sharper > 5


@settings(max_examples=200)
@given(settled_boards(tallest=4, widest=9))
def test_the_kernels_travels_are_the_readable_ones(board):
    search, blocks = CompiledSearch(board, Budget()), "".join(board.stacks)
    counts = [tuple(stack.count(color) for stack in board.stacks) for color in set(blocks)]
    assert search.travel == sum(min(travel(each, board.run), 255) for each in counts)
    assert search.bound >= min(board.lower_bound(), 255)


@settings(max_examples=150)
@given(settled_boards("RB", widest=6))
def test_no_move_lowers_the_bound_by_more_than_one(board):
    """The empty board's bound is 0, so by induction no bound exceeds the moves left."""
    for move in board.moves():
        assert board.play(move).lower_bound() >= board.lower_bound() - 1


@each_variant
def test_no_bound_exceeds_the_moves_left(rules):
    for seed in range(1, 40, 2):
        result = readable_solve(small_board(seed, **rules), algorithm="astar")
        for played, board in enumerate(result.positions):
            assert (
                board.lower_bound()
                <= CompiledSearch(board, Budget()).bound
                <= result.fewest - played
            )


def test_a_large_color_has_a_bound():
    board = match3.parse("RBRB......../BRBR......../" * 4 + "RBRB.......R")
    assert match3.solve(board, max_moves=6).stats.expanded == 0
    assert board.lower_bound() == 7


def test_a_full_memo_is_emptied_and_changes_no_answer():
    board = match3.random_board(blocks=14, colors=3, seed=1)
    before = match3.solve(board, max_moves=6)
    memo = compiled_search._IDLE[3][-1]
    memo[kernel.FILLED] = kernel.ROOM
    assert match3.solve(board, max_moves=6) == before
    assert 0 < memo[kernel.FILLED] < kernel.ROOM / 2
