"""Exact cover, compiled: it takes cells and placements, whatever their geometry.

Layout
    filled   A bit for each of up to 64 cells.
    used     A bit for each of up to 16 pieces.
    cells, pieces   A placement's bits in each of those words, as two arrays.
    memo     Pairs of (filled, solutions << 16 | used). It is a cache with whole keys: losing an
             entry costs time, and never changes an answer.

Why it misses nothing
    Each cell is covered once and each piece is used once. So a walk may pick any open cell or piece
    and try just the placements that take it: each solution is met once, and in a fixed order.

    `_sweep` picks the first empty cell, which suits a flat case. That must be the placement's own
    first cell, so placements are grouped by it, and then by the WINDOW cells after it, keeping only
    those that fit that neighbourhood. `starts` says where each group begins.

    `_narrow` picks the cell or piece with the fewest placements, since a pyramid has no short side
    to sweep along. Each depth keeps the placements that still fit, after those of the depth before.

A walk passes over the first SKIP solutions, by whole subtrees where the memo has their count, and
writes out the rest. To count them, it skips them all.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from puzzlewidgets.core import Budget, Stopped
from puzzlewidgets.kernels.delays import off_the_clock
from puzzlewidgets.kernels.jit import compiled, int64, kernel, popcount, raw, wrap_mul, wrap_sub

Array = NDArray  # of integers

WINDOW = 10
MIX = -7046029254386353131  # 2**64 divided by the golden ratio
ALL = 2**62
SLICE = 20_000  # positions between looks at the clock
MEMO_BITS = 21  # for twelve pieces, whose search meets about that many positions

# A walk's registers, then its stack: a frame for each piece laid.
DEPTH, FOUND, SKIP, WRITTEN, EXPANDED, FULL, KIT, STACK = range(8)
FILLED, USED, AT, END, BEFORE, FIRST, CELL, PIECE, FRAME = range(9)


@compiled
def _lowest(word: int) -> int:
    return popcount(~word & wrap_sub(word, 1))


@compiled
def _group(filled: int) -> int:
    cell = _lowest(~filled)
    return cell << WINDOW | (filled >> cell >> 1 & ((1 << WINDOW) - 1))


@compiled
def _slot(filled: int, used: int, mask: int) -> int:
    return wrap_mul(filled ^ filled >> 29 ^ used << 44 ^ used >> 12 << 32, MIX) >> 36 & mask


@compiled
def _write(reg: Array, top: int, cells: Array, pieces: Array, legend: Array, out: Array) -> None:
    """Letter the pieces on the stack into the next row of `out`, a copy of the start's text."""
    for frame in range(STACK, top + 1, FRAME):
        at = reg[frame + AT] - 1
        rest, letter = cells[at], legend[_lowest(int64(pieces[at]))]
        while rest:
            cell = _lowest(rest)
            out[reg[WRITTEN], legend[16 + cell]] = letter
            rest ^= int64(1 << cell)
    reg[WRITTEN] += 1


@kernel(pieces="uint16[:]", starts="int32[:]", out="uint8[:, :]")
def _sweep(
    most: int,
    reg: Array,
    cells: Array,
    pieces: Array,
    starts: Array,
    memo: Array,
    legend: Array,
    out: Array,
) -> None:
    """Go on until `out` is full, `most` positions are expanded, or DEPTH falls below 0."""
    mask, reg, starts, memo = len(memo) - 2, raw(reg), raw(starts), raw(memo)
    cells, pieces, full = raw(cells), raw(pieces), reg[FULL]
    top, found, skip, expanded = STACK + FRAME * reg[DEPTH], reg[FOUND], reg[SKIP], 0
    if reg[EXPANDED] == 0:
        group = _group(reg[top + FILLED])
        reg[top + AT], reg[top + END], expanded = starts[group], starts[group + 1], 1
    while top >= STACK and expanded < most and reg[WRITTEN] < len(out):
        filled, used = reg[top + FILLED], reg[top + USED]
        for at in range(reg[top + AT], reg[top + END]):
            piece = int64(pieces[at])
            if cells[at] & filled | piece & used:
                continue
            child, child_used = filled | cells[at], used | piece
            reg[top + AT] = at + 1
            if child == full:
                found += 1
                if found > skip:
                    _write(reg, top, cells, pieces, legend, out)
                break
            group = _group(child)
            if starts[group] == starts[group + 1]:
                continue
            slot = _slot(child, child_used, mask)
            if memo[slot] == child and memo[slot + 1] & 0xFFFF == child_used:
                known = memo[slot + 1] >> 16
                if known == 0 or found + known <= skip:
                    found += known
                    continue
            top += FRAME
            reg[top + FILLED], reg[top + USED], reg[top + BEFORE] = child, child_used, found
            reg[top + AT], reg[top + END] = starts[group], starts[group + 1]
            expanded += 1
            break
        else:
            slot, known = _slot(filled, used, mask), found - reg[top + BEFORE]
            if known < 1 << 47:
                memo[slot], memo[slot + 1] = filled, known << 16 | used
            top -= FRAME
    reg[DEPTH], reg[FOUND] = (top - STACK) // FRAME, found
    reg[EXPANDED] += expanded


