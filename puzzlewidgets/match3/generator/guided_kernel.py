"""Play backwards, compiled: push runs in, each breaking the one before, and take moves back.

A long cascade or a crowded grid takes thousands of tries and much backtracking, which is too slow
in Python. `guided_build.py` owns the arrays.

Layout
    grid    One byte a cell, 0 for empty. A column takes STRIDE bytes from the floor up, with its
            height in the last one. An empty column pads each side.
    grids   The grid after each step back, which is the stack that backtracking returns to.
    steps   A row for each grid: the tries from it, the runs and moves so far, its blocks in runs,
            and either where its new run lies or the move (COLUMN, LEVEL, WAY) that undoes it.
    groups  A row for each run: its letter and its blocks. Those used move to the front.
"""

from numpy.typing import NDArray

from puzzlewidgets.kernels.jit import (
    compiled,
    copy_cells,
    int64,
    kernel,
    raw,
    raw_row,
    wrap_add,
    wrap_mul,
)

STRIDE = 32
HEIGHT = STRIDE - 1
PAD = STRIDE
# The registers. A first run goes within REACH columns of a block, and UPRIGHT in a hundred stand.
SEED, WIDTH, ROWS, RUN, VERTICAL, REACH, UPRIGHT, DEPTH = range(8)
REGISTERS = 8
TRIED, RUNS, MOVES, MATCHED, FIRST, ACROSS, LEVEL, COLUMN, BOTTOM, UP, WAY = range(11)
FIELDS = 11
PATIENCE = 80  # tries from one grid before backing up


@compiled
def _below(count: int, reg: NDArray) -> int:
    """A random number below `count`, by Knuth's linear congruence."""
    reg[SEED] = wrap_add(wrap_mul(reg[SEED], 6364136223846793005), 1442695040888963407)
    return (reg[SEED] >> 33 & 0x7FFFFFFF) * count >> 31


@compiled
def _matched(grid: NDArray, width: int, run: int) -> int:
    """How many blocks are in runs."""
    count = 0
    for floor in range(PAD, PAD + width * STRIDE, STRIDE):
        for cell in range(floor, floor + grid[floor + HEIGHT]):
            found = False
            for step in (1, STRIDE):
                low = high = cell
                while grid[low - step] == grid[cell]:
                    low -= step
                while grid[high + step] == grid[cell]:
                    high += step
                found |= high - low >= (run - 1) * step
            count += found
    return count


@compiled
def _height(grid: NDArray, column: int) -> int:
    return int64(grid[PAD + column * STRIDE + HEIGHT])


@compiled
def _push(grid: NDArray, column: int, level: int, count: int, letter: int) -> None:
    floor = PAD + column * STRIDE
    for cell in range(floor + _height(grid, column) - 1, floor + level - 1, -1):
        grid[cell + count] = grid[cell]
    for cell in range(floor + level, floor + level + count):
        grid[cell] = letter
    grid[floor + HEIGHT] += count


@compiled
def _put_in(
    grid: NDArray, column: int, level: int, letter: int, blocks: int, step: NDArray, reg: NDArray
) -> bool:
    """Push a run in through a column, at a level. False if it has no place there."""
    run, rows = reg[RUN], reg[ROWS]
    across = 1 if _below(int64(100), reg) < reg[UPRIGHT] else blocks
    if blocks >= 2 * run - 1 and _below(int64(2), reg):  # an L, a T or a cross
        across = run + _below(blocks - 2 * run + 2, reg)
    up, first = blocks + 1 - across, column - _below(across, reg)
    column, bottom = first + _below(across, reg), level - _below(up, reg) * (across > 1)
    if first < 0 or first + across > reg[WIDTH] or bottom < 0:
        return False
    room = 0
    for c in range(first, first + across):
        at, added = (bottom, up) if c == column else (level, 1)
        if not at <= _height(grid, c) <= rows - added:
            return False
        room += rows - _height(grid, c)
        _push(grid, c, at, added, letter)
    step[FIRST], step[ACROSS], step[LEVEL] = first, across, level
    step[COLUMN], step[BOTTOM], step[UP] = column, bottom, up
    return _below(across * min(rows, 6), reg) < room  # so that low columns fill first


