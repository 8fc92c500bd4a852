"""One layer of the BlockGrid search, compiled. `tables.py` owns the arrays and drives it.

Layout
    board    Two words of five rows each, STRIDE bits to a row. Adding 1 to a full row carries into
             the bit after it, which finds every full row at once.
    stage    Which pieces are left: a number for each Supply that the rules can reach.
    node     (low word, high word, stage). Keys are stored whole, so a collision changes no answer.
    options  Each stage's moves, as (low word, high word, next stage).
    edges    (parent, child, option).

Why the cut is sound
    A win removes exactly the blocks on the board and the cells of the pieces left. A move that
    clears a rows and b columns removes a * width + b * height - a * b cells, and its piece touches
    each of those lines, so a and b are at most the piece's own height and width. Over all pieces,
    that leaves few totals of (rows, columns) that can be cleared: `allow` tabulates them.
    A block goes only with its row or column. So a position is lost unless that many rows and
    columns cover all its blocks.
"""

from numpy.typing import NDArray

from puzzlewidgets.core.jit import compiled, ones, raw, wide

Array = NDArray  # of integers

STRIDE = 12
HALF = 5  # rows in a word
WORD = HALF * STRIDE
FIRSTS = sum(1 << STRIDE * row for row in range(HALF))
ROW = (1 << STRIDE) - 1
MIX = -7046029254386353131  # 2**64 divided by the golden ratio
COVERS = 12  # entries for 0 to 10 rows, and a -1 after them

# The search's registers.
HEIGHT, WIDTH, RECORDING, HEAD, SIZE, EDGES = range(6)
STACK = 2 * HALF
SCRATCH = STACK + 2 * HALF + 2


@compiled
def allow(reg: Array, stages: Array, crossings: Array, most: Array) -> None:
    """Fill most[stage, blocks, r]: the most columns that a win can clear with r or more rows.

    stages[i] is (cells in all its pieces, one piece's height and width, the stage without that
    piece, which comes later). crossings[i, a, b] becomes the most cells that a row and a column can
    share in clearing together, over wins that clear a rows and b columns. Both start as -1.
    """
    height, width = reg[HEIGHT], reg[WIDTH]
    count, rows, columns = crossings.shape
    crossings[count - 1, 0, 0] = 0
    for stage in range(count - 1, -1, -1):
        cells, tall, broad, rest = stages[stage]
        for a in range(rows):
            for b in range(columns):
                shared = wide(crossings[stage, a, b])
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
        while ones(columns) <= most[at + rows]:
            if i == count:
                return True
            if s[i] & ~columns:  # take this row now, and try its columns instead later
                s[top] = columns | s[i] | (i + 1) << 12 | rows << 16
                top += ones(columns | s[i]) <= most[at + rows]
                rows += 1
            i += 1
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
        sides += ones((word ^ word >> 1) & inner)
        sides += ones((word ^ under) & ((1 << STRIDE * max(0, min(rows - 1, HALF))) - 1))
    return sides


@compiled
def _slot(low: int, high: int, stage: int, nodes: Array, table: Array, mask: int) -> int:
    """Where this key is in the table, or else the empty slot where it belongs."""
    code = (low + stage) * MIX
    slot = (code ^ code >> 31 ^ high) * MIX >> 32 & mask
    while table[slot]:
        at = 3 * (table[slot] - 1)
        if (nodes[at] == low) & (nodes[at + 1] == high) & (nodes[at + 2] == stage):
            break
        slot = (slot + 1) & mask
    return slot


@compiled
def rehash(reg: Array, nodes: Array, table: Array) -> None:
    """Enter every node in an empty table."""
    for node in range(reg[SIZE]):
        low, high, stage = nodes[node]
        table[_slot(low, high, stage, raw(nodes), raw(table), len(table) - 1)] = node + 1


@compiled
def expand(
    reg: Array,
    starts: Array,
    options: Array,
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
    win more often. Each new child gets an edge, and when RECORDING, so does each surviving move.
    """
    height, width, mask, per_stage = reg[HEIGHT], reg[WIDTH], len(table) - 1, most.shape[1]
    whole_row = (1 << width) - 1
    absent_low, absent_high = -1 << STRIDE * min(height, HALF), -1 << STRIDE * max(0, height - HALF)
    reg, most, nodes, table, s = raw(reg), raw(most), raw(nodes), raw(table), raw(s)
    options = raw(options)
    for parent in range(reg[HEAD], end):
        was_low, was_high, was_stage = parents[parent]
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
            at = (stage * per_stage + ones(low) + ones(high)) * COVERS
            if not _covered(low, high, most, at, s):
                continue
            slot = _slot(low, high, stage, nodes, table, mask)
            if table[slot] == 0:
                child = reg[SIZE]
                nodes[3 * child], nodes[3 * child + 1], nodes[3 * child + 2] = low, high, stage
                scores[child] = _roughness(low, high, reg)
                table[slot] = reg[SIZE] = child + 1
            elif not reg[RECORDING]:
                continue
            edge = reg[EDGES]
            edges[edge, 0], edges[edge, 1], edges[edge, 2] = parent, table[slot] - 1, option
            reg[EDGES] += 1
        legal[parent] = fitting
    reg[HEAD] = end
