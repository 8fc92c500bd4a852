"""A lower bound on the moves that a board still needs.

Gravity never changes a block's column, so only moves can bring a color together sideways. Each
color needs some least travel, and one move carries at most two blocks, of different colors, one
column each.

That holds under every rule. A vertical swap changes no block's column, so it spends a move and
saves no travel. A longer run only changes which counts of blocks, column by column, can clear.

The kernel goes further. A move at the boundary between two columns carries at most one block right
and one left. So if each color follows a plan, and R and L blocks must then cross a boundary each
way, that boundary takes max(R, L) moves. No win is shorter than their sum under the best plans.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

# The level runs through a column, and how many of them began in each of the last `run - 1` columns.
RunPattern = tuple[int, tuple[int, ...]]


def moves_needed(stacks: Sequence[str], run: int = 3) -> float:
    travels = [
        travel(tuple(stack.count(color) for stack in stacks), run) for color in set("".join(stacks))
    ]
    if math.inf in travels:
        return math.inf
    return max(max(travels, default=0), math.ceil(sum(travels) / 2))


@lru_cache(maxsize=50_000)
def travel(counts: tuple[int, ...], run: int = 3) -> float:
    """The fewest sideways steps that let a color clear, given how many it has in each column.

    A column that clears `run` or more blocks can do so upright. One that clears fewer needs as
    many level runs through it, each at least `run` columns wide. Going left to right, a plan says
    how many blocks each column clears; whatever is short or left over crosses to the next.
    """
    total = sum(counts)
    following = run_patterns(run)
    costs = {(0, next(iter(following))): 0}  # by blocks cleared so far, and pattern
    for present in accumulate(counts):
        previous = costs
        costs = {}
        for (done, pattern), cost in previous.items():
            for through, after in following[pattern].items():
                for cleared in (done + through, *range(done + run, total + 1)):
                    if cleared <= total:
                        steps = cost + abs(cleared - present)
                        costs[cleared, after] = min(steps, costs.get((cleared, after), steps))
    ends = (cost for (done, (_, begun)), cost in costs.items() if done == total and not any(begun))
    return min(ends, default=math.inf)


@cache
def run_patterns(run: int) -> dict[RunPattern, dict[int, RunPattern]]:
    """For each pattern, the next column's, by its level runs. Those just begun must go on."""
    following: dict[RunPattern, dict[int, RunPattern]] = {}
    todo = [(0, (0,) * (run - 1))]
    for level_runs, begun in todo:
        following[level_runs, begun] = after = {
            through: (through, (*begun[1:], max(0, through - level_runs)))
            for through in range(sum(begun), run)
        }
        todo += [pattern for pattern in after.values() if pattern not in todo]
    return following
