from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlewidgets import match3
from puzzlewidgets.core import NotFound


def assert_legal(board, blocks, colors, size):
    counts = Counter("".join(board.stacks))
    assert match3.parse(str(board)) == board
    assert (counts.total(), len(counts), board.size) == (blocks, colors, size)
    assert min(counts.values()) >= 3


@st.composite
def recipes(draw, side=20, most=400):
    size = draw(st.integers(3, side)), draw(st.integers(3, side))
    blocks = draw(st.integers(6, min(most, size[0] * size[1])))
    return {"blocks": blocks, "colors": draw(st.integers(2, min(12, blocks // 3))), "size": size}


@settings(max_examples=150)
@given(recipes(), st.floats(0, 1), st.integers(0, 6), st.integers(0, 2**64))
def test_random_boards_are_legal(recipe, stacking, gap, seed):
    board = match3.random_board(**recipe, stack_probability=stacking, blocks_gap=gap, seed=seed)
    assert_legal(board, **recipe)
    assert board.stacks[recipe["size"][1] // 2]


def test_a_full_grid_of_two_colors():
    recipe = {"blocks": 400, "colors": 2, "size": (20, 20)}
    assert_legal(match3.random_board(**recipe, seed=0), **recipe)


def test_stacking_and_gap_shape_the_board():
    def columns(**options):
        board = match3.random_board(blocks=6, colors=2, size=(8, 30), **options)
        return [column for column, stack in enumerate(board.stacks) if stack]

    for seed in range(20):
        assert columns(stack_probability=1, seed=seed) == [15]
        floor = columns(stack_probability=0, blocks_gap=3, seed=seed)
        assert len(floor) == 6
        assert all(any(abs(a - b) in (3, 4) for b in floor) for a in floor)


@settings(max_examples=60)
@given(
    recipes(side=9, most=24).filter(lambda r: min(r["size"]) > 4),
    st.integers(2, 4),
    st.integers(0, 999),
)
def test_generated_puzzles_need_what_was_asked(recipe, moves, seed):
    board = match3.generate(**recipe, min_moves=moves, max_moves=moves, seed=seed)
    assert_legal(board, **recipe)
    result = match3.solve(board, max_moves=moves + 1)
    assert result.fewest == moves
    assert result.positions[-1].solved


def test_a_seed_gives_the_same_board_everywhere():
    assert str(match3.random_board(size=(4, 5), seed=1)) == "..G../.RB.G/.GR.R/.BB.B"
    assert str(match3.generate(size=(4, 5), min_moves=3, seed=1)) == "..G../.RB.G/.GR.R/.BB.B"
    assert str(match3.generate(blocks=18, size=(4, 6), seed=1)) == "G..G.B/BG.RRB/BB.GBR/GB.BBG"


def test_puzzles_vary():
    boards = [match3.generate(blocks=6, colors=2, max_moves=2, seed=seed) for seed in range(50)]
    assert all(sum(map(bool, board.stacks)) > 1 for board in boards)
    assert len({match3.GAME.canonical(board) for board in boards}) > 20


def test_an_order_that_cannot_be_met_ends_with_advice():
    with pytest.raises(
        NotFound, match=r"Tried [\d,]+ boards .* longest needed 2\. Lower min_moves"
    ):
        match3.generate(blocks=3, colors=1, size=(3, 4), min_moves=9, max_moves=9, seed=0)


def test_the_time_limit_ends_a_hard_order():
    with pytest.raises(NotFound, match="time limit"):
        match3.generate(blocks=60, size=(12, 12), min_moves=15, seed=0, time_limit=0.2)


@pytest.mark.parametrize("make", [match3.random_board, match3.generate])
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"blocks": 10, "colors": 4}, r"4 colors need at least 12 blocks.*blocks=12 or colors=3"),
        ({"blocks": 10, "size": (3, 3)}, "9 cells, but blocks=10"),
        ({"blocks": -6}, "blocks must be a whole number"),
        ({"blocks": 9.5}, "blocks must be a whole number"),
        ({"colors": True}, "colors must be a whole number"),
        ({"size": (500, 8)}, "limit of 30×30"),
        ({"size": 8}, r"\(rows, columns\)"),
        ({"stack_probability": float("nan")}, "stack_probability"),
        ({"seed": "one"}, "seed"),
    ],
)
def test_bad_parameters_are_named(make, bad, cause):
    with pytest.raises(ValueError, match=cause):
        make(**bad)
