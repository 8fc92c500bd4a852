"""The BlockGrid search, compiled: a layer of positions for each piece played.

Layout
    board    Two words of five rows each, STRIDE bits to a row. Adding 1 to a full row carries into
             the bit after it, which finds every full row at once.
    stage    Which pieces are left: a number for each Supply that the rules can reach.
    node     (low word, high word, stage). Keys are stored whole, so a collision changes no answer.
    options  Each stage's moves, as (low word, high word, next stage).
    edges    (parent, child, option).

Why the cut for the goal "clear" is sound
    A win removes exactly the blocks on the board and the cells of the pieces left. A move that
    clears a rows and b columns removes a * width + b * height - a * b cells, and its piece touches
    each of those lines, so a and b are at most the piece's own height and width. Over all pieces,
    that leaves few totals of (rows, columns) that can be cleared: `_allow` tabulates them.
    A block goes only with its row or column. So a position is lost unless that many rows and
    columns cover all its blocks.

Why the cut for the goal "place" is sound
    There the search asks for a win that leaves at most TARGET blocks. A line clears only after
    pieces have filled its empty cells, and all its cells if it clears again. A row and a column
    that clear share at most one of those. So `a` rows and `b` columns take at least the a smallest
    gaps of rows and the b smallest of columns, less a * b, out of the cells of the pieces left.
"""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlewidgets.blockgrid.rules import Move, Puzzle, Supply
from puzzlewidgets.core import Budget, Size, Spot, Stopped
from puzzlewidgets.core.shapes import Shape, span
from puzzlewidgets.kernels.jit import compiled, int64, kernel, popcount, raw, wrap_mul

Array = NDArray  # of integers

STRIDE = 12
HALF = 5  # rows in a word
WORD = HALF * STRIDE
FIRSTS = sum(1 << STRIDE * row for row in range(HALF))
ROW = (1 << STRIDE) - 1
MIX = -7046029254386353131  # 2**64 divided by the golden ratio
COVERS = 12  # entries for 0 to 10 rows, and a -1 after them
SLICE = 512  # parents between looks at the clock
ANY = 2**32  # a TARGET that every board meets

# The search's registers.
HEIGHT, WIDTH, PLACING, TARGET, RECORDING, HEAD, SIZE, EDGES, REGISTERS = range(9)
STACK = 2 * HALF
SCRATCH = STACK + 2 * HALF + 2


@kernel(stages="int64[:, :]", crossings="int16[:, :, :]", most="int8[:, :, :]")
def _allow(reg: Array, stages: Array, crossings: Array, most: Array) -> None:
    """Fill most[stage, blocks, r]: the most columns that a win can clear with r or more rows.

    stages[i] is (cells in all its pieces, one piece's height and width, the stage without that
    piece, which comes later). crossings[i, a, b] becomes the most cells that a row and a column can
    share in clearing together, over wins that clear a rows and b columns. Both start as -1.
    """
    height, width = reg[HEIGHT], reg[WIDTH]
    count, rows, columns = crossings.shape
    crossings[count - 1, 0, 0] = 0
    for stage in range(count - 1, -1, -1):
        cells, rest = stages[stage, 0], stages[stage, 3]
        tall, broad = stages[stage, 1], stages[stage, 2]
        for a in range(rows):
            for b in range(columns):
                shared = int64(crossings[stage, a, b])
                for i in range(min(a, tall) + 1):
                    for j in range(min(b, broad) + 1):
                        if crossings[rest, a - i, b - j] >= 0:
                            shared = max(shared, crossings[rest, a - i, b - j] + i * j)
                crossings[stage, a, b] = shared
                blocks = a * width + b * height - cells
                for n in range(max(0, blocks - shared), min(blocks, height * width) + 1):
                    for r in range(min(a, height) + 1):
                        most[stage, n, r] = max(most[stage, n, r], min(b, width))


@compiled
def _covered(low: int, high: int, most: Array, at: int, s: Array) -> bool:
    """Whether some r rows and most[at + r] columns hold every block."""
    count = 0
    for word in (low, high):
        for shift in range(0, WORD, STRIDE):
            s[count] = word >> shift & ROW
            count += s[count] != 0
    s[STACK], top = 0, STACK + 1
    while top > STACK:
        top -= 1
        columns, i, rows = s[top] & ROW, s[top] >> 12 & 15, s[top] >> 16
        while popcount(columns) <= most[at + rows]:
            if i == count:
                return True
            if s[i] & ~columns:  # take this row now, and try its columns instead later
                s[top] = columns | s[i] | (i + 1) << 12 | rows << 16
                top += popcount(columns | s[i]) <= most[at + rows]
                rows += 1
            i += 1
    return False


