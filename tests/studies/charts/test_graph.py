import pytest
from matplotlib.figure import Figure

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.core import Budget
from puzzlewidgets.core.state_graph import distances, explore
from tests.cases import THREE_MOVES


def plot(text, **options):
    return pw.plot_graph(match3.parse(text), ax=Figure().subplots(), **options)


def test_distances_are_the_solvers():
    graph = explore(match3.parse(THREE_MOVES), 10_000, Budget())
    far = distances(graph)
    assert [far.get(at) for at in graph] == [match3.solve(at).fewest for at in graph]


def test_every_position_has_a_place_of_its_own_and_the_path_runs_down_to_the_win():
    ax = plot(".RR/.BB/.BR")
    _, won, dead = ax.collections
    assert ax.get_title() == "51 positions, 27 dead ends: won in 3 moves"
    assert len({tuple(spot) for dots in (won, dead) for spot in dots.get_offsets()}) == 51
    assert len(dead.get_offsets()) == 27
    assert list(won.get_array()) == list(won.get_offsets()[:, 1].round())
    assert ax.lines[0].get_xydata().round().tolist() == [[0, 3], [1, 2], [2, 1], [3, 0]]


@pytest.mark.parametrize(("text", "title"), [("RR./BRB", "impossible"), ("...", "won in 0 moves")])
def test_a_lost_board_and_a_won_one(text, title):
    assert plot(text).get_title().endswith(title)


def test_a_graph_too_large_to_read_is_refused():
    plot(".RR/.BB/.BR", max_positions=51)
    with pytest.raises(ValueError, match=r"more than 50 positions.*max_positions"):
        plot(".RR/.BB/.BR", max_positions=50)