@compiled
def _rarest(words: Array, first: int, end: int, among: int) -> tuple[int, int]:
    """The bit of `among` that the fewest words have, and how many have it, if under 64.

    All bits are counted at once: word b2 holds the binary digit worth 2 of every count, and so on.
    """
    b1 = b2 = b4 = b8 = b16 = b32 = more = 0
    for at in range(first, end):
        carry = int64(words[at])
        b1, carry = b1 ^ carry, b1 & carry
        b2, carry = b2 ^ carry, b2 & carry
        b4, carry = b4 ^ carry, b4 & carry
        b8, carry = b8 ^ carry, b8 & carry
        b16, carry = b16 ^ carry, b16 & carry
        b32, more = b32 ^ carry, more | b32 & carry
    count = 0
    for digits in (more, b32, b16, b8, b4, b2, b1):
        lower = among & ~digits
        among, count = lower if lower else among, 2 * count + (lower == 0)
    return int64(1 << _lowest(among)), count


@compiled
def _enter(reg: Array, top: int, cells: Array, pieces: Array) -> None:
    """Choose what a frame's placements must take."""
    first, end = reg[top + FIRST], reg[top + END]
    cell, by_cell = _rarest(cells, first, end, reg[FULL] & ~reg[top + FILLED])
    piece, by_piece = 0, by_cell
    if by_cell > 1:
        piece, by_piece = _rarest(pieces, first, end, reg[KIT] & ~reg[top + USED])
    reg[top + CELL], reg[top + PIECE] = (0, piece) if by_piece < by_cell else (cell, 0)
    reg[top + AT] = first


@kernel(pieces="uint16[:]", out="uint8[:, :]")
def _narrow(most: int, reg: Array, cells: Array, pieces: Array, legend: Array, out: Array) -> None:
    """As `_sweep`. The arrays begin with the placements that fit the start."""
    reg, cells, pieces = raw(reg), raw(cells), raw(pieces)
    top, expanded = STACK + FRAME * reg[DEPTH], 0
    if reg[EXPANDED] == 0:
        _enter(reg, top, cells, pieces)
        expanded = 1
    while top >= STACK and expanded < most and reg[WRITTEN] < len(out):
        first, end = reg[top + FIRST], reg[top + END]
        for at in range(reg[top + AT], end):
            taken, piece = cells[at], int64(pieces[at])
            if not (taken & reg[top + CELL] | piece & reg[top + PIECE]):
                continue
            reg[top + AT] = at + 1
            filled, used = reg[top + FILLED] | taken, reg[top + USED] | piece
            if filled == reg[FULL]:
                reg[FOUND] += 1
                if reg[FOUND] > reg[SKIP]:
                    _write(reg, top, cells, pieces, legend, out)
                break
            kept, reached, usable = end, filled, used
            for other in range(first, end):
                word, bit = cells[other], pieces[other]
                cells[kept], pieces[kept] = word, bit
                kept += (word & taken | bit & piece) == 0
            for other in range(end, kept):
                reached, usable = reached | cells[other], usable | int64(pieces[other])
            if reached == reg[FULL] and usable == reg[KIT]:
                top += FRAME
                reg[top + FILLED], reg[top + USED] = filled, used
                reg[top + FIRST], reg[top + END] = end, kept
                _enter(reg, top, cells, pieces)
                expanded += 1
                break
        else:
            top -= FRAME
    reg[DEPTH] = (top - STACK) // FRAME
    reg[EXPANDED] += expanded


