"""Build boards backwards so that their length is cheap to prove.

The search's work grows manyfold with each move between a board's lower bound and its length. So
this builder takes back, where it can, a move that raises the bound. Then the line that built the
board is shortest with no search at all, even among 60 blocks.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise
from random import Random

import numpy as np

from puzzlewidgets.core import Budget
from puzzlewidgets.match3.generator import guided_kernel as k
from puzzlewidgets.match3.generator.random_build import Build, earlier_builds, groups_for
from puzzlewidgets.match3.rules import Move
from puzzlewidgets.match3.sample import Recipe
from puzzlewidgets.match3.solver.compiled_search import CompiledSearch

TRIES = 2000  # for each run that goes in
CHOICES = 60  # moves that are weighed, at most
CASCADES = 16  # the same, for a move that clears


def build(recipe: Recipe, moves: int, rng: Random, *, freely: bool) -> Build | None:
    """A board that `moves` moves or fewer clear, each with a cascade. None if it got stuck.

    `freely` sets the recipe's stacking, gap and even colors aside, for a board that is hard to
    find. A color with few blocks has far to travel, and a narrow heap leaves it room.
    """
    stacking, reach = recipe.stack_probability, recipe.blocks_gap + 1
    if freely:
        stacking, reach = 1.5 * rng.random(), rng.choice((1, 1, recipe.columns))
        favored = recipe.letters[: rng.randint(2, max(2, len(recipe.letters)))]
        groups = groups_for(recipe, rng, favored, shortest=rng.choice((0.7, 1)))
    else:
        groups = groups_for(recipe, rng)
    style = reach, int(10 + 50 * stacking)
    draft, moves = Build(recipe.board(("",) * recipe.columns), ()), min(moves, len(groups))
    if freely and rng.random() < recipe.blocks / (recipe.rows * recipe.columns):
        # In one go, so that backtracking can undo any move that leaves the last runs no room.
        return next(_unplayed(draft, groups, len(groups), moves, style, rng), (None,))[0]
    cuts = [0, *sorted(rng.sample(range(1, len(groups)), moves - 1)), len(groups)]
    for share in sorted((end - start for start, end in pairwise(cuts)), reverse=True):
        ways = _unplayed(draft, groups, share, 1, style, rng)
        options = dict(islice(ways, CASCADES // share + 1))
        if not (best := farthest(draft, options)):
            return None
        draft, groups = best, options[best]
    return draft


def stretched(draft: Build, moves: int, recipe: Recipe, rng: Random) -> Build:
    """The draft with moves taken back until its line has `moves`, as far as there are any."""
    seen = set()
    for _ in range(moves - len(draft.line)):
        seen.add(draft.board)
        options = (x for x in earlier_builds(draft, recipe, rng) if x.board not in seen)
        draft = farthest(draft, options) or draft
    return draft


def farthest(draft: Build, options: Iterable[Build]) -> Build | None:
    """The first earlier draft with a higher bound, or else the one with the most travel."""
    budget = Budget()
    bound, best, most = CompiledSearch(draft.board, budget).bound, None, (-1, 0)
    for option in islice(options, CHOICES):
        search = CompiledSearch(option.board, budget)
        if (search.bound, search.travel) > most:
            best, most = option, (search.bound, search.travel)
        if search.bound > bound:
            break
    return best


def _unplayed(
    draft: Build, groups: list[str], runs: int, moves: int, style: tuple[int, int], rng: Random
) -> Iterator[tuple[Build, list[str]]]:
    """Drafts that are `runs` runs and up to `moves` moves earlier, each with the groups left."""
    board, width = draft.board, len(draft.board.stacks)
    grids = np.zeros((runs + moves + 1, (width + 2) * k.STRIDE), np.int8)
    columns = (stack.ljust(k.HEIGHT, "\0") + chr(len(stack)) for stack in ("", *board.stacks, ""))
    grids[0] = np.frombuffer("".join(columns).encode(), np.int8)
    table = np.array([(ord(group[0]), len(group)) for group in groups], np.int64)
    steps = np.zeros((len(grids), k.FIELDS), np.int64)
    seed = int(rng.random() * 2**53)
    reg = np.array((seed, width, board.rows, board.run, board.vertical, *style), np.int64)
    while depth := k.unplay(grids, steps, table, reg, runs, moves, TRIES * runs):
        filled = grids[depth].reshape(-1, k.STRIDE)[1:-1, : k.HEIGHT]
        stacks = tuple(column.tobytes().decode().rstrip("\0") for column in filled)
        line = [
            Move(board.rows - 1 - step[k.LEVEL], step[k.COLUMN], step[k.WAY])
            for step in steps[depth:0:-1].tolist()
            if not step[k.MATCHED]
        ]
        left = [chr(letter) * blocks for letter, blocks in table[runs:].tolist()]
        yield Build(replace(board, stacks=stacks), (*line, *draft.line)), left


@cache
def warm_up() -> None:
    build(Recipe(3, "R", 3, 3, 1, 1), 1, Random(0), freely=False)
