"""Every win within a move limit, as a graph, and what can be read off it by walking back.

The kernel records the graph of a standard board. A subclass with moves of its own is walked in
plain Python, into the same form. `solver_for` chooses between the two.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from puzzlewidgets.core import Budget, Position, Status, Stopped
from puzzlewidgets.core.readable import finish, steps
from puzzlewidgets.core.state_graph import reachable
from puzzlewidgets.core.subclass import plays_as
from puzzlewidgets.match3.rules import Board, Move, Moves
from puzzlewidgets.match3.solver import kernel
from puzzlewidgets.match3.solver.compiled_search import CompiledSearch, move_in

WIN = 1  # in a graph that is walked in plain Python, the node that stands for every win


class Prospects(NamedTuple):
    """For each node, with so many moves to go."""

    chance: kernel.Array  # that random play wins within them
    solutions: kernel.Array  # that win in exactly so many
    setup_moves: kernel.Array  # the fewest on those solutions
    cascades: kernel.Array


@dataclass
class WinGraph:
    """Node 0 is the start. `edges` are as `kernel.expand` records them."""

    edges: kernel.Array
    winner: int  # the node of the empty board; 0 if nothing wins
    size: int
    move: Callable[[int], Move]  # the move in an edge
    budget: Budget

    def first_moves(self) -> tuple[kernel.Array, kernel.Array]:
        """The node that each of the start's edges leads to, and whether it clears."""
        edges = self.edges[: (self.edges < 0).argmax()]
        return edges >> 32, edges >> 16 & 0xFFFF > 0

    def walk_back(self, limit: int) -> Iterator[tuple[Prospects, Prospects]]:
        """With one move to go, then two, and so on: the prospects now, and one move later."""
        later, now = np.zeros((2, self.size, 4))
        now[self.winner, :2] = 1
        for _ in range(limit):
            self.budget.spend()
            later, now = now, later
            kernel.look_back(self.edges, self.winner, later, now)
            yield Prospects(*now.T), Prospects(*later.T)

    def solutions(self, fewest: int) -> Iterator[Moves]:
        """Every shortest solution, in move order."""
        can_win = [later.solutions > 0 for _, later in self.walk_back(fewest)]
        ends = np.append(-1, np.flatnonzero(self.edges < 0))

        def onwards(node: int, played: Moves) -> Iterator[Moves]:
            if len(played) == fewest:
                yield played
                return
            left_after = fewest - len(played) - 1
            for edge in self.edges[ends[node] + 1 : ends[node + 1]].tolist():
                child = edge >> 32
                if can_win[left_after][child]:
                    yield from onwards(child, (*played, self.move(edge)))

        return onwards(0, ())


@dataclass
class KernelSolver:
    """What `grade` and `solutions` ask about a board that is not won. A limit raises Stopped."""

    board: Board
    budget: Budget
    counts_cascades = True

    def shortest(self, max_moves: int | None) -> Moves | None:
        return CompiledSearch(self.board, self.budget).shortest(max_moves)

    def win_graph(self, limit: int) -> WinGraph:
        search = CompiledSearch(self.board, self.budget)
        edges, winner = search.record(limit)
        self.budget.reserve(edges.nbytes + 80 * search.size)
        return WinGraph(edges, winner, search.size, partial(move_in, self.board), self.budget)

    def clearing_moves(self) -> int:
        """How many of the board's moves clear something."""
        return CompiledSearch(self.board, Budget()).clearing_moves()


@dataclass
class PlainSolver:
    """The same answers for a subclass, from its own `moves` and `play`."""

    board: Board
    budget: Budget
    counts_cascades = False  # its `play` shows only where a move ends

    def shortest(self, max_moves: int | None) -> Moves | None:
        search = steps(self.board, "bfs", max_moves, True)
        result = finish(search, self.board, max_moves, self.budget)
        if result.status is Status.UNKNOWN:
            raise Stopped(result.reason)
        return result.moves or None

    def win_graph(self, limit: int) -> WinGraph:
        numbers: dict[Position, int] = {self.board: 0}
        codes: dict[Move, int] = {}
        edges: list[int] = []
        winner = 0
        for node, children in reachable(self.board, self.budget, max_moves=limit):
            if node.position.solved:
                continue
            for child in children:
                if child.position.solved:
                    number = winner = WIN
                else:
                    number = numbers.setdefault(child.position, len(numbers) + 1)
                code = codes.setdefault(child.move, len(codes))
                edges.append(number << 32 | _clears(node.position, child.position) << 16 | code)
            edges.append(~len(children))
            if node.parent is None:
                edges.append(~0)  # WIN comes next, and has no moves
        moves = list(codes)
        size = len(numbers) + 1
        packed = np.array(edges, np.int64)
        return WinGraph(packed, winner, size, lambda x: moves[x & 0xFFFF], self.budget)

    def clearing_moves(self) -> int:
        return sum(_clears(self.board, self.board.play(move)) for move in self.board.moves())


def solver_for(board: Board, budget: Budget) -> KernelSolver | PlainSolver:
    if plays_as(board, Board):
        return KernelSolver(board, budget)
    return PlainSolver(board, budget)


def _clears(before: Any, after: Any) -> bool:
    return len("".join(after.stacks)) < len("".join(before.stacks))
