"""Share a sweep's boards out in batches: in this process, over its cores, or on an executor."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from time import perf_counter

import loky
import psutil

from puzzlewidgets.core import Limits
from puzzlewidgets.studies.sweeps.grid import listing
from puzzlewidgets.studies.sweeps.study import Batch, Study, Task

BATCH_SECONDS = 0.25  # long enough to hide the messages, short enough to lose little to a stop
WORTH_A_POOL = 0.5  # a sweep that ends sooner would spend longer starting processes
EXECUTOR_WORKERS = 32  # an executor does not say how many it has
WORKER_BYTES = 200_000_000  # Python and numba, before any search
MOST_LOST = 3  # batches given up, after which the fault is hardly with the boards
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")

Batches = Generator[Batch, None, None]
Failures = list[tuple[Task, BaseException]]


class Dispatch:
    """Runs tasks, and yields batches as they finish. `notes` tells what the user should know."""

    def __init__(self, study: Study, workers: int | None, executor: Executor | None) -> None:
        self.study = study
        self.workers = workers
        self.executor = executor
        self.notes: list[str] = []

    def batches(self, todo: Sequence[Task]) -> Batches:
        """Closing this stops the work."""
        sizes: dict[int, int] = {}
        with closing(self._run(_split(todo, sizes))) as running:
            for batch in running:
                boards = max(map(len, batch.rows.values()))
                fits = int(BATCH_SECONDS * boards / max(batch.seconds, 1e-6))
                sizes[batch.task] = max(1, min(fits, 8 * boards))
                yield batch

    def _run(self, tasks: Iterator[Task]) -> Batches:
        limits = Limits(**self.study.limits)
        limits.pop("cancel", None)  # an Event cannot go to another process
        lent = self.executor
        if lent is not None:
            count = self.workers or EXECUTOR_WORKERS
            yield from self._retrying(lambda: nullcontext(lent), limits, tasks, count)
            return
        wanted = self.workers or loky.cpu_count()
        count, each = fitting(wanted, limits["memory_limit"], machine_memory())
        limits["memory_limit"] = each
        if self.workers and count < wanted:
            self.notes.append(
                f"This machine's memory holds {count} of the {wanted} workers asked for, at "
                f"{each / 1e6:,.0f} MB each. Lower memory_limit to use them all."
            )
        started = perf_counter()
        # Work here: to the end if there is one worker, or else until a pool is worth its start.
        while count == 1 or (not self.workers and perf_counter() - started < WORTH_A_POOL):
            task = next(tasks, None)
            if self.study.cancelled or task is None:
                return
            yield self.study.run(*task)
        yield from self._retrying(lambda: _pool(count), limits, tasks, count)

    def _retrying(
        self,
        start: Callable[[], AbstractContextManager[Executor]],
        limits: Limits,
        tasks: Iterator[Task],
        workers: int,
    ) -> Batches:
        """A dead worker fails every batch in flight. Each is tried again alone, to find its own."""
        study = replace(self.study, limits=limits)
        suspects: list[Task] = []
        lost: Failures = []
        while len(lost) < MOST_LOST:
            with start() as executor:
                failed: Failures = []
                while suspects and not failed:
                    failed = yield from self._on(executor, study, iter([suspects.pop()]), 1)
                if failed:
                    lost += failed
                    continue
                failed = yield from self._on(executor, study, tasks, 2 * workers)
                if not failed:
                    break
                suspects = [task for task, _ in failed]
        if lost:
            where = listing(task.combinations[-1].columns for task, _ in lost)
            _, error = lost[0]
            why = " ".join(str(error).split())
            self.notes.append(
                f"A worker died, and its batch failed again when retried, for {where}. If memory "
                f"ran out, lower memory_limit or workers. {type(error).__name__}: {why}"
            )

    def _on(
        self, executor: Executor, study: Study, tasks: Iterator[Task], in_flight: int
    ) -> Generator[Batch, None, Failures]:
        """Run tasks until they end or a worker dies. Returns those that its death failed."""
        running: dict[Future[Batch], Task] = {}
        finished: SimpleQueue[Future[Batch]] = SimpleQueue()
        failed: Failures = []
        try:
            while not self.study.cancelled:
                while not failed and len(running) < in_flight:
                    task = next(tasks, None)
                    if task is None:
                        break
                    try:
                        future = executor.submit(study.run, *task)
                        running[future] = task
                        future.add_done_callback(finished.put)
                    except BrokenExecutor as broken:
                        failed.append((task, broken))
                if not running:
                    return failed
                try:
                    future = finished.get(timeout=0.1)  # so that Stop and `cancel` are heard
                except Empty:
                    continue
                task = running.pop(future)
                error = future.exception()
                if error is not None and _is_dead_worker(error):
                    failed.append((task, error))
                else:
                    yield future.result()
            return []
        finally:
            if self.executor is not None:  # our own pool's shutdown ends them itself
                for future in running:
                    future.cancel()


def _is_dead_worker(error: BaseException) -> bool:
    # dask's error is known by name, as dask need not be installed.
    return isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker"


def machine_memory() -> int:
    """The bytes that this machine, or its container, has."""
    amounts = [psutil.virtual_memory().total]
    for name in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            amounts.append(int(Path(name).read_text()))
    return min(amounts)


def fitting(workers: int, memory_limit: float | None, machine: int) -> tuple[int, float]:
    """How many workers fit in memory together, and the limit for each.

    Fewer workers keep their whole limit, so that a row does not depend on how many there are.
    """
    room = 0.8 * machine
    for_search = memory_limit or WORKER_BYTES
    most = int(room // (WORKER_BYTES + for_search))
    count = max(1, min(workers, most))
    if memory_limit is None:
        return count, room / count - WORKER_BYTES
    return count, memory_limit


def _split(todo: Sequence[Task], sizes: dict[int, int]) -> Iterator[Task]:
    """Boards differ a millionfold in cost, so a batch's size follows the pace of the one before."""
    for task in todo:
        rest = iter(task.samples)
        while some := list(islice(rest, sizes.get(task.number, 1))):
            yield task._replace(samples=some)


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    # loky needs no __main__ guard in a script, and can send a game that a notebook defined.
    pool = loky.ProcessPoolExecutor(workers, timeout=10)
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)
