import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.core import Budget
from puzzlewidgets.core.search import ALGORITHMS
from puzzlewidgets.core.steps import Event
from puzzlewidgets.widgets.trace import listing, record
from tests.cases import THREE_MOVES

BOARD = match3.parse(THREE_MOVES)


@pytest.mark.parametrize("visited", [True, False])
def test_the_table_is_the_readable_searches_own(visited):
    table = pw.SearchView(BOARD, max_moves=4, visited=visited).comparison
    for algorithm in ALGORITHMS:
        result = pw.readable_solve(BOARD, max_moves=4, algorithm=algorithm, visited=visited)
        row = table.loc[algorithm]
        assert (row["moves"], row["expanded"]) == (result.fewest, result.stats.expanded)
        assert (row["duplicates"] > 0) == visited


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_trace_is_a_tree_of_real_moves_with_a_line_for_each_step(algorithm):
    trace, source = record(BOARD, algorithm, 3, True, 10_000, Budget()), listing(algorithm)
    for node, parent in zip(trace.nodes, trace.parents, strict=True):
        before = BOARD if parent < 0 else trace.nodes[parent].position.play(node.move)
        assert node.position == before
    for event in set(trace.events[1:]):
        assert f"yield Event.{Event(event).name}" in source["lines"][source["marks"][event]]


def test_the_largest_frontier_counts_the_last_expansion():
    trace = record(BOARD, "bfs", None, True, 4, Budget())
    assert trace.largest_frontier == trace.events.count(Event.ADD.value) > 1


def test_a_search_that_is_cut_short_is_unknown():
    view = pw.SearchView(BOARD, max_positions=20)
    assert view.comparison.loc["bfs", "status"] == view.status.kind == "unknown"
    assert "max_positions" in view.status.text


def test_an_empty_board_and_no_moves():
    assert set(pw.SearchView(match3.parse("...")).comparison["moves"]) == {0}
    assert set(pw.SearchView(BOARD, max_moves=0).comparison["status"]) == {"impossible"}