@compiled
def _insert(s: Array, first: int, count: int, gap: int) -> None:
    """Add a gap to `count` sorted ones."""
    at = first + count
    while at > first and s[at - 1] > gap:
        s[at], at = s[at - 1], at - 1
    s[at] = gap


@compiled
def _meets_target(low: int, high: int, cells: int, reg: Array, s: Array) -> bool:
    """Whether pieces of this many cells might leave no more than TARGET blocks."""
    height, width, excess = (
        reg[HEIGHT],
        reg[WIDTH],
        popcount(low) + popcount(high) + cells - reg[TARGET],
    )
    if excess <= 0 or cells == 0:
        return excess <= 0
    for r in range(height):
        row = low >> STRIDE * r if r < HALF else high >> STRIDE * (r - HALF)
        _insert(s, int64(0), r, width - popcount(row & ROW))
    for c in range(width):
        _insert(
            s, int64(STACK), c, height - popcount(low >> c & FIRSTS) - popcount(high >> c & FIRSTS)
        )
    a = across = 0
    while across <= cells:
        b = down = 0
        while down <= cells:
            if across + down - a * b <= cells and a * width + b * height >= excess:
                return True
            b, down = b + 1, down + (s[STACK + b] if b < width else height)
        a, across = a + 1, across + (s[a] if a < height else width)
    return False


@compiled
def _roughness(low: int, high: int, reg: Array) -> int:
    """The sides that blocks share with empty cells."""
    inner, sides = FIRSTS * ((1 << (reg[WIDTH] - 1)) - 1), 0
    below = low >> STRIDE | (high & ROW) << (HALF - 1) * STRIDE
    for word, under, rows in (
        (low, below, reg[HEIGHT]),
        (high, high >> STRIDE, reg[HEIGHT] - HALF),
    ):
        sides += popcount((word ^ word >> 1) & inner)
        sides += popcount((word ^ under) & ((1 << STRIDE * max(0, min(rows - 1, HALF))) - 1))
    return sides


@compiled
def _slot(low: int, high: int, stage: int, nodes: Array, table: Array, mask: int) -> int:
    """Where this key is in the table, or else the empty slot where it belongs."""
    code = wrap_mul(low + stage, MIX)
    slot = wrap_mul(code ^ code >> 31 ^ high, MIX) >> 32 & mask
    while table[slot]:
        at = 3 * (table[slot] - 1)
        if (nodes[at] == low) & (nodes[at + 1] == high) & (nodes[at + 2] == stage):
            break
        slot = (slot + 1) & mask
    return slot


@kernel(nodes="int64[:, :]", table="int32[:]")
def _rehash(reg: Array, nodes: Array, table: Array) -> None:
    """Enter every node in an empty table."""
    mask, nodes, table = len(table) - 1, raw(nodes), raw(table)
    for node in range(reg[SIZE]):
        low, high, stage = nodes[3 * node], nodes[3 * node + 1], nodes[3 * node + 2]
        table[_slot(low, high, stage, nodes, table, mask)] = node + 1


