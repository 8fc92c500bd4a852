"""The match-3 search, compiled. `compiled_search.py` owns the arrays.

`match3/bound.py` explains the bound.

Layout
    grid     One byte a cell: 0 for empty, else a color from 1. A column takes STRIDE bytes from
             the floor up, and two empty columns pad each side, so no neighbour needs a bounds test.
             The columns' heights follow.
    key      A position, packed: each column's colors and then a 0, `bits` bits apiece, in `words`
             64-bit words. Keys are stored whole, so a hash collision cannot change an answer.
    nodes    Numbered as they are found, which makes the array of keys the BFS queue as well.
    link     A node's parent << 32 | the pass's limit << 24 | its depth << 16 | its move.
    move     Its block's cell << 2 | 1 + the columns that it goes to the right.
    table    The visited set, with open addressing. A slot holds a node's number plus one; its
             spare high bits hold part of the hash, which settles most misses without the key.
    spread   Which columns one color is in: its k-th block, counted from the left, sets bit
             k + column, and bit `blocks + width` ends it. Moving a block sideways shifts one bit.
    entry    What the memo knows of a spread: its travel, its outlook, and where its plans are.
    outlook  A word for each way, with two bits a column: 1 - the change in travel if a block goes.
    plan     One way for a color to clear: its steps beyond the travel, and two words that count
             the blocks that cross each boundary rightwards and leftwards, a byte a boundary.
    s        Scratch, and then the memo. Only the memo lasts from one call to the next.

Why the cuts are sound
    A color with fewer blocks than a run can never clear: its travel is NEVER.
    Each color needs its travel in sideways steps, and a move gives one step to at most two colors.
    So `left` moves cannot win if a travel exceeds `left`, or their sum 2 * `left`.
    Nor can they if every choice of one plan for each color takes more than `left` crossings.
    Boundaries eight apart share a byte, which can only lower that count: the larger of two sums
    is at most the sum of the larger ones. A plan that another one undercuts everywhere is dropped.
    Blocks that clear have formed runs at no further cost, so clearing never lowers a bound: a
    move can be cut from its spreads alone, before it is played.
    Whatever is too large to work out gets the BLANK entry or the IDLE plan, which cut nothing.
    A column never outgrows the tallest one, so a board's rows play no part.
"""

from numpy.typing import NDArray

from puzzlewidgets.kernels.jit import (
    clear_bytes,
    compiled,
    copy_cells,
    int64,
    kernel,
    not_inlined,
    popcount,
    raw,
    raw_row,
    wrap_mul,
    wrap_sub,
)

Array = NDArray  # of integers, unless it says otherwise

STRIDE = 32
PAD = 2 * STRIDE
HEIGHT = PAD + 30 * STRIDE + PAD
GRID = HEIGHT + 32
MARK = 64  # added to a color that is about to clear
NEVER = 255
PLANNED = 12  # plans are kept up to this many steps, for colors of up to this many blocks
MOST_PLANS = 600  # part-made, at any one column
PROBES = 400  # a choice of plans that is still open after so many is taken to exist
MIX = -7046029254386353131  # 2**64 divided by the golden ratio
EVEN = 0x0555555555555555
LOW = 0x0101010101010101
HIGH = -0x7F7F7F7F7F7F7F80  # the top bit of each byte

# The search's registers. SHARP is the most moves left at which plans are tried, and TRACKED the
# most blocks in a color that has a travel.
WIDTH, BITS, WORDS, PALETTE, RUN, VERTICAL, TRACKED, SHARP, TRAVELS = range(9)
LIMIT, DEEP, HEAD, SIZE, CUT, WINNER, EDGES, EXPANDED = range(9, 17)
REGISTERS = 17
# Why `expand` returned.
PAUSED, FULL, WON, DONE = range(4)

