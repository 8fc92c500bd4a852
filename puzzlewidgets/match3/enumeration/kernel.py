"""The backward breadth-first search of `census`, compiled.

Layout
    layout   Blocks resting in their columns, runs allowed. One that holds a run is the moment
             after a move, and is as far from a win as the board that it settles to.
    number   Layouts of so many blocks and colors fill one stretch of the table, which `stretches`
             places. Within it, a layout's number is outline * paintings + painting.
    outline  The rank of its column heights. `outlines[columns after, blocks left, height]` counts
             the outlines that have a lower column here.
    painting The rank of its colors, column by column, renamed in the order that they appear, so
             that recolorings share a number. `paints[state, name]` holds the paintings that take
             an earlier name here, and the next state.
    table    A byte a layout: the moves to a win plus one (0 until reached), and UNSETTLED.
    grid     A byte a cell, 0 for empty. A column takes STRIDE bytes: its height, then its blocks.

Of two mirror images, only the one whose heights read lower is kept; both, if they read the same.
"""

from numpy.typing import NDArray

from puzzlewidgets.kernels.jit import compiled, copy_cells, int64, kernel, raw

Array = NDArray
Ranks = tuple[Array, Array, Array]  # plan, outlines and paints
Stretch = tuple[int, int, int]

STRIDE = 32
GRID = 32 * STRIDE
UNSETTLED = 128
FARTHEST = 126
ROWS, COLUMNS, RUN, VERTICAL, MOST_BLOCKS, NAMES = range(6)  # the fields of `plan`
FIRST, STATE, PAINTINGS = range(3)  # the fields of a stretch
FIELDS = 3


