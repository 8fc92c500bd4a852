"""Run a readable search under limits, for its answer."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Unpack

from puzzlewidgets.core.arguments import move_limit
from puzzlewidgets.core.limits import Budget, Limits, Stopped
from puzzlewidgets.core.position import Position
from puzzlewidgets.core.result import Result, Stats, Status
from puzzlewidgets.core.search import ALGORITHMS
from puzzlewidgets.core.steps import Event, Node, Step

NODE_BYTES = 400  # Python's objects for a node and its place in the visited set, roughly


def readable_solve(
    position: Position,
    *,
    max_moves: int | None = None,
    algorithm: str = "bfs",
    visited: bool = True,
    **limits: Unpack[Limits],
) -> Result:
    """Solve a position of any game in plain Python, by "bfs", "dfs", "iddfs" or "astar".

    All but "dfs" return a shortest line. `visited=False` turns the visited set off. It takes
    `time_limit`, `memory_limit`, `cancel` and `progress`, as every search does.
    """
    max_moves = move_limit(max_moves)
    search = steps(position, algorithm, max_moves, visited)
    budget = Budget(**limits)
    node_bytes = NODE_BYTES + 2 * len(str(position))
    layers = Counter({0: 1})
    status, reason = Status.IMPOSSIBLE, ""
    moves: tuple = ()
    try:
        for event, node in search:
            if event is Event.EXPAND:
                budget.spend(1)
                budget.reserve(layers.total() * node_bytes)
            elif event is Event.ADD:
                layers[node.depth] += 1
            elif event is Event.RESTART:
                layers = Counter({0: 1})
            elif event is Event.WIN:
                status, moves = Status.SOLVED, node.line()
    except Stopped as stop:
        status, reason = Status.UNKNOWN, str(stop)
    stats = Stats(budget.expanded, tuple(layers.values()), budget.seconds)
    return Result(status, position, moves, stats, max_moves, reason)


def steps(start: Position, algorithm: str, max_moves: int | None, visited: bool) -> Iterator[Step]:
    """The steps of a search by name, with the cases that need no search taken care of."""
    if not isinstance(start, Position):
        raise TypeError(f"Expected a position, but got {start!r}. Make one with a game's parse.")
    if algorithm not in ALGORITHMS:
        raise ValueError(f"algorithm must be one of {', '.join(ALGORITHMS)}, not {algorithm!r}.")
    if start.solved:
        return iter([(Event.WIN, Node(start))])
    if max_moves == 0:
        return iter([])
    return ALGORITHMS[algorithm](Node(start), math.inf if max_moves is None else max_moves, visited)
