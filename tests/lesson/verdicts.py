"""Run an exercise's check on an answer's source."""

import io
from contextlib import redirect_stdout

from puzzlewidgets import lesson
from tests.lesson.course import function, named

CHECKS = {
    "neighbors": lesson.check_neighbors,
    "next_layer": lesson.check_layer,
    "count_lines": lesson.check_lines,
    "bfs": lesson.check_bfs,
    "bound": lesson.check_bound,
    "astar": lesson.check_astar,
    "walk": lambda h, **how: lesson.check_heuristic(h, named("maze"), beat=named("crow"), **how),
    "slides": lambda h, **how: lesson.check_heuristic(
        h, named("Tiles")("12345678."), beat=named("misplaced"), **how
    ),
}


def verdict(name, code, **options):
    """What the check prints."""
    with redirect_stdout(io.StringIO()) as printed:
        CHECKS[name](function(name, code), **options)
    return printed.getvalue()
