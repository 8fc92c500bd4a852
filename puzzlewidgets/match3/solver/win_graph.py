"""Every win within a move limit, as a graph, and what can be read off it by walking back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from puzzlewidgets.core import Budget
from puzzlewidgets.core.readable import NODE_BYTES
from puzzlewidgets.core.subclass import plays_as
from puzzlewidgets.match3.rules import Board, Move
from puzzlewidgets.match3.solver import kernel
from puzzlewidgets.match3.solver.compiled_search import CompiledSearch, move_in


class Prospects(NamedTuple):
    """For each node, with so many moves to go."""

    chance: kernel.Array  # that random play wins within them
    lines: kernel.Array  # that win in exactly so many
    setup_moves: kernel.Array  # the fewest on those lines
    cascades: kernel.Array


@dataclass
class WinGraph:
    """Node 0 is the start. `edges` are as `kernel.expand` records them."""

    edges: kernel.Array
    winner: int  # the node of the empty board; 0 if nothing wins
    size: int
    move: Callable[[int], Move]  # the move in an edge
    budget: Budget

    @classmethod
    def of(cls, board: Board, limit: int, budget: Budget) -> "WinGraph":
        if not plays_as(board, Board):
            return cls._by_playing(board, limit, budget)
        search = CompiledSearch(board, budget)
        edges, winner = search.record(limit)
        budget.reserve(edges.nbytes + 80 * search.size)
        return cls(edges, winner, search.size, partial(move_in, board), budget)

    @classmethod
    def _by_playing(cls, board: Board, limit: int, budget: Budget) -> "WinGraph":
        """The same for a subclass with moves of its own. Node 1 stands for every win."""
        queue, nodes = [(board, 0), (board, limit)], {board: 0}
        edges: list[int] = []
        codes: dict[Move, int] = {}
        for position, depth in queue:
            budget.spend(1)
            budget.reserve(NODE_BYTES * len(nodes) + 48 * len(edges))
            moves = position.moves() if depth < limit else []
            for move in moves:
                child = position.play(move)
                if not child.solved and child not in nodes:
                    nodes[child] = len(queue)
                    queue.append((child, depth + 1))
                node, code = 1 if child.solved else nodes[child], codes.setdefault(move, len(codes))
                edges.append(node << 32 | _cleared(position, child) << 16 | code)
            edges.append(~len(moves))
        winner, named = int(any(edge >> 32 == 1 for edge in edges)), list(codes)
        return cls(np.array(edges), winner, len(queue), lambda edge: named[edge & 0xFFFF], budget)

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

    def lines(self, fewest: int) -> Iterator[tuple[Move, ...]]:
        """Every shortest line, in move order."""
        wins = [later.lines > 0 for _, later in self.walk_back(fewest)]
        ends = np.append(-1, np.flatnonzero(self.edges < 0))

        def onwards(node: int, line: tuple[Move, ...]) -> Iterator[tuple[Move, ...]]:
            if len(line) == fewest:
                yield line
                return
            for edge in self.edges[ends[node] + 1 : ends[node + 1]].tolist():
                if wins[fewest - len(line) - 1][edge >> 32]:
                    yield from onwards(edge >> 32, (*line, self.move(edge)))

        return onwards(0, ())


def clearing_moves(board: Board) -> int:
    """How many of a board's moves clear something."""
    if plays_as(board, Board):
        return CompiledSearch(board, Budget()).clearing_moves()
    return sum(_cleared(board, board.play(move)) for move in board.moves())


def _cleared(before: Board, after: Board) -> bool:
    return len("".join(after.stacks)) < len("".join(before.stacks))
