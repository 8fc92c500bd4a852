"""Breadth-first search for match-3, compiled. `tables.py` owns the arrays and drives it.

Layout
    grid     One byte a cell: 0 for empty, else a color from 1. A column takes STRIDE bytes from
             the floor up, and two empty columns pad each side, so no neighbour needs a bounds test.
    key      A position, packed: each column's colors and then a 0, `bits` bits apiece, in `words`
             64-bit words. Keys are stored whole, so a hash collision cannot change an answer.
    nodes    Numbered as they are found, which makes the array of keys the BFS queue as well.
    table    The visited set, with open addressing. A slot holds a node's number plus one; its
             spare high bits hold part of the hash, which settles most misses without the key.
    spread   Which columns one color is in: its k-th block, counted from the left, sets bit
             k + column. Moving a block sideways shifts one bit.
    outlook  A spread's travel in the low byte, then four bits for each block: one more than the
             change in travel if it goes left, and the same if it goes right.

Why the cuts are sound
    A color with one or two blocks can never clear: its travel is NEVER.
    Each color needs its `travel` in sideways steps (see bound.py), and a move gives one step to at
    most two colors. So `left` moves cannot win if a travel exceeds `left`, or their sum 2 * `left`.
    Blocks that clear have formed runs at no further cost, so clearing never lowers a travel: a
    move can be cut from its spreads alone, before it is played.
    Max height never grows, so a board's rows play no part.
"""

from numpy.typing import NDArray

from puzzlewidgets.core.jit import compiled, raw, wide

Array = NDArray  # of integers, unless it says otherwise

STRIDE = 32
PAD = 2 * STRIDE
GRID = PAD + 30 * STRIDE + PAD
COLORS = 27
MOST_TRACKED = 12  # as in bound.py; with 30 columns a spread takes 42 bits
NEVER = 255
MEMO_BITS = 16
MEMO = 3 << MEMO_BITS  # a word for each travel, and two for each outlook
LEVEL = 0x5555555555555 << 8  # the outlook of a color that no move helps or harms
MIX = -7046029254386353131  # 2**64 divided by the golden ratio
MARK = 128

# The search's registers.
WIDTH, BITS, WORDS, PALETTE, LIMIT, HEAD, SIZE, DEPTH, LAYER_END, CUT, WINNER, EDGES = range(12)
REGISTERS = 12
# Offsets into the scratch array.
HEIGHTS, CHILD_HEIGHTS, TOPS, COUNTS, SPREADS, OUTLOOKS, COSTS = range(0, 224, 32)
STATES = 27 * (MOST_TRACKED + 1)
RANKS = COSTS + 2 * STATES  # for each cell, where its block's four bits are in the outlook
BLOCKS = RANKS + GRID  # the cells that hold a block
MOVES = BLOCKS + GRID  # the moves that pass the bound, as cell << 1 | goes right
SCRATCH = MOVES + 2 * GRID
# Why `expand` returned.
PAUSED, FULL, WON, DONE = range(4)


@compiled
def _work_out_travel(spread: int, width: int, scratch: Array) -> int:
    """`bound.travel`, with a state packed as 27 * done + 9 * level_runs + 3 * newest + newer."""
    total = 0
    for bit in range(MOST_TRACKED + width):
        total += spread >> bit & 1
    states = 27 * (total + 1)
    old, new = COSTS, COSTS + STATES
    for state in range(states):
        scratch[old + state] = NEVER
    scratch[old] = present = 0
    for _ in range(width):
        while spread & 1:
            present += 1
            spread >>= 1
        spread >>= 1
        for state in range(states):
            scratch[new + state] = NEVER
        for state in range(states):
            cost = scratch[old + state]
            if cost == NEVER:
                continue
            done, level_runs, newest, newer = state // 27, state // 9 % 3, state // 3 % 3, state % 3
            for through in range(newest + newer, 3):
                shape = new + 9 * through + 3 * max(0, through - level_runs) + newest
                cleared = done + through
                while cleared <= total:
                    at = shape + 27 * cleared
                    scratch[at] = min(scratch[at], cost + abs(cleared - present))
                    cleared = max(cleared + 1, done + 3)
        old, new = new, old
    end = old + 27 * total
    return min(scratch[end], scratch[end + 9], scratch[end + 18])


