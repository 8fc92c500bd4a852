import threading
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlewidgets import match3
from puzzlewidgets.core import Budget, NotFound
from puzzlewidgets.match3.generator import guided_build
from puzzlewidgets.match3.sample import Recipe
from puzzlewidgets.match3.solver.compiled_search import CompiledSearch
from tests.match3.boards import each_variant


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
        match3.generate(blocks=60, colors=2, size=(12, 5), min_moves=40, seed=0, time_limit=0.2)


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


@each_variant
@pytest.mark.parametrize("size", [(7, 8), (12, 5), (5, 12)])
def test_built_boards_are_legal_and_their_lines_win(rules, size):
    recipe, rng, built = Recipe.of(30, 4, size, 0.5, 1, **rules), Random(0), 0
    for number in range(30):
        if build := guided_build.guided_build(
            recipe, 1 + number % 6, rng, Budget(), freely=number % 2
        ):
            board, line = guided_build.stretched(build, 7, recipe, rng, Budget())
            assert_legal(board, 30, 4, size)
            assert board.replay(" ".join(map(str, line))).solved
            assert CompiledSearch(board, Budget()).bound <= len(line)
            built += 1
    assert built >= 5


@each_variant
def test_generated_puzzles_carry_their_rules(rules):
    board = match3.generate(blocks=22, colors=4, min_moves=4, max_moves=4, seed=1, **rules)
    assert board.keywords() == {"blocks": 22, "colors": 4, "size": (8, 8)} | rules
    assert min(Counter("".join(board.stacks)).values()) >= rules["run"]
    assert match3.solve(board).fewest == 4


class Candidates:
    def __init__(self, hear=id):
        self.tried, self.nearest, self.hear = 0, None, hear

    def __call__(self, boards, nearest):
        self.tried += boards
        self.nearest = nearest or self.nearest
        self.hear(self.tried)


def sliders(**changes):
    return {control.name: control.value for control in match3.GAME.controls} | changes


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"blocks": 60, "colors": 12, "rows": 12, "columns": 12, "max_moves": 10},
        {"blocks": 50, "colors": 6, "max_moves": 1},
        {"blocks": 40, "colors": 2, "rows": 14, "columns": 20, "max_moves": 7},
        {"blocks": 25, "colors": 6, "rows": 5, "columns": 5, "max_moves": 5},
        {"blocks": 36, "colors": 6, "run": 4, "vertical": True, "max_moves": 8},
    ],
    ids=str,
)
def test_a_deal_hands_over_its_proof(changes):
    settings, watcher = sliders(**changes), Candidates()
    board = match3.GAME.deal(settings, seed=1, on_candidate=watcher)
    assert_legal(
        board, settings["blocks"], settings["colors"], (settings["rows"], settings["columns"])
    )
    assert watcher.nearest.start == board == match3.GAME.deal(settings, seed=1)
    assert watcher.nearest.fewest == match3.solve(board).fewest == settings["max_moves"]
    assert watcher.nearest.positions[-1].solved
    assert watcher.tried > 0


@pytest.mark.parametrize(
    "changes",
    [
        {"blocks": 6, "colors": 2, "rows": 3, "columns": 3, "max_moves": 10},
        {"blocks": 7, "colors": 2, "rows": 3, "columns": 3, "max_moves": 1},
        {"blocks": 60, "colors": 2, "rows": 3, "columns": 20, "max_moves": 1},
        {"blocks": 15, "colors": 3, "rows": 3, "columns": 5, "max_moves": 10, "run": 5},
    ],
    ids=str,
)
def test_a_hopeless_deal_soon_reports_a_proved_puzzle_and_names_the_sliders(changes):
    cancel = threading.Event()
    watcher = Candidates(lambda tried: tried > 200 and cancel.set())
    with pytest.raises(NotFound, match=r"Lower (Moves|Blocks)") as error:
        match3.GAME.deal(sliders(**changes), seed=1, on_candidate=watcher, cancel=cancel)
    assert "_moves" not in str(error.value)
    assert watcher.nearest.fewest == match3.solve(watcher.nearest.start).fewest
    assert watcher.nearest.positions[-1].solved


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"run": 5}, {"blocks": 15, "colors": 3}),
        ({"run": 4, "blocks": 6}, {"blocks": 8, "colors": 2}),
        ({"rows": 3, "columns": 3, "run": 5}, {"columns": 5, "blocks": 15}),
        ({"run": 4, "rows": 3, "columns": 3}, {"rows": 4, "columns": 3, "colors": 2}),
    ],
)
def test_sliders_give_way_to_the_one_that_moved(changes, expected):
    settings = match3.GAME.reconcile(sliders(**changes), list(changes)[-1])
    assert settings.items() >= expected.items()
