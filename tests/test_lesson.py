import re
from pathlib import Path

import nbformat
import pytest

from puzzlewidgets import lesson

NOTEBOOK = nbformat.read(Path(__file__).parent.parent / "notebooks/02_how_bfs_works.ipynb", 4)
ANSWERS = "\n".join(
    code for cell in NOTEBOOK.cells for code in re.findall(r"(?s)```python\n(.*?)```", cell.source)
)
CHECKS = {
    "neighbors": lesson.check_neighbors,
    "next_layer": lesson.check_layer,
    "count_lines": lesson.check_lines,
    "bfs": lesson.check_bfs,
    "bound": lesson.check_bound,
}


def feedback(capsys, name, right="", wrong=""):
    assert right in ANSWERS
    exec(ANSWERS.replace(right, wrong), names := {})
    CHECKS[name](names[name])
    return capsys.readouterr().out


@pytest.mark.parametrize("name", CHECKS)
def test_the_folded_answers_pass_and_blanks_wait(capsys, name):
    assert feedback(capsys, name).startswith("✓")
    CHECKS[name](lambda *_: ...)
    assert capsys.readouterr().out.startswith("Not answered")


def test_a_search_that_plays_a_move_again_is_still_right(capsys):
    again = "after = board.play(move) and board.play(move) and board.play(move)"
    assert feedback(capsys, "bfs", "after = board.play(move)", again).startswith("✓")


@pytest.mark.parametrize(
    ("name", "right", "wrong", "advice"),
    [
        ("neighbors", "{board.play(move) for move", "{move for move", "a set of boards"),
        ("neighbors", "board.moves()}", "board.moves()[1:]}", "Try every move"),
        ("next_layer", " - seen", "", "seen before"),
        ("count_lines", "return 1", "return 0", "one line of no moves"),
        ("bfs", "popleft()", "pop()", "not the newest"),
        ("bfs", "if after not in visited", "if True", "visited"),
        ("bfs", "[*line, move]", "[move, *line]", "backwards"),
        ("bfs", "return None", "return []", "Return None"),
        ("bfs", "queue.append", "queue.push", "raised AttributeError"),
        ("bound", "min(columns) - 2", "min(columns)", "throw that win away"),
        ("bound", "if len(columns) == 3", "if True", "throw that win away"),
        ("bound", "best = max(best, max", "best += max(0, max", "throw that win away"),
        ("bound", "return best", "return 0", "cut nothing"),
    ],
)
def test_common_mistakes_get_advice(capsys, name, right, wrong, advice):
    text = feedback(capsys, name, right, wrong)
    assert text.startswith("✗")
    assert advice in text
