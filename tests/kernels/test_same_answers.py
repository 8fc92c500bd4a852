"""A kernel gives the same answers, and does the same work, as plain Python and compiled."""

from itertools import islice

import pytest

from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.kernels import runner

SHAPES = [
    {"blocks": 10, "colors": 3},
    {"blocks": 14, "colors": 2, "size": (4, 6)},
    {"blocks": 12, "colors": 4, "size": (3, 30)},  # a key of several words
    {"blocks": 11, "colors": 3, "vertical": True},
    {"blocks": 13, "colors": 2, "run": 4},
]
FULL_WORD = "....R." + "RR." * 8
# It has 64 cells, so the last one is the sign bit of a word.
CHESSBOARD = {"outline": (8, 8), "kit": dict.fromkeys("ABCDEFGH", "####/####")}


def work(result):
    return result.status, result.moves, result.reason, result.stats.expanded, result.stats.layers


def match3_searches(seed):
    for shape in SHAPES:
        board = match3.random_board(seed=seed, **shape)
        result = match3.solve(board, max_moves=5)
        yield work(result), result.stats.passes
        yield match3.grade(board, max_moves=4)
        yield list(islice(match3.solutions(board, max_moves=4), 50))


def match3_large_boards(seed):
    for blocks, colors, size in (45, 3, (30, 30)), (80, 2, (10, 12)), (60, 16, (8, 20)):
        shape = {"blocks": blocks, "colors": colors, "size": size, "run": 3 + 2 * (colors < 3)}
        yield work(match3.solve(match3.random_board(seed=seed, **shape), max_moves=2))
    yield work(match3.solve(match3.parse(f"{FULL_WORD}/{FULL_WORD}"), max_moves=2))


def match3_generators(seed):
    yield match3.generate(seed=seed, min_moves=3)
    yield match3.generate(seed=seed, blocks=20, colors=4, min_moves=3)
    yield match3.generate(seed=seed, blocks=36, colors=6, size=(7, 7), min_moves=3, max_moves=3)
    yield match3.generate(seed=seed, blocks=18, colors=3, vertical=True, run=4, min_moves=2)


def censuses(seed):
    for shape in {"size": (3, 4 + seed % 2)}, {"size": (4, 3), "vertical": True}:
        counts = match3.census(blocks=6 + seed % 3, colors=2, **shape)
        yield counts, counts.hardest


def kanoodle_searches(seed):
    cases = [
        kanoodle.shake(pieces=3, seed=seed),
        kanoodle.generate(pieces_left=4, seed=seed),
        kanoodle.shake(pieces=3, outline="pyramid", seed=seed),
        kanoodle.shake(pieces=seed % 2, seed=seed, **CHESSBOARD),
    ]
    for case in cases:
        yield case, work(kanoodle.solve(case)), list(islice(kanoodle.solutions(case), 3))
    yield [kanoodle.count(case) for case in cases[:3]]


def blockgrid_searches(seed):
    yield blockgrid.grade(blockgrid.generate(seed=seed))
    yield blockgrid.grade(blockgrid.generate(seed=seed, pieces=2, size=(10, 10), goal="place"))
    yield work(blockgrid.solve(blockgrid.generate(seed=seed, pieces=6, size=(10, 9))))
    yield work(blockgrid.solve(blockgrid.generate(seed=seed, size=(5, 6), goal="place")))


JOBS = [
    match3_searches,
    match3_large_boards,
    match3_generators,
    censuses,
    kanoodle_searches,
    blockgrid_searches,
]
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("job", JOBS)
def test_plain_python_gives_what_machine_code_gives(job, seed, remove_numba):
    compiled = list(job(seed))
    assert runner.all_compiled(match3.GAME.kernels)
    remove_numba()
    assert list(job(seed)) == compiled
    assert not runner.all_compiled(match3.GAME.kernels)


@pytest.mark.parametrize(
    ("game", "start"),
    [
        (match3, match3.random_board(blocks=16, colors=3, seed=2)),
        (kanoodle, kanoodle.shake(pieces=2, seed=1)),
        (blockgrid, blockgrid.GAME.sample(pieces=7, seed=1)),
    ],
    ids=["match3", "kanoodle", "blockgrid"],
)
def test_a_search_switches_to_machine_code_midway(game, start, start_compiling):
    compiled = game.solve(start)
    compiler = start_compiling()
    midway = []

    def finish_compiling(expanded):
        if expanded:
            midway.append(expanded)
            compiler.finish()

    assert work(game.solve(start, progress=finish_compiling)) == work(compiled)
    assert midway[0] < compiled.stats.expanded
    assert runner.runner_for(game.GAME.kernels[0]).settled
