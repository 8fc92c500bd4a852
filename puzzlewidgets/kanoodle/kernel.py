"""Depth-first search for Kanoodle, compiled. `tables.py` owns the arrays and drives it.

Layout
    filled   A bit for each of the 55 cells, numbered along the board's short side.
    used     A bit for each piece that is in the case.
    options  Placements: the cells in the low bits, and the piece's number from bit PIECE. They are
             grouped by first cell and then by the WINDOW cells after it, keeping only those that
             fit that neighbourhood. `starts` says where each group begins.
    memo     Pairs of (filled, solutions << 12 | used). It is a cache with whole keys: losing an
             entry costs time, and never changes an answer.

Why it misses nothing
    Some piece must cover the first empty cell, and that is the piece's own first cell, since all
    earlier ones are filled. So each solution is met exactly once, and in a fixed order.

One walk serves every question. It passes over the first SKIP solutions, by whole subtrees where the
memo has their count, and writes out the rest. To count them, skip them all.
"""

from numpy.typing import NDArray

from puzzlewidgets.core.jit import compiled, ones, raw

Array = NDArray  # of integers

FULL = (1 << 55) - 1
PIECE = 56
WINDOW = 10
MIX = -7046029254386353131  # 2**64 divided by the golden ratio

# The walk's registers, then its stack: five words for each piece laid.
DEPTH, FOUND, SKIP, WRITTEN, EXPANDED, STACK = range(6)
FILLED, USED, AT, END, BEFORE, FRAME = range(6)
REGISTERS = STACK + 13 * FRAME


@compiled
def _group(filled: int) -> int:
    cell = ones(filled ^ (filled + 1)) - 1
    return cell << WINDOW | (filled >> (cell + 1) & ((1 << WINDOW) - 1))


@compiled
def _slot(filled: int, used: int, mask: int) -> int:
    return (filled ^ filled >> 29 ^ used << 44) * MIX >> 36 & mask


@compiled
def _write(reg: Array, top: int, options: Array, offsets: Array, out: Array) -> None:
    """Letter the pieces on the stack into the next row of `out`, a copy of the start's text."""
    for frame in range(STACK, top + 1, FRAME):
        option = options[reg[frame + AT] - 1]
        cells = option & FULL
        while cells:
            out[reg[WRITTEN], offsets[ones(cells ^ (cells - 1)) - 1]] = 65 + (option >> PIECE)
            cells &= cells - 1
    reg[WRITTEN] += 1


@compiled
def walk(
    reg: Array, starts: Array, options: Array, offsets: Array, memo: Array, out: Array, most: int
) -> None:
    """Go on until `out` is full, `most` more positions are expanded, or DEPTH falls below 0."""
    mask, reg, starts, options, memo = len(memo) - 2, raw(reg), raw(starts), raw(options), raw(memo)
    top, found, skip, expanded = STACK + FRAME * reg[DEPTH], reg[FOUND], reg[SKIP], 0
    if reg[EXPANDED] == 0:
        group = _group(reg[top + FILLED])
        reg[top + AT], reg[top + END], expanded = starts[group], starts[group + 1], 1
    while top >= STACK and expanded < most and reg[WRITTEN] < len(out):
        filled, used = reg[top + FILLED], reg[top + USED]
        for at in range(reg[top + AT], reg[top + END]):
            option = options[at]
            piece = 1 << (option >> PIECE)
            if option & filled | piece & used:
                continue
            child, child_used = filled | option & FULL, used | piece
            reg[top + AT] = at + 1
            if child == FULL:
                found += 1
                if found > skip:
                    _write(reg, top, options, offsets, out)
                break
            group = _group(child)
            if starts[group] == starts[group + 1]:
                continue
            slot = _slot(child, child_used, mask)
            if memo[slot] == child and memo[slot + 1] & 0xFFF == child_used:
                known = memo[slot + 1] >> 12
                if known == 0 or found + known <= skip:
                    found += known
                    continue
            top += FRAME
            reg[top + FILLED], reg[top + USED], reg[top + BEFORE] = child, child_used, found
            reg[top + AT], reg[top + END] = starts[group], starts[group + 1]
            expanded += 1
            break
        else:
            slot = _slot(filled, used, mask)
            memo[slot], memo[slot + 1] = filled, (found - reg[top + BEFORE]) << 12 | used
            top -= FRAME
    reg[DEPTH], reg[FOUND] = (top - STACK) // FRAME, found
    reg[EXPANDED] += expanded