@kernel(
    options="int64[:, :]",
    stages="int64[:, :]",
    most="int8[:, :, :]",
    parents="int64[:, :]",
    legal="int16[:]",
    nodes="int64[:, :]",
    scores="int16[:]",
    table="int32[:]",
    edges="int32[:, :]",
)
def _expand(
    reg: Array,
    starts: Array,
    options: Array,
    stages: Array,
    most: Array,
    parents: Array,
    legal: Array,
    nodes: Array,
    scores: Array,
    table: Array,
    edges: Array,
    s: Array,
    end: int,
) -> None:
    """Expand parents from HEAD to `end`. The caller has left room for all their children.

    A child that survives the cut goes into `nodes`, with its roughness as its score: snug boards
    win more often. After the last piece, its score is its number of blocks. Each new child gets an
    edge, and when RECORDING, so does each surviving move.
    """
    height, width, mask, per_stage = reg[HEIGHT], reg[WIDTH], len(table) - 1, most.shape[1]
    whole_row = (1 << width) - 1
    absent_low, absent_high = -1 << STRIDE * min(height, HALF), -1 << STRIDE * max(0, height - HALF)
    reg, most, nodes, table, s = raw(reg), raw(most), raw(nodes), raw(table), raw(s)
    options, stages, placing = raw(options), raw(stages), reg[PLACING]
    for parent in range(reg[HEAD], end):
        was_low, was_high, was_stage = parents[parent, 0], parents[parent, 1], parents[parent, 2]
        fitting = 0
        for option in range(starts[was_stage], starts[was_stage + 1]):
            low, high, stage = options[3 * option], options[3 * option + 1], options[3 * option + 2]
            if low & was_low | high & was_high:
                continue
            fitting += 1
            low, high = low | was_low, high | was_high
            both, columns = (low | absent_low) & (high | absent_high), whole_row
            for shift in range(0, WORD, STRIDE):
                columns &= both >> shift
            low &= ~(((low + FIRSTS) >> width & FIRSTS) * whole_row | FIRSTS * columns)
            high &= ~(((high + FIRSTS) >> width & FIRSTS) * whole_row | FIRSTS * columns)
            at = (stage * per_stage + popcount(low) + popcount(high)) * COVERS
            if placing:
                if not _meets_target(low, high, stages[4 * stage], reg, s):
                    continue
            elif not _covered(low, high, most, at, s):
                continue
            slot = _slot(low, high, stage, nodes, table, mask)
            if table[slot] == 0:
                child = reg[SIZE]
                nodes[3 * child], nodes[3 * child + 1], nodes[3 * child + 2] = low, high, stage
                last = stages[4 * stage] == 0
                scores[child] = (
                    popcount(low) + popcount(high) if last else _roughness(low, high, reg)
                )
                table[slot] = reg[SIZE] = child + 1
            elif not reg[RECORDING]:
                continue
            edge = reg[EDGES]
            edges[edge, 0], edges[edge, 1], edges[edge, 2] = parent, table[slot] - 1, option
            reg[EDGES] += 1
        legal[parent] = fitting
    reg[HEAD] = end


def _bits(spots: Iterable[Spot]) -> int:
    return sum(1 << STRIDE * row + column for row, column in spots)


def _node(bits: int) -> tuple[int, int, int]:
    return bits & (1 << WORD) - 1, bits >> WORD, 0


class _Piece(NamedTuple):
    options: Array  # at each of its places, in the order of the rules
    rows: int
    columns: int


@lru_cache(maxsize=1024)
def _piece(shape: Shape, size: Size) -> _Piece:
    bits, (tall, broad) = _bits(shape), span(shape)
    rows, columns = range(size[0] - tall + 1), range(size[1] - broad + 1)
    nodes = [_node(bits << STRIDE * row + column) for row in rows for column in columns]
    return _Piece(np.array(nodes, np.int64), tall, broad)


class _Stage(NamedTuple):
    left: tuple[int, ...]  # pieces
    plays: list[tuple[int, int]]  # each piece in the hand, and the stage that follows it


@lru_cache(maxsize=1024)
def _stages(start: Supply) -> list[_Stage]:
    """Each supply that play can reach, by the rules' own dealing, with numbers for its shapes."""
    supplies: list[Any] = [start]
    numbers, stages = {start: 0}, []
    for supply in supplies:
        plays = []
        for piece in dict.fromkeys(supply.hand):
            rest = supply.without(piece)
            if rest not in numbers:
                numbers[rest] = len(supplies)
                supplies.append(rest)
            plays.append((piece, numbers[rest]))
        stages.append(_Stage(supply.pieces, plays))
    return stages


