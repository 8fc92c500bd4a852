"""One board's compiled search: its arrays, and the loop that feeds the kernel.

The kernel runs for a few milliseconds at a time. Between calls Python looks at the clock and the
cancel flag and grows the arrays, and the notebook's interrupt button gets its turn.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from puzzlewidgets.core import Budget, Stopped
from puzzlewidgets.match3.bound import run_patterns
from puzzlewidgets.match3.rules import Board, Move
from puzzlewidgets.match3.solver import kernel as k

DEEPEST = k.NEVER - 2
DEEPEST_DIVE = 16  # beyond this, going depth-first meets too many positions by a long way first
MOST_NODES = 2**30  # node numbers and their tags share 32 bits

# Travels hold for any board with the same run, so a search borrows the memo that the last one left.
_IDLE: defaultdict[int, list[k.Array]] = defaultdict(list)
_NO_EDGES = np.empty(0, np.int64)


class EffortSpent(Exception):
    """The search has expanded as many positions as it was allowed."""


class CompiledSearch:
    """`plain` goes breadth-first, by the travels of colors of up to 12 blocks and nothing else."""

    def __init__(self, board: Board, budget: Budget, *, plain: bool = False) -> None:
        self.board, self.budget, self.plain = board, budget, plain
        stacks, width = "\0".join(board.stacks).encode() + b"\0", len(board.stacks)
        letters = bytes(sorted(set(stacks)))
        bits = max(1, (len(letters) - 1).bit_length())
        self.words = -(-len(stacks) // (64 // bits))
        self.slice = 4_000_000 // (len(stacks) ** 2 + 200) + 1
        self.effort = math.inf
        self.passes = [(0, 0)]  # each finished pass's limit, and the positions expanded by its end

        rules = width, bits, self.words, len(letters) - 1, board.run, board.vertical
        bounds = (12, -1) if plain else (62 - width, k.PLANNED)
        self.reg = np.array((*rules, *bounds, 0, 0, 0, 0, 0, 0, 0, 0, 0), np.int64)
        self.keys = np.empty(512 * self.words, np.int64)
        self.links = np.empty(512, np.int64)
        self.table = np.empty(1024, np.uint32)
        self.stack = np.empty(3 * len(stacks) * DEEPEST_DIVE, np.int64)
        self.edges = _NO_EDGES
        self.counts = np.zeros(k.NEVER, np.int64)
        self.grids = np.zeros((2, k.GRID), np.int8)
        self.links[0] = 0
        start = stacks.translate(bytes.maketrans(letters, bytes(range(len(letters)))))
        self.bound: int = self._call(k.load, start, self.reg, self.keys, self.grids[1])
        self.travel = int(self.reg[k.TRAVELS])

    def shortest(self, max_moves: int | None, effort: float = math.inf) -> tuple[Move, ...] | None:
        """A shortest win, or None. A limit raises Stopped, and `effort` raises EffortSpent.

        A tight limit cuts far more than a loose one, so the limit rises from the lower bound. Once
        the passes stop growing it leaps, and breadth-first order keeps the win a shortest one.
        """
        last = DEEPEST if max_moves is None else min(max_moves, DEEPEST)
        limit, stride, size, self.effort = max(1, self.bound), 1, 0, effort
        while limit <= last:
            if self._run(limit, deep=stride == 1 and limit <= DEEPEST_DIVE and not self.plain):
                return self._line()
            if not self.reg[k.CUT]:
                return None
            if limit == last:
                break
            stride = stride * 2 if 1000 < self.size < 1.5 * size else 1
            limit, size = min(limit + stride, last), self.size
        if last != max_moves and self.bound != k.NEVER:
            raise Stopped(f"The search reached its depth limit of {DEEPEST} moves.")
        return None

    def record(self, limit: int) -> tuple[k.Array, int]:
        """The edges among all that might win within `limit` moves, and the winner's node or 0."""
        if max(1, self.bound) <= limit:
            self.edges = np.empty(4096, np.int64)
            self._run(limit, deep=False)
        return self.edges[: self.reg[k.EDGES]], int(self.reg[k.WINNER])

    def clearing_moves(self) -> int:
        """Expand the start alone, with no bound, and count its moves that clear."""
        self.reg[k.TRACKED], self.reg[k.SHARP] = 0, -1
        self.edges, self.effort = np.empty(4096, np.int64), 1
        with suppress(EffortSpent):
            self._run(2, deep=False)
        return int(np.count_nonzero(self.edges[: self.reg[k.EDGES] - 1] & 0xFFFF0000))

    @property
    def size(self) -> int:
        return int(self.reg[k.SIZE])

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes + self.links.nbytes + self.table.nbytes + self.edges.nbytes

    def layers(self) -> tuple[int, ...]:
        """The positions that are kept at each depth."""
        return (1, *filter(None, self.counts[: self.reg[k.LIMIT] + 1].tolist()))

    def _run(self, limit: int, *, deep: bool) -> bool:
        """One pass over all that might win within `limit` moves. True if any does."""
        reg, budget = self.reg, self.budget
        size = self.size if deep else 0  # a dive gains from the depths that earlier passes found
        reg[k.LIMIT :] = limit, deep, deep, size or 1, 0, 0, 0, 0
        self.stack[0] = 0
        if not size:
            self.table.fill(0)
            self.counts.fill(0)
            k.rehash(reg, self.keys, self.table)
            budget.reserve(self.nbytes)
        outcome = k.PAUSED
        while outcome in (k.PAUSED, k.FULL):
            budget.spend()
            if self.effort <= 0:
                raise EffortSpent
            if outcome == k.FULL:
                self._grow()
            outcome = self._call(
                k.expand, math.ceil(min(self.slice, self.effort)), reg, self.keys, self.links,
                self.table, self.edges, self.stack, self.counts, self.grids,
            )  # fmt: skip
            expanded, reg[k.EXPANDED] = int(reg[k.EXPANDED]), 0
            budget.expanded += expanded
            self.effort -= expanded
        self.passes.append((limit, budget.expanded))
        return outcome == k.WON

    def _call(self, function: Callable[..., int], *arguments: Any) -> int:
        idle = _IDLE[self.board.run]
        try:
            scratch = idle.pop()
        except IndexError:
            scratch = _scratch(self.board.run)
        answer = function(*arguments, scratch)
        idle.append(scratch)
        return answer

    def _grow(self) -> None:
        if len(self.edges) and self.reg[k.EDGES] * len(self.links) > self.size * len(self.edges):
            self.budget.reserve(self.nbytes + self.edges.nbytes)
            self.edges.resize(2 * len(self.edges), refcheck=False)
            return
        # Quick growth saves rehashing while it is cheap. The last step takes what the limit allows.
        nodes, node_bytes = len(self.links), 8 * self.words + 8
        slots = 1 << ((8 if nodes < 2**16 else 4) * nodes - 1).bit_length()
        spare = self.budget.memory_limit - self.edges.nbytes - 4 * slots
        wanted = int(max(min(slots // 2, spare / node_bytes, MOST_NODES), nodes * 1.1))
        self.budget.reserve(wanted * node_bytes + 4 * slots + self.edges.nbytes)
        try:
            self.keys.resize(wanted * self.words, refcheck=False)  # in place: no second copy
            self.links.resize(wanted, refcheck=False)
            del self.table
            self.table = np.zeros(slots, np.uint32)
        except MemoryError:
            raise Stopped("The machine ran out of memory.") from None
        k.rehash(self.reg, self.keys, self.table)

    def _line(self) -> tuple[Move, ...]:
        moves, node = [], int(self.reg[k.WINNER])
        while node:
            link = int(self.links[node])
            moves.append(move_in(self.board, link))
            node = link >> 32
        return tuple(reversed(moves))


def move_in(board: Board, link_or_edge: int) -> Move:
    column, level = divmod(((link_or_edge & 0xFFFF) >> 2) - k.PAD, k.STRIDE)
    return Move(board.rows - 1 - level, column, (link_or_edge & 3) - 1)


def _scratch(run: int) -> k.Array:
    # Unlike np.zeros, np.full maps its pages now, and not one by one during the first searches.
    s = np.full(k.SCRATCH, 0, np.int64)
    s[k.BLANK + k.LEFTWARDS] = s[k.BLANK + k.RIGHTWARDS] = k.EVEN
    s[k.IDLE + 3] = k.NEVER
    numbers = {pattern: number for number, pattern in enumerate(run_patterns(run))}
    for pattern, following in run_patterns(run).items():
        at = k.SHAPES + 8 * numbers[pattern]
        s[at : at + run] = [numbers[following[n]] if n in following else -1 for n in range(run)]
        s[at + k.CLOSED] = not any(pattern[1])
    return s
