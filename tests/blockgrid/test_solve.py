import random
from functools import cache

import pytest

from puzzlewidgets import blockgrid
from puzzlewidgets.blockgrid import compiled_search
from puzzlewidgets.blockgrid.backwards import build, puzzle_of
from puzzlewidgets.blockgrid.pieces import SHAPES
from puzzlewidgets.blockgrid.rules import Puzzle, Supply, full_lines
from puzzlewidgets.core.shapes import span
from tests.cases import cases


@cache
def plain_chance(puzzle):
    moves = puzzle.moves()
    chances = [plain_chance(puzzle.play(move)) for move in moves]
    return sum(chances) / len(moves) if moves else float(puzzle.solved)


def assert_agrees(puzzle):
    winning = [move for move in puzzle.moves() if plain_chance(puzzle.play(move))]
    assert blockgrid.winning_moves(puzzle) == winning
    chance = pytest.approx(plain_chance(puzzle), rel=1e-9, abs=0)
    assert blockgrid.grade(puzzle).random_win_chance == chance
    result = blockgrid.solve(puzzle)
    assert result.status == ("solved" if winning else "impossible")
    assert result.positions[-1].solved == bool(winning)
    plain_chance.cache_clear()
    return bool(winning)


@pytest.mark.parametrize("known", cases("blockgrid"), ids=lambda known: known["kind"])
def test_reference_cases(known):
    puzzle = blockgrid.parse(known["puzzle"])
    grade, result = blockgrid.grade(puzzle), blockgrid.solve(puzzle)
    assert grade.legal_first_moves == known["legal_first_moves"]
    assert grade.winning_first_moves == known["winning_first_moves"]
    assert result.status == ("solved" if grade.winning_first_moves else "impossible")
    assert result.positions[-1].solved == (result.status == "solved")


def test_the_pruned_kernel_agrees_with_the_rules_on_random_boards(monkeypatch):
    monkeypatch.setattr(compiled_search, "FIRST_BEAM", 1)  # so that a pass has to widen
    rng, solvable = random.Random(0), 0
    for _ in range(600):
        size = rng.choice([(2, 3), (3, 3), (3, 4), (4, 4), (6, 2), (7, 2), (2, 10)])
        fits = [s for s in SHAPES["all"] if span(s)[0] <= size[0] and span(s)[1] <= size[1]]
        blocks = frozenset(
            (r, c) for r in range(size[0]) for c in range(size[1]) if rng.random() < 0.35
        )
        pieces = tuple(rng.choices([*fits, ((0, 1), (1, 0))], k=rng.randint(1, 5)))
        solvable += assert_agrees(
            Puzzle(size, blocks.difference(*full_lines(blocks, size)), Supply(pieces))
        )
    assert 30 < solvable < 570


@pytest.mark.parametrize("seed", range(36))
def test_the_pruned_kernel_agrees_with_the_rules_on_builds(seed):
    size, pieces = [((4, 4), 6), ((5, 5), 4), ((6, 4), 4), ((10, 10), 2)][seed % 4]
    assert assert_agrees(blockgrid.generate(pieces=pieces, size=size, seed=seed))


@pytest.mark.parametrize("size", [(8, 8), (10, 10)])
@pytest.mark.parametrize("pieces", range(1, 10))
def test_every_build_replays_to_a_win(size, pieces):
    rng = random.Random(pieces)
    for _ in range(30):
        while not (steps := build(pieces, size, SHAPES["all"], rng)):
            pass
        puzzle = puzzle_of(steps, Puzzle(size, frozenset(), Supply(())), rng)
        assert blockgrid.parse(str(puzzle)) == puzzle
        if pieces <= 7:
            assert blockgrid.solve(puzzle).positions[-1].solved
        for step in reversed(steps):
            puzzle = puzzle.play(step.move)
        assert puzzle.solved


def test_the_build_frames_end_at_the_generated_puzzle():
    frames = blockgrid.build_frames(pieces=5, seed=3)
    assert frames[-1].settled.blocks == blockgrid.generate(pieces=5, seed=3).blocks


@pytest.mark.parametrize(
    "bad", [{"pieces": 0}, {"pieces": 13}, {"size": (11, 11)}, {"size": (3, 3)}, {"shapes": "x"}]
)
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        blockgrid.generate(**bad)
