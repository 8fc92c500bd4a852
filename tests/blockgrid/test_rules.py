import pytest

from puzzlewidgets import blockgrid
from puzzlewidgets.blockgrid.pieces import SHAPES


def test_there_are_37_shapes():
    assert (len(set(SHAPES["all"])), len(SHAPES["straight"])) == (37, 9)


def test_a_row_and_a_column_clear_together_and_nothing_falls():
    assert str(blockgrid.parse(".##/#../#.# #").replay("r0c0:#")) == ".../.../..#"


def test_the_next_set_waits_until_this_one_is_used():
    puzzle = blockgrid.parse("..../..../..../.... # # ## ###")
    assert len(puzzle.moves()) == 16 + 12
    after = puzzle.replay("r0c0:# r1c1:#")
    assert str(after) == "#.../.#../..../.... - - ## ###"
    with pytest.raises(ValueError, match="not a legal move"):
        after.replay("r3c0:###")
    assert after.replay("r2c0:## r3c0:###").pieces == ()


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_pieces_may_come_one_row_to_a_line(gap):
    for puzzle in blockgrid.chapters()[4]:
        assert blockgrid.parse(str(puzzle).replace(" ", gap).replace("/", "\n")) == puzzle


def test_an_empty_board_with_pieces_left_is_no_win():
    assert not blockgrid.parse("##./.../... # ###").replay("r0c2:#").solved


def test_no_loss_is_declared_where_a_clear_or_another_order_makes_room():
    puzzle = blockgrid.parse("##./#.#/... ###/### # #")
    assert {len(move.shape) for move in puzzle.moves()} == {1}  # the first piece fits nowhere yet
    result = blockgrid.solve(puzzle)
    assert (result.status, len(result.moves[-1].shape)) == ("solved", 6)


@pytest.mark.parametrize(
    "text",
    ["##.\r\n...\r\n...\r\n\r\n#  ###", "  ##.\n  ...\n  ... # ###\n", "##./\n.../\n...\n# ###"],
)
def test_text_may_be_typed_loosely(text):
    assert str(blockgrid.parse(text)) == "##./.../... # ###"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("###/.../... #", "already full: row 0"),
        (".#./.#./.#. #", "already full: column 1"),
        (".../.../... # ../..", r"Piece 2 \(../..\) is empty"),
        (".../.../... ####", "Piece 1 is 1×4, larger than the 3×3 board"),
        (".../.../... #x", "Piece 1: 'x' at row 0, column 1"),
        ("...\n..\n... #", "row 1 has 2 columns"),
        ("", "empty"),
        (".../.../...\n##\n##", "one piece or two"),
    ],
)
def test_bad_text_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        blockgrid.parse(text)


def test_a_supplys_hands_keep_their_released_name():
    supply = blockgrid.parse("..../..../..../.... - ## # ###").supply
    assert [len(hand) for hand in supply.hands] == [2, 1]
    assert supply.sets == supply.hands