# The fields of an entry. BLANK is one at the start of `s`, and IDLE is a list of one empty plan.
SPREAD, TRAVEL, LEFTWARDS, RIGHTWARDS, PLANS = range(5)
BLANK, IDLE = 0, 8
ENTRIES, FILLED = 12, 13  # how full the memo is
# Each expansion has a SERIAL number. PATH has those of the node and, in a dive, of its ancestors,
# by the moves left. A verdict is its node's number << 5 | its place in PATH << 1 | 1 for a pass.
SERIAL, PATH = 14, 16
# Scratch with a word for each color or column.
TOPS, COUNTS, SPREADS, KNOWN, ORDER, AT, RIGHTS, LEFTS, SPARE, REST = range(32, 352, 32)
BLOCKS = 352  # the cells that hold a block
MOVES = BLOCKS + GRID  # the moves that pass the travels
# `bound.run_patterns`, eight words each: the next one for each count of level runs, and CLOSED.
SHAPES, CLOSED, MOST_SHAPES = MOVES + 3 * GRID, 7, 128
# Part-made plans, for two columns. Each has five fields, and those of one state are chained.
FIRSTS, MOST_PARTS = SHAPES + 8 * MOST_SHAPES, 64 * MOST_SHAPES
STATE, NEXT, STEPS, RIGHT, LEFT = range(5)
PARTS = FIRSTS + MOST_PARTS
SLOT_BITS = 16
VERDICTS = PARTS + 10 * MOST_PARTS
SLOTS = VERDICTS + 32 * 27 * 27
ARENA = SLOTS + (5 << SLOT_BITS)  # plans
ROOM = 1 << 19
SCRATCH = ARENA + ROOM


@compiled
def _within(one: int, other: int) -> bool:
    """Whether each byte of `one` is at most that of `other`."""
    return wrap_sub(other | HIGH, one) & HIGH == HIGH


@compiled
def _crossings(right: int, left: int) -> int:
    """The sum, over the bytes, of the larger one."""
    larger = wrap_mul(wrap_sub(right | HIGH, left) >> 7 & LOW, 255)
    return wrap_mul(right & larger | left & ~larger, LOW) >> 56 & 255


@compiled
def _offer(state: int, steps: int, right: int, left: int, end: int, s: Array) -> int:
    """Keep a part-made plan at `end`, unless another undercuts it. Returns the new end."""
    at, free = s[FIRSTS + state], end
    while at:
        if s[at + STEPS] != NEVER:
            if _within(s[at + RIGHT], right) & _within(s[at + LEFT], left):
                return end
            if _within(right, s[at + RIGHT]) & _within(left, s[at + LEFT]):
                s[at + STEPS] = NEVER
        free, at = at if s[at + STEPS] == NEVER else free, s[at + NEXT]
    if free == end:
        s[end + STATE], s[end + NEXT], s[FIRSTS + state] = state, s[FIRSTS + state], end
        end += 5
    s[free + STEPS], s[free + RIGHT], s[free + LEFT] = steps, right, left
    return end


@compiled
def _merge(state: int, steps: int, best: int, second: int, end: int, s: Array) -> int:
    """Keep a state's fewest steps, and the crossings on plans with so many and with one more."""
    at = s[FIRSTS + state]
    if at == 0:
        at, end = end, end + 5
        s[FIRSTS + state], s[at + STATE], s[at + STEPS] = at, state, 2 * NEVER
    gain = s[at + STEPS] - steps
    if gain > 0:
        s[at + STEPS], s[at + LEFT] = steps, second | s[at + RIGHT] * (gain == 1)
        s[at + RIGHT] = best
    elif gain == 0:
        s[at + RIGHT], s[at + LEFT] = s[at + RIGHT] | best, s[at + LEFT] | second
    elif gain == -1:
        s[at + LEFT] |= best
    return end


