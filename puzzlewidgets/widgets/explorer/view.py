"""Move the sliders or enter a puzzle, and step through its solution or play it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from puzzlewidgets.core import Limits, NotFound, Position, Result, Stopped, game_of
from puzzlewidgets.core.explanation import message_for_controls
from puzzlewidgets.core.subclass import check_text_keeps_rules
from puzzlewidgets.core.words import plural
from puzzlewidgets.play.coach import cut_short
from puzzlewidgets.play.deal import Dealt, deal, other_goal, shown_by, stand_in
from puzzlewidgets.play.run import Event
from puzzlewidgets.play.settings import control_values, differences, worded_for_controls
from puzzlewidgets.widgets.controls import Controls
from puzzlewidgets.widgets.explorer.campaign import CONTROLS, Campaign, Level
from puzzlewidgets.widgets.explorer.notice import Notice, Remark
from puzzlewidgets.widgets.explorer.tabs import ENTER, PLAY, SOLUTION, Tabs
from puzzlewidgets.widgets.panel import Shown
from puzzlewidgets.widgets.player import Player
from puzzlewidgets.widgets.worker import Meter, Show


class Explorer(Tabs):
    """Sliders for a game's parameters, beside the puzzle that they give: to step through or play.

    Keyword arguments set where the controls start, as in `Explorer(match3, blocks=12, seed=7)`.
    The same seed (1 unless given) and settings always give the same puzzle. `play=True` opens on
    the Play tab. Given a position in place of a game, it starts with that.

    `position` and `result` can be observed and linked. Reading them waits for any search.
    """

    position = Shown(waits=True, setter="load", help="The start of the puzzle on screen.")
    result = Shown(waits=True, help="Its answer. Both are None if no puzzle was found.")

    def __init__(
        self,
        game: Any,
        *,
        seed: int | None = None,
        play: bool = False,
        time_limit: float | None = 20,
        **settings: Any,
    ) -> None:
        if isinstance(game, Position):
            check_text_keeps_rules(game)
        controls = Controls(game_of(game), seed, settings, self._changed)
        super().__init__(controls, time_limit, PLAY if play else SOLUTION)
        self._own: Position | None = None  # pasted or entered, as opposed to dealt
        self._earlier: list[Position] = []  # own puzzles that something has replaced
        self._remarks: list[Remark] = []
        self.notice = Notice()
        self.campaign: Campaign | None = None
        tools = [self.controls, self.notice, self.text]
        if Campaign.shape_of(self.game):
            resume = seed is None and not settings and not isinstance(game, Position)
            self.campaign = Campaign(self.game, self._open_level, resume=resume)
            tools[1:1] = [self.campaign, self.campaign.bookmark]
        self._arrange_sided([self.tabs], tools)
        self.add_class("pw-explorer")
        if isinstance(game, Position):
            rules = {k: settings[k] for k in self.game.parameters.rules if k in settings}
            self._adopt(self.game.parse(str(game), **rules), self._limit)
        else:
            self._deal()
        self.worker.wait(1)  # long enough to load a compiled solver, so it appears solved

    def load(self, puzzle: Any) -> None:
        """Show a puzzle of your own: a position, or anything that the game's `parse` takes.

        It is solved within the present move limit, and stays until a control other than that limit
        or a rule changes.
        """
        if isinstance(puzzle, Position):
            check_text_keeps_rules(puzzle, self.game)
            puzzle = str(puzzle)
        with self.worker.lock:
            if self._entering:
                self._finish(None)
            self._read(puzzle, self._limit)

    # Which puzzle

    def _read(self, typed: Any, limit: int | None) -> None:
        with self.text.reading():
            position = self.game.parse(typed)
        if self.text.error:  # a typing slip leaves the last puzzle on screen
            self._refuse(self.text.error)
        else:
            self._adopt(position, limit)

    def _changed(self, name: str) -> None:
        with self.worker.lock:
            if self._entering:
                return self._entering.follow(name)
            if self._own and name == "max_moves":
                return self._adopt(self._own, self._limit)
            if self._own and name in self.game.parameters.rules:
                with suppress(ValueError):  # it may be no puzzle under that rule
                    self._own = self.game.parse(
                        str(self._own), **{name: self.controls.values[name]}
                    )
                    return self._adopt(self._own, self._limit)
            if self.campaign and self._enters_campaign(name):
                return self._restore_rules()  # those of the last puzzle would spoil its levels
            return self._deal()

    def _enters_campaign(self, moved: str) -> bool:
        within = moved in (*CONTROLS, *self.game.parameters.rules, "seed", "max_moves")
        return not within and self.controls.in_use(CONTROLS)

    def _restore_rules(self) -> None:
        with self.worker.lock:
            self.controls.show(control_values(self.game, self.game.parameters.checked_rules({})))
            self._deal()

    def _claim(self, own: Position | None) -> None:
        """Make way for the next puzzle, and keep the way back to the user's own."""
        earlier = dict.fromkeys([*self._earlier, self._own, self._laid()])
        self._earlier = [position for position in earlier if position and position != own]
        self._own = self._to_change = own

    def _go_back(self) -> None:
        with self.worker.lock:
            if self._own:  # to the far end, so that the button goes round them all
                self._earlier, self._own = [self._own, *self._earlier], None
            self._adopt(self._earlier[-1], None)

    def _adopt(self, own: Position, limit: int | None) -> None:
        self._claim(own)
        self.controls.match(control_values(self.game, own.keywords()))
        self._solve(own, limit)

    def _open_level(self, level: Level) -> None:
        with self.worker.lock:
            self.controls.match(dict(zip(CONTROLS, level, strict=True)))
            self._deal()

    def _solve(self, start: Position, limit: int | None) -> None:
        """With no limit, the slider for it then moves to the length of the solution."""

        def job(limits: Limits) -> Iterator[Show]:
            result = self.coach.solve(start, limit, **limits)
            if limit is None and result.moves and self._limit is not None:
                result = result.within(len(result.moves))
                yield lambda: self.controls.show({"max_moves": result.max_moves})
            yield from self._answer(result, limits)

        self._submit(job, stale=self.tabs)

    def _deal(self, *, after: int | None = None) -> None:
        """With `after`, go on from that seed until the time limit."""
        self._claim(None)
        self.text.warning = ""
        self.controls.relax()
        game, settings = self.game, self.controls.settings
        seed = self.controls.seed.value if after is None else after
        meter = Meter()

        def job(limits: Limits) -> Iterator[Show]:
            try:
                dealt = deal(
                    game,
                    settings,
                    seed,
                    persist=after is not None,
                    on_tries=meter.count_boards,
                    **limits,
                )
            except (ValueError, Stopped) as error:
                fault, other = error, self._shown or stand_in(game)
                yield lambda: self._fail(fault, other, seed + (after is not None))
                return
            self.coach.remember(dealt.result)
            if dealt.exact:
                yield lambda: self.controls.show({"seed": dealt.seed})
            yield from self._answer(dealt.result, limits, self._shortfall(dealt))

        self._submit(job, stale=self.tabs, meter=meter)

    def _shortfall(self, dealt: Dealt) -> list[Remark]:
        if dealt.exact:
            return []
        how = differences(self.game, self.controls.values, shown_by(self.game, dealt.result))
        how = how or "it meets the settings, but is not this seed's own"
        text = f"The nearest of {plural(dealt.tried, 'board')} tried: {how}."
        return [Remark(text, "Keep looking", lambda: self._deal(after=dealt.seed))]

    def _answer(
        self, result: Result, limits: Limits, shortfall: Sequence[Remark] = ()
    ) -> Iterator[Show]:
        yield lambda: self._show(result, shortfall)
        limits = limits | Limits(progress=None)  # what follows only adds to an answer
        if result.moves and (count := self.coach.count(result.start, **limits)):
            yield lambda: self.stepper.show(result, count)
        if goal := other_goal(self.game, result, **limits):
            switch = self.controls.inputs["goal"]
            offer = Remark(
                "It can be won with another goal.",
                goal[1],
                lambda: setattr(switch, "value", goal[0]),
            )
            yield lambda: self._remark([*shortfall, offer])

    # The screen

    def _show(self, result: Result, shortfall: Sequence[Remark]) -> None:
        self._shown, self._remarks = result, list(shortfall)
        self.remove_class("pw-unanswered").stepper.show(result)
        further = {"Look further": lambda: self._solve(result.start, None)}
        text = str(worded_for_controls(result))
        if shortfall:
            text = f"The nearest puzzle. {text}"
        self.status.show(result.status, text, offers=further if cut_short(result) else {})
        self._refresh()
        self._announce(result)

    def _fail(self, error: Exception, other: Result, seed: int) -> None:
        """No puzzle at all: another stays on screen, dimmed."""
        if other is not self._shown:
            self.stepper.show(other)
        self._shown, self._remarks = other, []
        gave_up = isinstance(error, NotFound | Stopped)
        offers = {"Keep looking": lambda: self._deal(after=seed)} if gave_up else {}
        kind, text = (
            "unknown" if gave_up else "error",
            message_for_controls(error, self.game.parameters),
        )
        self.add_class("pw-unanswered").status.show(kind, text, offers=offers)
        self._refresh()
        self._announce(None)

    def _announce(self, result: Result | None) -> None:
        with self.hold_trait_notifications():
            self.set_trait("result", result)
            self.set_trait("position", result and result.start)

    def _refresh(self) -> None:
        if self.campaign:
            dealt = not self._own and self.controls.in_use(CONTROLS)
            level = tuple(self.controls.values[name] for name in CONTROLS)
            shown = dealt and self.tabs.selected_index != ENTER
            self.campaign.show(level if shown else None, self._shown.start if self._shown else None)
        super()._refresh()
        self._remark(self._remarks)

    def _give_to_player(self, result: Result) -> Player:
        player = super()._give_to_player(result)
        if self.campaign:
            self.campaign.attach(player)
        return player

    def _follow_player(self, event: Event) -> None:
        super()._follow_player(event)
        if event.action == "limit":
            self.controls.show({"max_moves": event.after.max_moves})
            self._solve(event.after.start, event.after.max_moves)
        if self.campaign:
            self.campaign.follow(event.after)

    def _remark(self, remarks: list[Remark]) -> None:
        self._remarks, tab = remarks, self.tabs.selected_index
        back = ("Back to your last puzzle", self._go_back) if self._earlier else ()
        whose = [Remark("This is your own puzzle." if self._own else "", *back)]
        lines = remarks + whose * bool(self._own or back)
        if self.campaign and self.campaign.off_rules:
            text = "A win under these rules earns no tick."
            lines.append(Remark(text, "Use the standard rules", self._restore_rules))
        if tab == SOLUTION and self._shown and (rules := self._shown.start.instructions()):
            lines.append(Remark(rules, quiet=True))  # the player states them itself
        self.notice.show([] if tab == ENTER else lines)
