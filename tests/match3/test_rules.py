import numpy as np
import pytest

from puzzlewidgets import match3
from puzzlewidgets.core import Gesture, InvalidPuzzle
from puzzlewidgets.match3 import Move
from tests.cases import THREE_MOVES, cases


@pytest.mark.parametrize(
    ("before", "move", "after"),
    [
        ("R../B..", "r0c0-right", ".../BR."),
        ("R../B..", "r1c0-right", ".../RB."),
        ("RB.", "r0c0-right", "BR."),
        ("BR../BR../RBRR", "r2c0-right", "..../..../...."),  # an L
        ("..R../..R../RRBRR/GBRBG", "r2c2-right", "...../...../...BR/GB.BG"),  # a cross
        (".R.../RR.RR", "r0c1-right", "...../....."),
        ("B../R../B../B..", "r1c0-right", ".../.../.../.R."),  # a run made by a fall
        ("G.../B.../R.../B.../B.../G.../G.RR", "r2c0-right", "/".join(["...."] * 7)),
    ],
)
def test_a_move_settles(before, move, after):
    board = match3.parse(before)
    assert str(board.play(board.move_named(move))) == after


def test_a_swap_is_one_move_from_either_side():
    board = match3.parse("RB")
    assert board.moves() == [Move(0, 0, 1)]
    assert board.play(Move(0, 1, -1)) == board.play(Move(0, 0, 1))
    assert board.move_for(Gesture(((0, 1), (0, 0)))) == Move(0, 0, 1)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Move(1, 0, 1), "same color"),
        (Move(1, 0, -1), "cannot leave"),
        (Move(0, 0, 1), "no block at row 0, column 0"),
        (Move(9, 9, 1), "no block"),
        (Move(1, 1, 2), "one cell"),
        ("left", "not a move"),
    ],
)
def test_an_illegal_move_says_why(move, cause):
    with pytest.raises(ValueError, match=cause):
        match3.parse("..../RR..").play(move)


def test_text_may_be_typed_loosely():
    typed = "\r\n\r\n   " + THREE_MOVES.lower().replace("/", "  \r\n\t") + "\r\n \r\n"
    assert str(match3.parse(typed)) == THREE_MOVES
    assert str(match3.parse(THREE_MOVES.replace("/", "/\n"))) == THREE_MOVES


@pytest.mark.parametrize(
    ("text", "cause", "spots"),
    [
        ("R../RB", "row 1 has 2 columns, but row 0 has 3", ()),
        (".R./R..", "row 0, column 1 is floating", ((0, 1),)),
        ("B../RRR", "already made at row 1, column 0", ((1, 0), (1, 1), (1, 2))),
        ("R.7", "'7' at row 0, column 2", ((0, 2),)),
        ("R.ß", "'ß' at row 0, column 2", ((0, 2),)),
        (" \n", "empty", ()),
        ("." * 31, "limit of 30×30", ()),
    ],
)
def test_bad_text_names_the_cause(text, cause, spots):
    with pytest.raises(InvalidPuzzle, match=cause) as error:
        match3.parse(text)
    assert error.value.spots == spots


def test_frames_show_each_phase():
    board = match3.parse("B.../R.../B.../B.RR")
    assert [scene.caption for scene in board.frames(Move(1, 0, 1))] == [
        "Red at row 1, column 0 slides right.",
        "Blocks fall.",
        "6 blue and red blocks line up.",
        "They clear. The board is empty.",
    ]
    cascade = match3.parse("G.../B.../R.../B.../B.../G.../G.RR").frames(Move(2, 0, 1))
    assert "Cascade 1: 3 green blocks line up." in [scene.caption for scene in cascade]


def test_shifted_mirrored_and_recolored_boards_are_the_same_puzzle():
    def key(text):
        return match3.GAME.canonical(match3.parse(text))

    assert key("R..../BB.R.") == key(".R.../.BB.R") == key("...R/R.BB") == key("G.../YY.G")
    assert key("R.../BB.R") != key("R.../BBR.")
    assert len({key("R../BB."), key("R../BB. vertical=true"), key("R../BB. run=4")}) == 3


@pytest.mark.parametrize(
    "case", [c for c in cases("typed") if c["game"] == "match3"], ids=lambda case: case["kind"]
)
def test_boards_as_people_type_them(case):
    try:
        read = str(match3.parse(case["typed"]))
    except InvalidPuzzle as error:
        read = case["clean"] if case.get("or_refused", "\0") in str(error) else error
    assert read == case["clean"]


def test_numbers_are_colors_in_the_palettes_order():
    assert str(match3.parse(np.array([[0, 12], [1, 3]]), run=4)) == ".N/RG run=4"


def test_rules_follow_the_grid_and_keywords_override_them():
    board = match3.parse(".PYP./.YPY.", vertical=True)
    assert str(board) == ".PYP./.YPY. vertical=true"
    assert match3.parse(str(board)) == board != match3.parse(str(board), vertical=False)
    assert str(board.blank()) == "...../..... vertical=true"
    assert board.keywords() == {
        "blocks": 6,
        "colors": 2,
        "size": (2, 5),
        "vertical": True,
        "run": 3,
    }
    assert "above or below" in board.instructions()
    assert "four or more" in match3.parse("RRR", run=4).instructions()


@pytest.mark.parametrize("bad", [{"run": 2}, {"run": 6}, {"vertical": "yes"}, {"hand": 2}])
def test_a_bad_rule_is_named(bad):
    with pytest.raises((ValueError, TypeError), match=next(iter(bad))):
        match3.parse("RB", **bad)


def test_only_a_long_enough_line_clears():
    assert str(match3.parse("RR.R.R run=4").replay("r0c3-left")) == "RRR..R run=4"
    assert match3.parse("RRR.R run=4").replay("r0c4-left").solved
    with pytest.raises(InvalidPuzzle, match="run of four"):
        match3.parse("RRRR run=4")


def test_a_swap_has_a_name_and_a_gesture_from_either_block():
    board = match3.parse(".PYP./.YPY. vertical=true")
    up = board.move_named("r1c2-up")
    assert board.gesture(up) == Gesture(((1, 2), (0, 2)))
    assert board.move_for(Gesture(((0, 2), (1, 2)))) == board.move_named("r0c2-down") == up
    assert board.move_named("r0c2-left") == board.move_named("r0c1-right")
    assert board.frames(up)[0].caption == "Purple at row 1, column 2 swaps with yellow above it."
    assert board.play(up).solved


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("R./B.", "r1c0-up", "one cell left or right"),
        ("R./B.", "r0c0-down", "one cell left or right"),
        ("../B. vertical=true", "r1c0-up", "cannot move up"),
        ("../B. vertical=true", "r0c0-down", "no block"),
        ("B./B. vertical=true", "r0c0-down", "same color"),
        ("R./B. vertical=true", "r1c0-down", "swaps up or down"),
        ("R./B.", "r1c1-left", "no block"),
        ("R./B.", "left", "named like"),
    ],
)
def test_a_bad_name_says_why(text, name, cause):
    with pytest.raises(ValueError, match=cause):
        match3.parse(text).replay(name)
