"""The searches, written to be read. Each works on any position and yields every step it takes.

`readable_solve` runs one for its answer, and the search view draws the same steps.
"""

import heapq
import math
from collections import deque
from collections.abc import Callable
from itertools import count

from puzzlewidgets.core.steps import Heuristic, Node, Step, Steps


def breadth_first(start: Node, limit: float, remember: bool = True) -> Steps:
    """Try all sequences of one move, then of two, and so on."""
    queue = deque([start])
    visited = {start.position}
    while queue:
        node = queue.popleft()
        yield Step.EXPAND, node
        for child in node.children():
            if child.position.solved:
                yield Step.WIN, child
                return
            if remember and child.position in visited:
                yield Step.DUPLICATE, child
            elif child.depth >= limit:
                yield Step.CUT, child
            else:
                visited.add(child.position)
                queue.append(child)
                yield Step.ADD, child


def depth_first(start: Node, limit: float, remember: bool = True) -> Steps:
    """Follow the newest position first. A win may not be shortest."""
    stack = [start]
    visited = {start.position: 0}
    while stack:
        node = stack.pop()
        yield Step.EXPAND, node
        for child in node.children():
            if child.position.solved:
                yield Step.WIN, child
                return
            # Under a limit, a shorter way in leaves more moves.
            cost = child.depth if limit < math.inf else 0
            if remember and visited.get(child.position, math.inf) <= cost:
                yield Step.DUPLICATE, child
            elif child.depth >= limit:
                yield Step.CUT, child
            else:
                visited[child.position] = cost
                stack.append(child)
                yield Step.ADD, child


def iterative_deepening(start: Node, limit: float, remember: bool = True) -> Steps:
    """Search depth-first to one move, then to two, and so on."""
    for depth in count(1):
        cut = False
        for step, node in depth_first(start, depth, remember):
            yield step, node
            if step is Step.WIN:
                return
            cut = cut or step is Step.CUT
        if depth >= limit or not cut:
            return
        yield Step.RESTART, start


def a_star(start: Node, limit: float, remember: bool, guess: Heuristic) -> Steps:
    """Follow the position whose best possible win is shortest."""
    return best_first(start, limit, remember, guess, lambda depth, left: (depth + left, left))


def greedy(start: Node, limit: float, remember: bool, guess: Heuristic) -> Steps:
    """Follow the position that looks nearest a win. It may not be shortest."""
    return best_first(start, limit, remember, guess, lambda depth, left: (left,))


def best_first(start: Node, limit: float, remember: bool, guess: Heuristic, key: Callable) -> Steps:
    order = count()  # among equals, the oldest leaves first
    heap = [(start.priority, next(order), start)]
    visited = {start.position: 0}
    while heap:
        *_, node = heapq.heappop(heap)
        if remember and visited[node.position] < node.depth:
            yield Step.SKIP, node
            continue
        yield Step.EXPAND, node
        for child in node.children():
            if child.position.solved:
                yield Step.WIN, child
                return
            # An unsolved position needs a move, so A*'s first win is shortest.
            left = max(1, guess(child.position))
            if remember and visited.get(child.position, math.inf) <= child.depth:
                yield Step.DUPLICATE, child
            elif child.depth + left > limit or left == math.inf:
                yield Step.CUT, child
            else:
                visited[child.position] = child.depth
                child.priority = key(child.depth, left)
                heapq.heappush(heap, (child.priority, next(order), child))
                yield Step.ADD, child


GUIDED: dict[str, Callable[..., Steps]] = {"astar": a_star, "greedy": greedy}  # take a heuristic
ALGORITHMS: dict[str, Callable[..., Steps]] = {
    "bfs": breadth_first,
    "dfs": depth_first,
    "iddfs": iterative_deepening,
    **GUIDED,
}
