"""A sweep in the order that a watcher wants: a little of every combination, then ever more."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from puzzlewidgets.core import Status
from puzzlewidgets.studies.sweeps.grid import Combination
from puzzlewidgets.studies.sweeps.study import Batch, Study, tasks_for

FIRST_TRY = 0.004  # seconds for a board, before it must wait for the other combinations
FIRST_BOARD_SHARE = 10  # a combination with no board yet gets this many times the others' time


def sharpening(study: Study, grid: Sequence[Combination], samples: int) -> Iterator[Batch]:
    """The sweep's rows, a board at a time, with equal time for every combination.

    A slow board is put off and tried for longer, and its combination waits for it. To go on to the
    next would bias the rate towards quick boards.
    """
    most = study.limits.get("time_limit")
    if most is None:
        most = math.inf
    tasks = tasks_for(grid, range(1), {combination.number: {} for combination in grid})
    spent = [0.0] * len(tasks)
    # The task that has had the least of its share of the time goes next.
    queue = [(0.0, task.number, 0, FIRST_TRY) for task in tasks]
    while queue:
        _, number, sample, allowed = heapq.heappop(queue)
        hurried = replace(study, limits=study.limits | {"time_limit": min(allowed, most)})
        batch = hurried.run(number, tasks[number].combinations, [sample])
        if study.cancelled:
            return
        rows = [made[sample] for made in batch.rows.values()]
        undecided = any(row and row["status"] == Status.UNKNOWN for row in rows)
        if undecided and batch.seconds >= allowed and allowed < most:
            allowed *= 4
            yield batch._replace(rows={})
        else:
            sample += 1
            yield batch
        spent[number] += batch.seconds
        if sample < samples:
            share = FIRST_BOARD_SHARE if sample == 0 else 1
            heapq.heappush(queue, (spent[number] / share, number, sample, allowed))
