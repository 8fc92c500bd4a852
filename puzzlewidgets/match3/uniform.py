"""Count the ways to lay blocks out, and choose evenly among them.

A layout is an outline (the columns' heights) and a painting (the blocks' colors, in order). It is a
legal board if it holds no run.
"""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from math import comb
from random import Random

from puzzlewidgets.match3.rules import Stacks


@cache
def outlines(blocks: int, rows: int, columns: int) -> int:
    if columns == 0 or not 0 <= blocks <= rows * columns:
        return int(blocks == 0)
    return sum(outlines(blocks - height, rows, columns - 1) for height in range(rows + 1))


@cache
def paintings(blocks: int, colors: int, run: int) -> int:
    """Those with `run` or more blocks of every color."""
    if colors == 0:
        return int(blocks == 0)
    if colors == 1:
        return int(blocks >= run)
    return sum(_with_count(count, blocks, colors, run) for count in range(run, blocks + 1))


def _with_count(count: int, blocks: int, colors: int, run: int) -> int:
    """The paintings in which one color has this many blocks."""
    return comb(blocks, count) * paintings(blocks - count, colors - 1, run)


def random_layout(
    blocks: int, letters: str, rows: int, columns: int, run: int, rng: Random
) -> Stacks:
    """Every layout is equally likely. So is every legal board, if those with a run are dropped."""
    colors = _painting(blocks, letters, run, rng)
    stacks = []
    for after in reversed(range(columns)):
        weights = (outlines(len(colors) - height, rows, after) for height in range(rows + 1))
        height = _pick(weights, outlines(len(colors), rows, after + 1), rng)
        stacks.append(colors[:height])
        colors = colors[height:]
    return tuple(stacks)


def _painting(blocks: int, letters: str, run: int, rng: Random) -> str:
    while blocks >= (run + 6) * len(letters):  # then luck mostly gives enough of each color
        colors = "".join(rng.choices(letters, k=blocks))
        if min(map(colors.count, letters)) >= run:
            return colors
    colors = ""
    for i, letter in enumerate(letters):
        left = blocks - len(colors)
        kinds = len(letters) - i
        weights = (_with_count(n, left, kinds, run) for n in range(run, left + 1))
        colors += letter * (run + _pick(weights, paintings(left, kinds, run), rng))
    return "".join(rng.sample(colors, blocks))


def _pick(weights: Iterable[int], total: int, rng: Random) -> int:
    """A place among the weights. They outgrow a float, so `Random.choices` will not do."""
    ticket = rng.randrange(total)
    return next(i for i, passed in enumerate(accumulate(weights)) if ticket < passed)