@not_inlined
def _work_out(spread: int, most: int, whole: int, run: int, s: Array) -> tuple[int, int]:
    """Follow `bound.travel` through a color's plans of up to `most` steps, to a range of parts.

    They are `whole` plans, or (0, 0) if those are too many. Otherwise there is one part at most,
    from `_merge`: its bit 2 * boundary is a crossing rightwards, the next one leftwards, and bit 62
    says that such a plan exists.
    """
    total = popcount(spread) - 1
    old, new = PARTS, PARTS + 5 * MOST_PARTS
    s[old + STATE] = s[old + STEPS] = s[old + LEFT] = 0
    s[old + RIGHT] = 0 if whole else 1 << 62
    end, present, column = old + 5, 0, 0
    while spread > 1:
        if whole and end > old + 5 * MOST_PLANS:
            return 0, 0
        before = present
        while spread & 1:
            present, spread = present + 1, spread >> 1
        spread >>= 1
        last, lane, top = spread == 1, 8 * (column & 7), new
        for at in range(old, end, 5):
            done, shape = s[at + STATE] >> 7, SHAPES + 8 * (s[at + STATE] & MOST_SHAPES - 1)
            spare, right, left = most - s[at + STEPS], s[at + RIGHT], s[at + LEFT]
            for through in range(run if spare >= 0 else 0):
                after = s[shape + through]
                if after < 0 or (last and not s[SHAPES + 8 * after + CLOSED]):
                    continue
                cleared, least = done + through, total if last else present - spare
                # A pile that one side could fill alone is `run` steps shorter on that side.
                pile = max(done + run, least, 0 if through else before + 1)
                piles = through > 0 or present > done
                while cleared <= min(total, present + spare):
                    flow, state = present - cleared, 0 if last else cleared << 7 | after
                    steps = s[at + STEPS] + abs(flow)
                    if cleared >= least and not whole:
                        crossed = (flow != 0) << (2 * column + (flow < 0))
                        second = left | crossed if left else 0
                        top = _merge(state, steps, right | crossed, second, top, s)
                    elif cleared >= least and top <= new + 5 * MOST_PLANS:
                        going, coming = max(flow, 0) << lane, max(-flow, 0) << lane
                        top = _offer(state, steps, right + going, left + coming, top, s)
                    cleared = max(cleared + 1, pile) if piles else NEVER
        for at in range(new, top, 5):
            s[FIRSTS + s[at + STATE]] = 0
        old, new, end, column = new, old, top, column + 1
    return (0, 0) if whole and end > old + 5 * MOST_PLANS else (old, end)


@not_inlined
def _enter(entry: int, spread: int, run: int, s: Array) -> int:
    """Work out a spread's travel and outlook. Short travels are quick, so they are tried first.

    A step takes one from each plan that has it, and adds one to the others.
    """
    if s[ENTRIES] > 3 << SLOT_BITS - 2:
        return BLANK
    travel, best, second, most = NEVER, 0, 0, 0
    while travel >= most and popcount(spread) > run:
        most = travel + 1 if travel == most else 2 * most + 2
        first, end = _work_out(spread, most, int64(0), run, s)
        if end > first:
            travel, best, second = s[first + STEPS], s[first + RIGHT], s[first + LEFT]
    s[entry + SPREAD], s[entry + TRAVEL], s[entry + PLANS] = spread, travel, 0
    s[entry + RIGHTWARDS] = (best & EVEN) + ((best | second) & EVEN)
    s[entry + LEFTWARDS] = (best >> 1 & EVEN) + ((best | second) >> 1 & EVEN) << 2
    s[ENTRIES] += 1
    return entry


@compiled
def _entry(spread: int, run: int, s: Array) -> int:
    slot = wrap_mul(spread, MIX) >> (64 - SLOT_BITS) & (1 << SLOT_BITS) - 1
    while s[SLOTS + 5 * slot] != spread:
        if s[SLOTS + 5 * slot] == 0:
            return _enter(SLOTS + 5 * slot, spread, run, s)
        slot = slot + 1 & (1 << SLOT_BITS) - 1
    return SLOTS + 5 * slot


@compiled
def _crossed(entry: int, boundary: int, rightwards: int, run: int, s: Array) -> int:
    """The entry after a block crosses a boundary, which is a clear bit in the spread."""
    if entry == BLANK:
        return entry
    clear = ~s[entry + SPREAD]
    for _ in range(boundary):
        clear &= clear - 1
    clear &= -clear
    return _entry(s[entry + SPREAD] + (clear >> 1 if rightwards else -clear), run, s)


