"""The explorer's searches. Each runs on the worker, and changes the state as its answers come."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count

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
from puzzlewidgets.play.deal import Dealt, deal, other_goal, shortfall, stand_in
from puzzlewidgets.table.levels import Level
from puzzlewidgets.widgets.controls import Controls
from puzzlewidgets.widgets.explorer.state import ExplorerState
from puzzlewidgets.widgets.panel import Panel
from puzzlewidgets.widgets.worker import Meter, Show


class Searches:
    """`submit` takes a job to the `host`'s worker, and `render` draws the state."""

    def __init__(
        self,
        state: ExplorerState,
        controls: Controls,
        host: Panel,
        submit: Callable[..., None],
        render: Show,
    ) -> None:
        self._state = state
        self._controls = controls
        self._coach = host.coach
        self._worker = host.worker
        self._submit = submit
        self._render = render

    def solve(self, start: Position, limit: int | None, level: Level | None = None) -> None:
        """With no limit, the slider for it then moves to the length of the solution."""
        has_slider = "max_moves" in self._controls.inputs

        def job(limits: Limits) -> Iterator[Show]:
            result = self._coach.solve(start, limit, **limits)
            if limit is None and result.moves and has_slider:
                result = result.within(len(result.moves))
                yield partial(self._controls.show, {"max_moves": result.max_moves})
            yield self._drawn(partial(self._state.show, result, level))
            yield from self._add_details(result, limits)

        self._submit(job)

    def deal(
        self, level: Level | None, *, after: int | None = None, winnable: bool = False
    ) -> None:
        """Get the sliders' puzzle. With `after`, go on from that seed until the time limit.

        With `winnable`, go on through the seeds past any puzzle that is impossible.
        """
        state = self._state
        game = state.game
        settings = self._controls.settings
        wanted = self._controls.values
        persist = after is not None
        seed = self._controls.seed.value if after is None else after
        meter = Meter()

        def showing(dealt: Dealt) -> Show:
            differs = shortfall(game, wanted, dealt)
            return self._drawn(partial(state.show, dealt.result, level, differs, dealt.seed))

        def job(limits: Limits) -> Iterator[Show]:
            try:
                dealt = deal(
                    game,
                    settings,
                    seed,
                    persist=persist,
                    on_tries=meter.count_boards,
                    preview=lambda nearest: self._worker.show_now(showing(nearest)),
                    **limits,
                )
            except (ValueError, Stopped) as error:
                other = stand_in(game) if state.shown is None else state.shown
                next_seed = seed + 1 if persist else seed
                yield self._drawn(partial(state.fail, error, other, next_seed))
                return
            if winnable and state.seeded:
                dealt = _next_winnable(game, settings, dealt, meter, Budget(**limits))
            self._coach.remember(dealt.result)
            if dealt.exact:
                yield partial(self._controls.show, {"seed": dealt.seed})
            yield showing(dealt)
            yield from self._add_details(dealt.result, limits)

        self._submit(job, meter=meter)

    def _add_details(self, result: Result, limits: Limits) -> Iterator[Show]:
        """These only add to an answer that is on screen, so they show no progress."""
        limits = limits | Limits(progress=None)
        solutions = self._coach.count(result.start, **limits) if result.moves else None
        goal = other_goal(self._state.game, result, **limits)
        if solutions or goal:
            yield self._drawn(partial(self._state.add_details, solutions, goal))

    def _drawn(self, change: Show) -> Show:
        """A search's change to the state and the drawing of it, as one step for the worker."""

        def step() -> None:
            change()
            self._render()

        return step


def _next_winnable(
    game: Game, settings: Settings, first: Dealt, meter: Meter, budget: Budget
) -> Dealt:
    """If a limit comes first, this is the last impossible puzzle, to go on from another time."""
    last = first
    with suppress(NotFound, Stopped):
        for seed in count(first.seed + 1):
            if last.result.status is not Status.IMPOSSIBLE:
                break
            meter.count_boards(seed - first.seed)
            budget.spend()
            dealt = deal(game, settings, seed, **budget.left)
            if dealt.result.status is not Status.UNKNOWN:
                last = dealt
    return last
