import math
import random
import threading
from dataclasses import dataclass
from functools import cache
from itertools import product

import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid
from puzzlewidgets.blockgrid import GAME, compiled_search
from puzzlewidgets.blockgrid.rules import Puzzle, Supply, full_lines
from tests.blockgrid.test_solve import assert_agrees
from tests.cases import cases

SETTINGS = {control.name: control.value for control in GAME.controls}


def random_puzzle(rng, sizes, pieces, hand, goal):
    size, share = rng.choice(sizes), rng.choice([0.3, 0.5, 0.6])
    blocks = frozenset(spot for spot in product(*map(range, size)) if rng.random() < share)
    shapes = [piece.spots for piece in Puzzle(size, blocks, Supply(())).spare_pieces()]
    dealt = rng.choices([*(x for x in shapes if len(x) < 6), ((0, 1), (1, 0))], k=pieces)
    blocks = blocks.difference(*full_lines(blocks, size))
    return Puzzle(size, blocks, Supply(tuple(dealt), 0, hand), goal)


@cache
def fewest_blocks(puzzle):
    after = [fewest_blocks(puzzle.play(move)) for move in puzzle.moves()]
    return min(after, default=math.inf) if puzzle.pieces else len(puzzle.blocks)


@pytest.mark.parametrize("known", cases("variants")["blockgrid"])
def test_reference_cases(known):
    puzzle = blockgrid.parse(known["puzzle"], hand=known["hand"], goal=known["goal"])
    grade, winning = blockgrid.grade(puzzle), known["winning_first_moves"]
    assert (grade.legal_first_moves, grade.winning_first_moves) == (
        known["legal_first_moves"],
        winning,
    )
    assert len(blockgrid.winning_moves(puzzle)) == winning
    assert blockgrid.solve(puzzle).positions[-1].solved == bool(winning)
    assert blockgrid.parse(str(puzzle)) == puzzle


@pytest.mark.parametrize("goal", ["clear", "place"])
@pytest.mark.parametrize("hand", range(1, 6))
def test_the_kernel_agrees_with_the_rules(monkeypatch, hand, goal):
    monkeypatch.setattr(compiled_search, "FIRST_BEAM", 1)
    rng, sizes = random.Random(hand), [(2, 3), (3, 3), (3, 4), (6, 2)]
    puzzles = [random_puzzle(rng, sizes, rng.randint(1, 6), hand, goal) for _ in range(40)]
    puzzles.append(blockgrid.generate(pieces=4, size=(4, 4), hand=hand, goal=goal, seed=hand))
    assert 0 < sum(map(assert_agrees, puzzles)) < len(puzzles)


def test_a_single_hand_is_placed_to_leave_the_fewest_blocks(monkeypatch):
    monkeypatch.setattr(compiled_search, "FIRST_BEAM", 1)
    rng, sizes, solved = random.Random(0), [(3, 3), (4, 4), (5, 4), (7, 3), (2, 10), (6, 6)], 0
    for _ in range(200):
        pieces = rng.randint(1, 4)
        puzzle = random_puzzle(rng, sizes, pieces, max(3, pieces), "place")
        end = blockgrid.solve(puzzle).positions[-1]
        assert (len(end.blocks) if end.solved else math.inf) == fewest_blocks(puzzle)
        solved += end.solved
        fewest_blocks.cache_clear()
    assert 50 < solved < 200


def test_a_limit_keeps_the_best_line_so_far_and_says_so():
    text, cancel = "/".join(["." * 8] * 8) + " .##/##. ##/## ###/.#. #./## ##/.#", threading.Event()
    puzzle = blockgrid.parse(text, hand=5, goal="place")
    result = blockgrid.solve(puzzle, cancel=cancel, progress=lambda n: n > 500 and cancel.set())
    assert result.positions[-1].solved
    assert result.reason.startswith("Another solution may leave fewer blocks.")


def test_a_board_that_cannot_be_emptied_points_to_the_other_goal():
    assert 'goal="place"' in blockgrid.solve(blockgrid.parse("#../.../... #")).reason
    assert blockgrid.solve(blockgrid.parse("#../.../... #", goal="place")).status == "solved"
    assert "goal" not in blockgrid.solve(blockgrid.parse("#./.# ##")).reason