@compiled
def _plans(entry: int, moves: int, run: int, s: Array) -> int:
    """A color's plans for so many moves, shortest first. They end at one that none can afford.

    Long plans are dear to work out, so there are lists for up to 4, 8 and 12 moves.
    """
    tier, plans = (moves - 1) >> 2, int64(IDLE)
    known = s[entry + PLANS] >> 21 * tier & (1 << 21) - 1
    if known:
        return known
    if popcount(s[entry + SPREAD]) - 1 <= PLANNED:
        first, end = _work_out(s[entry + SPREAD], 4 * tier + 4, int64(1), run, s)
        if first and s[FILLED] + end - first < ROOM:
            top = plans = ARENA + s[FILLED]
            for steps in range(s[entry + TRAVEL], PLANNED + 1):
                for at in range(first, end, 5):
                    if s[at + STEPS] == steps:
                        s[top] = steps - s[entry + TRAVEL]
                        s[top + 1], s[top + 2], top = s[at + RIGHT], s[at + LEFT], top + 3
            s[top], s[FILLED] = NEVER, top + 1 - ARENA
    s[entry + PLANS] |= plans << 21 * tier
    return plans


@not_inlined
def _affordable(moves: int, reg: Array, s: Array) -> bool:
    """Whether the KNOWN colors have plans that fit `moves`. They are tried depth-first."""
    count = total = 0
    for place in range(reg[PALETTE]):
        entry = s[AT + count] = s[KNOWN + s[ORDER + place]]
        count, total = count + (s[entry + TRAVEL] > 0), total + s[entry + TRAVEL]
    if total <= moves:
        return True
    rest = total
    for place in range(count):
        rest -= s[s[AT + place] + TRAVEL]
        s[REST + place] = rest << 32 | _plans(s[AT + place], moves, reg[RUN], s)
    depth, at, right, left, spare = 0, s[REST] & 0xFFFFFFFF, 0, 0, 2 * moves - total
    for _ in range(PROBES):
        if s[at] > spare:
            if depth == 0:
                return False
            depth -= 1
            at, spare = s[AT + depth], s[SPARE + depth]
            right, left = s[RIGHTS + depth], s[LEFTS + depth]
            continue
        needed = _crossings(right + s[at + 1], left + s[at + 2])
        if needed > moves:
            at += 3
        elif needed + (s[REST + depth] >> 32) <= moves:  # even if no more steps pair up
            return True
        else:
            s[AT + depth], s[SPARE + depth] = at + 3, spare
            s[RIGHTS + depth], s[LEFTS + depth] = right, left
            right, left, spare = right + s[at + 1], left + s[at + 2], spare - s[at]
            depth += 1
            at = s[REST + depth] & 0xFFFFFFFF
    return True


@compiled
def _count_in(color: int, column: int, s: Array) -> None:
    s[SPREADS + color] |= int64(1 << (s[COUNTS + color] + column & 63))
    s[COUNTS + color] += 1


@compiled
def _know(reg: Array, s: Array) -> tuple[int, int]:
    """Look up each spread, and ORDER the colors by travel. Returns the largest and the sum."""
    total = s[KNOWN] = 0
    for color in range(1, reg[PALETTE] + 1):
        entry, count = BLANK, s[COUNTS + color]
        if 0 < count <= reg[TRACKED]:
            spread = s[SPREADS + color] | 1 << (count + reg[WIDTH])
            entry = _entry(spread, reg[RUN], s)
        s[KNOWN + color], place = entry, ORDER + color - 1
        while place > ORDER and s[s[KNOWN + s[place - 1]] + TRAVEL] < s[entry + TRAVEL]:
            s[place], place = s[place - 1], place - 1
        s[place] = color
        total += s[entry + TRAVEL]
    return s[s[KNOWN + s[ORDER]] + TRAVEL] if total else 0, total


@not_inlined
def _survey(grid: Array, reg: Array, s: Array) -> tuple[int, int]:
    """`_know` a grid's colors. Returns the moves that the travels call for, and their sum."""
    for color in range(reg[PALETTE] + 1):
        s[COUNTS + color] = s[SPREADS + color] = 0
    for column in range(reg[WIDTH]):
        floor = PAD + column * STRIDE
        for cell in range(floor, floor + grid[HEIGHT + column]):
            _count_in(grid[cell], column, s)
    most, total = _know(reg, s)
    return NEVER if most == NEVER else min(max(most, (total + 1) >> 1), NEVER - 1), total


