"""The census and the uniform sampler, against reference counts and the plain rules."""

import threading
from collections import Counter
from contextlib import suppress
from itertools import product
from statistics import NormalDist

import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.core import InvalidPuzzle, Stopped
from tests.cases import cases


def every_board(blocks, colors, size, **rules):
    rows, columns = size
    for heights in product(range(rows + 1), repeat=columns):
        for paint in product("RBG"[:colors], repeat=blocks) if sum(heights) == blocks else ():
            if min(map(paint.count, "RBG"[:colors])) >= rules.get("run", 3):
                rest = iter(paint)
                stacks = tuple("".join(next(rest) for _ in range(h)) for h in heights)
                with suppress(InvalidPuzzle):
                    yield match3.parse(str(match3.Board(stacks, rows)), **rules)


def lengths_by_the_rules(boards):
    after, todo = {}, list(boards)
    while todo:
        if (board := todo.pop()) not in after:
            todo += after.setdefault(board, [board.play(move) for move in board.moves()])
    fewest, moves = {board: 0 for board in after if board.solved}, 0
    while layer := [b for b in after if b not in fewest and any(x in fewest for x in after[b])]:
        moves += 1
        fewest |= dict.fromkeys(layer, moves)
    return {board: fewest.get(board) for board in boards}


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=pytest.mark.slow if case["boards"] > 10**6 else ())
        for case in cases("variants")["census"]
    ],
    ids=lambda case: str(case["boards"]),
)
def test_reference_counts(case):
    census = match3.census(**{name: case[name] for name in ("blocks", "colors", "size")})
    assert (census.boards, census.never) == (case["boards"], case["never"])
    assert census.by_fewest == dict(enumerate(case["by_fewest"], 1))
    assert len(set(census.hardest)) == len(census.hardest) == case["by_fewest"][-1]
    assert match3.solve(census.hardest[-1]).fewest == len(case["by_fewest"])


@pytest.mark.parametrize(
    "recipe",
    [
        {"blocks": 7, "colors": 2, "size": (4, 3), "vertical": True},
        pytest.param(
            {"blocks": 9, "colors": 3, "size": (5, 2), "vertical": True}, marks=pytest.mark.slow
        ),
        pytest.param({"blocks": 9, "colors": 2, "size": (3, 4)}, marks=pytest.mark.slow),
        {"blocks": 8, "colors": 2, "size": (3, 4), "run": 4},
        {"blocks": 10, "colors": 2, "size": (2, 5), "run": 5, "vertical": True},
        {"blocks": 6, "colors": 1, "size": (4, 5)},
        {"blocks": 6, "colors": 2, "size": (6, 1), "vertical": True},
        {"blocks": 6, "colors": 2, "size": (1, 7)},
    ],
    ids=str,
)
def test_it_agrees_with_the_plain_rules(recipe):
    fewest = lengths_by_the_rules(list(every_board(**recipe)))
    counts, census = Counter(fewest.values()), match3.census(**recipe)
    assert (census.boards, census.never) == (len(fewest), counts.pop(None, 0))
    assert census.by_fewest == counts
    assert set(census.hardest) == {board for board in fewest if fewest[board] == max(counts)}


def test_a_size_where_nothing_clears_or_nothing_is_legal():
    stuck = match3.census(blocks=6, colors=2, size=(6, 1))
    assert (stuck.boards, stuck.by_fewest, stuck.hardest) == (stuck.never, {}, [])
    assert stuck.never > 0
    assert match3.census(blocks=3, colors=1, size=(1, 3)).rate() == 0


def test_the_first_of_the_hardest_are_different_puzzles():
    hardest = match3.census(blocks=9, colors=3, size=(5, 5)).hardest
    assert len({match3.GAME.canonical(board) for board in hardest[:4]}) == 4


@pytest.mark.parametrize(
    ("recipe", "boards"),
    [
        ({"blocks": 14, "size": (8, 8)}, r"about 1\d0 billion boards"),
        ({"blocks": 9, "size": (5, 5), "memory_limit": 1000}, r"about [78]\d0,000 boards"),
        ({"blocks": 300, "colors": 26, "size": (30, 30), "memory_limit": None}, r"up to .* boards"),
    ],
)
def test_what_cannot_fit_is_refused_before_any_work(recipe, boards):
    reports = []
    with pytest.raises(Stopped, match=boards):
        match3.census(**recipe, progress=reports.append)
    assert reports == []


def test_limits_and_bad_input():
    cancel = threading.Event()
    with pytest.raises(Stopped, match="cancelled"):
        match3.census(cancel=cancel, progress=lambda _: cancel.set())
    with pytest.raises(Stopped, match="time limit"):
        match3.census(time_limit=0)
    with pytest.raises(ValueError, match="run=2"):
        match3.census(run=2)
    with pytest.raises(ValueError, match="at least 12 blocks"):
        match3.census(colors=4)


@pytest.mark.parametrize(
    "recipe",
    [
        {"blocks": 7, "colors": 2, "size": (3, 3)},
        {"blocks": 8, "colors": 2, "size": (3, 3), "run": 4},
        {"blocks": 9, "colors": 1, "size": (3, 7)},
    ],
    ids=str,
)
def test_the_uniform_sampler_gives_every_board_equally_often(recipe):
    boards = match3.census(**recipe).boards
    drawn = (match3.random_board(**recipe, draw="uniform", seed=n) for n in range(12 * boards))
    counts = Counter(drawn)
    assert len(counts) == boards
    chi_square, freedom = sum((n - 12) ** 2 / 12 for n in counts.values()), boards - 1
    # The cube root of chi-square over its degrees of freedom is normal (Wilson and Hilferty).
    variance = 2 / (9 * freedom)
    assert NormalDist(1 - variance, variance**0.5).cdf((chi_square / freedom) ** (1 / 3)) < 0.999


def test_a_uniform_sweep_meets_the_exact_rate_and_a_stacked_one_does_not():
    recipe = {"blocks": 6, "colors": 2, "size": (6, 6)}
    exact = match3.census(**recipe).rate(3)
    assert exact == pytest.approx(0.542, abs=0.0005)
    vary = {"draw": ["stacked", "uniform"]}
    table = pw.sweep(
        match3, vary=vary, max_moves=3, samples=1500, progress=False, workers=1, **recipe
    )
    rates = pw.solvability(table, by="draw").set_index("draw")
    assert rates.low["uniform"] < exact < rates.high["uniform"] < rates.low["stacked"]