class Cover:
    """An empty case. Cells are known by their offsets in its text, in the order to fill them."""

    def __init__(
        self, offsets: Sequence[int], letters: str, ways: Sequence[tuple[str, Sequence[int]]]
    ) -> None:
        self.offsets, self.letters = offsets, letters
        self.legend = np.array([*letters.ljust(16).encode(), *offsets], np.int64)
        bits = {offset: 1 << i for i, offset in enumerate(offsets)}
        self.cells = np.array([sum(map(bits.__getitem__, some)) for _, some in ways], np.uint64)
        self.pieces = np.array([1 << letters.index(letter) for letter, _ in ways], np.uint16)

    def taken_in(self, text: str) -> tuple[int, int]:
        """A case's `filled` and `used`."""
        filled = sum([1 << i for i, offset in enumerate(self.offsets) if text[offset].isalpha()])
        used = sum([1 << i for i, letter in enumerate(self.letters) if letter in text])
        return filled, used

    def fitting(self, filled: int, used: int) -> Array:
        """Whether each placement is a legal move."""
        return (self.cells & np.uint64(filled) == 0) & (self.pieces & used == 0)

    @cached_property
    @off_the_clock()
    def groups(self) -> tuple[Array, Array, Array]:
        """The `cells`, `pieces` and `starts` of a sweep."""
        windows = np.arange(1 << WINDOW, dtype=np.uint64)[:, None]
        chosen, sizes = [], [np.zeros(1, int)]
        for cell in np.arange(len(self.offsets), dtype=np.uint64):
            here = np.flatnonzero(self.cells & -self.cells == np.uint64(1) << cell)
            fits = self.cells[here] >> cell >> np.uint64(1) & windows == 0
            chosen.append(here[fits.nonzero()[1]])
            sizes.append(fits.sum(axis=1))
        order, starts = np.concatenate(chosen), np.concatenate(sizes).cumsum(dtype=np.int32)
        return self.cells[order].view(np.int64), self.pieces[order], starts


class Walk:
    """A walk over the solutions of an unfinished case, passing over the first `skip`."""

    def __init__(self, cover: Cover, text: str, sweep: bool, budget: Budget, skip: int) -> None:
        self.budget, self.text = budget, np.frombuffer(text.encode(), np.uint8)
        self.cover = cover
        filled, used = cover.taken_in(text)
        left = len(cover.letters) - used.bit_count()
        self.reg = np.zeros(STACK + (left + 1) * FRAME, np.int64)
        words = self.reg.view(np.uint64)
        words[SKIP] = skip
        words[STACK + FILLED] = filled
        words[STACK + USED] = used
        words[FULL] = (1 << len(cover.offsets)) - 1
        words[KIT] = (1 << len(cover.letters)) - 1
        if sweep:
            slots = 1 << max(8, MEMO_BITS - 3 * max(0, 12 - left) // 2)
            while slots > 256 and 16 * slots > budget.memory_limit:
                slots //= 2
            budget.reserve(16 * slots)
            self.arrays = [*cover.groups, np.zeros(2 * slots, np.int64), cover.legend]
        else:
            fits = cover.fitting(filled, used)
            self.reg[STACK + END] = count = fits.sum()
            room = (left + 1) * (int(count) + 1)
            budget.reserve(10 * room)
            cells, pieces = np.resize(cover.cells[fits], room), np.resize(cover.pieces[fits], room)
            self.arrays = [cells.view(np.int64), pieces, cover.legend]
        self.run = _sweep if sweep else _narrow

    @property
    def found(self) -> int:
        """The solutions met so far, skipped or not."""
        return int(self.reg[FOUND])

    def take(self, count: int) -> list[str]:
        """The texts of the next solutions: `count` of them, or all that remain."""
        reg, out = self.reg, np.tile(self.text, (count, 1))
        reg[WRITTEN] = 0
        while reg[DEPTH] >= 0 and reg[WRITTEN] < count:
            self.budget.spend()
            before = reg[EXPANDED]
            self.run(self.run.slice(SLICE), reg, *self.arrays, out)
            self.budget.expanded += int(reg[EXPANDED] - before)
        texts, width = out[: reg[WRITTEN]].tobytes().decode(), len(self.text)
        return [texts[at : at + width] for at in range(0, len(texts), width)]

    def count(self) -> int:
        self.reg[SKIP] = ALL
        if self.take(1):
            raise Stopped(f"There are more than {ALL:,} solutions, which is too many to count.")
        return self.found
