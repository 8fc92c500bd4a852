"""One case's compiled search: its arrays, and the loop that feeds the kernel in short slices."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from puzzlewidgets.core import Budget
from puzzlewidgets.core.shapes import spots_of
from puzzlewidgets.core.text import EMPTY
from puzzlewidgets.kanoodle import kernel as k
from puzzlewidgets.kanoodle.pieces import CELLS, LETTERS
from puzzlewidgets.kanoodle.rules import Case, placements
from puzzlewidgets.kanoodle.text import EMPTY_CASE

SLICE = 50_000  # positions between looks at the clock
MEMO_BITS = 21  # for the empty case, whose search meets about that many positions
ALL = 2**62


class Outline(NamedTuple):
    starts: np.ndarray
    options: np.ndarray
    offsets: np.ndarray  # where each cell is in the text


@lru_cache(maxsize=8)
def _outline(text: str, backwards: bool) -> Outline:
    rows = text.split("/")
    cells = list(spots_of(rows, EMPTY))
    if len({row for row, _ in cells}) < len({column for _, column in cells}):
        cells.sort(key=lambda spot: spot[::-1])
    if backwards:
        cells.reverse()
    bits = {spot: 1 << i for i, spot in enumerate(cells)}
    ways = np.array(
        [
            sum(bits[spot] for spot in way.spots) | LETTERS.index(letter) << k.PIECE
            for letter, some in placements(text).items()
            for way in some
        ],
        np.int64,
    )
    windows, groups, sizes = np.arange(1 << k.WINDOW)[:, None], [], [np.zeros(1, int)]
    for cell in range(len(cells)):
        here = ways[ways & -ways == 1 << cell]
        fits = (here & k.FULL) >> (cell + 1) & windows == 0
        groups.append(here[fits.nonzero()[1]])
        sizes.append(fits.sum(axis=1))
    offsets = np.array([row * (len(rows[0]) + 1) + column for row, column in cells], np.int64)
    return Outline(np.concatenate(sizes).cumsum(dtype=np.int32), np.concatenate(groups), offsets)


class Search:
    """A walk over the solutions of an unfinished case, passing over the first `skip`."""

    def __init__(self, case: Case, budget: Budget, skip: int = 0) -> None:
        self.budget, self.text = budget, np.frombuffer(case.text.encode(), np.uint8)
        for backwards in False, True:  # begin at the more crowded end, where dead ends show soonest
            self.outline = _outline(case.outline, backwards)
            filled = np.flatnonzero(self.text[self.outline.offsets] != ord(EMPTY))
            if 2 * filled.sum() <= (CELLS - 1) * len(filled):
                break
        self.reg = np.zeros(k.REGISTERS, np.int64)
        used = [i for i, letter in enumerate(LETTERS) if letter in case.text]
        self.reg[k.SKIP] = skip
        self.reg[k.STACK + k.FILLED] = (1 << filled).sum()
        self.reg[k.STACK + k.USED] = sum(1 << i for i in used)
        slots = 1 << max(8, MEMO_BITS - 3 * len(used) // 2)
        while slots > 256 and 16 * slots > budget.memory_limit:
            slots //= 2
        budget.reserve(16 * slots)
        self.memo = np.zeros(2 * slots, np.int64)

    def take(self, count: int) -> list[Case]:
        """The next solutions: `count` of them, or all that remain."""
        reg, out = self.reg, np.tile(self.text, (count, 1))
        reg[k.WRITTEN] = 0
        while reg[k.DEPTH] >= 0 and reg[k.WRITTEN] < count:
            self.budget.spend()
            before = reg[k.EXPANDED]
            k.walk(reg, *self.outline, self.memo, out, SLICE)
            self.budget.expanded += int(reg[k.EXPANDED] - before)
        texts, width = out[: reg[k.WRITTEN]].tobytes().decode(), len(self.text)
        return [Case(texts[at : at + width]) for at in range(0, len(texts), width)]

    def count(self) -> int:
        self.reg[k.SKIP] = ALL
        self.take(1)
        return int(self.reg[k.FOUND])


@cache
def warm_up() -> type[Search]:
    """Compile the kernel, or load it from disk, before any search starts its clock."""
    Search(EMPTY_CASE, Budget(time_limit=None)).take(1)
    return Search
