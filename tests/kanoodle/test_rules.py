import pytest

from puzzlewidgets import kanoodle
from puzzlewidgets.core import InvalidPuzzle
from puzzlewidgets.core.shapes import cornered, orientations
from puzzlewidgets.kanoodle import Placement
from puzzlewidgets.kanoodle.pieces import kit_of

EMPTY = kanoodle.shake(pieces=0)


def case(*rows):
    return "/".join(row.ljust(11, ".") for row in (*rows, *[""] * 5)[:5])


def test_pieces_turn_and_flip():
    assert len(EMPTY.moves()) == 1789
    shapes = kit_of("kanoodle").shapes.values()
    assert [len(orientations(shape)) for shape in shapes] == [8, 8, 8, 8, 8, 4, 4, 4, 4, 2, 1, 1]
    left, right = case("A", "A", "AA"), case("." * 10 + "A", "." * 10 + "A", "." * 9 + "AA")
    assert kanoodle.count(kanoodle.parse(left)) == kanoodle.count(kanoodle.parse(right)) > 0
    mirrored = cornered([(0, 0), (1, 0), (2, 0), (2, 1)])
    assert any(cornered(move.spots) == mirrored for move in EMPTY.moves() if move.piece == "A")


@pytest.mark.parametrize(
    ("text", "cause", "marked"),
    [
        (case("AAAA"), "piece A .* wrong shape.* Did you mean J", 4),
        (case("BB", "B"), "piece B .* should be the 5 cells", 3),
        (case("KK.KK", "KK.KK"), "piece K .* twice", 8),
        (case("", "..Z"), "'Z' at row 1, column 2", 1),
        (case("#"), "54 cells", 0),
        (case()[:-1], "row 4 has 10 columns", 0),
    ],
)
def test_a_typing_slip_is_named(text, cause, marked):
    with pytest.raises(InvalidPuzzle, match=cause) as error:
        kanoodle.parse(text)
    assert len(error.value.spots) == marked


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Placement("K", ((2, 2), (2, 3), (3, 2), (3, 3))), "already in the case"),
        (Placement("J", ((0, 1), (0, 2), (0, 3), (0, 4))), "overlap K"),
        (Placement("J", ((-1, 5), (0, 5), (1, 5), (2, 5))), "stick out"),
        (Placement("J", ((3, 1), (3, 2), (3, 3))), "not the shape"),
    ],
)
def test_an_illegal_move_says_why(move, cause):
    with pytest.raises(ValueError, match=cause):
        kanoodle.parse(case("KK", "KK")).play(move)


@pytest.mark.parametrize(
    ("text", "cause", "spots"),
    [
        (case(".F", "FF"), "cover the cell at row 0, column 0", ((0, 0),)),
        (case("..A", "AAA"), "pocket of 2 cells", ((0, 0), (0, 1))),
        (case("", "......A", "......A", ".BBB..AA.KK", "..BB.....KK"), "no way to fit all", ()),
    ],
)
def test_an_impossible_start_says_why(text, cause, spots):
    result = kanoodle.solve(kanoodle.parse(text))
    assert (result.status, result.spots) == ("impossible", spots)
    assert cause in result.reason


def test_a_piece_that_fits_nowhere_is_named():
    strip = kanoodle.parse("." * 28 + "/" + "." * 27 + "#")
    assert kanoodle.solve(strip).reason == "There is no room for piece G (light blue)."
