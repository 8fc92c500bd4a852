import math
import random
from dataclasses import dataclass
from itertools import combinations

import pytest

import puzzlewidgets as pw
from puzzlewidgets import kanoodle
from puzzlewidgets.core import NotFound
from puzzlewidgets.core.explanation import message_for_controls
from puzzlewidgets.kanoodle import GAME, PYRAMID
from tests.cases import cases

KNOWN = cases("variants")
SMALL = {"A": "##/#.", "B": "###/#..", "C": "##/##", "D": "##", "E": "#"}  # 14 cells
SETTINGS = {control.name: control.value for control in GAME.controls}
BOARDS = [
    {"outline": "pyramid"},
    {"outline": "triangle"},
    {"kit": "pentominoes"},
    {"outline": (3, 20), "kit": "pentominoes"},
    {"outline": ".|../..|.../.../...", "kit": SMALL},
    {"outline": "#..#/..../..../....", "kit": SMALL},
]


def plain_solutions(case):
    """By the rules alone: the first unused piece must go somewhere."""
    if case.solved:
        return {case}
    moves = [move for move in case.moves() if move.piece == case.unused[0]]
    return {full for move in moves for full in plain_solutions(case.play(move))}


@pytest.mark.parametrize("known", KNOWN["pyramid"] + KNOWN["kits"])
def test_reference_cases(known):
    case = kanoodle.parse(known["case"], kit=known.get("kit", "kanoodle"))
    found = list(kanoodle.solutions(case))
    assert kanoodle.count(case) == len(found) == len(set(found)) == known["solutions"]
    assert kanoodle.solve(case).positions[-1] == (found[0] if found else case)
    for full in found[:: 1 + len(found) // 20]:
        assert kanoodle.parse(str(full)).unused == []
    if 1 < len(found) < 200:
        assert kanoodle.solve(case, number=len(found) - 1).positions[-1] == found[-1]


def test_the_pyramids_placements_keep_each_pieces_distances():
    def distances(points):
        return sorted(round(math.dist(*pair), 6) for pair in combinations(points, 2))

    shapes = {piece.name: distances(piece.spots) for piece in PYRAMID.scene().tray}
    assert len(set(PYRAMID.moves())) == 1646
    for piece, cells in PYRAMID.moves():
        centres = [(r - k / 2, c - k / 2, k / math.sqrt(2)) for k, r, c in cells]
        assert distances(centres) == shapes[piece]


def test_every_pyramid_move_has_a_gesture_whose_way_names_its_orientation():
    scene, poses = PYRAMID.scene(), {}
    assert [text for _, text in scene.labels] == [
        "Top",
        "2×2 layer",
        "3×3 layer",
        "4×4 layer",
        "Base",
    ]
    assert all((row - 1, column) in scene.holes for (row, column), _ in scene.labels)
    assert (scene.size, len(scene.holes)) == ((10, 10), 45)
    for move in PYRAMID.moves():
        gesture = PYRAMID.gesture(move)
        assert PYRAMID.move_for(gesture) == move
        assert gesture.way.startswith("flat") == (move.spots[0][0] == move.spots[-1][0])
        pose = [[a - b for a, b in zip(x, move.spots[0], strict=True)] for x in move.spots]
        assert poses.setdefault((move.piece, gesture.way), pose) == pose
    assert {cell.spot for cell in PYRAMID.play(move).scene().cells} == set(gesture.spots)


def test_an_impossible_pyramid_marks_the_ball_where_it_is_drawn():
    case = kanoodle.parse(".|KK/KK|.../.../...|..../..../..../....|" + "/".join(["....."] * 5))
    result = kanoodle.solve(case)
    assert result.reason.endswith("row 0, column 0 of the top.")
    assert result.spots == (case.scene().labels[0][0],)


@pytest.mark.parametrize("seed", range(24))
def test_the_kernel_agrees_with_the_rules_on_random_kits(seed):
    rng, shapes = (
        random.Random(seed),
        ["##", "###", "##/#.", "##/##", "###/.#.", "##./.##", "##/##/#."],
    )
    kit = dict(zip("AXZ", rng.choices(shapes[1:], k=3), strict=True))
    spare = 14 - "".join(kit.values()).count("#")
    if spare < 1:
        kit["A"], spare = "#", spare + kit["A"].count("#") - 1
    kit["B"] = "##/" * (spare // 2) + "#." * (spare % 2)
    outline = [".|../..|.../.../...", (2, 7), "#..#/..../..../...."][seed % 3]
    case = kanoodle.shake(pieces=seed // 3 % 2, outline=outline, kit=kit, seed=seed)
    expected = plain_solutions(case)
    assert (set(kanoodle.solutions(case)), kanoodle.count(case)) == (expected, len(expected))


def test_the_largest_kit_fills_64_cells_with_16_pieces():
    text = "/".join(a * 4 + b * 4 for a, b in ["AB", "CD", "EF", "GH", "..", "..", "..", ".."])
    case = kanoodle.parse(text, kit=dict.fromkeys("ABCDEFGHIJKLMNOP", "####"))
    assert kanoodle.count(case) == 7 * math.factorial(8)  # bars tile 4×8 in 7 ways
    assert kanoodle.solve(case, number=7 * math.factorial(8) - 1).positions[-1].solved
    assert kanoodle.solve(case.blank()).positions[-1].solved


def test_a_count_too_large_for_the_memo_is_still_exact():
    case = kanoodle.shake(pieces=0, outline=(2, 16), kit=dict.fromkeys("ABCDEFGHIJKLMNOP", "##"))
    total = 1597 * math.factorial(16)  # the tilings are a Fibonacci number
    with pytest.raises(ValueError, match=f"past the last of {total:,} solutions"):
        kanoodle.solve(case, number=total, time_limit=None)


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_shake_and_generate_work_on_any_outline_and_kit(board):
    empty = kanoodle.shake(pieces=0, **board)
    for draw in "pieces", "uniform":
        shaken = kanoodle.shake(draw=draw, seed=1, **board)
        assert (shaken.blank(), len(shaken.unused)) == (empty, len(empty.unused) - 2)
        assert kanoodle.shake(draw=draw, seed=1, **shaken.keywords()) == shaken
    case = kanoodle.generate(pieces_left=3, seed=1, **board)
    assert (case.blank(), len(case.unused), len(plain_solutions(case))) == (empty, 3, 1)
    assert case == kanoodle.generate(pieces_left=3, seed=1, **board) == kanoodle.parse(str(case))


@pytest.mark.parametrize("board", [BOARDS[0], BOARDS[2], BOARDS[4]], ids=str)
def test_sweeps_and_sets_take_an_outline_and_a_kit(board, tmp_path):
    empty = kanoodle.shake(pieces=0, **board)
    sweep = pw.sweep(kanoodle, samples=3, grade=True, workers=1, progress=False, **board)
    for table in sweep, pw.build_set(kanoodle, {3: 2}, progress=False, **board):
        assert {kanoodle.parse(text).blank() for text in table["puzzle"]} == {empty}
        pw.save(table, tmp_path / "table.csv")
        assert pw.verify(pw.load(tmp_path / "table.csv")) == []


@pytest.mark.parametrize("left", range(1, 11))
def test_a_pyramid_challenge_stands_by_itself(left):
    case = kanoodle.generate(pieces_left=left, outline="pyramid", seed=left)
    assert (len(case.unused), kanoodle.count(case)) == (left, 1)
    layers = [layer.split("/") for layer in case.text.split("|")]
    for k, r, c in case.geometry.cells:
        if k < 4 and layers[k][r][c] != ".":
            assert "." not in layers[k + 1][r][c : c + 2] + layers[k + 1][r + 1][c : c + 2]


def test_an_outline_that_cannot_be_filled_has_no_challenge():
    with pytest.raises(NotFound, match="cannot fill this outline"):
        kanoodle.generate(pieces_left=1, outline=(2, 4), kit={"A": "##/##", "B": "###/.#."})


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"outline": "cube"}, "outline must be"),
        ({"outline": (6, 10)}, "60 cells"),
        ({"outline": "pyramid", "kit": "pentominoes"}, "55 cells, but .* cover 60"),
        ({"kit": SMALL, "pieces": 6}, "pieces must be .* to 5"),
    ],
)
def test_a_bad_outline_is_named(bad, cause):
    with pytest.raises(ValueError, match=cause):
        kanoodle.shake(**bad)


