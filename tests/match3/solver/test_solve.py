import _thread
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from hypothesis import given, settings

from puzzlewidgets import match3, readable_solve
from puzzlewidgets.core import Budget
from puzzlewidgets.match3.solver.compiled_search import CompiledSearch
from tests.cases import ENDLESS, THREE_MOVES, cases
from tests.match3.boards import Wrapping, each_variant, settled_boards, small_board


@pytest.mark.parametrize("case", cases("match3"), ids=lambda case: case["board"][-24:])
def test_reference_cases(case):
    result = match3.solve(match3.parse(case["board"]), max_moves=case["max_moves"])
    assert result.fewest == case["fewest"]
    assert result.status == ("impossible" if case["fewest"] is None else "solved")
    assert result.positions[-1].solved == (case["fewest"] is not None)


@pytest.mark.parametrize("case", cases("variants")["match3"], ids=lambda case: case["board"][-17:])
def test_reference_cases_under_other_rules(case):
    board = match3.parse(case["board"], vertical=case["vertical"], run=case["run"])
    result = match3.solve(board, max_moves=case["max_moves"])
    assert result.fewest == case["fewest"]
    assert result.positions[-1].solved == (case["fewest"] is not None)


@each_variant
def test_kernel_and_readable_search_give_the_same_line(rules):
    solved = 0
    for seed in range(30):
        board = small_board(seed, **rules)
        fast, plain = match3.solve(board, max_moves=3), readable_solve(board, max_moves=3)
        assert (fast.status, fast.moves) == (plain.status, plain.moves), board
        solved += fast.positions[-1].solved
    assert 5 < solved < 29


@each_variant
def test_plans_and_diving_change_no_line(rules):
    solved = 0
    for seed in range(200):
        board = small_board(seed, most=13, **rules)
        line = CompiledSearch(board, Budget(), plain=True).shortest(6)
        assert match3.solve(board, max_moves=6).moves == (line or ()), board
        solved += bool(line)
    assert 50 < solved < 200


@settings(max_examples=100)
@given(settled_boards("RB", 4, 4).filter(lambda board: board.keywords()["blocks"] < 8))
def test_without_a_move_limit_the_search_is_exhaustive(board):
    assert match3.solve(board).fewest == readable_solve(board).fewest


@pytest.mark.parametrize("solve", [match3.solve, partial(readable_solve, algorithm="astar")])
def test_a_subclass_is_solved_by_its_own_moves(solve):
    board = Wrapping(("R", "R", "", "", "", "", "R"), 1)
    assert match3.solve(match3.Board(board.stacks, 1), max_moves=2).status == "impossible"
    result = solve(board, max_moves=2)
    assert result.fewest == 1
    assert result.positions[-1].solved


def test_each_pass_records_the_work_that_its_limit_takes():
    board = match3.parse(THREE_MOVES)
    passes = dict(match3.solve(board).stats.passes)
    assert max(passes) == 3
    assert passes == {n: match3.solve(board, max_moves=n).stats.expanded for n in passes}


@pytest.mark.parametrize(
    ("blocks", "colors", "size"), [(60, 20, (30, 30)), (33, 9, (25, 3)), (40, 12, (20, 20))]
)
def test_large_boards_agree_with_the_rules(blocks, colors, size):
    for seed in range(3):
        board = match3.generate(blocks=blocks, colors=colors, size=size, max_moves=2, seed=seed)
        assert (
            match3.solve(board, max_moves=2).moves == readable_solve(board, max_moves=2).moves != ()
        )


def test_a_color_short_of_three_is_named():
    result = match3.solve(match3.parse("..../B.../RRBR"), max_moves=5)
    assert result.status == "impossible"
    assert "2 blue blocks" in result.reason
    assert set(result.spots) == {(1, 0), (2, 2)}


def test_zero_moves():
    assert match3.solve(match3.parse("..."), max_moves=0).fewest == 0
    assert match3.solve(match3.parse("RR.R"), max_moves=0).status == "impossible"


@pytest.mark.parametrize("solve", [match3.solve, readable_solve])
@pytest.mark.parametrize(
    ("limits", "cause"),
    [({"time_limit": 0.05}, "time limit"), ({"memory_limit": 2e6}, "memory limit")],
)
def test_a_limit_gives_unknown(solve, limits, cause):
    result = solve(match3.parse(ENDLESS), max_moves=30, **limits)
    assert (result.status, result.moves, result.fewest) == ("unknown", (), None)
    assert cause in result.reason
    assert result.stats.expanded > 0


def test_tables_stay_within_the_memory_limit():
    search = CompiledSearch(match3.parse(ENDLESS), Budget(memory_limit=5e6))
    with pytest.raises(RuntimeError, match="memory limit"):
        search.shortest(30)
    assert 2.5e6 < search.nbytes <= 5e6


def test_cancel():
    cancel = threading.Event()
    result = match3.solve(
        match3.parse(ENDLESS), cancel=cancel, progress=lambda done: done > 5000 and cancel.set()
    )
    assert (result.status, result.reason) == ("unknown", "The search was cancelled.")


def test_an_interrupt_stops_the_search_and_the_next_one_works():
    match3.GAME.warm_up()
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        match3.solve(match3.parse(ENDLESS))
    assert match3.solve(match3.parse(THREE_MOVES)).fewest == 3


def test_searches_in_threads_do_not_disturb_each_other():
    boards = [match3.random_board(blocks=12, colors=3, seed=seed) for seed in range(60)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda board: match3.solve(board, max_moves=6), boards))
    assert together == [match3.solve(board, max_moves=6) for board in boards]


@pytest.mark.parametrize(
    "bad", [{"max_moves": -1}, {"max_moves": 2.5}, {"time_limit": "1"}, {"memory_limit": -1}]
)
def test_bad_options_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        match3.solve(match3.parse(THREE_MOVES), **bad)


def test_text_is_not_mistaken_for_a_board():
    with pytest.raises(TypeError, match=r"match3\.parse"):
        match3.solve(THREE_MOVES)