@compiled
def _take_back(grid: NDArray, column: int, level: int, step: NDArray, reg: NDArray) -> bool:
    """Undo a swap of this block, or a slide to or from its column. False if there was none."""
    way, kind = 2 * _below(int64(2), reg) - 1, _below(3 + reg[VERTICAL], reg)
    if kind == 3:
        level, way = level - (way < 0), 0
    elif not 0 <= column + way < reg[WIDTH]:
        return False
    elif kind == 1 or (kind == 0 and way < 0):
        column, way = column + way, -way
    cell = PAD + column * STRIDE + level
    if kind in (0, 3):
        target = cell + way * STRIDE + (way == 0)
        if level < 0 or not grid[cell] or not grid[target] or grid[cell] == grid[target]:
            return False
        grid[cell], grid[target] = grid[target], grid[cell]
    else:  # the top block next door slid there, out of any level that it could fall from
        landing, height = _height(grid, column + way) - 1, _height(grid, column)
        if not 0 <= landing <= height < reg[ROWS]:
            return False
        level, floor = landing + _below(height + 1 - landing, reg), PAD + (column + way) * STRIDE
        _push(grid, column, level, int64(1), int64(grid[floor + landing]))
        grid[floor + landing], grid[floor + HEIGHT] = 0, landing
    step[COLUMN], step[LEVEL], step[WAY] = column, level, way
    return True


@compiled
def _whole(last: NDArray, step: NDArray) -> bool:
    """Whether the last run is plainly still a run, now that the new one is in."""
    if last[ACROSS] > 1 or step[ACROSS] > 1:  # level runs, one on the other
        same = last[FIRST] == step[FIRST] and last[ACROSS] == step[ACROSS]
        return same and last[UP] == step[UP] == 1
    return last[COLUMN] != step[COLUMN]


@kernel(grids="int8[:, :]", steps="int64[:, :]", groups="int64[:, :]")
def unplay(
    grids: NDArray, steps: NDArray, groups: NDArray, reg: NDArray, runs: int, moves: int, tries: int
) -> int:
    """Go back from the first grid by `runs` runs and up to `moves` moves, to a settled one.

    Returns which grid that is, or 0 if `tries` were not enough. More tries go on from DEPTH.
    """
    reg = raw(reg)
    width, depth, empty = reg[WIDTH], reg[DEPTH], True
    for column in range(width):
        empty &= _height(raw_row(grids, 0), column) == 0
    for _ in range(tries):
        while depth and steps[depth, TRIED] > PATIENCE:
            depth -= 1
            steps[depth, TRIED] = 0 if _below(int64(3), reg) else PATIENCE + 1
        old, new = raw_row(grids, depth), raw_row(grids, depth + 1)
        last, step = raw_row(steps, depth), raw_row(steps, depth + 1)
        last[TRIED] += 1
        if not last[MATCHED]:  # anywhere near the blocks
            column = _below(width, reg)
            level, reach = _height(old, column), reg[REACH]
            if reach < width and (depth or not empty):
                if not level:
                    continue
                column += _below(2 * reach + 1, reg) - reach
        elif _below(last[ACROSS] + last[UP], reg) < last[ACROSS]:  # at a block of the last run
            column, level = last[FIRST] + _below(last[ACROSS], reg), last[LEVEL]
        else:
            column, level = last[COLUMN], last[BOTTOM] + _below(last[UP], reg)
        copy_cells(old, new, PAD, PAD + width * STRIDE)

        # Moves are spread among the runs, and one is kept for the end.
        used, spare = last[RUNS], moves - last[MOVES] - 1
        if last[MATCHED] and (used == runs or _below(2 * (runs - used), reg) < spare):
            if not _take_back(new, column, level, step, reg) or _matched(new, width, reg[RUN]):
                continue
            step[RUNS], step[MOVES], step[MATCHED] = used, last[MOVES] + 1, 0
            if used == runs:
                return depth + 1
        else:
            group = used + _below(len(groups) - used, reg)
            letter, blocks = groups[group, 0], groups[group, 1]
            if last[MATCHED] and _below(int64(8), reg) == 0:
                column += 2 * _below(int64(2), reg) - 1
            if not last[MATCHED] or _below(int64(2), reg):
                level = _below(level + 1, reg)
            if not _put_in(new, column, level, letter, blocks, step, reg):
                continue
            matched = _matched(new, width, reg[RUN])
            # Two runs may clear at once. No other block may join them.
            pair = 0 < last[MATCHED] == last[ACROSS] + last[UP] - 1 and _whole(last, step)
            if matched != blocks + last[MATCHED] * pair:
                continue
            step[RUNS], step[MOVES], step[MATCHED] = used + 1, last[MOVES], matched
            groups[group, 0], groups[group, 1] = groups[used, 0], groups[used, 1]
            groups[used, 0], groups[used, 1] = letter, blocks
        step[TRIED] = 0
        depth += 1
    reg[DEPTH] = depth
    return 0
