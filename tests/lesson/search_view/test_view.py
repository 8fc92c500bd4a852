import pytest
import traitlets

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.core import Budget
from puzzlewidgets.core.search import ALGORITHMS
from puzzlewidgets.core.steps import Step
from puzzlewidgets.lesson.search_view.grid_walk import walk
from puzzlewidgets.lesson.search_view.trace import record, record_own
from tests.cases import THREE_MOVES
from tests.lesson import bank
from tests.lesson.course import edited, function, named

BOARD = match3.parse(THREE_MOVES)


@pytest.mark.parametrize("visited", [True, False])
def test_the_table_is_the_readable_searches_own(visited):
    table = pw.SearchView(BOARD, max_moves=4, visited=visited).comparison
    assert list(table.index) == ["bfs", "dfs", "iddfs", "astar"]
    for algorithm in table.index:
        result = pw.readable_solve(BOARD, max_moves=4, algorithm=algorithm, visited=visited)
        row = table.loc[algorithm]
        assert (row["moves"], row["expanded"]) == (result.fewest, result.stats.expanded)
        assert (row["duplicates"] > 0) == visited


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_trace_is_a_tree_of_real_moves_with_a_line_for_each_step(algorithm):
    trace = record(BOARD, algorithm, 3, True, 10_000, Budget())
    for node, parent in zip(trace.nodes, trace.parents, strict=True):
        before = BOARD if parent < 0 else trace.nodes[parent].position.play(node.move)
        assert node.position == before
    for step, line in zip(trace.steps[1:], trace.lines[1:], strict=True):
        assert f"yield {Step(step)}" in trace.source[line]


def test_the_largest_frontier_counts_the_last_expansion():
    trace = record(BOARD, "bfs", None, True, 4, Budget())
    assert trace.largest_frontier == trace.steps.count(Step.ADD.value) > 1


def test_a_search_that_is_cut_short_is_unknown():
    view = pw.SearchView(BOARD, max_positions=20)
    assert view.comparison.loc["bfs", "status"] == view.status.kind == "unknown"
    assert "max_positions" in view.status.text


def test_an_empty_board_and_no_moves():
    assert set(pw.SearchView(match3.parse("...")).comparison["moves"]) == {0}
    assert set(pw.SearchView(BOARD, max_moves=0).comparison["status"]) == {"impossible"}


@pytest.mark.parametrize("algorithm", ["astar", "greedy"])
def test_ranks_give_the_order_in_which_the_heap_empties(algorithm):
    trace = record(named("maze"), algorithm, None, True, 10_000, Budget(), named("crow"))
    ranks, heap = trace.ranks(), {0}
    for step, node in zip(map(Step, trace.steps), trace.subjects, strict=True):
        if step is Step.ADD:
            heap.add(node)
        elif step in (Step.EXPAND, Step.SKIP):
            assert node == min(heap, key=ranks.__getitem__)
            heap.remove(node)


def own(code, board=BOARD):
    return record_own(board, function("bfs", code), 5_000, Budget(time_limit=None))


def expansions(trace):
    steps = zip(trace.steps, trace.subjects, strict=True)
    return [trace.nodes[node] for step, node in steps if step == Step.EXPAND.value]


@pytest.mark.parametrize("code", bank.RIGHT["bfs"], ids=range(len(bank.RIGHT["bfs"])))
def test_any_right_bfs_is_drawn_layer_by_layer(code):
    trace = own(code)
    assert trace.result.fewest == 3
    assert Step(trace.steps[-1]) is Step.WIN
    assert trace.nodes[trace.subjects[-1]].depth == 3
    depths = [node.depth for node in expansions(trace)]
    assert depths == sorted(depths)
    assert own(code, match3.parse("RR./BRB")).result.status == "impossible"


def test_a_students_search_has_the_steps_of_the_readable_one_that_it_equals():
    for visited, test in (True, "after not in visited"), (False, "True"):
        code = edited("bfs", "if after not in visited", f"{bank.EARLY_WIN}if {test}")
        mine, ours = own(code), record(BOARD, "bfs", None, visited, 5_000, Budget())
        paths = [[node.path() for node in expansions(trace)] for trace in (mine, ours)]
        assert paths[0] == paths[1]
        assert not visited or mine.summary() == ours.summary()


