"""Each kind of step of a student's search highlights the line that does it."""

import runpy
from collections import defaultdict
from functools import partial

import pytest

from puzzlewidgets import match3
from puzzlewidgets.core import Budget
from puzzlewidgets.core.steps import Step
from puzzlewidgets.lesson.search_view.trace import record_own
from tests.cases import THREE_MOVES
from tests.lesson.course import ANSWERS

BOARD = match3.parse(THREE_MOVES)

# Each line that should be highlighted is marked with its kind of step.
WITH_HELPERS = """
def neighbors(board):
    found = []
    for move in board.moves():
        after = board.play(move)
        found.append((move, after))
    return found

def search(start):
    queue, seen = [(start, [])], {start}
    while queue:
        board, path = queue.pop(0)  # EXPAND
        if board.solved:  # WIN
            return path
        for move, after in neighbors(board):
            if after in seen:  # DUPLICATE
                continue
            queue.append(  # ADD
                (after, [*path, move])
            )
            seen.add(after)
"""
BY_LAYERS = """
def layers(start):
    layer, paths = [start], {start: []}
    while layer:
        following = []
        for board in layer:  # EXPAND
            for move in board.moves():
                after = board.play(move)
                if after.solved:  # WIN
                    return [*paths[board], move]
                if after not in paths:  # DUPLICATE
                    paths[after] = [*paths[board], move]
                    following.append(after)  # ADD
        layer = following

def search(start):
    return layers(start)
"""
RECURSIVE = """
def search(start):
    seen = set()

    def visit(board):
        if board in seen:  # DUPLICATE
            return None
        seen.add(board)
        if board.solved:  # WIN
            return []
        for move in board.moves():  # EXPAND
            path = visit(board.play(move))  # ADD
            if path is not None:
                return [move, *path]

    return visit(start)
"""


@pytest.fixture
def highlights(tmp_path):
    """For the source of a search, the lines that each kind of step highlights."""

    def find(source, name, board=BOARD):
        (tmp_path / "answer.py").write_text(source)
        search = runpy.run_path(str(tmp_path / "answer.py"))[name]
        trace = record_own(board, search, 5_000, Budget())
        assert trace.result.status == "solved"
        lines = defaultdict(set)
        for step, line in zip(trace.steps[1:], trace.lines[1:], strict=True):
            lines[Step(step).name].add(trace.source[line].strip())
        return lines

    return find


@pytest.mark.parametrize("source", [WITH_HELPERS, BY_LAYERS, RECURSIVE], ids=range(3))
def test_searches_of_other_shapes(highlights, source):
    marked = [line.strip() for line in source.splitlines() if "#" in line]
    board = match3.parse(".RR/.BB/.BR")
    assert highlights(source, "search", board) == {line.split("# ")[1]: {line} for line in marked}


def test_the_lessons_breadth_first_search(highlights):
    lines = highlights(f"from collections import deque\n{ANSWERS['bfs']}", "bfs")
    [taken], [added], [dropped] = lines["EXPAND"], lines["ADD"], lines["DUPLICATE"]
    assert "queue.popleft()" in taken
    assert added.startswith("queue.append(")
    assert dropped == "if after not in visited:"


def test_the_lessons_a_star(highlights):
    lines = highlights(ANSWERS["astar"], "astar")
    [taken], [added], [dropped] = lines["EXPAND"], lines["ADD"], lines["DUPLICATE"]
    assert "heappop" in taken
    assert "heappush" in added
    assert dropped.startswith("if after not in best")


def test_a_function_with_no_source_highlights_nothing():
    trace = record_own(BOARD, partial(lambda board: [board.play(board.moves()[0])]), 50, Budget())
    assert "not available" in trace.source[0]
    assert set(trace.lines[1:]) == {-1}