@compiled
def _slot(tag: int) -> int:
    return (tag * MIX) >> (64 - MEMO_BITS) & ((1 << MEMO_BITS) - 1)


@compiled
def _travel(spread: int, width: int, memo: Array, s: Array) -> int:
    """An entry is one word, tag and answer together, so threads can share the memo."""
    tag = spread << 5 | width
    entry = memo[_slot(tag)]
    if entry >> 8 != tag:
        entry = memo[_slot(tag)] = tag << 8 | _work_out_travel(spread, width, s)
    return entry & 255


@compiled
def _outlook(spread: int, width: int, memo: Array, s: Array) -> int:
    """An entry is the outlook and the tag xor it, so one torn by a thread reads as a miss."""
    tag = spread << 5 | width
    at = (1 << MEMO_BITS) + 2 * _slot(tag)
    outlook = memo[at]
    if memo[at + 1] ^ outlook == tag:
        return outlook
    outlook = travel = _travel(spread, width, memo, s)
    rank, rest = 0, spread
    while rest:
        lowest = rest & -rest
        beyond = (rest + lowest) & ~rest  # the clear bit that ends this column's blocks
        first = rank
        while rest & (beyond - 1):
            rest, rank = rest & (rest - 1), rank + 1
        changes = 0
        for shift in range(0, 4, 2):
            inside = beyond >> rank < 1 << (width - 1) if shift else lowest >> first > 1
            moved = spread + (beyond >> 1 if shift else -(lowest >> 1))
            changes |= (_travel(moved, width, memo, s) - travel + 1 if inside else 1) << shift
        for block in range(first, rank):
            outlook |= changes << (8 + 4 * block)
    memo[at], memo[at + 1] = outlook, tag ^ outlook
    return outlook


@compiled
def _count_in(color: int, column: int, s: Array) -> int:
    """Add a block to its color's spread. Returns how many came before it."""
    rank = min(s[COUNTS + color], MOST_TRACKED)
    s[SPREADS + color] |= 1 << (rank + column)
    s[COUNTS + color] += 1
    return rank


@compiled
def _needed(child: Array, reg: Array, memo: Array, s: Array) -> int:
    """`bound.moves_needed`, or NEVER."""
    for color in range(reg[PALETTE] + 1):
        s[COUNTS + color] = s[SPREADS + color] = 0
    for column in range(reg[WIDTH]):
        floor = PAD + column * STRIDE
        for cell in range(floor, floor + s[CHILD_HEIGHTS + column]):
            _count_in(child[cell], column, s)
    most = total = 0
    for color in range(1, reg[PALETTE] + 1):
        if s[COUNTS + color] <= MOST_TRACKED:
            travel = _travel(s[SPREADS + color], reg[WIDTH], memo, s)
            most, total = max(most, travel), total + travel
    return NEVER if most == NEVER else min(max(most, (total + 1) >> 1), NEVER - 1)


@compiled
def _pack(child: Array, reg: Array, keys: Array, node: int, s: Array) -> None:
    bits, at, end = reg[BITS], node * reg[WORDS], (node + 1) * reg[WORDS]
    word = shift = 0
    for column in range(reg[WIDTH]):
        floor = PAD + column * STRIDE
        for cell in range(floor, floor + s[CHILD_HEIGHTS + column] + 1):
            if shift + bits > 64:
                keys[at] = word
                at, word, shift = at + 1, 0, 0
            word |= wide(child[cell]) << shift
            shift += bits
    while at < end:
        keys[at] = word
        at, word = at + 1, 0


