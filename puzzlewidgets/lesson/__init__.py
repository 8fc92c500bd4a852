"""Checks for the exercises of the two lessons and the homework.

Each runs a student's function, and prints whether it is right, or else the board that fails and
what the function did there. With `strict=True` a wrong or missing answer raises AssertionError.
`seed`, a number or a name, chooses other boards. `borrow=False` refuses an answer that calls the
library's own searches or bound.
"""

from puzzlewidgets.lesson.breadth import check_layer, check_lines, check_neighbors
from puzzlewidgets.lesson.heuristics import check_bound, check_heuristic, contest
from puzzlewidgets.lesson.searches import check_astar, check_bfs

__all__ = [
    "check_astar",
    "check_bfs",
    "check_bound",
    "check_heuristic",
    "check_layer",
    "check_lines",
    "check_neighbors",
    "contest",
]