@compiled
def _make_room(s: Array) -> None:
    """Forget all, well before one node could fill the memo."""
    if s[ENTRIES] > 5 << SLOT_BITS - 3 or s[FILLED] > ROOM * 3 // 4:
        for slot in range(SLOTS, ARENA, 5):
            s[slot] = 0
        s[ENTRIES] = s[FILLED] = 0


@compiled
def _pack(child: Array, reg: Array, keys: Array, node: int) -> None:
    bits, at, end = reg[BITS], node * reg[WORDS], (node + 1) * reg[WORDS]
    word = shift = 0
    for column in range(reg[WIDTH]):
        floor = PAD + column * STRIDE
        for cell in range(floor, floor + child[HEIGHT + column] + 1):
            if shift + bits > 64:
                keys[at] = word
                at, word, shift = at + 1, 0, 0
            word |= int64(int64(child[cell]) << shift)
            shift += bits
    while at < end:
        keys[at] = word
        at, word = at + 1, 0


@compiled
def _edit(key: int, grid: Array, column: int, level: int, step: int, bits: int, s: Array) -> int:
    """A one-word key after a move that makes no run. TOPS says where each column's 0 is."""
    target, to_level, field = column + step, level + (step == 0), (1 << bits) - 1
    here = s[TOPS + column] - (grid[HEIGHT + column] - level) * bits
    color = key >> here & field
    if to_level < grid[HEIGHT + target]:
        there = s[TOPS + target] - (grid[HEIGHT + target] - to_level) * bits
        change = color ^ key >> there & field
        return key ^ change << here ^ change << there
    key = key & ((1 << here) - 1) | key >> (here + bits) << here
    there = s[TOPS + target] - bits * (step > 0)
    return key & ((1 << there) - 1) | color << there | key >> there << (there + bits)


@compiled
def _unpack(grid: Array, reg: Array, keys: Array, node: int, s: Array) -> int:
    """Lay a node out in `grid`, with its spreads. Returns its block count."""
    bits, width, at = reg[BITS], reg[WIDTH], node * reg[WORDS]
    clear_bytes(grid, PAD, PAD + width * STRIDE)
    for color in range(reg[PALETTE] + 1):
        s[COUNTS + color] = s[SPREADS + color] = 0
    column = height = blocks = shift = 0
    while column < width:  # no branch on the colors, which a processor cannot predict
        if shift + bits > 64:
            at, shift = at + 1, 0
        color = keys[at] >> shift & ((1 << bits) - 1)
        cell = s[BLOCKS + blocks] = PAD + column * STRIDE + height
        grid[cell], grid[HEIGHT + column], s[TOPS + column] = color, height, shift
        _count_in(color, column, s)
        filled = int64(color != 0)
        shift, blocks = shift + bits, blocks + filled
        column, height = column + 1 - filled, (height + 1) * filled
    return blocks


@compiled
def _sift_by_plans(grid: Array, listed: int, left: int, reg: Array, s: Array) -> int:
    """Keep the listed moves after which some plans fit. Returns how many.

    Moves that trade the same colors at the same boundary share a verdict. A refusal also holds for
    every node below this one: the moves between can save no more crossings than they spend.
    """
    place = left * reg[DEEP]
    serial, kept = s[SERIAL], 0
    for move in range(MOVES, MOVES + listed):
        cell, step = s[move] >> 2, (s[move] & 3) - 1
        cell += min(step, 0) * STRIDE
        color, other = grid[cell] * abs(step), grid[cell + STRIDE] * abs(step)
        boundary = ((cell - PAD) >> 5) * abs(step)
        at = VERDICTS + (boundary * (reg[PALETTE] + 1) + color) * (reg[PALETTE] + 1) + other
        by, passed = s[at] >> 1 & 15, s[at] & 1
        if (s[PATH + by] != s[at] >> 5) | (by < place) | (passed & (by > place)):
            mine, theirs = s[KNOWN + color], s[KNOWN + other]
            s[KNOWN + color] = _crossed(mine, boundary, int64(1), reg[RUN], s)
            s[KNOWN + other] = _crossed(theirs, boundary, int64(0), reg[RUN], s)
            s[at] = serial << 5 | place << 1 | _affordable(left, reg, s)
            s[KNOWN + color], s[KNOWN + other] = mine, theirs
        s[MOVES + kept] = s[move]
        kept += s[at] & 1
    return kept


