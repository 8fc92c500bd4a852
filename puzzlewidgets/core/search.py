"""The searches, written to be read. Each works on any position and yields every step it takes.

`readable_solve` runs one for its answer, and the search view draws the same steps.
"""

import heapq
import math
from collections import deque
from collections.abc import Callable, Iterator
from itertools import count

from puzzlewidgets.core.steps import Event, Node, Step


def breadth_first(start: Node, limit: float, remember: bool = True) -> Iterator[Step]:
    """Try all lines of one move, then of two, and so on."""
    queue = deque([start])
    visited = {start.position}
    while queue:
        node = queue.popleft()
        yield Event.EXPAND, node
        for child in node.children():
            if child.position.solved:
                yield Event.WIN, child
                return
            if remember and child.position in visited:
                yield Event.DUPLICATE, child
            elif child.depth >= limit:
                yield Event.CUT, child
            else:
                visited.add(child.position)
                queue.append(child)
                yield Event.ADD, child


def depth_first(start: Node, limit: float, remember: bool = True) -> Iterator[Step]:
    """Follow the newest position first. A win may not be shortest."""
    stack = [start]
    visited = {start.position: 0}
    while stack:
        node = stack.pop()
        yield Event.EXPAND, node
        for child in node.children():
            if child.position.solved:
                yield Event.WIN, child
                return
            # Under a limit, a shorter way in leaves more moves.
            cost = child.depth if limit < math.inf else 0
            if remember and visited.get(child.position, math.inf) <= cost:
                yield Event.DUPLICATE, child
            elif child.depth >= limit:
                yield Event.CUT, child
            else:
                visited[child.position] = cost
                stack.append(child)
                yield Event.ADD, child


def iterative_deepening(start: Node, limit: float, remember: bool = True) -> Iterator[Step]:
    """Search depth-first to one move, then to two, and so on."""
    for depth in count(1):
        cut = False
        for event, node in depth_first(start, depth, remember):
            yield event, node
            if event is Event.WIN:
                return
            cut = cut or event is Event.CUT
        if depth >= limit or not cut:
            return
        yield Event.RESTART, start


def a_star(start: Node, limit: float, remember: bool = True) -> Iterator[Step]:
    """Follow the position whose best possible win is shortest."""
    order = count()
    heap = [(0.0, 0, next(order), start)]
    visited = {start.position: 0}
    while heap:
        *_, node = heapq.heappop(heap)
        yield Event.EXPAND, node
        for child in node.children():
            if child.position.solved:
                yield Event.WIN, child
                return
            # An unsolved position needs a move, so the first win is shortest.
            best = child.depth + max(1, child.position.lower_bound())
            if remember and visited.get(child.position, math.inf) <= child.depth:
                yield Event.DUPLICATE, child
            elif best > limit or best == math.inf:
                yield Event.CUT, child
            else:
                visited[child.position] = child.depth
                heapq.heappush(heap, (best, -child.depth, next(order), child))
                yield Event.ADD, child


ALGORITHMS: dict[str, Callable[[Node, float, bool], Iterator[Step]]] = {
    "bfs": breadth_first,
    "dfs": depth_first,
    "iddfs": iterative_deepening,
    "astar": a_star,
}
