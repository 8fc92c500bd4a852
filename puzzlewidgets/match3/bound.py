"""A lower bound on the moves that a board still needs.

Gravity never changes a block's column, so only moves can bring a color together sideways. Each
color needs some least travel, and one move carries at most two blocks, of different colors, one
column each.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

# A larger color is seldom far from forming runs, and its travel is slow to work out.
MOST_TRACKED = 12


def moves_needed(stacks: Sequence[str]) -> float:
    travels = [
        travel(tuple(stack.count(color) for stack in stacks)) for color in set("".join(stacks))
    ]
    if math.inf in travels:
        return math.inf
    return max(max(travels, default=0), math.ceil(sum(travels) / 2))


@lru_cache(maxsize=50_000)
def travel(counts: tuple[int, ...]) -> float:
    """The fewest sideways steps that let a color clear, given how many it has in each column.

    A column that clears three or more blocks can do so upright. One that clears one or two needs
    as many level runs through it, each at least three columns wide. Going left to right, choose
    how many blocks each column clears; whatever is short or left over crosses to the next.
    """
    total = sum(counts)
    if total > MOST_TRACKED:
        return 0
    # (blocks cleared so far, level runs in this column, those begun here, those begun one back)
    costs = {(0, 0, 0, 0): 0}
    for present in accumulate(counts):
        previous, costs = costs, {}
        for (done, level_runs, newest, newer), cost in previous.items():
            for through in range(newest + newer, 3):
                for cleared in (done + through, *range(done + 3, total + 1)):
                    if cleared <= total:
                        state = (cleared, through, max(0, through - level_runs), newest)
                        steps = cost + abs(cleared - present)
                        costs[state] = min(steps, costs.get(state, steps))
    return min(costs.get((total, through, 0, 0), math.inf) for through in range(3))
