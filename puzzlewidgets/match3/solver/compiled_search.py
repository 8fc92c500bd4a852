"""One board's compiled search: its arrays, and the loop that feeds the kernel.

The kernel runs for a few milliseconds at a time. Between calls Python looks at the clock and the
cancel flag and grows the arrays, and the notebook's interrupt button gets its turn.
"""

import math
from collections import defaultdict
from contextlib import suppress

import numpy as np

from puzzlewidgets.core import Budget, Stopped
from puzzlewidgets.kernels.delays import off_the_clock
from puzzlewidgets.match3.bound import run_patterns
from puzzlewidgets.match3.rules import Board, Move, Moves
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
        self.board = board
        self.budget = budget
        self.plain = plain
        self.effort = math.inf  # the positions that it may still expand
        self.passes = [(0, 0)]  # each finished pass's limit, and the positions expanded by its end

        width = len(board.stacks)
        stacks = "\0".join(board.stacks).encode() + b"\0"
        letters = bytes(sorted(set(stacks)))  # the first is the 0 that ends each column
        colors = len(letters) - 1
        bits = max(1, colors.bit_length())
        self.words = math.ceil(len(stacks) / (64 // bits))
        self.slice = 4_000_000 // (len(stacks) ** 2 + 200) + 1  # positions for one kernel call

        self.registers = np.zeros(k.REGISTERS, np.int64)
        self.reg = reg = self.registers.data  # a view that is quicker for Python to index
        reg[k.WIDTH] = width
        reg[k.BITS] = bits
        reg[k.WORDS] = self.words
        reg[k.PALETTE] = colors
        reg[k.RUN] = board.run
        reg[k.VERTICAL] = board.vertical
        reg[k.TRACKED] = 12 if plain else 62 - width
        reg[k.SHARP] = -1 if plain else k.PLANNED

        self.keys = np.empty(512 * self.words, np.int64)
        self.links = np.empty(512, np.int64)
        self.links[0] = 0
        self.table = np.empty(1024, np.uint32)
        self.stack = np.empty(3 * len(stacks) * DEEPEST_DIVE, np.int64)
        self.edges = _NO_EDGES
        self.counts = np.zeros(k.NEVER, np.int64)
        self.grids = np.zeros((2, k.GRID), np.int8)

        start = stacks.translate(bytes.maketrans(letters, bytes(range(len(letters)))))
        scratch = _borrow_scratch(board.run)
        self.bound: int = k.load(start, self.registers, self.keys, self.grids[1], scratch)
        _IDLE[board.run].append(scratch)
        self.travel = reg[k.TRAVELS]

    def shortest(self, max_moves: int | None, effort: float = math.inf) -> Moves | None:
        """A shortest win, or None. A limit raises Stopped, and `effort` raises EffortSpent.

        A tight move limit cuts far more than a loose one, so the limit starts at the lower bound
        and rises pass by pass. When a higher limit adds few new positions, it rises in larger
        steps, and the search turns breadth-first so that its win is still a shortest one.
        """
        self.effort = effort
        last = DEEPEST if max_moves is None else min(max_moves, DEEPEST)
        limit = max(1, self.bound)
        stride = 1
        size_before = 0
        while limit <= last:
            depth_first = stride == 1 and limit <= DEEPEST_DIVE and not self.plain
            if self._run(limit, deep=depth_first):
                return self._winning_moves()
            if not self.reg[k.CUT]:  # the limit cut nothing, so no higher one can help
                return None
            if limit == last:
                break
            grew_little = 1000 < self.size < 1.5 * size_before
            stride = stride * 2 if grew_little else 1
            limit = min(limit + stride, last)
            size_before = self.size
        if last != max_moves and self.bound != k.NEVER:
            raise Stopped(f"The search reached its depth limit of {DEEPEST} moves.")
        return None

    def record(self, limit: int) -> tuple[k.Array, int]:
        """The edges among all that might win within `limit` moves, and the winner's node or 0."""
        if max(1, self.bound) <= limit:
            self.edges = np.empty(4096, np.int64)
            self._run(limit, deep=False)
        return self.edges[: self.reg[k.EDGES]], self.reg[k.WINNER]

    def clearing_moves(self) -> int:
        """Expand the start alone, with no bound, and count its moves that clear."""
        self.reg[k.TRACKED] = 0
        self.reg[k.SHARP] = -1
        self.edges = np.empty(4096, np.int64)
        self.effort = 1
        with suppress(EffortSpent):
            self._run(2, deep=False)
        return int(np.count_nonzero(self.edges[: self.reg[k.EDGES] - 1] & 0xFFFF0000))

    @property
    def size(self) -> int:
        return self.reg[k.SIZE]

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
        reg[k.LIMIT] = limit
        reg[k.DEEP] = deep
        reg[k.HEAD] = 1 if deep else 0
        reg[k.SIZE] = size or 1
        reg[k.CUT] = reg[k.WINNER] = reg[k.EDGES] = reg[k.EXPANDED] = 0
        self.stack[0] = 0
        if not size:
            self.table.fill(0)
            self.counts.fill(0)
            k.rehash(self.registers, self.keys, self.table)
            budget.reserve(self.nbytes)
        outcome = k.PAUSED
        while outcome in (k.PAUSED, k.FULL):
            budget.spend()
            if self.effort <= 0:
                raise EffortSpent
            if outcome == k.FULL:
                self._grow()
            outcome = self._expand(math.ceil(min(self.slice, self.effort)))
        self.passes.append((limit, budget.expanded))
        return outcome == k.WON

    def _expand(self, positions: int) -> int:
        """One slice. Plain Python takes it in parts, but expands the very same positions."""
        reg = self.reg
        arrays = self.keys, self.links, self.table, self.edges, self.stack, self.counts, self.grids
        scratch = _borrow_scratch(self.board.run)
        resumed = 0
        while True:
            part = min(positions, k.expand.slice(self.slice))
            outcome = k.expand(part, resumed, self.registers, *arrays, scratch)
            expanded = reg[k.EXPANDED]
            reg[k.EXPANDED] = 0
            self.budget.expanded += expanded
            self.effort -= expanded
            positions -= expanded
            if outcome != k.PAUSED or not positions:
                break
            self.budget.spend()
            resumed = 1
        _IDLE[self.board.run].append(scratch)  # not after an interrupt, which may have spoilt it
        return outcome

    def _grow(self) -> None:
        edges_are_fuller = self.reg[k.EDGES] * len(self.links) > self.size * len(self.edges)
        if len(self.edges) and edges_are_fuller:
            self.budget.reserve(self.nbytes + self.edges.nbytes)
            self.edges.resize(2 * len(self.edges), refcheck=False)
            return
        # Quick growth saves rehashing while it is cheap. The last step takes what the limit allows.
        nodes = len(self.links)
        node_bytes = 8 * self.words + 8
        growth = 8 if nodes < 2**16 else 4
        slots = 1 << (growth * nodes - 1).bit_length()  # the next power of two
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
        k.rehash(self.registers, self.keys, self.table)

    def _winning_moves(self) -> Moves:
        moves = []
        node = self.reg[k.WINNER]
        while node:
            link = self.links.item(node)
            moves.append(move_in(self.board, link))
            node = link >> 32
        return tuple(reversed(moves))


def move_in(board: Board, link_or_edge: int) -> Move:
    column, level = divmod(((link_or_edge & 0xFFFF) >> 2) - k.PAD, k.STRIDE)
    return Move(board.rows - 1 - level, column, (link_or_edge & 3) - 1)


def _borrow_scratch(run: int) -> k.Array:
    try:
        return _IDLE[run].pop()
    except IndexError:
        with off_the_clock():
            return _new_scratch(run)


def _new_scratch(run: int) -> k.Array:
    # Unlike np.zeros, np.full maps its pages now, and not one by one during the first searches.
    scratch = np.full(k.SCRATCH, 0, np.int64)
    scratch[k.BLANK + k.LEFTWARDS] = scratch[k.BLANK + k.RIGHTWARDS] = k.EVEN
    scratch[k.IDLE + 3] = k.NEVER
    numbers = {pattern: number for number, pattern in enumerate(run_patterns(run))}
    for pattern, following in run_patterns(run).items():
        at = k.SHAPES + 8 * numbers[pattern]
        scratch[at : at + run] = [
            numbers[following[n]] if n in following else -1 for n in range(run)
        ]
        scratch[at + k.CLOSED] = not any(pattern[1])
    return scratch