@compiled
def _sift(grid: Array, blocks: int, left: int, reg: Array, s: Array) -> tuple[int, int]:
    """List the moves after which `left` more might win. Returns (listed, legal) counts."""
    _, total = _know(reg, s)
    late = legal = kept = 0
    for color in range(1, reg[PALETTE] + 1):
        late |= (s[s[KNOWN + color] + TRAVEL] > left) << color  # colors that this move must help
    end, spare = PAD + reg[WIDTH] * STRIDE, 2 * left - total
    for block in range(blocks):
        cell = s[BLOCKS + block]
        color, other, side = grid[cell], grid[cell + STRIDE], (cell - PAD) >> 5 << 1
        mine, theirs = s[KNOWN + color], s[KNOWN + other]
        slack = left - s[mine + TRAVEL]

        can, change = (side > 0) & (grid[cell - STRIDE] == 0), 1 - (s[mine + LEFTWARDS] >> side & 3)
        fits = (change <= min(slack, spare)) & (late & ~(1 << color) == 0)
        s[MOVES + kept] = cell << 2
        legal, kept = legal + can, kept + (can & fits)

        can, change = (
            (cell + STRIDE < end) & (other != color),
            1 - (s[mine + RIGHTWARDS] >> side & 3),
        )
        swapped = 1 - (s[theirs + LEFTWARDS] >> side + 2 & 3)
        fits = (change <= slack) & (swapped <= left - s[theirs + TRAVEL])
        fits &= (change + swapped <= spare) & (late & ~(1 << color | 1 << other) == 0)
        s[MOVES + kept] = cell << 2 | 2
        legal, kept = legal + can, kept + (can & fits)

        if reg[VERTICAL]:
            can = (grid[cell + 1] != 0) & (grid[cell + 1] != color)
            s[MOVES + kept] = cell << 2 | 1
            legal, kept = legal + can, kept + (can & (spare >= 0) & (late == 0))
    if left <= reg[SHARP] and total + 2 > left:
        kept = _sift_by_plans(grid, kept, left, reg, s)
    return kept, legal


@compiled
def _copy(grid: Array, child: Array, first: int, last: int) -> None:
    copy_cells(grid, child, HEIGHT + first, HEIGHT + last + 1)
    copy_cells(grid, child, PAD + first * STRIDE, PAD + (last + 1) * STRIDE)


@compiled
def _in_three(grid: Array, cell: int) -> bool:
    color, found = grid[cell], False
    for step in (1, STRIDE):
        before, after = grid[cell - step] == color, grid[cell + step] == color
        found |= before & (after | (grid[cell - 2 * step] == color))
        found |= after & (grid[cell + 2 * step] == color)
    return found


@compiled
def _move(child: Array, column: int, level: int, step: int) -> bool:
    """Make a move and let blocks fall. False if no run stands: only moved blocks can tell."""
    cell = PAD + column * STRIDE + level
    target = cell + step * STRIDE + (step == 0)
    color, other = child[cell], child[target]
    if other:
        child[cell], child[target] = other, color
        return _in_three(child, cell) | _in_three(child, target)
    landing = PAD + (column + step) * STRIDE + child[HEIGHT + column + step]
    child[landing] = color
    child[HEIGHT + column + step] += 1
    child[HEIGHT + column] -= 1
    top = cell - level + child[HEIGHT + column]
    for above in range(cell, top + 1):
        child[above] = child[above + 1]
    found = _in_three(child, landing)
    for above in range(cell, top):
        found |= _in_three(child, above)
    return found


