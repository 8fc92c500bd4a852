"""Run a readable search under limits, for its answer."""

import math
import warnings
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from numbers import Real
from operator import methodcaller
from threading import Event
from typing import Any

from puzzlewidgets.core.arguments import any_position, check_options, move_limit
from puzzlewidgets.core.limits import (
    MEMORY_LIMIT,
    TIME_LIMIT,
    Budget,
    Stopped,
    limits_of,
)
from puzzlewidgets.core.position import Position
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.result import Result, Stats, Status
from puzzlewidgets.core.search import ALGORITHMS, GUIDED
from puzzlewidgets.core.steps import NODE_BYTES, Heuristic, Node, Step, Steps
from puzzlewidgets.core.words import plural, shown

SECOND_LOOK = 5_000  # positions to expand in search of a shorter win than a heuristic led to
UNCHECKED = "It is a shortest win if the heuristic is safe."


def readable_solve(
    position: Position,
    *,
    max_moves: int | None = None,
    algorithm: str = "bfs",
    visited: bool = True,
    heuristic: Heuristic | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> Result:
    """Solve a position of any game with a textbook search, written in plain Python.

    It is slow, and meant for teaching and for checking. Its source is in core/search.py.

    Parameters
    ----------
    position : core.Position
        The puzzle to solve.
    max_moves : int, optional
        The move limit. By default a solution may have any length.
    algorithm : {"bfs", "dfs", "iddfs", "astar", "greedy"}
        Breadth-first, depth-first, iterative deepening, A* or greedy search.
        "dfs" and "greedy" may miss the shortest solution.
    visited : bool
        False turns off the visited set, so that positions are searched again and again.
    heuristic : function, optional
        Guesses the moves that a position still needs, for "astar" and "greedy". By default, the
        position's `lower_bound`. If a guess is found to be too high, a warning says where.
    time_limit, memory_limit : float or None
        Seconds and bytes. At either limit, the result is "unknown". None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function, optional
        True shows a bar. A function is called now and then with the count of positions expanded.
    **unknown
        Any other keyword is an error.

    Returns
    -------
    core.Result

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> pw.readable_solve(match3.parse("R.R.R"), algorithm="astar").fewest
    2
    """
    check_options(readable_solve, unknown, position)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    max_moves = move_limit(max_moves)
    search = steps(position, algorithm, max_moves, visited, heuristic)
    budget = Budget(**limits)
    result = finish(search, position, max_moves, budget)
    if heuristic and result.status is not Status.UNKNOWN:
        result, overshoots = audit(result, algorithm, heuristic, budget)
        if overshoots:
            warnings.warn(result.reason, stacklevel=2)
    return result


def steps(
    start: Position,
    algorithm: str,
    max_moves: int | None,
    visited: bool,
    heuristic: Heuristic | None = None,
) -> Steps:
    """The steps of a search by name, with the cases that need no search taken care of."""
    any_position(start)
    if visited and not isinstance(start, Hashable):
        raise TypeError(
            f"A search keeps positions in a set, so {type(start).__name__} must be hashable; "
            "declare it with @dataclass(frozen=True)."
        )
    if not isinstance(algorithm, str) or algorithm not in ALGORITHMS:
        raise ValueError(
            f"algorithm must be one of {', '.join(ALGORITHMS)}, not {shown(algorithm)}."
        )
    if heuristic is not None and not callable(heuristic):
        raise TypeError(
            f"heuristic must be a function that takes a position, not {shown(heuristic)}."
        )
    if heuristic and algorithm not in GUIDED:
        raise ValueError(
            f'{shown(algorithm)} takes no heuristic. Use algorithm="astar" or "greedy".'
        )
    if start.solved:
        return iter([(Step.WIN, Node(start))])
    if max_moves == 0:
        return iter([])
    arguments = Node(start), math.inf if max_moves is None else max_moves, visited
    if algorithm not in GUIDED:
        return ALGORITHMS[algorithm](*arguments)
    return GUIDED[algorithm](*arguments, guide(heuristic))


def guide(heuristic: Heuristic | None) -> Heuristic:
    """What guides a search: the heuristic, or else each position's own bound."""
    return numeric(heuristic) if heuristic else methodcaller("lower_bound")


def finish(
    search: Steps, start: Position, max_moves: int | None, budget: Budget, most: float = math.inf
) -> Result:
    """Follow a search to its end, or until it has expanded `most` positions."""
    node_bytes = NODE_BYTES + 2 * len(str(start))
    layers = Counter({0: 1})
    status = Status.IMPOSSIBLE
    reason = ""
    moves: tuple = ()
    try:
        for step, node in search:
            if step is Step.EXPAND:
                if budget.expanded >= most:
                    raise Stopped(f"The search was stopped after {most:,} positions.")
                budget.spend(1)
                budget.reserve(layers.total() * node_bytes)
            elif step is Step.ADD:
                layers[node.depth] += 1
            elif step is Step.RESTART:
                layers = Counter({0: 1})
            elif step is Step.WIN:
                status = Status.SOLVED
                moves = node.path()
    except Stopped as stop:
        status = Status.UNKNOWN
        reason = str(stop)
    stats = Stats(budget.expanded, tuple(layers.values()), budget.seconds)
    return Result(status, start, moves, stats, max_moves, reason)


def audit(
    result: Result, algorithm: str, heuristic: Heuristic, budget: Budget
) -> tuple[Result, bool]:
    """What a heuristic led to, held against the game's own bound, and whether it overshoots.

    An overshoot can hide a shorter win or the only one, and then shows on the way to that win.
    """
    start = result.start
    won = result.status is Status.SOLVED
    if start.solved:
        return result, False
    limit = len(result.moves) - 1 if won else result.max_moves
    search = steps(start, "astar", limit, True)
    rest = Budget(**budget.left | {"progress": None})
    most = SECOND_LOOK if won else math.inf
    better = budget.restated(finish(search, start, limit, rest, most))
    fault = overshoot(heuristic, countdown(better)) or overshoot(heuristic, countdown(result))
    if fault and better.moves:
        fault += f" The search missed a win in {plural(len(better.moves), 'move')}."
    if not won and better.status is not Status.IMPOSSIBLE:
        reason = fault or f"No win was found, which only a safe heuristic proves. {better.reason}"
        return replace(result, status=Status.UNKNOWN, reason=reason), bool(fault)
    if not fault and algorithm == "astar" and better.status is Status.UNKNOWN:
        return replace(result, reason=UNCHECKED), False
    return replace(result, reason=fault), bool(fault)


def countdown(result: Result) -> list[tuple[Position, int]]:
    """The positions before a win, last first, each with the moves that are left."""
    return [(at, left) for left, at in enumerate(reversed(result.positions)) if left]


def overshoot(heuristic: Heuristic, wins: Iterable[tuple[Position, int]]) -> str:
    """A sentence on the first of these positions that is won sooner than the heuristic says."""
    guess = numeric(heuristic)
    for position, moves in wins:
        said = guess(position)
        if said > moves:
            return (
                f"The heuristic overshoots: it says {shown_above(said, moves)} for {position}, "
                f"which is won in {plural(moves, 'move')}."
            )
    return ""


def shown_above(guess: float, moves: int) -> str:
    """A guess that overshoots, with enough digits to show that it does."""
    short = f"{guess:g}"
    return short if float(short) > moves else repr(guess)


def numeric(heuristic: Heuristic) -> Heuristic:
    """The heuristic, refusing to return anything but a number."""
    return lambda position: as_guess(heuristic(position))


def as_guess(value: object) -> float:
    """What a heuristic returned, as a number."""
    if value is ...:
        raise NotImplementedError("The heuristic is not written yet. Replace its ...")
    if not isinstance(value, Real) or math.isnan(value):
        raise TypeError(f"A heuristic must return a number of moves, not {shown(value)}.")
    return float(value)