class Expander:
    """The arrays of a puzzle that has one or more pieces. `start` is its own node."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.start = np.array([_node(_bits(puzzle.blocks))], np.int64)
        self.reg, self.scratch = np.zeros(REGISTERS, np.int64), np.empty(SCRATCH, np.int64)
        self.reg[HEIGHT], self.reg[WIDTH] = puzzle.size
        self.reg[PLACING] = puzzle.goal == "place"
        # Dealing cares only which pieces are equal, so puzzles can share its work.
        numbers: Any = tuple(map(puzzle.pieces.index, puzzle.pieces))
        stages = _stages(puzzle.supply._replace(pieces=numbers))
        self.pieces = [_piece(shape, puzzle.size) for shape in puzzle.pieces]
        self._list_options(stages)
        self._tabulate_cut(stages)

    def _list_options(self, stages: list[_Stage]) -> None:
        """Lay the options of all stages end to end. `starts` says where each stage's begin."""
        self.played, following = zip(*[play for x in stages for play in x.plays], strict=True)
        runs = [self.pieces[piece].options for piece in self.played]
        self.ends = list(accumulate(map(len, runs)))
        self.options = np.concatenate(runs)
        self.options[:, 2] = np.array(following).repeat([len(run) for run in runs])
        starts = [0, *[self.ends[n - 1] for n in accumulate([len(x.plays) for x in stages])]]
        self.starts = np.array(starts, np.int64)
        self.branching = max(map(sub, starts[1:], starts))

    def _tabulate_cut(self, stages: list[_Stage]) -> None:
        shapes, (height, width), rows = self.puzzle.pieces, self.puzzle.size, []
        for left, plays in stages[:-1]:
            piece, rest = plays[-1]  # any would do
            rows.append((sum([len(shapes[i]) for i in left]), *self.pieces[piece][1:], rest))
        self.stages = np.array([*rows, (0, 0, 0, len(rows))], np.int64)
        self.most = np.full((len(stages), height * width + 1, COVERS), -1, np.int8)
        if not self.reg[PLACING]:
            cells = len(self.puzzle.blocks) + rows[0][0]
            shape = len(stages), cells // width + 1, cells // height + 1
            _allow(self.reg, self.stages, np.full(shape, -1, np.int16), self.most)

    @property
    def adds_up(self) -> bool:
        """Whether any choice of whole lines removes just the blocks and the pieces' cells."""
        return bool(self.most[0, len(self.puzzle.blocks), 0] >= 0)

    def move(self, option: int) -> Move:
        run = bisect_right(self.ends, option)
        piece, place = self.played[run], option - (self.ends[run - 1] if run else 0)
        across = self.puzzle.size[1] - self.pieces[piece].columns + 1
        return Move(self.puzzle.pieces[piece], *divmod(place, across))

    def expand(
        self, parents: Array, held: int, every_edge: bool, target: int | None
    ) -> tuple[Array, Array, Array, Array]:
        """The next layer's nodes, scores and edges, and each parent's number of legal moves.

        Under the goal "place", it keeps the positions that might leave at most `target` blocks.
        The arrays grow a slice at a time, within the memory limit less the bytes already `held`.
        """
        reg, legal = self.reg, np.empty(len(parents), np.int16)
        reg[TARGET] = ANY if target is None else target
        reg[RECORDING] = every_edge
        reg[HEAD:] = 0
        held += parents.nbytes
        nodes, scores = np.empty((0, 3), np.int64), np.empty(0, np.int16)
        edges, table = np.empty((0, 3), np.int32), np.empty(0, np.int32)
        for first in range(0, len(parents), SLICE):
            end = min(first + SLICE, len(parents))
            children = (end - first) * self.branching
            node_room = _enough(nodes, int(reg[SIZE]) + children)
            edge_room = _enough(edges, int(reg[EDGES]) + children)
            slots = 1 << (node_room * 3 // 2).bit_length()
            # Sorting the scores or summing the chances takes up to as much again as the edges.
            self.budget.reserve(held + 26 * node_room + 24 * edge_room + 4 * slots)
            self.budget.spend(end - first)
            try:
                for array, length in (nodes, node_room), (scores, node_room), (edges, edge_room):
                    array.resize((length, *array.shape[1:]), refcheck=False)  # no second copy
                if slots > len(table):
                    table = np.zeros(slots, np.int32)
                    _rehash(reg, nodes, table)
            except MemoryError:
                raise Stopped("The machine ran out of memory.") from None
            rules = self.starts, self.options, self.stages, self.most
            arrays = parents, legal, nodes, scores, table, edges, self.scratch
            done = first
            while done < end:  # once, unless the kernel is plain Python
                if done > first:
                    self.budget.spend()
                done = min(end, done + _expand.slice(SLICE))
                _expand(reg, *rules, *arrays, done)
        return nodes[: reg[SIZE]], scores[: reg[SIZE]], edges[: reg[EDGES]], legal


def _enough(array: Array, needed: int) -> int:
    return len(array) if needed <= len(array) else max(needed, len(array) * 5 // 4)
