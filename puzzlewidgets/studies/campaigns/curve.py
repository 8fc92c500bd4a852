"""Choose a campaign's levels from the pool, so that they get harder in even steps.

The candidates are sorted by their grade. A *chain* is a selection, in that order, whose lengths
never fall. Each place in the campaign gets a target grade and a target length, and the best chain
is the one that keeps the most earlier levels, and then comes nearest to those targets.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from puzzlewidgets.studies.campaigns.candidate import Candidate, apart_from, too_alike
from puzzlewidgets.studies.campaigns.hardness import CHANCE, falls, hardness
from puzzlewidgets.studies.campaigns.plan import Plan

OUTLIERS = 0.01  # this share at either end of the pool is too thinly spread for even steps
WRONG_LENGTH = 9  # costs as much as a grade that is three steps from its target


def choose_levels(candidates: Sequence[Candidate], plan: Plan) -> list[Candidate]:
    """As many levels as the plan has room for, in order, with no two too alike."""
    ranked = sorted(candidates, key=lambda candidate: _rank(candidate, plan))
    levels = _distinct_chain(ranked, plan)
    while len(levels) < plan.total:
        # A candidate may have made way for one that was not chosen in the end.
        more = _distinct_chain(apart_from(levels, ranked), plan)
        if len(more) <= len(levels):
            break
        levels = more
    return levels


def _distinct_chain(ranked: list[Candidate], plan: Plan) -> list[Candidate]:
    while ranked:
        chain = _best_chain(ranked, plan)
        dropped = _to_drop(chain)
        if not dropped:
            return chain
        ranked = [candidate for candidate in ranked if candidate not in dropped]
    return []


def _to_drop(chain: list[Candidate]) -> set[Candidate]:
    """One of each pair that is too alike: a new level if possible, and of the commoner length."""
    of_length = Counter(level.length for level in chain)
    dropped: set[Candidate] = set()
    for pair in too_alike(chain):
        if dropped.isdisjoint(pair):
            level = max(pair, key=lambda level: (not level.kept, of_length[level.length]))
            dropped.add(level)
            of_length[level.length] -= 1
    return dropped


def _rank(candidate: Candidate, plan: Plan) -> tuple[float, int, float]:
    row = candidate.row
    chance = row.get(CHANCE) or 0
    return hardness(plan.game, plan.by, row[plan.by]), candidate.length, -chance


def _best_chain(ranked: list[Candidate], plan: Plan) -> list[Candidate]:
    lengths = np.array([candidate.length for candidate in ranked])
    kept = np.array([candidate.kept for candidate in ranked])
    grades = _scaled_grades(ranked, plan)
    count = min(plan.total, len(_longest_chain(lengths)))

    fixed = np.flatnonzero(kept)[_longest_chain(lengths[kept])]
    if len(fixed) > count:  # only some of them have room
        fixed = fixed[:0]
    target_grades = _target_grades(grades, grades[fixed].tolist(), count)
    target_lengths = _target_lengths(lengths, lengths[fixed].tolist(), count)

    steps = max(1, min(count, len(set(grades))) - 1)
    step = (target_grades[-1] - target_grades[0]) / steps or 1
    costs = np.square((grades - target_grades[:, None]) / step)
    costs += WRONG_LENGTH * abs(lengths - target_lengths[:, None])
    # No gain in evenness is worth a whole length, and no length is worth a kept level.
    outweighs_evenness = count * costs.max() + 1
    anchors = []
    if plan.lengths_matter or plan.by == CHANCE:  # a game's usual lengths may not suit other grades
        anchors = _anchors(target_lengths)
    for place in anchors:
        costs[place, lengths != target_lengths[place]] += outweighs_evenness
    costs[:, ~kept] += (len(anchors) + 1) * outweighs_evenness
    return [ranked[index] for index in _cheapest_chain(costs, lengths)]


def _scaled_grades(ranked: list[Candidate], plan: Plan) -> NDArray:
    """Rising grades, in which equal differences are equal steps. A chance falls by factors."""
    values = np.array([candidate.row[plan.by] for candidate in ranked], float)
    if falls(plan.game, plan.by):
        values = -np.log(values) if values.min() > 0 else -values
    span = values[-1] - values[0] or 1
    return np.rint((values - values[0]) / span * 1e6)  # whole numbers tie alike on any machine


def _longest_chain(lengths: NDArray) -> NDArray:
    """The indices of a chain that is as long as any."""
    ending_in: dict[int, list[int]] = {}  # the longest chain so far, by its last length
    for index, length in enumerate(lengths.tolist()):
        before = [chain for last, chain in ending_in.items() if last <= length]
        ending_in[length] = [*max(before, key=len, default=[]), index]
    return np.array(max(ending_in.values(), key=len, default=[]), int)


def _target_grades(grades: NDArray, fixed: list[float], count: int) -> NDArray:
    """The fixed grades, and the rest spread evenly between them and the ends of the pool."""
    skipped = int(OUTLIERS * len(grades))
    easiest, hardest = grades[skipped], grades[-1 - skipped]
    targets = list(fixed)
    if len(targets) < count and (not fixed or easiest < fixed[0]):
        targets.insert(0, easiest)
    if len(targets) < count and (not fixed or hardest > fixed[-1]):
        targets.append(hardest)
    gaps = list(pairwise(targets)) or [(targets[0], targets[0])]
    widths = np.array([high - low for low, high in gaps])
    added = np.zeros(len(gaps), int)
    for _ in range(count - len(targets)):
        added[np.argmax(widths / (added + 1))] += 1  # to the gap whose steps are widest
    for (low, high), levels in zip(gaps, added, strict=True):
        targets += np.linspace(low, high, levels + 2)[1:-1].tolist()
    # A grade may have few values, and only those can be hit.
    return np.array([grades[abs(grades - target).argmin()] for target in sorted(targets)])


def _target_lengths(lengths: NDArray, fixed: list[int], count: int) -> NDArray:
    """The fixed lengths, and others that make the shares as equal as the pool allows."""
    available = Counter(lengths.tolist())
    kinds = sorted(available)
    if count < len(kinds) and not fixed:  # from the shortest to the longest, passing over some
        places = np.linspace(0, len(kinds) - 1, count).round().astype(int)
        return np.array(kinds)[places]
    shares = Counter(fixed)
    for _ in range(count - len(fixed)):
        unspent = [length for length in kinds if shares[length] < available[length]]
        shares[min(unspent, key=lambda length: shares[length])] += 1
    return np.array(sorted(shares.elements()))


def _anchors(target_lengths: NDArray) -> list[int]:
    """A place for each length: the first, the last, and the middle of each share between."""
    _, starts, counts = np.unique(target_lengths, return_index=True, return_counts=True)
    middles = (starts + counts // 2).tolist()
    return sorted({0, *middles[1:-1], len(target_lengths) - 1})


def _cheapest_chain(costs: NDArray, lengths: NDArray) -> list[int]:
    """`costs[place, index]` is that of one candidate in one place. The array is overwritten."""
    totals = costs  # of the cheapest chain that has this candidate in this place
    for place in range(1, len(totals)):
        for length in np.unique(lengths):
            may_precede = np.where(lengths <= length, totals[place - 1], np.inf)
            cheapest_before = np.minimum.accumulate(np.append(np.inf, may_precede[:-1]))
            alike = lengths == length
            totals[place, alike] += cheapest_before[alike]

    chain = [int(totals[-1].argmin())]
    for row in totals[-2::-1]:
        after = chain[-1]
        may_precede = np.where(lengths[:after] <= lengths[after], row[:after], np.inf)
        chain.append(int(may_precede.argmin()))
    return chain[::-1]