def test_pop_is_seen_diving():
    depths = [node.depth for node in expansions(own(edited("bfs", "popleft()", "pop()")))]
    assert depths[:3] == [0, 1, 2]


def test_a_recursive_search_is_drawn_with_its_own_lines():
    def dive(board, left=3):
        for move in board.moves() if left else ():
            after = board.play(move)
            if (path := [] if after.solved else dive(after, left - 1)) is not None:
                return [move, *path]
        return None

    trace = record_own(BOARD, dive, 5_000, Budget())
    assert trace.nodes[trace.subjects[-1]].path() == trace.result.moves
    assert "board.play(move)" in trace.source[trace.lines[2]]
    assert "after.solved" in trace.source[trace.lines[-1]]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("lambda board: ...", "Not answered"),
        ("lambda board: []", "Is a move missing"),
        ("lambda board: None", "before it has ruled out a win"),
        (edited("bfs", "queue.append", "queue.push"), "raised AttributeError"),
        pytest.param(
            edited("bfs", "queue.popleft()", "queue[0]"), "did not end", marks=pytest.mark.slow
        ),
        (bank.WHILE.format("bfs"), "did not end"),
    ],
    ids=range(6),
)
def test_a_function_that_fails_is_unknown_and_the_view_says_why(code, words):
    view = pw.SearchView(BOARD, algorithm=function("bfs", code), time_limit=None)
    assert view.comparison["status"].to_dict() == {"yours": "unknown"} | dict.fromkeys(
        ["bfs", "dfs", "iddfs", "astar"], "solved"
    )
    assert words in view.status.text


@pytest.mark.parametrize(
    ("heuristic", "words"),
    [
        (lambda board: 9, "overshoots"),
        (lambda board: ..., "Not answered"),
        (lambda board: 1 / 0, "ZeroDivisionError"),
        (lambda board: 0, "Solved in 3 moves"),
    ],
)
def test_a_heuristic_opens_on_a_star_and_adds_greedy(heuristic, words):
    view = pw.SearchView(BOARD, heuristic=heuristic)
    assert list(view.comparison.index) == list(ALGORITHMS)
    assert view.algorithm.value == "astar"
    assert words in view.status.text


def test_a_heuristic_that_is_not_written_yet_says_only_that():
    view = pw.SearchView(named("maze"), heuristic=lambda maze: ...)
    assert view.result.status == "unknown"
    assert view.status.text.startswith("Not answered yet.")


def test_an_endless_heuristic_meets_the_time_limit():
    view = pw.SearchView(BOARD, heuristic=function("h", bank.WHILE.format("h")), time_limit=0.1)
    assert view.comparison.loc["astar", "status"] == "unknown"
    assert "time limit" in view.status.text


def test_only_a_walk_over_a_grid_is_flooded():
    def positions(start):
        return [node.position for node in record(start, "bfs", None, True, 2_000, Budget()).nodes]

    mazes = positions(named("maze"))
    ground, spots = walk(mazes)
    assert spots == [maze.spot for maze in mazes]
    assert {cell.look.name for cell in ground.cells} == {"wall", "exit"}
    assert walk(positions(named("tiles"))) is walk(positions(BOARD)) is None


def test_the_position_can_be_linked_and_the_result_observed():
    leader, view, seen = pw.SearchView(BOARD), pw.SearchView(BOARD), []
    assert view.result.fewest == 3
    view.observe(lambda change: seen.append(change.new.fewest), "result")
    traitlets.dlink((leader, "position"), (view, "position"))
    leader.position = match3.parse("RR.R")
    assert set(view.comparison["moves"]) == {1}
    assert seen == [1]


def test_a_students_a_star_is_given_the_heuristic_or_else_the_bound():
    def yours(start, **options):
        view = pw.SearchView(start, algorithm=named("astar"), time_limit=None, **options)
        return view.comparison.loc["yours"]

    crow, walk = (yours(named("maze"), heuristic=named(name)) for name in ("crow", "walk"))
    assert crow["moves"] == walk["moves"] == 23
    assert walk["expanded"] < crow["expanded"]
    assert yours(BOARD)["moves"] == 3
