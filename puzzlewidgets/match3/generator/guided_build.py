"""Build boards backwards so that their length is cheap to prove.

The search's work grows manyfold with each move between a board's lower bound and its length. So
this builder takes back, where it can, a move that raises the bound. Then the moves that built the
board are a shortest solution with no search at all, even among 60 blocks.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from puzzlewidgets.core import Budget
from puzzlewidgets.match3.generator import guided_kernel as k
from puzzlewidgets.match3.generator.random_build import Build, earlier_builds, groups_for
from puzzlewidgets.match3.rules import Move
from puzzlewidgets.match3.sample import Recipe
from puzzlewidgets.match3.solver.compiled_search import CompiledSearch

TRIES = 2000  # for each run that goes in
SLICE = 20_000  # tries between looks at the clock
CHOICES = 60  # moves that are weighed, at most
CASCADES = 16  # the same, for a move that clears


class _Style(NamedTuple):
    reach: int  # how many columns from the other blocks a run may go
    upright: int  # how many runs in a hundred stand upright


def guided_build(
    recipe: Recipe, moves: int, rng: Random, budget: Budget, *, freely: bool
) -> Build | None:
    """A board that `moves` moves or fewer clear, each with a cascade. None if it got stuck.

    `freely` sets the recipe's stacking, gap and even colors aside, for a board that is hard to
    find. A color with few blocks has far to travel, and a narrow heap leaves it room.
    """
    if freely:
        stacking = 1.5 * rng.random()
        reach = rng.choice((1, 1, recipe.columns))
        favored = recipe.letters[: rng.randint(2, max(2, len(recipe.letters)))]
        groups = groups_for(recipe, rng, favored, shortest=rng.choice((0.7, 1)))
    else:
        stacking = recipe.stack_probability
        reach = recipe.blocks_gap + 1
        groups = groups_for(recipe, rng)
    style = _Style(reach, upright=int(10 + 50 * stacking))
    build = Build(recipe.board(("",) * recipe.columns), ())
    moves = min(moves, len(groups))
    if freely and rng.random() < recipe.blocks / (recipe.rows * recipe.columns):
        # In one go, so that backtracking can undo any move that leaves the last runs no room.
        for whole, _ in _unplayed(build, groups, len(groups), moves, style, rng, budget):
            return whole
        return None
    cuts = [0, *sorted(rng.sample(range(1, len(groups)), moves - 1)), len(groups)]
    shares = [end - start for start, end in pairwise(cuts)]  # the runs that each move clears
    for share in sorted(shares, reverse=True):
        ways = _unplayed(build, groups, share, 1, style, rng, budget)
        options = dict(islice(ways, CASCADES // share + 1))
        best = farthest(build, options, budget)
        if best is None:
            return None
        build = best
        groups = options[best]
    return build


def stretched(build: Build, moves: int, recipe: Recipe, rng: Random, budget: Budget) -> Build:
    """The build with moves taken back until its solution has `moves`, as far as there are any."""
    seen = set()
    for _ in range(moves - len(build.solution)):
        seen.add(build.board)
        options = (x for x in earlier_builds(build, recipe, rng) if x.board not in seen)
        build = farthest(build, options, budget) or build
    return build


def farthest(build: Build, options: Iterable[Build], budget: Budget) -> Build | None:
    """The first earlier build with a higher bound, or else the one with the most travel."""
    bound = CompiledSearch(build.board, budget).bound
    best = None
    most = -1, 0  # the best one's bound and travel
    for option in islice(options, CHOICES):
        budget.spend()
        search = CompiledSearch(option.board, budget)
        if (search.bound, search.travel) > most:
            best = option
            most = search.bound, search.travel
        if search.bound > bound:
            break
    return best


def _unplayed(
    build: Build,
    groups: list[str],
    runs: int,
    moves: int,
    style: _Style,
    rng: Random,
    budget: Budget,
) -> Iterator[tuple[Build, list[str]]]:
    """Builds that are `runs` runs and up to `moves` moves earlier, each with the groups left."""
    board = build.board
    width = len(board.stacks)
    grids = np.zeros((runs + moves + 1, (width + 2) * k.STRIDE), np.int8)
    columns = (stack.ljust(k.HEIGHT, "\0") + chr(len(stack)) for stack in ("", *board.stacks, ""))
    grids[0] = np.frombuffer("".join(columns).encode(), np.int8)
    table = np.array([(ord(group[0]), len(group)) for group in groups], np.int64)
    steps = np.zeros((len(grids), k.FIELDS), np.int64)
    reg = np.zeros(k.REGISTERS, np.int64)
    reg[k.SEED] = int(rng.random() * 2**53)
    reg[k.WIDTH] = width
    reg[k.ROWS] = board.rows
    reg[k.RUN] = board.run
    reg[k.VERTICAL] = board.vertical
    reg[k.REACH] = style.reach
    reg[k.UPRIGHT] = style.upright

    def go_back() -> int:
        """The grid that the kernel settles on, or 0 if the tries run out."""
        reg[k.DEPTH] = 0
        tries = TRIES * runs
        while tries:
            budget.spend()
            some = min(tries, k.unplay.slice(SLICE))
            if depth := k.unplay(grids, steps, table, reg, runs, moves, some):
                return depth
            tries -= some
        return 0

    while depth := go_back():
        filled = grids[depth].reshape(-1, k.STRIDE)[1:-1, : k.HEIGHT]
        stacks = tuple(column.tobytes().decode().rstrip("\0") for column in filled)
        played = [
            Move(board.rows - 1 - step[k.LEVEL], step[k.COLUMN], step[k.WAY])
            for step in steps[depth:0:-1].tolist()
            if not step[k.MATCHED]
        ]
        left = [chr(letter) * blocks for letter, blocks in table[runs:].tolist()]
        yield Build(replace(board, stacks=stacks), (*played, *build.solution)), left
