"""Checks for the exercises of the two lessons and the homework, and the lessons' figures.

Each check runs a student's function and prints whether it is right. For a wrong one, it shows the
board that fails and says what the function did there.
"""

from puzzlewidgets.lesson.breadth import check_layer, check_lines, check_neighbors
from puzzlewidgets.lesson.figures import draw_boards, draw_graph, draw_layers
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
    "draw_boards",
    "draw_graph",
    "draw_layers",
]


def __dir__() -> list[str]:
    """Tab offers the public names alone, without the modules that hold them."""
    return list(__all__)
