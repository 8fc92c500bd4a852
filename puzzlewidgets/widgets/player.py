"""Play puzzles by hand, with or without the solver's help."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

import ipywidgets
import traitlets

from puzzlewidgets.core import Limits, Position, Scene, Status, game_of
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.frames import Frame
from puzzlewidgets.core.subclass import check_text_keeps_rules
from puzzlewidgets.play.campaign import CampaignState, storage_name
from puzzlewidgets.play.coach import Advice, Log, cut_short
from puzzlewidgets.play.run import Event, Run, runs_for, runs_of
from puzzlewidgets.play.screen import NEXT_PIECES, awaits_pieces, how_to_move, progress, standing
from puzzlewidgets.table.levels import Level, levels_if_any
from puzzlewidgets.table.reader import read_rows
from puzzlewidgets.widgets.editor.editor import Editor
from puzzlewidgets.widgets.level_grid import LevelGrid
from puzzlewidgets.widgets.lifetime import close_parts
from puzzlewidgets.widgets.panel import Panel, Shown, reveal
from puzzlewidgets.widgets.play_area import Button, PlayArea, Request
from puzzlewidgets.widgets.solutions import Solutions
from puzzlewidgets.widgets.status import Offers
from puzzlewidgets.widgets.worker import Show

if TYPE_CHECKING:
    import pandas as pd

HISTORY = ("undo", "redo", "restart")


class Player(Panel):
    """Play puzzles by mouse, touch or keyboard. After each move, it says whether you can still win.

    Parameters
    ----------
    puzzles : position, list of positions or DataFrame
        The puzzles, which are played in turn. A campaign, which is a table with the columns
        `chapter` and `number`, gets a grid of levels. The browser remembers which have been won.
    max_moves : int, optional
        The move limit of each puzzle. By default, the table's `max_moves` column.
    assist : bool
        False turns off hints, solutions, editing, and the line that says whether you can still win.
    edit : bool
        Whether to open the editor first, to enter a puzzle of your own.
    time_limit : float or None
        Seconds after which a search ends as "unknown".
    host : widget, optional
        Leave this out. The explorer uses it to share its status line.

    Attributes
    ----------
    position : core.Position
        The position on screen. Assigning one loads it.
    result : core.Result or None
        The solver's answer from that position. Reading it waits for the search. Like `position`,
        it is a trait that you can observe. Its observers run on the search's thread.
    run : Run
        The game so far, with `start`, `position`, `moves`, `solution` and `max_moves`.
    log : DataFrame
        A row for each action. `help(pw.Player.log)` lists the columns.
    extras : dict
        More buttons, as {label: function}.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> player = pw.Player(match3.parse("R.R.R"), max_moves=3)
    >>> player
    <Player>
    >>> player.restore("r0c0-right")
    >>> player.result.fewest
    1
    """

    position = Shown(setter="load", help="The position on screen. None for an invalid drawing.")
    result = Shown(waits=True, help="The solver's answer from here. None without `assist`.")
    extras = traitlets.Dict(help="More buttons: what each calls, by its label.")

    def __init__(
        self,
        puzzles: Any,
        *,
        max_moves: int | None = None,
        assist: bool = True,
        edit: bool = False,
        time_limit: float | None = 20,
        host: Panel | None = None,
    ) -> None:
        rows = read_rows(puzzles, max_moves)
        runs = runs_of(rows)
        if edit and not assist:
            raise ValueError("The editor solves each board, so edit=True needs assist=True.")
        if edit:
            check_text_keeps_rules(runs[0].start)
        super().__init__(game_of(runs[0].start), time_limit, host=host)
        self._assist = assist
        self._log = Log(self.coach)
        self._listeners: list[Callable[[Event], Any]] = []
        self.on_edit: Callable[[Position], Any] = self.edit  # what the Edit button does
        self.if_impossible: Offers = {}  # buttons beside the verdict that there is no win
        self.play_area = PlayArea(self._handle)
        self.solutions: Solutions | None = None  # these two are made when first opened
        self.editor: Editor | None = None
        self._shown: ipywidgets.Widget = self.play_area  # or one of those two
        self.campaign: LevelGrid | None = None
        self.children = [self.status, self.play_area]
        # What holds those children. With a campaign, it is a box beside the grid.
        self._main: ipywidgets.Box = self
        self.add_class("pw-player").add_class("pw-fit")
        self._take_up(runs, levels_if_any(rows))
        self.observe(lambda _: self._draw(self._frame), "extras")
        if edit:
            self.edit()

    @property
    def run(self) -> Run:
        """The game in progress."""
        return self._runs[self.number]

    @property
    def log(self) -> "pd.DataFrame":
        """A table with a row for each thing that the player did. It is kept only in memory.

        - id: the puzzle.
        - action: move, undo, redo, restart, lift, hint, solution, edit or next.
        - position, move: the position before the action, and the move made, undone or hinted.
        - ms: milliseconds since the puzzle appeared, by the browser's clock.
        - quality: "optimal", "winning" (but longer), "losing", or "unknown" past the time limit.

        A move that the rules refuse is not logged. For timed trials on disk, use `Experiment`.
        """
        return self._log.table(time_limit=self.worker.time_limit)

    def load(self, puzzles: Any, *, max_moves: int | None = None) -> None:
        """Go on to other puzzles of the same game. The log carries on."""
        rows = read_rows(puzzles, max_moves)
        runs = runs_of(rows)
        if runs[0].start.game != self.game.name:
            raise ValueError(f"This Player is for {self.game.name}. Make another for that game.")
        self._take_up(runs, levels_if_any(rows))

    def go_to(self, number: int) -> None:
        """Open another of the puzzles, counted from 0."""
        self._open(whole("number", number, 0, len(self._runs) - 1))

    def restore(self, solution: str) -> None:
        """Go to the position after these moves from the start, such as "r0c0-right r0c4-left"."""
        with self.worker.lock:
            self._become(self.run.replayed(solution))

    def limit(self, max_moves: int | None) -> None:
        """Change the open puzzle's move limit, and keep the moves that are within it."""
        with self.worker.lock:
            self._become(self.run.within(max_moves))

    def edit(self, position: Position | None = None) -> None:
        """Open the editor, by default on the puzzle's start."""
        start = self.run.start if position is None else position
        check_text_keeps_rules(start)  # the editor works on its text
        with self.worker.lock:
            if self.editor is None:
                self.editor = Editor(self, start, self._edited)
                self._main.children += (self.editor,)
                self.editor.observe(self._follow_editor)
            self._drop()
            self.editor.edit(start, self.run.max_moves)
            self._view(self.editor)
            self._follow_editor()

    def on_event(self, listener: Callable[[Event], Any]) -> None:
        """Call `listener(event)` after each thing that the player does.

        The event has the `action`, its `move`, and the game `before` and `after`, like `run`.
        """
        self._listeners.append(listener)

    # Requests from the browser

    def _buttons(self) -> list[Button]:
        buttons = [(action, action.capitalize(), self.run.allows(action)) for action in HISTORY]
        if self._assist:
            playing = not self.run.position.solved
            buttons.append(("hint", "Hint", playing))
            buttons.append(("solution", "Show solution", playing))
            if self.game.brushes:
                buttons.append(("edit", "Edit", True))
        if len(self._runs) > 1:
            buttons.append(("next", "Next puzzle", self._next_number() is not None))
        return buttons + [(label, label, True) for label in self.extras]

    def _handle(self, request: Request) -> None:
        with self.guard():
            enabled = [action for action, _, is_on in self._buttons() if is_on]
            if request.action in self.extras:
                self.extras[request.action]()
            elif request.action in ("gesture", *enabled):
                try:
                    event = self._event_for(request)
                except ValueError as refusal:
                    self._draw(self.run.still(str(refusal)))
                else:
                    self._carry_out(request, replace(event, ms=request.ms))

    def _event_for(self, request: Request) -> Event:
        """A refusal is a ValueError, worded for the player."""
        if request.action in ("gesture", *HISTORY):
            return self.run.act(request.action, request.gesture)
        if request.action == "edit":
            check_text_keeps_rules(self.run.start)
        return Event(request.action, self.run, self.run)

    def _carry_out(self, request: Request, event: Event) -> None:
        self._log.events.append(event)
        if request.action == "hint":  # the listeners hear of it once it has a move
            row = len(self._log.events) - 1
            self._consult(partial(self._hint, request, row))
            return
        if request.action == "solution":
            self._consult(self._show_solution)
        elif request.action == "next":
            self._open_next()
        elif request.action == "edit":
            self._consult()  # in place of any hint or solution that is still to come
            self.on_edit(self.run.start)
        else:
            self._become(event.after, *event.frames)
        self._tell(event)

    def _tell(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)

    def _open_next(self) -> None:
        number = self._next_number()
        if number is not None:
            self._open(number)

    def _next_number(self) -> int | None:
        if self.campaign:
            level = self._progress.next_level
            return None if level is None else self._levels.index(level)
        return self.number + 1 if self.number + 1 < len(self._runs) else None

    # A campaign

    def _take_up(self, runs: list[Run], levels: list[Level]) -> None:
        """Begin on these puzzles. If they are a campaign, `levels` has the place of each."""
        with self.worker.lock:
            self._runs = runs
            self._levels = levels
            self._unplayed = dict(zip(levels, runs, strict=False))
            self._progress = CampaignState(levels, rules={})
            if self.campaign:
                self._remove_grid()
            if levels:
                self._add_grid()
            self._open(0)

    def _add_grid(self) -> None:
        starts = {level: run.start for level, run in self._unplayed.items()}
        name = storage_name(self.game, starts)
        grid = LevelGrid(name, self._progress.levels, self._pick_level, resume=self._resume_level)
        self.campaign = grid
        self._arrange_sided(self.children, [grid, grid.bookmark])
        self._main = self.children[0]

    def _remove_grid(self) -> None:
        boxes = self.children
        self.children = self._main.children
        self._main.children = ()  # so that closing the box leaves them open
        self._main = self
        self.campaign = None
        self.remove_class("pw-sided")
        for box in boxes:
            close_parts(box)
            box.close()

    def _pick_level(self, level: Level) -> None:
        with self.guard():
            number = self._levels.index(level)
            if self._runs[number].start != self._unplayed[level].start:  # it has been edited
                self._runs[number] = self._unplayed[level]
            self._open(number)

    def _resume_level(self, level: Level, moves: str) -> None:
        """Go on where the last visit stopped, unless this one has begun."""
        if self.number == 0 and not self.run.moves and self._shown is self.play_area:
            self._pick_level(level)
            with suppress(ValueError):  # a browser may have kept anything
                self.restore(moves)

    # The screen

    def show_status(self, kind: str, text: str, *, cancel: bool = False) -> None:
        offers: dict[str, Callable[[], Any]] = {}
        if self._shown is self.solutions:  # whatever the line says, it holds the only way back
            offers["Back to play"] = lambda: self._become(self.run)
            if self.solutions.frames:
                offers |= self._next_pieces(self.solutions.frames[-1].settled)
        self.status.show(kind, text, cancel=cancel, offers=offers)

    def _next_pieces(self, end: Position) -> dict[str, Callable[[], Any]]:
        """A button that goes on from a board whose pieces are all placed, if `end` is one."""
        if not awaits_pieces(end):
            return {}
        has_next_puzzle = bool(self.extras) or len(self._runs) > 1
        if has_next_puzzle and not end.scene().cells:  # nothing is left to go on from
            return {}
        return {NEXT_PIECES: lambda: self.on_edit(end)}

    def _open(self, number: int) -> None:
        with self.worker.lock:
            self.number = number
            run = self.run
            if self.campaign:
                level = self._levels[number]
                self._progress.show(level, self._unplayed[level].start)
            self._best: int | None = None
            turns = any(piece.turns for piece in run.start.scene().tray)
            self.play_area.begin(how=how_to_move(run.start), turns=turns)
            self._become(run)

    def _become(self, run: Run, *frames: Frame) -> None:
        self._runs[self.number] = run
        if self.campaign:
            self._progress.follow(run)
            self.campaign.show(self._progress)
        self._view(self.play_area)
        if not frames:
            frames = (run.still(),)
        self._draw(*frames)
        # The last outlook stays until the next replaces it, so that the line does not flicker.
        outlook_stays = self._assist and self.status.text and not run.position.solved
        if not outlook_stays:
            self.status.show(*standing(run))
        if self._assist:
            self._consult()
        self.set_trait("position", run.position)

    def _draw(self, *frames: Frame) -> None:
        self._frame = frames[-1]
        self.play_area.play(self.run, frames, self._buttons())
        self._draw_counter()

    def _draw_counter(self) -> None:
        self.play_area.counter = progress(self._runs, self.number, self._best, self._progress.level)

    def _view(self, shown: ipywidgets.Widget) -> None:
        self._shown = shown
        for child in self._main.children:
            if child is self.status:
                reveal(child, shown is not self.editor)  # which has a line of its own
            else:
                reveal(child, child is shown)

    def _follow_editor(self, _change: Any = None) -> None:
        if self.editor and self._shown is self.editor:
            self.set_trait("position", self.editor.position)

    def _edited(self, start: Position | None) -> None:
        if start is None or self.editor is None:
            self._become(self.run)
        else:
            self._runs[self.number] = runs_for(start, self.editor.max_moves)[0]
            self.go_to(self.number)

    # The solver's help

    def _consult(
        self, then: Callable[[Advice], None] | None = None, **changes: Unpack[Limits]
    ) -> None:
        """Show the outlook from here, and pass a win on to `then`."""
        run = self.run

        def job(limits: Limits) -> Iterator[Show]:
            for advice in self.coach.advise(run, **limits | changes):
                yield partial(self._advise, advice)
            if then and advice.result.moves:
                yield partial(then, advice)
            elif then or advice.result.spots:
                frame = run.still(advice.excuse if then else "")
                scene = frame.scene.marked(advice.result.spots, "problem")
                yield partial(self._draw, frame._replace(scene=scene))

        self._submit(job)

    def _advise(self, advice: Advice) -> None:
        result = advice.result
        offers = self._next_pieces(result.start)
        if result.status is Status.UNKNOWN:
            search = self._consult if result.max_moves == self.run.left else self._look_further
            offers["Search longer"] = lambda: search(time_limit=None)
        elif cut_short(result):
            offers["Look further"] = self._look_further
        elif result.status is Status.IMPOSSIBLE:
            offers.update(self.if_impossible)
        self._best = advice.best
        self._draw_counter()
        kind = "won" if result.start.solved else result.status
        self.status.show(kind, str(advice), offers=offers)
        self.set_trait("result", result)

    def _look_further(self, **changes: Unpack[Limits]) -> None:
        run = self.run

        def job(limits: Limits) -> Iterator[Show]:
            result = self.coach.solve(run.position, None, **limits | changes)
            if result.moves:
                self.coach.remember(result.within(result.fewest))
                after = run.within(len(run.moves) + len(result.moves))
                frame = after.still(f"The move limit is now {after.max_moves}.")
                yield partial(self._take, Event("limit", run, after, frames=(frame,)))
            else:
                yield partial(self._advise, Advice(run, result, self._best))

        self._submit(job)

    def _take(self, event: Event) -> None:
        self._become(event.after, *event.frames)
        self._tell(event)

    def _hint(self, request: Request, row: int, advice: Advice) -> None:
        self._log.events[row] = replace(advice.hint(request.gesture.piece), ms=request.ms)
        self._take(self._log.events[row])

    def _show_solution(self, advice: Advice) -> None:
        if self.solutions is None:
            self.solutions = Solutions(self)
            self._main.children += (self.solutions,)
        self.solutions.show(None)
        self.solutions.show(advice.unaided or advice.result, advice.count)
        self._view(self.solutions)
        self.show_status(advice.result.status, str(advice))

    def _picture(self) -> tuple[Sequence[Scene], str]:
        doing = "edit" if self._shown is self.editor else "play"
        return [self.run.still().scene], f"Run this in Jupyter to {doing}."