@compiled
def _edit(key: int, column: int, level: int, step: int, bits: int, s: Array) -> int:
    """A one-word key after a move that makes no run. TOPS says where each column's 0 is."""
    target, field = column + step, (1 << bits) - 1
    here = s[TOPS + column] - (s[HEIGHTS + column] - level) * bits
    color = key >> here & field
    if level < s[HEIGHTS + target]:
        there = s[TOPS + target] - (s[HEIGHTS + target] - level) * bits
        change = color ^ key >> there & field
        return key ^ change << here ^ change << there
    key = key & ((1 << here) - 1) | key >> (here + bits) << here
    there = s[TOPS + target] - bits * (step > 0)
    return key & ((1 << there) - 1) | color << there | key >> there << (there + bits)


@compiled
def _unpack(grid: Array, reg: Array, keys: Array, node: int, s: Array) -> int:
    """Lay a node out in `grid`, with its heights, spreads and ranks. Returns its block count."""
    bits, width, at = reg[BITS], reg[WIDTH], node * reg[WORDS]
    for cell in range(PAD, PAD + width * STRIDE):
        grid[cell] = 0
    for color in range(reg[PALETTE] + 1):
        s[COUNTS + color] = s[SPREADS + color] = 0
    column = height = blocks = shift = 0
    while column < width:  # no branch on the colors, which a processor cannot predict
        if shift + bits > 64:
            at, shift = at + 1, 0
        color = keys[at] >> shift & ((1 << bits) - 1)
        cell = s[BLOCKS + blocks] = PAD + column * STRIDE + height
        grid[cell], s[HEIGHTS + column], s[TOPS + column] = color, height, shift
        s[RANKS + cell] = 8 + 4 * _count_in(color, column, s)
        filled = wide(color != 0)
        shift, blocks = shift + bits, blocks + filled
        column, height = column + 1 - filled, (height + 1) * filled
    return blocks


@compiled
def _sift(
    grid: Array, blocks: int, left: int, reg: Array, memo: Array, s: Array
) -> tuple[int, int]:
    """List the moves after which `left` more might win. Returns (listed, legal) counts."""
    total = late = legal = kept = 0
    s[OUTLOOKS] = LEVEL
    for color in range(1, reg[PALETTE] + 1):
        tracked = s[COUNTS + color] <= MOST_TRACKED
        outlook = _outlook(s[SPREADS + color], reg[WIDTH], memo, s) if tracked else LEVEL
        s[OUTLOOKS + color] = outlook
        total += outlook & 255
        late |= (outlook & 255 > left) << color  # colors that this move must help
    end = PAD + reg[WIDTH] * STRIDE
    for block in range(blocks):
        cell = s[BLOCKS + block]
        color, other = grid[cell], grid[cell + STRIDE]
        mine, theirs = s[OUTLOOKS + color], s[OUTLOOKS + other]
        changes, spare = mine >> s[RANKS + cell], left - (mine & 255)

        change, can = (changes & 3) - 1, (cell >= PAD + STRIDE) & (grid[cell - STRIDE] == 0)
        fits = (change <= spare) & (total + change <= 2 * left) & (late & ~(1 << color) == 0)
        s[MOVES + kept] = cell << 1
        legal, kept = legal + can, kept + (can & fits)

        change, can = (changes >> 2 & 3) - 1, (cell + STRIDE < end) & (other != color)
        swapped = (theirs >> max(8, s[RANKS + cell + STRIDE]) & 3) - 1
        fits = (change <= spare) & (swapped <= left - (theirs & 255))
        fits &= (total + change + swapped <= 2 * left) & (late & ~(1 << color | 1 << other) == 0)
        s[MOVES + kept] = cell << 1 | 1
        legal, kept = legal + can, kept + (can & fits)
    return kept, legal


