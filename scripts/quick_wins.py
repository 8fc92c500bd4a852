"""Rebuild the fixed boards that `lesson.check_bound` tries. It takes a few minutes.

    uv run python scripts/quick_wins.py

A bound overshoots on a board that is won sooner than it looks, and a random board seldom is. So
this builds many boards backwards from the empty one. It keeps a sample of each kind, and every
board that holds a record, such as the widest spread of five blocks that one move clears.
"""

from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import median_low
from typing import NamedTuple

from puzzlewidgets import match3
from puzzlewidgets.core import Budget
from puzzlewidgets.core.readable import countdown
from puzzlewidgets.lesson.boards import QUICK_WINS
from puzzlewidgets.match3.generator import guided_build
from puzzlewidgets.match3.rules import MAX_SIDE, runs
from puzzlewidgets.match3.sample import Recipe
from puzzlewidgets.match3.scenes import LETTERS

SAMPLE = 40  # boards of each kind that are kept, record or not
MOST_MOVES = 4  # for a record
MOST_BLOCKS = 12  # of one color, for a record
NARROW = 10  # columns; such boards are easier to read, so they have records of their own too
MANY_COLORS = 4  # boards of this many or more compete for the same records


class Kind(NamedTuple):
    """How many boards to build, and the least and the most of each setting."""

    builds: int
    colors: tuple[int, int]
    spare_blocks: tuple[int, int]  # beyond three of each color
    rows: tuple[int, int]
    columns: tuple[int, int]
    moves: tuple[int, int]


class Record(NamedTuple):
    value: int
    board: match3.Board | None


NO_RECORD = Record(-1, None)
KINDS = {
    "long runs and crosses": Kind(40_000, (2, 4), (1, 4), (3, 7), (5, 8), (1, 2)),
    "one color in several runs": Kind(20_000, (1, 3), (3, 9), (3, 7), (3, 14), (1, 4)),
    "a few cascades": Kind(150_000, (3, 5), (1, 3), (4, 8), (6, 8), (1, 1)),
    "tall": Kind(3_000, (2, 6), (0, 15), (10, 30), (2, 4), (1, 4)),
    "wide": Kind(3_000, (3, 8), (0, 12), (2, 4), (10, 30), (1, 4)),
    "many cascades": Kind(2_000, (3, 12), (3, 24), (8, 14), (6, 12), (1, 2)),
}


def built(kind, rng):
    """Boards of a kind and their fewest moves, with the boards on the way to each win."""
    wins = {}
    for _ in range(kind.builds):
        colors = rng.randint(*kind.colors)
        columns = rng.randint(*kind.columns)
        moves = rng.randint(*kind.moves)
        blocks = 3 * colors + rng.randint(*kind.spare_blocks)
        rows = rng.randint(*kind.rows)
        recipe = Recipe(blocks, LETTERS[:colors], rows, columns, rng.random(), columns)
        build = guided_build.guided_build(
            recipe, rng.randint(1, moves), rng, Budget(), freely=False
        )
        if build:
            build = guided_build.stretched(build, moves, recipe, rng, Budget())
            wins.update(countdown(match3.solve(build.board, max_moves=moves)))
    return wins


def side_by_side(rng):
    """Two or three small heaps that share colors, any distance apart."""
    heaps = [*built(Kind(300, (1, 2), (0, 2), (5, 5), (2, 4), (1, 1)), rng)]
    wins = {}
    for _ in range(10_000):
        stacks = rng.choice(heaps).stacks
        for _ in range(rng.randint(1, 2)):
            stacks += ("",) * rng.randint(0, 22) + rng.choice(heaps).stacks
        if len(stacks) <= MAX_SIDE and not runs(stacks):
            board = match3.Board(stacks, max(map(len, stacks)))
            wins.update(countdown(match3.solve(board, max_moves=3)))
    return wins


def measures(board):
    """What a bound might take as a sign of a long game, by name and circumstance."""
    stacks = board.stacks
    colors = sorted(set("".join(stacks)))
    floor = "".join(stack[:1] or " " for stack in stacks)
    palette = min(len(colors), MANY_COLORS)
    yield "colors", len(colors)
    yield ("blocks", palette), sum(map(len, stacks))
    yield ("height", palette), max(map(len, stacks))
    yield ("columns in use", palette), len(floor.replace(" ", ""))
    yield ("heaps", palette), len(floor.split())
    yield ("colors in a column", palette), max(len(set(stack)) for stack in stacks)
    spreads = 0
    for color in colors:
        columns = [c for c, stack in enumerate(stacks) for block in stack if block == color]
        levels = [level for stack in stacks for level, block in enumerate(stack) if block == color]
        count, spread = len(columns), columns[-1] - columns[0]
        spreads += spread
        if count <= MOST_BLOCKS:
            middle = median_low(columns)
            yield ("spread", count, len(set(columns))), spread
            yield ("gap", count), max(right - left for left, right in pairwise(columns))
            yield ("way to the middle", count), sum(abs(c - middle) for c in columns)
            yield ("levels", count), max(levels) - min(levels)
    yield ("all spreads", palette), spreads


def records(wins):
    """For each measure, the smallest boards that measure more than any that is won sooner."""
    best = {}
    for board, moves in sorted(wins.items(), key=lambda win: len(str(win[0]))):
        for name, value in measures(board):
            if moves <= MOST_MOVES and value > best.get((name, moves), NO_RECORD).value:
                best[name, moves] = Record(value, board)
    kept = {}
    for (name, moves), record in best.items():
        sooner = [best.get((name, fewer), NO_RECORD).value for fewer in range(moves)]
        if record.value > max(sooner):
            kept[record.board] = moves
    return kept


def without_empty_rows(board):
    return replace(board, rows=max(map(len, board.stacks)))


if __name__ == "__main__":
    rng = Random(0)
    families = [built(kind, rng) for kind in KINDS.values()] + [side_by_side(rng)]
    kept, everything = {}, {}
    for wins in families:
        kept.update(rng.sample(list(wins.items()), SAMPLE))
        everything.update({without_empty_rows(board): moves for board, moves in wins.items()})
    narrow = {board: moves for board, moves in everything.items() if len(board.stacks) <= NARROW}
    kept |= records(narrow) | records(everything)
    lines = sorted(f"{moves} {board}\n" for board, moves in kept.items())
    QUICK_WINS.write_text("".join(lines), encoding="ascii", newline="\n")
