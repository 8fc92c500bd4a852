import nbformat
import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.lesson.handout import student_copy
from tests.lesson.course import FIRST, ROOT, SECOND, folded, named


@pytest.mark.parametrize("path", [FIRST, SECOND], ids=lambda path: path.stem)
def test_a_students_copy_has_the_whole_lesson_and_no_answer(path):
    text = student_copy(path.read_text(encoding="utf-8"))
    copy, whole = nbformat.reads(text, 4), nbformat.read(path, 4)
    nbformat.validate(copy)
    lesson = [cell.source for cell in whole.cells if "<details>" not in cell.source]
    assert [cell.source for cell in copy.cells] == lesson
    dropped = [cell.source for cell in whole.cells if cell.source not in lesson]
    assert len(dropped) == len(folded(path)) >= 4
    assert all(x.startswith("<details>") and x.endswith("</details>") for x in dropped)
    assert not any(cell.get("outputs") for cell in copy.cells)
    assert student_copy(text) == text


def test_a_notebook_without_answers_is_copied_as_it_is():
    text = (ROOT / "notebooks/01_explore.ipynb").read_text(encoding="utf-8")
    assert student_copy(text) == text


@pytest.mark.slow
def test_the_first_lessons_counts_of_sequences_are_true():
    wide, text = match3.parse("R...R...R"), FIRST.read_text(encoding="utf-8")
    counts = [named("count_lines")(wide, n) for n in range(7)]
    assert " | ".join(f"{count:,}" for count in counts) in text
    view = pw.SearchView(wide, visited=False)
    expanded = view.comparison.loc["bfs", "expanded"]
    assert f"{sum(counts[:5])} + {expanded - sum(counts[:5])} = {expanded}" in text
    assert "2,986 met" in view.status.text


def test_the_maze_shows_what_the_second_lesson_claims():
    maze, crow = named("maze"), named("crow")
    bfs = pw.readable_solve(maze)
    greedy, astar = (
        pw.readable_solve(maze, algorithm=a, heuristic=crow) for a in ("greedy", "astar")
    )
    assert bfs.fewest == astar.fewest < greedy.fewest
    assert greedy.stats.expanded < astar.stats.expanded < bfs.stats.expanded
    with pytest.warns(UserWarning, match=f"missed a win in {bfs.fewest} moves"):
        pw.readable_solve(maze, algorithm="astar", heuristic=named("bold"))