@compiled
def _copy(grid: Array, child: Array, first: int, last: int, s: Array) -> None:
    for column in range(first, last + 1):
        s[CHILD_HEIGHTS + column] = s[HEIGHTS + column]
    for cell in range(PAD + first * STRIDE, PAD + (last + 1) * STRIDE):
        child[cell] = grid[cell]


@compiled
def _in_run(grid: Array, cell: int) -> bool:
    color, found = grid[cell], False
    for step in (1, STRIDE):
        before, after = grid[cell - step] == color, grid[cell + step] == color
        found |= before & (after | (grid[cell - 2 * step] == color))
        found |= after & (grid[cell + 2 * step] == color)
    return found


@compiled
def _move(child: Array, column: int, level: int, step: int, s: Array) -> bool:
    """Make a move and let blocks fall. Returns whether a run stands: only moved blocks can tell."""
    cell = PAD + column * STRIDE + level
    color, other = child[cell], child[cell + step * STRIDE]
    if other:
        child[cell], child[cell + step * STRIDE] = other, color
        return _in_run(child, cell) | _in_run(child, cell + step * STRIDE)
    landing = PAD + (column + step) * STRIDE + s[CHILD_HEIGHTS + column + step]
    child[landing] = color
    s[CHILD_HEIGHTS + column + step] += 1
    s[CHILD_HEIGHTS + column] -= 1
    top = cell - level + s[CHILD_HEIGHTS + column]
    for above in range(cell, top + 1):
        child[above] = child[above + 1]
    found = _in_run(child, landing)
    for above in range(cell, top):
        found |= _in_run(child, above)
    return found


@compiled
def _settle(child: Array, width: int, s: Array) -> int:
    """Clear runs and let blocks fall until nothing changes. Returns the blocks left."""
    while True:
        found, left = False, 0
        for column in range(width):
            floor = PAD + column * STRIDE
            left += s[CHILD_HEIGHTS + column]
            for cell in range(floor, floor + s[CHILD_HEIGHTS + column]):
                color = child[cell] & ~MARK
                for step in (1, STRIDE):
                    if (child[cell + step] & ~MARK == color) & (
                        child[cell + 2 * step] & ~MARK == color
                    ):
                        child[cell] = child[cell + step] = child[cell + 2 * step] = color | MARK
                        found = True
        if not found:
            return left
        for column in range(width):
            floor = top = PAD + column * STRIDE
            for cell in range(floor, floor + s[CHILD_HEIGHTS + column]):
                color = child[cell]
                child[cell] = 0
                child[top] = color if color < MARK else 0
                top += color < MARK
            s[CHILD_HEIGHTS + column] = top - floor


@compiled
def _visit(keys: Array, node: int, words: int, table: Array, mask: int) -> int:
    """The number of the node whose key equals that of `node`, which is entered if it is new."""
    code = 0
    for at in range(node * words, (node + 1) * words):
        code = (code ^ keys[at]) * MIX
        code ^= code >> 32 & 0xFFFFFFFF
    code *= MIX
    slot, tag = code >> 32 & mask, code & 0xFFFFFFFF & ~mask
    while table[slot]:
        if table[slot] & ~mask == tag:
            other, same = (table[slot] & mask) - 1, True
            for word in range(words):
                same &= keys[other * words + word] == keys[node * words + word]
            if same:
                return other
        slot = (slot + 1) & mask
    table[slot] = tag | (node + 1)
    return node


@compiled
def rehash(reg: Array, keys: Array, table: Array) -> None:
    """Enter every node in an empty table."""
    for node in range(reg[SIZE]):
        _visit(raw(keys), node, reg[WORDS], raw(table), len(table) - 1)


@compiled
def load(stacks: Array, reg: Array, keys: Array, child: Array, memo: Array, s: Array) -> int:
    """Store the start, given as each column's colors and a 0, as node 0. Returns its bound."""
    reg, keys, child, memo, s = raw(reg), raw(keys), raw(child), raw(memo), raw(s)
    column = 0
    for color in stacks:
        if color:
            child[PAD + column * STRIDE + s[CHILD_HEIGHTS + column]] = color
            s[CHILD_HEIGHTS + column] += 1
        else:
            column += 1
    _pack(child, reg, keys, wide(0), s)
    return _needed(child, reg, memo, s)


