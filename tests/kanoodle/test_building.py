"""A pyramid's steps are shown in an order that can be built on the toy."""

from itertools import permutations

import pytest

from puzzlewidgets import kanoodle
from puzzlewidgets.core.frames import solution_frames
from puzzlewidgets.experiments.page import page_data
from puzzlewidgets.experiments.protocol import Protocol
from puzzlewidgets.kanoodle.rules import NO_CLEAN_BUILD, PYRAMID
from puzzlewidgets.play.coach import Coach
from puzzlewidgets.play.run import Run

BUILDABLE = 1040  # the number of a solution whose own order covers a hole


def tucks(start, moves):
    """How many times a ball goes in under one of another piece."""
    there = {cell for cell, at in start.geometry.cells.items() if start.text[at] != "."}
    count = 0
    for move in moves:
        for k, r, c in move.spots:
            count += len(there & {(k - 1, r - i, c - j) for i in (0, 1) for j in (0, 1)})
        there.update(move.spots)
    return count


def test_the_steps_cover_no_hole_where_an_order_allows_it():
    result = kanoodle.solve(PYRAMID, number=BUILDABLE)
    assert tucks(PYRAMID, result.moves) > 0
    frames = solution_frames(result)
    assert not any(PYRAMID.geometry.floating(frame.settled.text) for frame in frames)
    assert frames[-1].settled == result.positions[-1]
    assert not any("under" in frame.scene.caption for frame in frames)


@pytest.mark.parametrize("seed", range(4))
def test_where_none_does_the_steps_say_so_and_tuck_the_least(seed):
    result = kanoodle.solve(start := kanoodle.generate(outline="pyramid", seed=seed))
    shown, _ = start.showing_order(result.moves)
    assert tucks(start, shown) == min(tucks(start, x) for x in permutations(result.moves)) > 0
    captions = [frame.scene.caption for frame in solution_frames(result)]
    assert captions[0].endswith(NO_CLEAN_BUILD)
    assert captions[-1].endswith(NO_CLEAN_BUILD)
    assert any("It goes under" in caption for caption in captions)


def test_hints_and_a_saved_page_keep_to_that_order():
    result = kanoodle.solve(start := kanoodle.shake(outline="pyramid", pieces=1, seed=1))
    shown, _ = start.showing_order(result.moves)
    assert tuple(shown) != result.moves
    run = Run(start)
    while not run.position.solved:
        run = next(Coach().advise(run)).hint().after
    assert tucks(start, run.line) == tucks(start, shown)
    page = page_data(Protocol([start], practice=False), answers=True)
    assert [name for name, _ in page["puzzles"][0]["solution"]] == list(map(str, shown))
