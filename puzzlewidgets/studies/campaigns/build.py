"""Build a campaign, or repair one: plan it, fill a pool of puzzles, and choose the levels."""

import math
import warnings
from collections.abc import Sequence
from threading import Event
from typing import Any

import pandas as pd

from puzzlewidgets.core import Budget, Game, Stopped, game_of
from puzzlewidgets.core.arguments import is_table, whole
from puzzlewidgets.core.game import warm_up
from puzzlewidgets.core.limits import MEMORY_LIMIT
from puzzlewidgets.core.progress import Progress, Reporter
from puzzlewidgets.core.subclass import check_texts_keep_rules
from puzzlewidgets.studies.campaigns.candidate import Candidate
from puzzlewidgets.studies.campaigns.curve import choose_levels
from puzzlewidgets.studies.campaigns.hardness import grade_names
from puzzlewidgets.studies.campaigns.plan import Plan, plan_for
from puzzlewidgets.studies.campaigns.pool import Pool
from puzzlewidgets.studies.campaigns.report import repair_summary, shortfall
from puzzlewidgets.studies.campaigns.source import Source
from puzzlewidgets.table import rows
from puzzlewidgets.table.frame import empty_table, table_of
from puzzlewidgets.table.interrupts import Stops
from puzzlewidgets.table.levels import by_level, has_level_columns
from puzzlewidgets.table.reader import PuzzleRow, positions_in, read_rows

ROUNDS = 4  # the pool doubles in each, until the campaign is full
COMPILED_EFFORT = 500_000
PLAIN_EFFORT = 10_000


def build_campaign(
    game: Any,
    *,
    chapters: int | None = None,
    levels: int | None = None,
    fewest: int | tuple[int, int] | None = None,
    by: str | None = None,
    keep: Any = None,
    exclude: Any = (),
    seed: int = 0,
    candidates: int | None = None,
    patience: int = 300,
    effort: int | None = None,
    time_limit: float | None = 300,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = True,
    **parameters: Any,
) -> pd.DataFrame:
    """Generate proved levels in chapters, from easy to hard. Or repair a campaign for other rules.

    From each level to the next, the shortest solution never gets shorter and the chance of a random
    win never rises. No level is a copy of another, one move from it, or on its solution. If the
    campaign cannot be filled, a warning says what is missing and what to change.

    Parameters
    ----------
    game : module or Game
        `match3`, `kanoodle`, `blockgrid`, or a game of your own.
    chapters, levels : int, optional
        How many chapters there are, and how many levels each has. By default 6 and 10.
    fewest : int or (int, int), optional
        The lengths of the shortest and of the longest level. By default, some that suit the game.
    by : str, optional
        The grade to order by, in place of "random_win_chance". A count of good first moves or of
        solutions falls along the campaign, and any other grade rises. In Kanoodle,
        "winning_first_moves" rises too, since it equals the length.
    keep : DataFrame or list of positions, optional
        Levels to keep where they still fit. What you do not name, such as the number of chapters,
        the lengths and the parameters, is taken from them.
    exclude : DataFrame or list of positions, optional
        Puzzles not to use.
    seed : int
        The same seed gives the same campaign on any machine.
    candidates : int, optional
        How many puzzles to make for each level, from 1 to 30. More give more even steps, and fewer
        are quicker. By default 8, or 3 for Kanoodle's pyramid.
    patience : int
        After this many failed tries in a row, a length is given up.
    effort : int, optional
        A new puzzle is passed over if making, solving or grading it expands more positions than
        this. By default 500,000, or 10,000 for a game of your own.
    time_limit, memory_limit : float or None
        Seconds for making all the puzzles, and bytes for each search. None means no limit.
    cancel : threading.Event, optional
        Set it to stop early. Like an interrupt, that gives a campaign of the puzzles found so far.
    progress : bool or function
        False hides the bar, and the lines that say what a repair has dropped. A function is called
        in their place with the count of positions expanded.
    **parameters
        The game's parameters and rules, as in `build_set`. Give a list or a range, and the builder
        chooses among its values. A level's move limit is its length, unless you give `max_moves`.

    Returns
    -------
    DataFrame
        A puzzle table, with each level's grades, `chapter` and `number`. With `keep`, the column
        `former_id` has the id that each kept level had there, and is blank for a new one.

    See Also
    --------
    plot_campaign, Player, save, score

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> campaign = pw.build_campaign(match3, chapters=3, levels=2, fewest=(2, 4), colors=[2, 3])
    >>> campaign["fewest"].tolist()
    [2, 2, 3, 3, 4, 4]
    >>> repaired = pw.build_campaign(match3, keep=campaign, vertical=True)
    Kept ... of 6 levels, and added ...
    """
    if is_table(game):
        raise TypeError("The game comes first, as in build_campaign(match3, keep=campaign).")
    game = game_of(game)
    kept = _kept_rows(game, keep)
    plan = plan_for(
        game,
        kept,
        chapters=chapters,
        levels=levels,
        fewest=fewest,
        by=by,
        candidates=candidates,
        parameters=parameters,
    )
    if effort is None:
        effort = COMPILED_EFFORT if game.kernels else PLAIN_EFFORT
    # With its first seed again, a repair would bring back the very levels that were taken out.
    stream = rows.digest("campaign", whole("seed", seed), [str(row.start) for row in kept])
    budget = Budget(time_limit=time_limit, memory_limit=memory_limit, cancel=cancel)
    pool = Pool(
        plan,
        Source(plan, stream),
        budget,
        patience=whole("patience", patience, 1),
        effort=whole("effort", effort, 1),
        excluded=[position for position in positions_in(exclude) if position.game == game.name],
    )
    warm_up(game, progress=progress, cancel=cancel)
    budget.restart_clock()

    ending = ""
    with Stops() as stops:
        try:
            with stops.work():
                chosen = _search(pool, kept, budget, progress)
        except Stopped as stop:
            remedy = " Raise time_limit." if budget.out_of_time else ""
            ending = f"{stop} The levels were chosen from the puzzles found by then.{remedy}"
        if stops.stopped:
            ending = "Interrupted. The levels were chosen from the puzzles found by then."
        if ending:
            chosen = choose_levels(pool.candidates, plan)
        table = _table(chosen, plan, is_repair=keep is not None)
    if kept and progress and not callable(progress):
        print(repair_summary(chosen, pool, kept))
    if ignored := sorted(pool.source.ignored):
        warnings.warn(
            f"{', '.join(ignored)} had no effect: fewest decides how these puzzles are made.",
            stacklevel=2,
        )
    if message := shortfall(chosen, pool, ending):
        warnings.warn(message, stacklevel=2)
    return table


