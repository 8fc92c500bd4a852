import pytest

from puzzlewidgets import match3, readable_solve
from tests.cases import THREE_MOVES, cases


@pytest.mark.parametrize("seed", range(40))
def test_the_searches_agree(seed):
    board = match3.random_board(blocks=6 + seed % 3, colors=2, size=(5, 5), seed=seed)
    expected = match3.solve(board, max_moves=3)
    for algorithm in "bfs", "iddfs", "astar", "dfs":
        for visited in True, False:
            result = readable_solve(board, max_moves=3, algorithm=algorithm, visited=visited)
            assert result.status == expected.status
            assert result.positions[-1].solved == (expected.status == "solved")
            assert algorithm == "dfs" or result.fewest == expected.fewest


@pytest.mark.parametrize(
    "case", [case for case in cases("match3") if case["max_moves"] <= 3 or "note" in case]
)
def test_reference_cases(case):
    board = match3.parse(case["board"])
    assert readable_solve(board, max_moves=case["max_moves"]).fewest == case["fewest"]


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "iddfs", "astar"])
def test_without_a_limit_a_lost_board_is_exhausted(algorithm):
    assert readable_solve(match3.parse("RR./BRB"), algorithm=algorithm).status == "impossible"


def test_the_visited_set_and_the_bound_save_work():
    def work(**options):
        return readable_solve(match3.parse("R...R...R"), max_moves=6, **options).stats.expanded

    assert work(algorithm="astar") < work() < work(visited=False)


def test_layers_count_the_positions_at_each_depth():
    board = match3.parse(THREE_MOVES)
    first = {board.play(move) for move in board.moves()} - {board}
    assert readable_solve(board, max_moves=2).stats.layers == (1, len(first))
