"""One puzzle on three tabs: its solution, a player, and an editor for the user's own."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import ipywidgets

from puzzlewidgets.core import Position, Result, Scene, Status
from puzzlewidgets.play.run import Event
from puzzlewidgets.widgets.controls import Controls
from puzzlewidgets.widgets.editor.textbox import TextBox
from puzzlewidgets.widgets.explorer.entry import Entry
from puzzlewidgets.widgets.panel import Panel, reveal
from puzzlewidgets.widgets.player import Player
from puzzlewidgets.widgets.solutions import Solutions
from puzzlewidgets.widgets.status import Offers

SOLUTION, PLAY, ENTER = range(3)


class Tabs(Panel):
    """The explorer's screen. The explorer itself decides which puzzle is on it."""

    def __init__(self, controls: Controls, time_limit: float | None, tab: int) -> None:
        super().__init__(controls.game, time_limit)
        self.controls, self.stepper, self.text = controls, Solutions(self), TextBox(self._paste)
        self.player: Player | None = None  # these two are made when their tabs first open
        self.editor: Entry | None = None
        self._shown: Result | None = None
        self._played: Result | None = None  # what the player was last given
        self._to_change: Position | None = None  # what the editor is to open on
        self._covered: tuple[str, str, Offers] | None = None  # the answer behind an error
        self._last_tab = tab
        pages = {"Solution": [self.status, self.stepper], "Play": [self.status]}
        if self.game.brushes:
            pages["Enter your own"] = [self.status]
        boxes = [ipywidgets.VBox(page) for page in pages.values()]
        self.tabs = ipywidgets.Tab(boxes, titles=list(pages), selected_index=tab)
        self.tabs.observe(self._switch, "selected_index")
        self.status.observe(self._place_status, "kind")

    def _read(self, typed: Any, limit: int | None) -> None:
        raise NotImplementedError

    def _adopt(self, own: Position, limit: int | None) -> None:
        """Make this the puzzle, as the user's own."""
        raise NotImplementedError

    @property
    def _limit(self) -> int | None:
        return self.controls.values.get("max_moves")

    def _paste(self, text: str) -> None:
        with self.worker.lock:
            return self._entering.write(text) if self._entering else self._read(text, None)

    def _laid(self) -> Position | None:
        """Pieces played into an empty board are a start that is being entered."""
        run = self.player.run if self.player and self._played is self._shown else None
        entered = run and self.game.any_order and run.line and run.start == run.start.blank()
        return run.position if run and entered and not run.position.solved else None

    def _refresh(self) -> None:
        """Bring the open tab into line with the puzzle."""
        result, tab = self._shown, self.tabs.selected_index
        if result and tab == PLAY and result is not self._played:
            self._give_to_player(result)
        if result and tab == ENTER and not self._entering:
            self._enter(result.start)
        if result and tab != ENTER:
            self.text.show(str(result.start))
        self._place_status()

    def _place_status(self, _change: Any = None) -> None:
        """The player and the editor give their own answers, so there this line is for trouble."""
        tab = self.tabs.selected_index
        trouble = self.status.kind not in tuple(Status) or "pw-unanswered" in self._dom_classes
        reveal(self.status, not self._entering and (tab != PLAY or trouble))
        if self.player:
            reveal(self.player.status, not trouble)

    @property
    def _entering(self) -> Entry | None:
        return self.editor if self.editor and self.editor.is_open else None

    def _switch(self, change: Any) -> None:
        with self.guard():
            self._pass_over_slip()
            if self._entering:
                self._finish(self._entering.entered, change.new)
            elif change.old == PLAY and (laid := self._laid()):
                self._adopt(laid, self._limit)
            if change.new != ENTER:
                self._last_tab = change.new
            self._refresh()

    def _give_to_player(self, result: Result) -> Player:
        start, limit = result.start, result.max_moves
        if self.player is None:
            self.player = Player(start, max_moves=limit, host=self)
            self.player.on_edit = self._edit
            self.player.on_event(self._follow_player)
            self.tabs.children[PLAY].children += (self.player,)
        elif self._played and start == self._played.start and limit != self._played.max_moves:
            self.player.limit(limit)
        else:
            self.player.load(start, max_moves=limit)
        self._played = result
        return self.player

    def _follow_player(self, event: Event) -> None:
        self._pass_over_slip()

    def _refuse(self, error: str) -> None:
        """Say what is wrong with typed text, until the user goes on to something else."""
        line = self.status
        if line.kind != "error":
            self._covered = None if line.kind == "busy" else (line.kind, line.text, line.offers)
        line.show("error", error)

    def _pass_over_slip(self) -> None:
        if self._covered and self.text.error == self.status.text:
            kind, text, offers = self._covered
            self.status.show(kind, text, offers=offers)
        self.text.error = ""

    def _edit(self, start: Position) -> None:
        self._to_change = start
        self.tabs.selected_index = ENTER

    def _enter(self, shown: Position) -> None:
        if self.editor is None:
            solve = partial(self._finish, tab=SOLUTION)
            self.editor = Entry(self, self.controls, self._finish, solve)
            self.tabs.children[ENTER].children += (self.editor,)
            tools = self.children[-1]
            tools.children = [self.editor.tools, *tools.children]
        self.editor.enter(self._to_change or shown, to_change=self._to_change is not None)
        self._to_change = None
        reveal(self.editor.tools, True)

    def _finish(self, entered: Position | None, tab: int | None = None) -> None:
        """Leave the editor. Its drawing stays there, whether or not it becomes the puzzle."""
        if editor := self._entering:
            editor.leave()
            reveal(editor.tools, False)
            if entered:
                self.controls.show({"max_moves": editor.max_moves} if editor.max_moves else {})
                self._adopt(entered, editor.max_moves)
                self._to_change = None
        if tab is None:
            tab = PLAY if entered else self._last_tab
        self.tabs.selected_index = tab

    def _picture(self) -> tuple[Sequence[Scene], str]:
        scenes, verdict = self.stepper._picture()
        if self.tabs.selected_index == PLAY:
            return scenes[:1], f"{self.game.title}. Run this cell to play."
        parts = f"{self.game.title} explorer", verdict, "Run this cell for the sliders."
        return scenes, ". ".join(filter(None, parts))
