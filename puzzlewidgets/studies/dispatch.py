"""Share a sweep's boards out in batches: in this process, over its cores, or on an executor."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor, Future
from itertools import islice
from queue import Empty, SimpleQueue
from time import perf_counter

import loky

from puzzlewidgets.core import Settings
from puzzlewidgets.studies.plan import Batch, Study

BATCH_SECONDS = 0.25  # long enough to hide the messages, short enough to lose little to a stop
WORTH_A_POOL = 0.5  # a sweep that ends sooner would spend longer starting processes
EXECUTOR_WORKERS = 32  # an executor does not say how many it has

Task = tuple[int, Settings, Sequence[int]]


def batches(
    study: Study, todo: Sequence[Task], workers: int | None, executor: Executor | None
) -> Generator[Batch, None, None]:
    """Run the samples in `todo`, and yield batches as they finish. Closing it stops the work."""
    sizes: dict[int, int] = {}
    tasks = _split(todo, sizes)
    running = _run(study, tasks, workers, executor)
    try:
        for batch in running:
            fits = int(BATCH_SECONDS * len(batch.rows) / max(batch.seconds, 1e-6))
            sizes[batch.combination] = max(1, min(fits, 8 * len(batch.rows)))
            yield batch
    finally:
        running.close()


def _split(todo: Sequence[Task], sizes: dict[int, int]) -> Iterator[Task]:
    """Boards differ a millionfold in cost, so a batch's size follows the pace of the one before."""
    for combination, parameters, samples in todo:
        rest = iter(samples)
        while some := list(islice(rest, sizes.get(combination, 1))):
            yield combination, parameters, some


def _run(
    study: Study, tasks: Iterator[Task], workers: int | None, executor: Executor | None
) -> Generator[Batch, None, None]:
    if executor is not None:
        yield from _on(executor, study, tasks, workers or EXECUTOR_WORKERS)
        return
    study.game.warm_up()  # once, here, so that the workers find it in the cache
    count, started = workers or loky.cpu_count(), perf_counter()
    while count == 1 or (workers is None and perf_counter() - started < WORTH_A_POOL):
        if (task := next(tasks, None)) is None:
            return
        yield study.run(*task)
    # loky needs no __main__ guard in a script, and can send a game that a notebook defined.
    pool = loky.ProcessPoolExecutor(count, timeout=10)
    try:
        yield from _on(pool, study, tasks, count)
    finally:
        pool.shutdown(kill_workers=True)


def _on(executor: Executor, study: Study, tasks: Iterator[Task], workers: int) -> Iterator[Batch]:
    running: set[Future[Batch]] = set()
    finished: SimpleQueue[Future[Batch]] = SimpleQueue()
    try:
        while True:
            for task in islice(tasks, 2 * workers - len(running)):
                running.add(future := executor.submit(study.run, *task))
                future.add_done_callback(finished.put)
            if not running:
                return
            try:
                future = finished.get(timeout=0.2)  # on Windows, no interrupt breaks a plain wait
            except Empty:
                continue
            running.remove(future)
            yield future.result()
    finally:
        if not isinstance(executor, loky.ProcessPoolExecutor):  # whose shutdown ends them itself
            for future in running:
                future.cancel()
