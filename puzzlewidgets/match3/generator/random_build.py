"""Build a board backwards from the empty one, so that it is solvable by construction.

Few large random boards can be solved in few moves. Here runs are put in and moves are taken back,
at random, and each step is checked against the forward rules. Seeds depend on every draw.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from puzzlewidgets.match3.rules import (
    LEFT,
    RIGHT,
    UP,
    Board,
    Move,
    Moves,
    Stacks,
    exchange,
    runs,
    settle,
)
from puzzlewidgets.match3.sample import Recipe

PLACES = 60  # tried for each run


class Build(NamedTuple):
    """A board, and moves that clear it. Fewer may do so too."""

    board: Board
    solution: Moves


class _LastMove(NamedTuple):
    """Where a block may have stood before it moved."""

    column: int
    level: int
    step: int
    swaps: bool


def random_build(recipe: Recipe, moves: int, rng: Random) -> Build | None:
    """A board that `moves` moves clear. None if the build got stuck."""
    groups = groups_for(recipe, rng)
    solution: Moves = ()
    stacks: Stacks = ("",) * recipe.columns
    for moves_left in range(moves, 0, -1):
        # Share out the runs, a little ahead of time: cascades get harder as the board fills.
        share = int(1.2 * len(groups) / moves_left + rng.random())
        if not any(stacks):
            share = max(share, 1)  # the winning move must clear something
        earlier = _clearing_move(stacks, groups, share, recipe, rng)
        if earlier is None:
            earlier = next(take_backs(stacks, recipe, rng), None)
        if earlier:
            stacks, move = earlier
            solution = (move, *solution)
    return None if groups else Build(recipe.board(stacks), solution)


def _clearing_move(
    stacks: Stacks, groups: list[str], most: int, recipe: Recipe, rng: Random
) -> tuple[Stacks, Move] | None:
    """Take back a move that clears up to `most` runs. Those leave `groups`."""
    unsettled = stacks
    earlier = None
    for _ in range(min(most, len(groups))):
        for group, option in _with_a_run(unsettled, groups, recipe, rng):
            if settle(option, recipe.run) != stacks:
                continue
            before = next(take_backs(option, recipe, rng), None)
            if before:
                groups.remove(group)
                unsettled = option
                earlier = before
                break
        else:
            break  # no further run fits
    return earlier


def take_backs(stacks: Stacks, recipe: Recipe, rng: Random) -> Iterator[tuple[Stacks, Move]]:
    """In random order, settled stacks and the move that, with the fall after it, gives these."""
    options = _last_moves(stacks, recipe)
    rng.shuffle(options)
    for column, level, step, swaps in options:
        if swaps:
            other_level = level + 1 if step == UP else level
            earlier = exchange(stacks, (column, level), (column + step, other_level))
        else:
            changed = list(stacks)
            landed = stacks[column + step]
            changed[column] = stacks[column][:level] + landed[-1] + stacks[column][level:]
            changed[column + step] = landed[:-1]
            earlier = tuple(changed)
        if not _holds_a_run(earlier, recipe.run):
            yield earlier, Move(recipe.rows - 1 - level, column, step)


def _last_moves(stacks: Stacks, recipe: Recipe) -> list[_LastMove]:
    """The moves that could have led here. If a run stands, the move must have touched it."""
    in_a_run = set()
    if _holds_a_run(stacks, recipe.run):
        in_a_run = {column for column, _ in runs(stacks, recipe.run)}
    options = []
    for column, stack in enumerate(stacks):
        for step in LEFT, RIGHT:
            other = column + step
            if not stack or not 0 <= other < len(stacks):
                continue
            if in_a_run and in_a_run.isdisjoint((column, other)):
                continue
            beside = stacks[other]
            if step == RIGHT:  # a swap is listed once
                for level in range(min(len(stack), len(beside))):
                    if stack[level] != beside[level]:
                        options.append(_LastMove(column, level, RIGHT, swaps=True))
            if len(beside) < recipe.rows:
                # The top block slid here from next door, out of any level that it could fall from.
                for level in range(len(stack) - 1, len(beside) + 1):
                    options.append(_LastMove(other, level, -step, swaps=False))
        if recipe.vertical:
            for level in range(len(stack) - 1):
                if stack[level] != stack[level + 1]:
                    options.append(_LastMove(column, level, UP, swaps=True))
    return options


def earlier_builds(build: Build, recipe: Recipe, rng: Random) -> Iterator[Build]:
    for stacks, move in take_backs(build.board.stacks, recipe, rng):
        yield Build(recipe.board(stacks), (move, *build.solution))


def _holds_a_run(stacks: Stacks, run: int) -> bool:
    """`bool(runs(stacks))`, several times faster."""
    lines = *stacks, *map("".join, zip_longest(*stacks, fillvalue=" "))
    return bool(re.search(r"(\w)" + r"\1" * (run - 1), " ".join(lines)))


def groups_for(recipe: Recipe, rng: Random, favored: str = "", shortest: float = 0.7) -> list[str]:
    """Runs that use every color and all the blocks.

    Spare blocks make new runs, of the `favored` colors, with the chance `shortest`.
    """
    groups = [letter * recipe.run for letter in recipe.letters]
    spare = recipe.blocks - recipe.run * len(groups)
    while spare:
        short = [i for i, group in enumerate(groups) if len(group) < 2 * recipe.run - 1]
        if spare >= recipe.run and (len(short) < 2 or rng.random() < shortest):
            groups.append(rng.choice(favored or recipe.letters) * recipe.run)
            spare -= recipe.run
        else:
            i = rng.choice(short or [0])
            groups[i] += groups[i][0]
            spare -= 1
    rng.shuffle(groups)
    return groups


def _with_a_run(
    stacks: Stacks, groups: list[str], recipe: Recipe, rng: Random
) -> Iterator[tuple[str, Stacks]]:
    """Ways to push one of the runs in: through a run that stands, or else near the other blocks."""
    standing = sorted(runs(stacks, recipe.run))
    tops = [(column, len(stack)) for column, stack in enumerate(stacks) if stack]
    reach = 0 if standing else recipe.blocks_gap + 1
    for _ in range(PLACES):
        group = rng.choice(groups)
        # Upright runs are likelier the more blocks stack, but a cascade needs both kinds.
        upright = rng.random() < 0.1 + 0.5 * recipe.stack_probability
        parts = [group] if upright else list(group)  # what each column gains
        column, highest = rng.choice(standing or tops or [(len(stacks) // 2, 0)])
        first = column - rng.randrange(len(parts)) + rng.randint(-reach, reach)
        first = max(0, min(first, len(stacks) - len(parts)))
        under = stacks[first : first + len(parts)]
        if len(under) == len(parts) and max(map(len, under)) + len(parts[0]) <= recipe.rows:
            level = rng.randint(0, min(highest, *map(len, under)))
            raised = [s[:level] + part + s[level:] for s, part in zip(under, parts, strict=True)]
            yield group, (*stacks[:first], *raised, *stacks[first + len(parts) :])