@compiled
def _settle(child: Array, width: int, run: int) -> tuple[int, int]:
    """Clear runs and let blocks fall until nothing changes. Returns (blocks left, clears)."""
    clears = 0
    while True:
        found, left = False, 0
        for column in range(width):
            floor = PAD + column * STRIDE
            left += child[HEIGHT + column]
            for cell in range(floor, floor + child[HEIGHT + column]):
                color = child[cell] | MARK
                for step in (1, STRIDE):
                    if (child[cell + step] | MARK == color) & (
                        child[cell + 2 * step] | MARK == color
                    ):
                        length = 3
                        while child[cell + length * step] | MARK == color:
                            length += 1
                        for i in range(length if length >= run else 0):
                            child[cell + i * step], found = color, True
        if not found:
            return left, clears
        clears += 1
        for column in range(width):
            floor = top = PAD + column * STRIDE
            for cell in range(floor, floor + child[HEIGHT + column]):
                color = child[cell]
                child[cell] = 0
                child[top] = color if color < MARK else 0
                top += color < MARK
            child[HEIGHT + column] = top - floor


@compiled
def _visit(keys: Array, node: int, words: int, table: Array, mask: int) -> int:
    """The number of the node whose key equals that of `node`, which is entered if it is new."""
    code = 0
    for at in range(node * words, (node + 1) * words):
        code = wrap_mul(code ^ keys[at], MIX)
        code ^= code >> 32 & 0xFFFFFFFF
    code = wrap_mul(code, MIX)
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


@kernel(table="uint32[:]")
def rehash(reg: Array, keys: Array, table: Array) -> None:
    """Enter every node in an empty table."""
    mask, keys, table = len(table) - 1, raw(keys), raw(table)
    for node in range(reg[SIZE]):
        _visit(keys, node, reg[WORDS], table, mask)


@kernel(child="int8[:]")
def load(stacks: bytes, reg: Array, keys: Array, child: Array, s: Array) -> int:
    """Store the start, given as each column's colors and a 0, as node 0. Returns its bound."""
    reg, keys, child, s = raw(reg), raw(keys), raw(child), raw(s)
    column = 0
    for color in stacks:
        if color:
            child[PAD + column * STRIDE + child[HEIGHT + column]] = color
            child[HEIGHT + column] += 1
        else:
            column += 1
    _pack(child, reg, keys, int64(0))
    _make_room(s)
    needed, reg[TRAVELS] = _survey(child, reg, s)
    while needed <= reg[SHARP] and not _affordable(needed, reg, s):
        needed += 1
    return needed


