"""One board's compiled search: its arrays, and the loop that feeds the kernel.

The kernel runs for a few milliseconds at a time. Between calls Python looks at the clock and the
cancel flag and grows the arrays, and the notebook's interrupt button gets its turn.
"""

from functools import cache

import numpy as np

from puzzlewidgets.core import Budget, Stopped
from puzzlewidgets.match3 import kernel as k
from puzzlewidgets.match3.rules import LEFT, RIGHT, Board, Move

DEEPEST = k.NEVER - 2
MOST_NODES = 2**30  # node numbers and their tags share 32 bits

# Travels hold for any board, so all searches share one memo. Unlike np.zeros, np.full maps its
# pages now, and not one by one during the first searches.
_MEMO = np.full(k.MEMO, 0, np.int64)


class Search:
    def __init__(self, board: Board, budget: Budget, *, record: bool = False) -> None:
        self.board, self.budget = board, budget
        stacks = "\0".join(board.stacks).encode() + b"\0"
        letters = bytes(sorted(set(stacks)))
        bits = max(1, (len(letters) - 1).bit_length())
        self.words = -(-len(stacks) // (64 // bits))
        self.slice = 8_000_000 // (len(stacks) ** 2 + 200) + 1

        self.reg = np.zeros(k.REGISTERS, np.int64)
        self.reg[: k.LIMIT] = len(board.stacks), bits, self.words, len(letters) - 1
        self.keys = np.empty(512 * self.words, np.int64)
        self.links = np.empty(512, np.int64)
        self.table = np.empty(1024, np.uint32)
        self.edges = np.empty(4096 if record else 0, np.int32)
        self.layer_ends = np.ones(k.NEVER, np.int64)
        self.grid, self.child = np.zeros((2, k.GRID), np.uint8)
        self.scratch = np.zeros(k.SCRATCH, np.int64)
        codes = bytearray(stacks.translate(bytes.maketrans(letters, bytes(range(len(letters))))))
        start = np.frombuffer(codes, np.uint8)
        self.bound = k.load(start, self.reg, self.keys, self.child, _MEMO, self.scratch)

    def shortest(self, max_moves: int | None) -> tuple[Move, ...] | None:
        """A shortest win, or None if there is none. A limit raises Stopped.

        A tight limit cuts far more than a loose one, so the limit rises from the lower bound. Any
        limit that allows a win gives a shortest one, so it may leap once the passes stop growing.
        """
        last = DEEPEST if max_moves is None else min(max_moves, DEEPEST)
        limit, stride, size = max(1, self.bound), 1, 0
        while limit <= last:
            if self.run(limit):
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

    def run(self, limit: int) -> bool:
        """One breadth-first pass over all that might win within `limit` moves. True if any does."""
        reg = self.reg
        reg[k.LIMIT :] = limit, 0, 1, 0, 1, 0, 0, 0
        self.table.fill(0)
        k.rehash(reg, self.keys, self.table)
        self.budget.reserve(self.nbytes)
        outcome = k.PAUSED
        while outcome in (k.PAUSED, k.FULL):
            self.budget.spend()
            if outcome == k.FULL:
                self._grow()
            head = reg[k.HEAD]
            outcome = k.expand(
                reg, self.keys, self.links, self.table, self.edges, self.layer_ends,
                self.grid, self.child, _MEMO, self.scratch, self.slice,
            )  # fmt: skip
            self.budget.expanded += int(reg[k.HEAD] - head)
        return bool(reg[k.WINNER])

    @property
    def size(self) -> int:
        return int(self.reg[k.SIZE])

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes + self.links.nbytes + self.table.nbytes + self.edges.nbytes

    def layers(self) -> tuple[int, ...]:
        """The positions that the last pass kept at each depth."""
        ends = [0, *self.layer_ends[: self.reg[k.DEPTH] + 1].tolist(), self.size]
        return tuple(ends[i] - ends[i - 1] for i in range(1, len(ends)) if ends[i] > ends[i - 1])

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
            node, move = divmod(int(self.links[node]), 1 << 16)
            column, level = divmod((move >> 1) - k.PAD, k.STRIDE)
            moves.append(Move(self.board.rows - 1 - level, column, RIGHT if move & 1 else LEFT))
        return tuple(reversed(moves))


@cache
def warm_up() -> type[Search]:
    """Compile the kernel, or load it from disk, before any search starts its clock."""
    Search(Board(("R", "R", "", "R"), 1), Budget(time_limit=None)).shortest(1)
    return Search
