"""Get a proved puzzle for the explorer's controls, or else the nearest one that turns up."""

from collections.abc import Callable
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
from puzzlewidgets.core.words import plural
from puzzlewidgets.kernels.runner import all_compiled
from puzzlewidgets.kernels.webassembly import IN_BROWSER
from puzzlewidgets.play.settings import differences

PATIENCE = 2.0  # seconds before the nearest puzzle will do


class Dealt(NamedTuple):
    result: Result
    seed: int  # the puzzle's, or if it is not exact, the one to go on from
    exact: bool = True
    tried: int = 0  # boards


class OtherGoal(NamedTuple):
    value: Any  # of the rule `goal`
    label: str


def deal(
    game: Game,
    settings: Settings,
    seed: int,
    *,
    persist: bool = False,
    on_tries: Callable[[int], Any] | None = None,
    preview: Callable[[Dealt], Any] | None = None,
    **limits: Unpack[Limits],
) -> Dealt:
    """The puzzle for these settings, solved. `on_tries` hears how many boards have been tried.

    With `persist` it looks until a limit stops it, and goes on to later seeds. If nothing at all
    was found, it raises NotFound or Stopped. In a browser, or while the kernels are not compiled,
    it gives the nearest puzzle to `preview` when it would otherwise settle for it, and looks on.
    """
    budget = Budget(**limits)
    # A game's `deal` may require all four limits, and may name the time limit in a message.
    limits = budget.left | Limits(time_limit=budget.time_limit)
    nearest: Result | None = None
    tried = 0
    previewed = False

    def on_candidate(boards: int, nearer: Result | None) -> None:
        nonlocal nearest, tried
        tried += boards
        if nearer is not None:
            nearest = nearer
        if on_tries:
            on_tries(tried)
        if nearer is None:  # or it may be the very puzzle, which the generator is about to return
            settle_if_late()

    def on_progress(expanded: int) -> None:
        if budget.progress:
            budget.progress(expanded)
        settle_if_late()

    def settle_if_late() -> None:
        nonlocal previewed
        if nearest is None or persist or budget.seconds <= PATIENCE:
            return
        if budget.charged > PATIENCE and all_compiled(game.kernels) and not IN_BROWSER:
            raise Stopped("The nearest puzzle will do.")
        # Plain Python and a browser are slow to reach the seed's own puzzle, but must end on it.
        if preview and not previewed:
            previewed = True
            preview(Dealt(nearest, seed, exact=False, tried=tried))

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
                next_seed = seed + 1 if persist else seed
                return Dealt(nearest, next_seed, exact=False, tried=tried)
            else:
                if isinstance(error, Stopped) and budget.out_of_time:
                    budget.spend()  # its error names the whole limit, not the part that was left
                raise
    limit = settings.get("max_moves")
    if nearest and nearest.start == start:
        return Dealt(nearest.within(limit), seed)
    result = game.solve(start, max_moves=limit, **budget.left)
    return Dealt(budget.restated(result), seed)


def _generate(
    game: Game, settings: Settings, seed: int, limits: Limits, on_candidate: OnCandidate
) -> Position:
    try:
        return game.deal(settings, seed=seed, on_candidate=on_candidate, **limits)
    except TypeError:  # a user's game may take only the four limits; any other error comes again
        return game.deal(settings, seed=seed, **limits)


def _may_go_on(budget: Budget) -> bool:
    try:
        budget.spend()
    except Stopped:
        return False
    return True


def stand_in(game: Game) -> Result:
    """The puzzle that the controls start at, for a screen that has no other to show."""
    return deal(game, {control.name: control.value for control in game.controls}, 1).result


def shortfall(game: Game, wanted: Settings, dealt: Dealt) -> str:
    """How the nearest puzzle differs from the one that was wanted. Empty for an exact one."""
    if dealt.exact:
        return ""
    found = game.parameters.spread(dealt.result.start.keywords(), keep_own=True)
    if dealt.result.fewest is not None:
        found["max_moves"] = dealt.result.fewest
    how = differences(game, wanted, found)
    if not how:
        how = "it meets the settings, but is not this seed's own"
    return f"The nearest of {plural(dealt.tried, 'board')} tried: {how}."


def other_goal(game: Game, result: Result, **limits: Unpack[Limits]) -> OtherGoal | None:
    """A goal under which an impossible puzzle can be won, if the game has one."""
    goal = game.parameters.rules.get("goal")
    if goal is None or result.status is not Status.IMPOSSIBLE:
        return None
    for option, label in (goal.options or {}).items():
        start = game.parse(str(result.start), goal=option)  # type: ignore[call-arg]
        if start != result.start and game.solve(start, **limits).moves:
            return OtherGoal(option, label)
    return None