def _kept_rows(game: Game, keep: Any) -> list[PuzzleRow]:
    kept = [] if keep is None else read_rows(keep)
    for row in kept:
        if row.game.name != game.name:
            raise ValueError(f"keep has a puzzle of {row.game.name}, but the game is {game.name}.")
    check_texts_keep_rules(row.start for row in kept)
    if has_level_columns(kept):
        return list(by_level(kept).values())
    return kept


def _search(
    pool: Pool, kept: Sequence[PuzzleRow], budget: Budget, progress: Progress
) -> list[Candidate]:
    plan = pool.plan
    with Reporter(progress, len(kept) + plan.total, "puzzles", at_once=True) as reporter:
        budget.progress = reporter.for_searches
        if plan.lengths is None:
            pool.scout()
        for row in kept:
            pool.keep(row)
            reporter.advance()
        chosen = choose_levels(pool.candidates, plan)
        most_kept = len(chosen)
        share = math.ceil((plan.total - most_kept) / max(1, len(pool.lengths)))
        share = max(share, 3)  # even a single gap needs a choice
        wanted = plan.candidates * share
        for _ in range(ROUNDS):
            if len(chosen) == plan.total and sum(level.kept for level in chosen) >= most_kept:
                break
            reporter.expect(sum(wanted - pool.found[length] for length in pool.lengths))
            pool.fill(min(2 * share, wanted), wanted, reporter)
            chosen = choose_levels(pool.candidates, plan)
            share *= 2
            wanted *= 2
        reporter.expect(0)
    return chosen


def _table(chosen: Sequence[Candidate], plan: Plan, *, is_repair: bool) -> pd.DataFrame:
    cells = []
    for place, level in enumerate(chosen):
        chapter, number = divmod(place, plan.levels)
        cells.append(level.row | {"chapter": chapter + 1, "number": number + 1})
    parameters = [*plan.game.parameters, "max_moves", "seed"]
    names = [name for name in parameters if any(name in row for row in cells)]
    names += ["solution", "expanded", *grade_names(plan.game), "chapter", "number"]
    if is_repair:
        names.append("former_id")
    return table_of(cells, names) if cells else empty_table(plan.game, names)