def test_a_set_of_challenges_does_not_ignore_draw():
    with pytest.raises(ValueError, match="draw must be"):
        pw.build_set(kanoodle, {3: 1}, draw="nonsense", progress=False)
    with pytest.warns(UserWarning, match="draw had no effect"):
        pw.build_set(kanoodle, {3: 1}, draw="uniform", progress=False)


def test_a_turned_pyramid_is_the_same_and_another_kit_is_not():
    keys = {GAME.canonical(PYRAMID.play(move)) for move in PYRAMID.moves() if move.piece == "J"}
    assert len(keys) == 3 + 2 + 4  # in the base, in the 4×4 layer, and standing
    kits = {"A": "##", "B": "##"}, {"A": "#", "B": "##/#."}
    assert len({GAME.canonical(kanoodle.parse("../..", kit=kit)) for kit in kits}) == 2


def test_the_controls_give_way_to_the_one_that_changed():
    clash = SETTINGS | {"outline": "pyramid", "kit": "pentominoes"}
    assert GAME.deal(GAME.reconcile(clash, "outline"), seed=1).blank() == PYRAMID
    assert GAME.deal(GAME.reconcile(clash, "kit"), seed=1).kit == "pentominoes"


def test_a_failed_deal_names_the_slider():
    with pytest.raises(NotFound) as error:
        GAME.deal(SETTINGS | {"mode": "challenge"}, seed=1, time_limit=0)
    assert message_for_controls(error.value, GAME.parameters).endswith("Lower To place.")


def test_a_subclass_is_answered_by_its_own_moves():
    @dataclass(frozen=True)
    class Upright(kanoodle.Case):
        def moves(self):
            return [move for move in super().moves() if move.spots[0][1] == move.spots[1][1]]

    kit = "A:##,B:##"
    assert (kanoodle.count(kanoodle.Case("../..", kit)), kanoodle.count(Upright("../..", kit))) == (
        4,
        2,
    )
    assert [full.text for full in kanoodle.solutions(Upright("../..", kit))] == ["AB/AB", "BA/BA"]
    assert kanoodle.solve(Upright("../..", kit), number=1).positions[-1].text == "BA/BA"
    assert kanoodle.solve(Upright("....", kit)).status == "impossible"