@compiled
def _lean(grid: Array, columns: int) -> int:
    """Below 0 if the heights read lower from the left, and 0 if they are their own mirror image."""
    for column in range(columns // 2):
        gap = int64(grid[column * STRIDE]) - int64(grid[(columns - 1 - column) * STRIDE])
        if gap:
            return gap
    return 0


@compiled
def _number(grid: Array, mirrored: bool, blocks: int, stretch: Stretch, ranks: Ranks) -> int:
    plan, outlines, paints = ranks
    columns, state = plan[COLUMNS], stretch[STATE]
    outline = painting = names = named = 0
    for after in range(columns - 1, -1, -1):
        at = (after if mirrored else columns - 1 - after) * STRIDE
        height = int64(grid[at])
        outline += outlines[(after * (plan[MOST_BLOCKS] + 1) + blocks) * STRIDE + height]
        blocks -= height
        for level in range(1, height + 1):
            shift = 4 * int64(grid[at + level])
            fresh = int64(names >> shift & 15 == 0)
            named += fresh
            names |= fresh * named << shift
            entry = 2 * (state * plan[NAMES] + (names >> shift & 15))
            painting += paints[entry]
            state = paints[entry + 1]
    return stretch[FIRST] + outline * stretch[PAINTINGS] + painting


@compiled
def _outline(grid: Array, outline: int, blocks: int, ranks: Ranks) -> None:
    """Empty the grid, and give it the heights of this outline."""
    plan, outlines, _ = ranks
    for column in range(plan[COLUMNS]):
        lower = ((plan[COLUMNS] - 1 - column) * (plan[MOST_BLOCKS] + 1) + blocks) * STRIDE
        height = 0
        while height < plan[ROWS] and outlines[lower + height + 1] <= outline:
            height += 1
        outline -= outlines[lower + height]
        blocks -= height
        for level in range(plan[ROWS] + 2):
            grid[column * STRIDE + level] = 0
        grid[column * STRIDE] = height


@compiled
def _paint(grid: Array, painting: int, state: int, ranks: Ranks) -> None:
    plan, _, paints = ranks
    for at in range(0, plan[COLUMNS] * STRIDE, STRIDE):
        for level in range(1, grid[at] + 1):
            entry, name = 2 * state * plan[NAMES], 1
            while name + 1 < plan[NAMES] and paints[entry + 2 * name + 2] <= painting:
                name += 1
            painting -= paints[entry + 2 * name]
            state = paints[entry + 2 * name + 1]
            grid[at + level] = name


@compiled
def _mark_runs(grid: Array, plan: Array) -> bool:
    """Set the top bit of every block in a run."""
    found = False
    for at in range(0, plan[COLUMNS] * STRIDE, STRIDE):
        for cell in range(at + 1, at + 1 + grid[at]):
            for step in (1, STRIDE):  # an empty cell tops each column, and an empty column ends all
                length = 1
                while (grid[cell + length * step] ^ grid[cell]) & 127 == 0:
                    length += 1
                if length >= plan[RUN]:
                    found = True
                    for i in range(length):
                        grid[cell + i * step] |= 128
    return found


@compiled
def _settled_entry(grid: Array, table: Array, stretches: Array, ranks: Ranks) -> int:
    """Clear the marked runs and their cascades, and look up the smaller board that is left."""
    plan = ranks[0]
    while True:
        blocks = counts = 0
        for at in range(0, plan[COLUMNS] * STRIDE, STRIDE):
            height = 0
            for level in range(1, grid[at] + 1):
                color, grid[at + level] = int64(grid[at + level]), 0
                if color < 128:
                    height += 1
                    grid[at + height] = color
                    counts += int64(counts >> 4 * color & 15 < plan[RUN]) << 4 * color
            grid[at] = height
            blocks += height
        if not _mark_runs(grid, plan):
            break
    colors = 0
    for color in range(1, plan[NAMES]):
        if 0 < counts >> 4 * color & 15 < plan[RUN]:  # too few are left for a run
            return 0
        colors += counts >> 4 * color & 15 > 0
    place = FIELDS * (blocks * plan[NAMES] + colors)
    stretch = stretches[place], stretches[place + 1], stretches[place + 2]
    return table[_number(grid, _lean(grid, plan[COLUMNS]) > 0, blocks, stretch, ranks)]


@compiled
def _reach(
    grid: Array, entry: int, table: Array, blocks: int, stretch: Stretch, ranks: Ranks
) -> int:
    """Give the layout on the grid this entry, unless it has one. Returns 1 if it is new."""
    lean = _lean(grid, ranks[0][COLUMNS])
    number = _number(grid, lean > 0, blocks, stretch, ranks)
    if table[number]:
        return 0
    table[number] = entry
    if lean == 0:  # its mirror image may follow only from a layout that is not kept
        table[_number(grid, lean == 0, blocks, stretch, ranks)] = entry
    return 1


@compiled
def _take_back(
    grid: Array, entry: int, table: Array, blocks: int, stretch: Stretch, ranks: Ranks
) -> int:
    """Reach every board from which one move gives the layout on the grid."""
    plan, found = ranks[0], 0
    end = plan[COLUMNS] * STRIDE
    for at in range(0, end, STRIDE):
        height = int64(grid[at])
        if height == 0:
            continue
        # A swap undoes itself.
        for cell in range(at + 1, at + height + 1):
            for way in range(1 + plan[VERTICAL]):
                other = cell + (1 if way else STRIDE)
                if grid[other] and grid[other] != grid[cell]:
                    grid[cell], grid[other] = grid[other], grid[cell]
                    found += _reach(grid, entry, table, blocks, stretch, ranks)
                    grid[cell], grid[other] = grid[other], grid[cell]
        # A slide ends on top of a column. The block came from any level beside it that is no lower.
        color, grid[at + height] = grid[at + height], 0
        grid[at] -= 1
        for source in (at - STRIDE, at + STRIDE):
            if 0 <= source < end and height <= grid[source] + 1 <= plan[ROWS]:
                grid[source] += 1
                top = int64(grid[source])
                for level in range(top, height - 1, -1):
                    if level < top:
                        grid[source + level + 1] = grid[source + level]
                    grid[source + level] = color
                    if level == top or grid[source + level + 1] != color:
                        found += _reach(grid, entry, table, blocks, stretch, ranks)
                for level in range(height, top + 1):
                    grid[source + level] = grid[source + level + 1]
                grid[source] -= 1
        grid[at] += 1
        grid[at + height] = color
    return found


@kernel(
    table="uint8[:]",
    stretches="int64[:, :, :]",
    grid="uint8[:]",
    spare="uint8[:]",
    outlines="int64[:, :, :]",
    paints="int64[:, :, :]",
)
def visit(
    entry: int,
    start: int,
    stop: int,
    blocks: int,
    colors: int,
    table: Array,
    stretches: Array,
    tally: Array,
    grid: Array,
    spare: Array,
    plan: Array,
    outlines: Array,
    paints: Array,
) -> int:
    """Work on the layouts from `start` to `stop` of one stretch, and return how many it worked on.

    With `entry` 0, give each unsettled layout its entry. Otherwise take a move back from each
    layout that has this entry. `tally` counts boards by entry, mirror images included: at 0 all of
    them, and further on those that this search came to. `grid` is left with the last layout.
    """
    table, stretches, tally, grid = raw(table), raw(stretches), raw(tally), raw(grid)
    spare, plan = raw(spare), raw(plan)
    ranks = plan, raw(outlines), raw(paints)
    place = FIELDS * (blocks * plan[NAMES] + colors)
    stretch = stretches[place], stretches[place + 1], stretches[place + 2]
    worked, paintings = 0, stretch[PAINTINGS]
    for outline in range(start // paintings, (stop - 1) // paintings + 1):
        _outline(grid, outline, blocks, ranks)
        lean = _lean(grid, plan[COLUMNS])
        if lean > 0:
            continue
        first = outline * paintings
        for painting in range(max(0, start - first), min(paintings, stop - first)):
            number = stretch[FIRST] + first + painting
            if entry and table[number] & 127 != entry:
                continue
            worked += 1
            _paint(grid, painting, stretch[STATE], ranks)
            if entry:
                _take_back(grid, entry + 1, table, blocks, stretch, ranks)
            elif _mark_runs(grid, plan):
                for at in range(0, plan[COLUMNS] * STRIDE, STRIDE):
                    copy_cells(grid, spare, at, at + plan[ROWS] + 1)
                table[number] = UNSETTLED | _settled_entry(spare, table, stretches, ranks)
            if table[number] < UNSETTLED:
                tally[entry] += 2 if lean else 1
    return worked
