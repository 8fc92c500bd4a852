"""Get a proved puzzle for the explorer's controls, or else the nearest one that turns up."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Unpack

from puzzlewidgets.core import (
    Budget,
    Game,
    Limits,
    NotFound,
    Position,
    Result,
    Settings,
    Status,
    Stopped,
)
from puzzlewidgets.core.limits import OnCandidate
from puzzlewidgets.play.settings import control_values

PATIENCE = 2.0  # seconds before the nearest puzzle will do


class Dealt(NamedTuple):
    result: Result
    seed: int  # the puzzle's, or if it is not exact, the one to go on from
    exact: bool = True
    tried: int = 0  # boards


def deal(
    game: Game,
    settings: Settings,
    seed: int,
    *,
    persist: bool = False,
    on_tries: Callable[[int], Any] | None = None,
    **limits: Unpack[Limits],
) -> Dealt:
    """The puzzle for these settings, solved. `on_tries` hears how many boards have been tried.

    With `persist` it looks until a limit stops it, and goes on to later seeds. If nothing at all
    was found, it raises NotFound or Stopped.
    """
    budget = Budget(**limits)
    nearest: Result | None = None
    tried = 0

    def on_candidate(boards: int, nearer: Result | None) -> None:
        nonlocal nearest, tried
        tried += boards
        nearest = nearer or nearest
        if on_tries:
            on_tries(tried)
        if nearer is None:  # or it may be the very puzzle, which the generator is about to return
            settle_if_late()

    def on_progress(expanded: int) -> None:
        if budget.progress:
            budget.progress(expanded)
        settle_if_late()

    def settle_if_late() -> None:
        if nearest and not persist and budget.seconds > PATIENCE:
            raise Stopped("The nearest puzzle will do.")

    while True:
        try:
            start = _generate(
                game, settings, seed, limits | Limits(progress=on_progress), on_candidate
            )
            break
        except (NotFound, Stopped) as error:
            if persist and _may_go_on(budget):
                seed += 1
                limits = budget.left
            elif nearest:
                return Dealt(nearest, seed + persist, exact=False, tried=tried)
            else:
                if isinstance(error, Stopped) and budget.out_of_time:
                    budget.spend()  # its error names the whole limit, not the part that was left
                raise
    limit = settings.get("max_moves")
    if nearest and nearest.start == start:
        return Dealt(nearest.within(limit), seed)
    return Dealt(budget.restated(game.solve(start, max_moves=limit, **budget.left)), seed)


def _generate(
    game: Game, settings: Settings, seed: int, limits: Limits, on_candidate: OnCandidate
) -> Position:
    try:
        return game.deal(settings, seed=seed, on_candidate=on_candidate, **limits)
    except TypeError:  # a user's game may take only the four limits; any other error comes again
        return game.deal(settings, seed=seed, **limits)


def _may_go_on(budget: Budget) -> bool:
    with suppress(Stopped):
        budget.spend()
        return True
    return False


def stand_in(game: Game) -> Result:
    """The puzzle that the controls start at, for a screen that has no other to show."""
    return deal(game, {control.name: control.value for control in game.controls}, 1).result


def shown_by(game: Game, result: Result) -> Settings:
    """The settings that a puzzle shows for itself, with its length as the move limit."""
    length = {} if result.fewest is None else {"max_moves": result.fewest}
    return control_values(game, result.start.keywords()) | length


def other_goal(game: Game, result: Result, **limits: Unpack[Limits]) -> tuple[Any, str] | None:
    """A value of the rule `goal` under which an impossible puzzle can be won, and its label."""
    goal = game.parameters.rules.get("goal")
    if goal is None or result.status is not Status.IMPOSSIBLE:
        return None
    for option, label in (goal.options or {}).items():
        start = game.parse(str(result.start), goal=option)  # type: ignore[call-arg]
        if start != result.start and game.solve(start, **limits).moves:
            return option, label
    return None
