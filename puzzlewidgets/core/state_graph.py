"""The graph of a puzzle's positions, and how far each is from a win."""

from collections import defaultdict
from collections.abc import Iterable

from puzzlewidgets.core.limits import Budget
from puzzlewidgets.core.position import Position
from puzzlewidgets.core.steps import Node

StateGraph = dict[Position, list[Position]]  # where each position's moves lead, in their order


def explore(start: Position, most: int, budget: Budget, *, past_wins: bool = False) -> StateGraph:
    """The positions that can be reached, nearest first. A graph of `most` may be unfinished."""
    graph: StateGraph = {}
    met, known = [start], {start: start}  # one object for each position, however often it is met
    for position in met:
        if len(graph) == most:
            break
        budget.spend(1)
        graph[position] = []
        for child in Node(position).children() if past_wins or not position.solved else ():
            if child.position not in known:
                known[child.position] = child.position
                met.append(child.position)
            graph[position].append(known[child.position])
    return graph


def depths(graph: StateGraph) -> dict[Position, int]:
    """The fewest moves from the start to each position."""
    return _spread(graph, [next(iter(graph))])


def distances(graph: StateGraph, goals: Iterable[Position] = ()) -> dict[Position, int]:
    """The fewest moves within the graph to a win, or to one of `goals`. Nearest come first.

    A position with no way there is left out.
    """
    sources = defaultdict(list)
    for position, afters in graph.items():
        for after in afters:
            sources[after].append(position)
    return _spread(sources, [*(at for at in (*graph, *sources) if at.solved), *goals])


def _spread(graph: StateGraph, origins: list[Position]) -> dict[Position, int]:
    far = dict.fromkeys(origins, 0)
    met = list(far)
    for position in met:
        for other in graph.get(position, ()):
            if other not in far:
                far[other] = far[position] + 1
                met.append(other)
    return far