@pytest.mark.parametrize(
    ("text", "caption"),
    [
        ("##./.../... # ###", "1 line cleared. 0 blocks left, but 1 piece still to place."),
        ("##./.../... #", "1 line cleared. Every piece is placed, and the board is empty."),
        ("##./.../#.. #", "1 line cleared. The pieces are used up, with 1 block left."),
        ("##./.../#.. # goal=place", "1 line cleared. Every piece is placed, with 1 block left."),
    ],
)
def test_only_a_win_reads_as_one(text, caption):
    puzzle = blockgrid.parse(text)
    assert puzzle.frames(puzzle.move_named("r0c2:#"))[-1].caption == caption


@pytest.mark.parametrize("hand", range(1, 6))
def test_a_generated_puzzle_keeps_to_its_own_shapes_and_rules(hand):
    shapes = ["#.#/###", [[1, 1]], "#"]
    puzzle = blockgrid.generate(pieces=7, size=(6, 6), shapes=shapes, hand=hand, seed=hand)
    assert {piece.name for piece in puzzle.scene().tray} <= {"#.#/###", "##", "#"}
    assert sum(piece.ready for piece in puzzle.scene().tray) == puzzle.hand == hand
    for position in blockgrid.solve(puzzle).positions:
        assert blockgrid.parse(str(position)) == position


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"hand": 0}, "hand must be"),
        ({"goal": "win"}, "goal must be"),
        ({"shapes": []}, "shapes must be"),
        ({"shapes": ["##", ".."]}, r"shapes\[1\] .* is empty"),
        ({"shapes": ["#" * 9]}, "larger than the 8×8 board"),
    ],
)
def test_a_bad_rule_or_shape_is_named(bad, cause):
    with pytest.raises(ValueError, match=cause):
        blockgrid.generate(**bad)


def test_sweeps_and_sets_take_rules_and_shapes(tmp_path):
    options = {"shapes": ["##", "#./##"], "hand": 2, "goal": "place", "progress": False}
    sweep = pw.sweep(blockgrid, samples=3, grade=True, workers=1, **options)
    for table in sweep, pw.build_set(blockgrid, {2: 2}, **options):
        assert table["puzzle"].str.endswith("hand=2 goal=place").all()
        pw.save(table, tmp_path / "table.csv")
        assert pw.verify(pw.load(tmp_path / "table.csv")) == []


def test_other_rules_never_share_a_key():
    puzzles = [
        blockgrid.parse("#../.../... ##", hand=hand, goal=goal)
        for hand in range(1, 6)
        for goal in ("clear", "place")
    ]
    assert len({*map(GAME.canonical, puzzles)}) == len({*map(str, puzzles)}) == 10


def test_the_rules_controls_apply_to_the_campaign_too():
    assert str(GAME.deal(SETTINGS | {"hand": 2}, seed=1)) == f"{blockgrid.chapters()[0][0]} hand=2"


def test_a_blank_keeps_the_board_and_the_rules_and_takes_any_spare_piece():
    blank = blockgrid.parse("#../.../... ## hand=2").blank()
    assert str(blank) == ".../.../... hand=2"
    for piece in blank.spare_pieces():
        assert blockgrid.parse(f".../.../... {piece.name}").pieces == (piece.spots,)


@pytest.mark.parametrize("rules", [{}, {"goal": "place"}])
def test_any_solved_puzzle_has_a_build(rules):
    puzzle = blockgrid.parse(str(blockgrid.chapters()[4][0]), **rules)
    frames = blockgrid.build_frames(puzzle)
    assert (frames[0].settled.solved, frames[-1].settled.blocks) == (True, puzzle.blocks)
    assert sorted(frames[-1].settled.pieces) == sorted(puzzle.pieces)
    [only] = blockgrid.build_frames(blockgrid.solve(blockgrid.parse("#../.../... #")))
    assert "no build" in only.scene.caption


def test_a_subclass_is_answered_by_its_own_rules():
    @dataclass(frozen=True)
    class AlmostEmpty(Puzzle):
        @property
        def solved(self):
            return not self.pieces and len(self.blocks) <= 1

    base = blockgrid.parse("##./.../#.. #")
    puzzle = AlmostEmpty(base.size, base.blocks, base.supply)
    assert (blockgrid.solve(base).status, blockgrid.solve(puzzle).status) == (
        "impossible",
        "solved",
    )
    assert blockgrid.grade(puzzle) == blockgrid.Grade(6, 2, 1 / 3)
