"""The graph of a puzzle's positions, and how far each is from a win.

It needs only a position's own methods. So it also serves a subclass with rules of its own, which no
kernel knows.
"""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import islice

from puzzlewidgets.core.limits import Budget
from puzzlewidgets.core.position import Position
from puzzlewidgets.core.steps import NODE_BYTES, Node

StateGraph = dict[Position, list[Position]]  # where each position's moves lead, in their order
EDGE_BYTES = 48  # what a caller may keep for each move


def reachable(
    start: Position, budget: Budget, *, max_moves: float = math.inf, past_wins: bool = False
) -> Iterator[tuple[Node, list[Node]]]:
    """Each position that can be reached, once and nearest first, with a child for each move.

    A win, or a position that took `max_moves`, has no children.
    """
    queue = deque([Node(start)])
    known = {start: start}  # one object for each position, however often it is met
    edges = 0
    while queue:
        node = queue.popleft()
        children = []
        if node.depth < max_moves and (past_wins or not node.position.solved):
            budget.spend(1)
            budget.reserve(NODE_BYTES * len(known) + EDGE_BYTES * edges)
            children = list(node.children())
        for child in children:
            if child.position not in known:
                known[child.position] = child.position
                queue.append(child)
            child.position = known[child.position]
        edges += len(children)
        yield node, children


def explore(
    start: Position, most: int | None, budget: Budget, *, past_wins: bool = False
) -> StateGraph:
    """The positions that can be reached, nearest first. A graph of `most` may be unfinished."""
    graph: StateGraph = {}
    for node, children in islice(reachable(start, budget, past_wins=past_wins), most):
        graph[node.position] = [child.position for child in children]
    return graph


def depths(graph: StateGraph) -> dict[Position, int]:
    """The fewest moves from the start to each position."""
    return _moves_from(graph, [next(iter(graph))])


def distances(graph: StateGraph, goals: Iterable[Position] = ()) -> dict[Position, int]:
    """The fewest moves within the graph to a win, or to one of `goals`. Nearest come first.

    A position with no way there is left out.
    """
    sources = defaultdict(list)
    for position, afters in graph.items():
        for after in afters:
            sources[after].append(position)
    wins = [position for position in (*graph, *sources) if position.solved]
    return _moves_from(sources, [*wins, *goals])


def _moves_from(graph: StateGraph, origins: list[Position]) -> dict[Position, int]:
    moves_to = dict.fromkeys(origins, 0)
    queue = list(moves_to)
    for position in queue:
        for other in graph.get(position, ()):
            if other not in moves_to:
                moves_to[other] = moves_to[position] + 1
                queue.append(other)
    return moves_to