@compiled
def expand(
    reg: Array,
    keys: Array,
    links: Array,
    table: Array,
    edges: Array,
    layers: Array,
    grid: Array,
    child: Array,
    memo: Array,
    s: Array,
    most: int,
) -> int:
    """Expand up to `most` nodes, keeping what might still win within reg[LIMIT] moves.

    links[node] is its parent << 16 | the move (as in MOVES), and layers[depth] is where
    that layer ends. If `edges` has room, the search goes on past wins and writes there, for each
    node, the nodes that its moves keep and then minus one minus its number of legal moves.
    """
    width, words, recording, mask = reg[WIDTH], reg[WORDS], len(edges) > 0, len(table) - 1
    reg, keys, table, grid, child = raw(reg), raw(keys), raw(table), raw(grid), raw(child)
    memo, s = raw(memo), raw(s)
    room = 2 * words * (64 // reg[BITS]) + 1  # more than the moves of any one node
    for _ in range(most):
        node = reg[HEAD]
        if node == reg[SIZE]:
            return DONE
        if reg[SIZE] + room > len(links) or (recording and reg[EDGES] + room > len(edges)):
            return FULL
        if node == reg[LAYER_END]:
            reg[DEPTH] += 1
            reg[LAYER_END] = layers[reg[DEPTH]] = reg[SIZE]
        reg[HEAD] += 1
        left = reg[LIMIT] - reg[DEPTH] - 1  # moves that a child has
        kept, legal = _sift(grid, _unpack(grid, reg, keys, node, s), left, reg, memo, s)
        reg[CUT] |= kept < legal
        first, last = wide(0), width - 1  # the columns in which `child` is not `grid`
        for move in range(MOVES, MOVES + kept):
            _copy(grid, child, first, last, s)
            column, level = divmod((s[move] >> 1) - PAD, STRIDE)
            step = 1 if s[move] & 1 else -1
            first, last, needed = column + min(step, 0), column + max(step, 0), 1
            cleared = _move(child, column, level, step, s)
            if cleared:
                first, last = 0, width - 1
                if _settle(child, width, s) == 0:
                    needed = 0
                elif left:
                    needed = max(1, _needed(child, reg, memo, s))
            if needed > left:
                reg[CUT] |= needed != NEVER
                continue
            if words == 1 and not cleared:
                keys[reg[SIZE]] = _edit(keys[node], column, level, step, reg[BITS], s)
            else:
                _pack(child, reg, keys, reg[SIZE], s)
            found = _visit(keys, reg[SIZE], words, table, mask)
            if found == reg[SIZE]:
                links[found] = node << 16 | s[move]
                reg[SIZE] += 1
            if needed == 0:
                reg[WINNER] = found
                if not recording:
                    return WON
            if recording:
                edges[reg[EDGES]] = found
                reg[EDGES] += 1
        if recording:
            edges[reg[EDGES]] = -1 - legal
            reg[EDGES] += 1
    return PAUSED


@compiled
def look_back(edges: Array, winner: int, later: Array, now: Array) -> None:
    """One more move of hindsight over the recorded graph, in floats.

    From each node's (chance that random play wins within k moves, lines that win in exactly k) in
    `later`, write the same for k + 1 into `now`.
    """
    node, chance, lines = 0, 0.0, 0.0
    for edge in edges:
        if edge >= 0:
            chance += later[edge, 0]
            lines += later[edge, 1]
        else:
            now[node, 0], now[node, 1] = chance / max(1, -1 - edge), lines
            node, chance, lines = node + 1, 0.0, 0.0
    now[winner, 0] = 1.0
