"""Build a board backwards from the empty one, so that it is solvable by construction.

Few large random boards can be solved in few moves. Here runs are put in and moves are taken back,
at random, and each step is checked against the forward rules. Seeds depend on every draw.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from puzzlewidgets.match3.rules import LEFT, RIGHT, UP, Board, Move, Stacks, exchange, runs, settle
from puzzlewidgets.match3.sample import Recipe

PLACES = 60  # tried for each run


class Build(NamedTuple):
    board: Board
    line: tuple[Move, ...]  # one that clears it


def build(recipe: Recipe, moves: int, rng: Random) -> Build | None:
    """A board that `moves` moves clear, though fewer may too. None if the build got stuck."""
    groups = groups_for(recipe, rng)
    line: tuple[Move, ...] = ()
    stacks: Stacks = ("",) * recipe.columns
    for left in range(moves, 0, -1):
        # Share out the runs, a little ahead of time: cascades get harder as the board fills.
        share = max(int(1.2 * len(groups) / left + rng.random()), not any(stacks))
        unsettled, earlier = stacks, None
        for _ in range(min(share, len(groups))):
            for group, option in _with_a_run(unsettled, groups, recipe, rng):
                if settle(option, recipe.run) == stacks and (
                    before := next(take_backs(option, recipe, rng), None)
                ):
                    groups.remove(group)
                    unsettled, earlier = option, before
                    break
            else:
                break
        if earlier := earlier or next(take_backs(stacks, recipe, rng), None):
            stacks, line = earlier[0], (earlier[1], *line)
    return None if groups else Build(recipe.board(stacks), line)


def take_backs(stacks: Stacks, recipe: Recipe, rng: Random) -> Iterator[tuple[Stacks, Move]]:
    """In random order, settled stacks and the move that, with the fall after it, gives these."""
    options, run = [], recipe.run  # (column, level, step, whether it swaps) of the block that moved
    touched = {column for column, _ in runs(stacks, run)} if _holds_a_run(stacks, run) else None
    for column, stack in enumerate(stacks):
        for step in LEFT, RIGHT:
            other = column + step
            if not (stack and 0 <= other < len(stacks)) or (
                touched and not touched & {column, other}
            ):
                continue
            beside = stacks[other]
            pairs = zip(stack, beside if step == RIGHT else "", strict=False)
            options += [(column, i, RIGHT, True) for i, (a, b) in enumerate(pairs) if a != b]
            # The top block slid here from next door, out of any level that it could fall from.
            levels = range(len(stack) - 1, len(beside) + 1 if len(beside) < recipe.rows else 0)
            options += [(other, level, -step, False) for level in levels]
        if recipe.vertical:
            levels = range(len(stack) - 1)
            options += [(column, i, UP, True) for i in levels if stack[i] != stack[i + 1]]
    rng.shuffle(options)
    for column, level, step, swaps in options:
        if swaps:
            earlier = exchange(stacks, (column, level), (column + step, level + (step == UP)))
        else:
            changed, stack, landed = list(stacks), stacks[column], stacks[column + step]
            changed[column] = stack[:level] + landed[-1] + stack[level:]
            changed[column + step] = landed[:-1]
            earlier = tuple(changed)
        if not _holds_a_run(earlier, run):
            yield earlier, Move(recipe.rows - 1 - level, column, step)


def earlier_builds(draft: Build, recipe: Recipe, rng: Random) -> Iterator[Build]:
    for stacks, move in take_backs(draft.board.stacks, recipe, rng):
        yield Build(recipe.board(stacks), (move, *draft.line))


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
        parts = [group] if rng.random() < 0.1 + 0.5 * recipe.stack_probability else list(group)
        column, highest = rng.choice(standing or tops or [(len(stacks) // 2, 0)])
        first = column - rng.randrange(len(parts)) + rng.randint(-reach, reach)
        first = max(0, min(first, len(stacks) - len(parts)))
        under = stacks[first : first + len(parts)]
        if len(under) == len(parts) and max(map(len, under)) + len(parts[0]) <= recipe.rows:
            level = rng.randint(0, min(highest, *map(len, under)))
            raised = [s[:level] + part + s[level:] for s, part in zip(under, parts, strict=True)]
            yield group, (*stacks[:first], *raised, *stacks[first + len(parts) :])
