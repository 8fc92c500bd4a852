import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from tests.cases import THREE_MOVES
from tests.widgets.hands import paste, press, screen


def editor_for(position, **options):
    editor = pw.Player(position, edit=True, **options).editor
    editor.worker.wait()
    return editor


def shelf(editor, **request):
    editor.tools._handle_custom_msg(request, [])
    editor.worker.wait()


def take_offer(widget, label):
    widget.status._handle_custom_msg({"label": label}, [])
    widget.worker.wait()


def test_it_solves_each_change_and_keeps_an_invalid_board():
    player = pw.Player(match3.parse("..../RR.R"), edit=True)
    editor = player.editor
    press(editor, "gesture", spots=[(0, 2)], brush="B")
    assert "floating" in editor.status.text
    assert screen(editor)["marks"] == [[0, 2, "problem", ""]]
    press(editor, "play")
    assert (player.position, editor.text.value) == (None, "..B./RR.R")
    press(editor, "gesture", spots=[(0, 2)], brush=".")
    assert editor.status.text.startswith(
        "Can be won in 1 move. There is only one shortest solution."
    )
    for size in [2, 2], [3, 5]:
        shelf(editor, size=size)
    assert editor.text.value == "...../...../RR.R."
    paste(editor, "RR/R")
    assert "differ in length" in editor.status.text
    paste(editor, "R B R\nB B R")  # the spaces could be empty cells
    assert editor.text.value == "...../...../RR.R."
    paste(editor, "rrr\n")
    assert (editor.text.value, "already made" in editor.status.text) == ("RRR", True)
    paste(editor, THREE_MOVES)
    press(editor, "play")
    player.worker.wait()
    assert (str(player.position), player.status.text) == (THREE_MOVES, "Can be won in 3 moves.")


def test_a_stroke_is_one_undo_and_can_be_redone():
    editor = editor_for(match3.parse("....."))
    for column, stroke in (0, 1), (1, 1), (3, 2):
        press(editor, "gesture", spots=[(0, column)], brush="R", stroke=stroke)
    seen = []
    for action in "undo", "undo", "undo", "redo", "redo", "redo":
        press(editor, action)
        seen.append(editor.text.value)
    assert seen == ["RR...", ".....", ".....", "RR...", "RR.R.", "RR.R."]


def test_rules_stay_through_painting_resizing_and_clearing():
    editor = editor_for(match3.parse("RR..", run=4))
    press(editor, "gesture", spots=[(0, 2)], brush="R")
    assert editor.position == match3.parse("RRR.", run=4)
    shelf(editor, size=[2, 4])
    press(editor, "clear")
    assert editor.position == match3.parse("..../....", run=4)
    paste(editor, "R.\n.R vertical=true")
    assert (editor.position, editor.text.value) == (None, "R./.R vertical=true")


def test_the_limit_can_be_looked_past():
    editor = editor_for(match3.parse("R...R...R"), max_moves=4)
    assert editor.status.text.startswith("Impossible within 4 moves")
    take_offer(editor, "Look further")
    assert editor.status.text.startswith("Can be won in 6 moves")


def test_pieces_are_picked_drawn_removed_or_typed():
    editor = editor_for(blockgrid.parse(".../..."))
    press(editor, "gesture", spots=[(0, 0), (0, 1)], brush="#")
    assert (editor.playable, "Pick the pieces" in editor.status.text) == (False, True)
    shelf(editor, pick="##")
    shelf(editor, draw=[[2, 3], [3, 2]])
    assert editor.text.value == "##./... ## .#/#."
    shelf(editor, remove=0)
    assert editor.text.value == "##./... .#/#."
    paste(editor, "##./... #")
    assert editor.status.text.startswith("Can be won in 1 move.")


def test_a_board_that_cannot_be_emptied_points_to_the_other_goal():
    editor = editor_for(blockgrid.parse("#../.../... #"))
    (label,) = editor.status.offers
    take_offer(editor, label)
    assert editor.position == blockgrid.parse("#../.../... #", goal="place")
    assert (editor.status.kind, editor.tools._state["goal"]) == ("solved", "place")
    shelf(editor, goal="clear")
    assert editor.status.kind == "impossible"


@pytest.mark.parametrize("board", [{}, {"outline": "pyramid"}, {"kit": "pentominoes"}])
def test_a_start_is_laid_and_any_of_its_pieces_lifted(board):
    empty = kanoodle.shake(pieces=0, **board)
    moves = kanoodle.solve(empty).moves[:3]
    editor = editor_for(empty.play(moves[0]))
    for gesture in map(empty.gesture, [moves[1], moves[2], moves[2]]):
        press(editor, "gesture", spots=gesture.spots, piece=gesture.piece)
    assert "already" in screen(editor)["caption"]
    press(editor, "gesture", spots=empty.gesture(moves[0]).spots[:1])
    assert editor.position == empty.play(moves[1]).play(moves[2])
    assert editor.status.kind == "solved"
    press(editor, "clear")
    assert editor.position == empty


@pytest.mark.slow
def test_an_outline_is_painted():
    editor = editor_for(kanoodle.shake(pieces=0))
    shelf(editor, outlining=True)
    shelf(editor, size=[7, 8])
    assert "56 cells" in editor.status.text
    press(editor, "gesture", spots=[(0, 0)], brush="#")
    assert editor.position.scene().holes == ((0, 0),)
