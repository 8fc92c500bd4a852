"""Solve random boards over a grid of parameters."""

import warnings
from collections.abc import Iterable, Mapping, Sized
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from os import PathLike
from pathlib import Path
from threading import Event
from typing import Any

import pandas as pd

from puzzlewidgets.core import Budget, Game, Limits, Settings, game_of
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.game import warm_up, without_limit
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT
from puzzlewidgets.core.progress import Progress, Reporter
from puzzlewidgets.core.words import plural, shown
from puzzlewidgets.studies.sweeps.checkpoint import Checkpoint
from puzzlewidgets.studies.sweeps.dispatch import Dispatch
from puzzlewidgets.studies.sweeps.grid import axes_of, causes, grid_of, listing
from puzzlewidgets.studies.sweeps.study import MOST_ROWS, Done, Study, rows_in, tasks_for
from puzzlewidgets.table.frame import empty_table, table_of
from puzzlewidgets.table.interrupts import Stops
from puzzlewidgets.table.rows import plain


def sweep(
    game: Any,
    *,
    vary: Mapping[str, Iterable[Any]] | None = None,
    samples: int = 100,
    seed: int = 0,
    grade: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | Path | None = None,
    progress: Progress = True,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    **fixed: Any,
) -> pd.DataFrame:
    """Solve random puzzles for each combination of some parameters.

    A row depends only on `seed`, its parameters and its sample number, so a sweep repeats exactly
    on any machine. The exception is a search that `time_limit` stops.

    Parameters
    ----------
    game : module or Game
        `match3`, `kanoodle`, `blockgrid`, or a game of your own.
    vary : dict, optional
        The values to try for each parameter, such as {"blocks": range(9, 13), "colors": [2, 3]}.
        Combinations that cannot exist are skipped, with a warning.
    samples : int
        How many puzzles to make for each combination.
    seed : int
        Another seed gives other puzzles.
    grade : bool
        Whether to add a column for each of the game's measures of difficulty.
    workers : int, optional
        How many processes to use. By default, one for each core, as far as memory allows.
    executor : concurrent.futures.Executor, optional
        Runs the work in place of those processes, for example on a dask cluster.
    checkpoint : str or Path, optional
        A file that keeps finished rows. After a crash, the same call goes on from there.
    progress : bool or function
        False hides the bar. A function is called in its place with the count of positions expanded.
    time_limit, memory_limit : float or None
        Seconds and bytes for each row. At either limit, the row's status is "unknown".
    cancel : threading.Event, optional
        Set it to stop early. Like an interrupt, that returns the finished rows.
    **fixed
        Parameters and rules that stay the same in every row. Any of them can go in `vary` instead.
        For match3, `max_moves` is 5 unless you give it.

        - match3: blocks, colors, size (or rows and columns), max_moves, stack_probability,
          blocks_gap, draw, vertical, run. See `match3.random_board`.
        - kanoodle: pieces, draw, outline, kit. See `kanoodle.shake`.
        - blockgrid: pieces, size, shapes, hand, goal. See `blockgrid.generate`. These puzzles are
          built to be solvable, so a sweep can measure their difficulty but no useful rate.

    Returns
    -------
    DataFrame
        A puzzle table, with the columns id, game, puzzle, status, fewest, sample, seed, solution
        and expanded. Each parameter that you pass gets a column, as do a built-in game's main ones.

    See Also
    --------
    solvability, plot_heatmap, plot_rates

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.sweep(match3, vary={"blocks": [9, 12], "colors": [2, 3]}, size=(6, 6))
    >>> len(table)
    400
    """
    limits = Limits(time_limit=plain(time_limit), memory_limit=plain(memory_limit), cancel=cancel)
    Budget(**limits)  # a bad limit fails here, not in a worker
    study = Study(game_of(game), whole("seed", seed), bool(grade), limits)
    samples = whole("samples", samples, 1)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError("executor must be an Executor. With dask, pass client.get_executor().")
    if workers is not None:
        workers = whole("workers", workers, 1)
    dispatch = Dispatch(study, workers, executor)
    # Not `vary or {}`: a table passed by mistake has no truth value, and must reach `axes_of`.
    if vary is None or (isinstance(vary, Sized) and len(vary) == 0):
        vary = {}
    axes = axes_of(vary, fixed)
    if not isinstance(checkpoint, str | PathLike | None):
        raise TypeError(
            f'checkpoint must name a file, such as "study.jsonl", not {shown(checkpoint)}.'
        )
    try:
        grid, skipped = grid_of(study.game, study.seed, axes, fixed)
    except ValueError as error:
        if hint := _hint_to_vary(study.game, fixed):
            raise ValueError(f"{error} {hint}") from None
        raise
    _check_rows(samples, len(grid))
    if skipped:
        heading = f"Skipped {plural(len(skipped), 'combination')} that cannot exist:"
        warnings.warn("\n  ".join([heading, *causes(axes, skipped)]), stacklevel=2)

    done: Done = {combination.number: {} for combination in grid}
    total = samples * len(grid)
    # A board has a row for each move limit.
    unit = "boards" if len({point.stream for point in grid}) == len(grid) else "rows"
    with ExitStack() as held:
        store = None
        if checkpoint is not None:
            store = held.enter_context(closing(Checkpoint(checkpoint, study, grid, samples)))
            done = store.resume()
        stops = held.enter_context(Stops())
        with stops.work(), ExitStack() as running:
            if executor is None:  # once, here, so that the workers find it in the cache
                warm_up(study.game, progress=progress, cancel=cancel)
            reporter = Reporter(progress, total, unit, done=_count(done), at_once=True)
            running.enter_context(reporter)
            batches = dispatch.batches(tasks_for(grid, range(samples), done))
            for batch in running.enter_context(closing(batches)):
                for number, rows in batch.rows.items():
                    done[number] |= rows
                if store:
                    store.add(batch)
                reporter.advance(batch.size)
                reporter.add_work(batch.expanded)
        notes = dispatch.notes
        kept = _count(done)
        if kept < total:
            if stops.stopped:
                why = "Interrupted"
            elif study.cancelled:
                why = "Cancelled"
            else:
                why = "Cut short"
            notes.append(f"{why}: the table has {kept:,} of {total:,} {unit}.")
            if store and store.open:
                notes.append(f"Repeat the call to resume from {checkpoint}.")
        short = [point for point in grid if None in done[point.number].values()]
        if short:
            where = listing(without_limit(point.columns) for point in short)
            notes.append(f"Some boards could not be made for: {where}")
        table = table_of(rows_in(done), grid[0].columns)
        if table.empty:
            table = empty_table(study.game, study.column_names(grid[0].columns))
        done.clear()  # freeing a million rows takes long enough for another Stop
        if notes:
            warnings.warn("\n".join(notes), stacklevel=2)
    return table


def _hint_to_vary(game: Game, fixed: Settings) -> str:
    """Advice if a parameter that takes one number was given several. Empty otherwise."""
    for name, value in fixed.items():
        takes_one = name == "max_moves" or isinstance(game.parameters.get(name), int | float)
        if takes_one and isinstance(plain(value), tuple):
            return f'To sweep it, use vary={{"{name}": {value}}}.'
    return ""


def _check_rows(samples: int, combinations: int) -> None:
    total = samples * combinations
    if total > MOST_ROWS:
        raise ValueError(
            f"samples={samples:,} for {plural(combinations, 'combination')} makes {total:,} rows, "
            f"past the limit of {MOST_ROWS:,}. Use samples={MOST_ROWS // combinations} or fewer."
        )


def _count(done: Done) -> int:
    return sum(map(len, done.values()))
