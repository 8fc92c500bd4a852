"""The table that a census fills: how it numbers layouts, and the loop that feeds its kernel."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate

import numpy as np

from puzzlewidgets.core import Stopped
from puzzlewidgets.match3.enumeration import kernel as kernel
from puzzlewidgets.match3.rules import Stacks
from puzzlewidgets.match3.sample import Recipe
from puzzlewidgets.match3.uniform import outlines

SLICE = 100_000  # layouts between two looks at the limits

Kind = tuple[int, int]  # so many blocks, of so many colors
# Part way through a painting: the blocks to come, the colors yet to appear, and how many blocks
# each color so far still lacks for a run.
State = tuple[int, int, tuple[int, ...]]


class CensusTable:
    def __init__(self, recipe: Recipe, lengths: dict[Kind, int]) -> None:
        self.recipe = recipe
        self.lengths = lengths
        self.kind = recipe.blocks, len(recipe.letters)
        names = len(recipe.letters) + 1  # 0 is the empty cell
        states, paints = _paints([(*kind, ()) for kind in self.lengths], names, recipe.run)
        stretches = np.zeros((recipe.blocks + 1, names, kernel.FIELDS), np.int64)
        firsts = accumulate(self.lengths.values(), initial=0)
        for kind, first in zip(self.lengths, firsts, strict=False):
            stretches[kind] = first, states[*kind, ()], _endings((*kind, ()), recipe.run)
        plan = recipe.rows, recipe.columns, recipe.run, recipe.vertical, recipe.blocks, names
        self.entries = np.zeros(sum(self.lengths.values()), np.uint8)
        self.tally = np.zeros(kernel.UNSETTLED, np.int64)
        self.grid, spare = np.zeros((2, kernel.GRID), np.uint8)
        ranks = np.array(plan, np.int64), _lower_outlines(recipe), paints
        self.arrays = self.entries, stretches, self.tally, self.grid, spare, *ranks
        self.farthest = self.entries[0] = 1  # the empty board

    def fill(self, worked: Callable[[int], None]) -> Counter[int | None]:
        """Search, and count the recipe's boards by their fewest moves. Recolorings count once."""
        for kind, length in list(self.lengths.items())[1:]:
            self.tally[:] = 0
            entry = count = 0
            while count or entry <= self.farthest:
                count = 0
                step = kernel.visit.slice(SLICE)
                for start in range(0, length, step):
                    stop = min(length, start + step)
                    some = kernel.visit(entry, start, stop, *kind, *self.arrays)
                    worked(some)
                    count += some
                if count and entry >= kernel.FARTHEST:
                    raise Stopped(
                        f"Some boards need {entry - 1} moves, the most that a census holds."
                    )
                if count:
                    self.farthest = max(self.farthest, entry)
                entry += 1
        total, *reached = self.tally.tolist()
        counts: Counter[int | None] = Counter(dict(enumerate(reached)))
        counts[None] = total - sum(reached)
        return +counts  # without the zeros

    def boards(self, fewest: int) -> Iterator[Stacks]:
        """The kept boards of the recipe that need this many moves. Call it after `fill`."""
        entries = self.entries[-self.lengths[self.kind] :]
        for start in range(0, len(entries), SLICE):
            for number in np.flatnonzero(entries[start : start + SLICE] == fewest + 1) + start:
                # Its neighbours all have entries by now, so this only lays it out on the grid.
                kernel.visit(fewest + 1, int(number), int(number) + 1, *self.kind, *self.arrays)
                columns = self.grid.reshape(-1, kernel.STRIDE)[: self.recipe.columns].tolist()
                yield tuple(
                    "".join(self.recipe.letters[color - 1] for color in colors[:height])
                    for height, *colors in columns
                )


def _lower_outlines(recipe: Recipe) -> np.ndarray:
    lower = np.zeros((recipe.columns, recipe.blocks + 1, kernel.STRIDE), np.int64)
    for after, blocks in np.ndindex(lower.shape[:2]):
        ways = (outlines(blocks - height, recipe.rows, after) for height in range(recipe.rows))
        lower[after, blocks, 1 : recipe.rows + 1] = list(accumulate(ways))
    return lower


def _following(state: State, run: int) -> list[State]:
    """The state after a block of each color so far, and then after one of a new color."""
    left, unseen, lacks = state
    again = [(*lacks[:i], max(0, lack - 1), *lacks[i + 1 :]) for i, lack in enumerate(lacks)]
    fresh = [(left - 1, unseen - 1, (*lacks, run - 1))] if unseen else []
    return [(left - 1, unseen, after) for after in again] + fresh


@cache
def _endings(state: State, run: int) -> int:
    left, unseen, lacks = state
    if left < sum(lacks) + run * unseen:
        return 0
    return sum(_endings(after, run) for after in _following(state, run)) if left else 1


def _paints(starts: list[State], names: int, run: int) -> tuple[dict[State, int], np.ndarray]:
    """A number for each state that these lead to, and the kernel's `paints`."""
    numbers = {state: i for i, state in enumerate(starts)}
    states = list(starts)
    rows = []
    for state in states:
        row = np.full((names, 2), _endings(state, run), np.int64)
        earlier = 0
        for name, after in enumerate(_following(state, run), 1):
            endings = _endings(after, run)
            if endings and after not in numbers:
                numbers[after] = len(states)
                states.append(after)
            row[name] = earlier, numbers.get(after, 0)
            earlier += endings
        rows.append(row)
    return numbers, np.array(rows)
