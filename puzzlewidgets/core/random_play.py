"""The grades that any game has: how its first moves fare, and how often random play wins."""

from dataclasses import dataclass
from math import fsum

from puzzlewidgets.core.limits import Budget
from puzzlewidgets.core.position import Position
from puzzlewidgets.core.state_graph import StateGraph, distances, reachable


@dataclass(frozen=True)
class RandomPlay:
    legal_first_moves: int
    winning_first_moves: int  # those that still allow a win within the move limit
    random_win_chance: float  # if each move is chosen evenly among the legal ones


def random_play(start: Position, max_moves: int, budget: Budget) -> RandomPlay:
    """Exact, from the position's own `moves` and `play`. A limit raises Stopped."""
    if start.solved:
        return RandomPlay(0, 0, 1.0)
    graph: StateGraph = {}
    for node, children in reachable(start, budget, max_moves=max_moves):
        graph[node.position] = [child.position for child in children]
    to_win = distances(graph)
    legal = len(start.moves())
    if start not in to_win or to_win[start] > max_moves:
        return RandomPlay(legal, 0, 0.0)
    winning = sum(after in to_win and to_win[after] < max_moves for after in graph[start])

    # Work backwards: the chances with one more move left follow from those before.
    wins = {position: 1.0 for position in to_win if position.solved}
    chances = wins
    for moves_left in range(1, max_moves + 1):
        budget.spend()
        later = chances
        chances = dict(wins)
        for position, needed in to_win.items():
            if 0 < needed <= moves_left:
                afters = graph[position]
                chances[position] = fsum(later.get(after, 0) for after in afters) / len(afters)
    return RandomPlay(legal, winning, chances[start])