@kernel(table="uint32[:]", grids="int8[:, :]")
def expand(
    most: int,
    resumed: int,
    reg: Array,
    keys: Array,
    links: Array,
    table: Array,
    edges: Array,
    stack: Array,
    layers: Array,
    grids: Array,
    s: Array,
) -> int:
    """Expand up to `most` nodes, keeping what might still win within reg[LIMIT] moves.

    Breadth-first, reg[HEAD] is the next node. With reg[DEEP] it is the height of `stack`, and the
    limit must be one that no shorter win beats. Then a node is worth expanding only at the least
    depth that any pass has found for it, and the first win in move order is BFS's own.

    If `edges` has room, the search goes on past wins and writes there, for each node, the moves
    that it keeps, as node << 32 | clears << 16 | move, and then ~ its number of legal moves.

    A `resumed` call goes on from the one before, with the same `s`, as if they were one.
    """
    width, words, limit, deep = reg[WIDTH], reg[WORDS], reg[LIMIT], reg[DEEP]
    recording, mask, nodes = len(edges) > 0, len(table) - 1, len(links)
    reg, keys, links, table, stack, s = (
        raw(reg),
        raw(keys),
        raw(links),
        raw(table),
        raw(stack),
        raw(s),
    )
    grid, child = raw_row(grids, 0), raw_row(grids, 1)
    room = 3 * words * (64 // reg[BITS]) + 1  # more than the moves of any one node
    if not resumed:
        for place in range(PLANNED + 1):
            s[PATH + place] = -1
    for _ in range(most):
        if reg[HEAD] == (0 if deep else reg[SIZE]):
            return DONE
        if reg[SIZE] + room > nodes or (recording and reg[EDGES] + room > len(edges)):
            return FULL
        node = stack[reg[HEAD] - 1] if deep else reg[HEAD]
        pushed = reg[HEAD] = reg[HEAD] + (-1 if deep else 1)
        reg[EXPANDED] += 1
        depth = (links[node] >> 16 & 255) + 1  # of its children
        left = limit - depth
        s[SERIAL] += 1
        s[PATH + min(left * deep, PLANNED + 1)] = s[SERIAL]
        _make_room(s)
        kept, legal = _sift(grid, _unpack(grid, reg, keys, node, s), left, reg, s)
        reg[CUT] |= kept < legal
        first, last = int64(0), width - 1  # the columns in which `child` is not `grid`
        for move in range(MOVES, MOVES + kept):
            _copy(grid, child, first, last)
            cell, step = (s[move] >> 2) - PAD, (s[move] & 3) - 1
            column, level = cell >> 5, cell & STRIDE - 1
            first, last, needed, clears = column + min(step, 0), column + max(step, 0), 1, 0
            if _move(child, column, level, step):
                blocks, clears = _settle(child, width, reg[RUN])
                first, last, needed = 0, width - 1, min(1, blocks)
                if blocks and clears and left:
                    needed, total = _survey(child, reg, s)
                    if needed <= left < total and left <= reg[SHARP]:
                        needed = left + (not _affordable(left, reg, s))
                    needed = max(1, needed)
            if needed > left:
                reg[CUT] |= needed != NEVER
                continue
            if words == 1 and not clears:
                keys[reg[SIZE]] = _edit(keys[node], grid, column, level, step, reg[BITS], s)
            else:
                _pack(child, reg, keys, reg[SIZE])
            found = _visit(keys, reg[SIZE], words, table, mask)
            fresh = found == reg[SIZE]
            reg[SIZE] += fresh
            if deep and not fresh:
                known, seen = links[found] >> 16 & 255, links[found] >> 24 & 255 == limit
                fresh = depth + seen <= known
                layers[known] -= fresh
            if fresh:
                links[found] = node << 32 | limit << 24 | depth << 16 | s[move]
                layers[depth] += 1
                if deep:
                    stack[reg[HEAD]] = found
                    reg[HEAD] += 1
            if needed == 0:
                reg[WINNER] = found
                if not recording:
                    return WON
            if recording:
                edges[reg[EDGES]] = found << 32 | clears << 16 | s[move]
                reg[EDGES] += 1
        if recording:
            edges[reg[EDGES]] = ~legal
            reg[EDGES] += 1
        for i in range((reg[HEAD] - pushed) >> 1):  # so that the first move comes off first
            low, high = pushed + i, reg[HEAD] - 1 - i
            stack[low], stack[high] = stack[high], stack[low]
    return PAUSED


@kernel(later="float64[:, :]", now="float64[:, :]")
def look_back(edges: Array, winner: int, later: Array, now: Array) -> None:
    """One more move of hindsight over the recorded graph, in floats.

    `later` has a row for each node: the chance that random play wins within k moves, the solutions
    of exactly k moves, and the fewest set-up moves and cascades on those. `now` gets k + 1.
    """
    node, chance, wins, setup, cascades = 0, 0.0, 0.0, 1e9, 1e9
    for edge in edges:
        if edge >= 0:
            child, clears = edge >> 32, edge >> 16 & 0xFFFF
            chance += later[child, 0]
            if later[child, 1]:
                wins += later[child, 1]
                setup = min(setup, 0.0 if clears else 1 + later[child, 2])
                cascades = min(cascades, max(0, clears - 1) + later[child, 3])
        else:
            now[node, 0], now[node, 1] = chance / max(1, ~edge), wins
            now[node, 2], now[node, 3] = setup, cascades
            node, chance, wins, setup, cascades = node + 1, 0.0, 0.0, 1e9, 1e9
    now[winner, 0] = 1.0
