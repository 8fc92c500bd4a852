"""The explorer as the app shows it: it opens on a puzzle to win, and outlasts its kernel."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

import ipywidgets

from puzzlewidgets.core import Position, Status
from puzzlewidgets.core.parameters import OwnValue
from puzzlewidgets.table.levels import Level
from puzzlewidgets.widgets.app.saved import Saved
from puzzlewidgets.widgets.bookmark import Bookmark
from puzzlewidgets.widgets.controls import fold
from puzzlewidgets.widgets.explorer.editor_tab import EditorTab
from puzzlewidgets.widgets.explorer.state import ENTER, LEVEL_CONTROLS, SOLUTION
from puzzlewidgets.widgets.explorer.view import Explorer


class AppExplorer(Explorer):
    """The browser keeps its controls, its puzzle, the moves made and the editor's drawing."""

    _recalled = False  # until then, saving would overwrite the last visit's work
    _resumes_level = True
    # What the last visit left, until the part that shows it is ready.
    _drawing = ""
    _moves: tuple[Position, str] | None = None  # a start, and the moves made from it

    def _lay_out(self) -> None:
        super()._lay_out()
        self.bookmark = Bookmark(f"app.{self.game.name}", self._recall)
        tools = self.children[-1]
        others = [part for part in tools.children if part is not self.text]
        folded_text = fold("Copy or paste a puzzle", [self.text], ipywidgets.Layout())
        tools.children = [*others, folded_text, self.bookmark]
        self.controls.put_play_first()
        self.text.observe(lambda _: self._save(), "value")  # it follows the editor's drawing

    def _deal_first(self) -> None:
        self._deal(winnable=True)

    def _adopt(self, own: Position, limit: int | None) -> None:
        super()._adopt(own, limit)
        self._save()  # now, since its search may be long

    def _render(self) -> None:
        super()._render()
        self._replay_moves()
        self._save()

    # Saving

    def _save(self) -> None:
        state = self._state
        if not self._recalled or state.shown is None:
            return
        start = state.shown.start if state.own is None else state.own
        moves = ""
        won = False
        if self._moves and self._moves[0] == start:
            moves = self._moves[1]
        elif self.player and self.player.run.start == start:
            moves = self.player.run.solution
            won = self.player.run.position.solved
        # The campaign keeps a level itself, and no visit should open on a chance impossible puzzle.
        left_out = state.campaign.level is not None or state.shown.status is Status.IMPOSSIBLE
        settings = {}
        for name, value in self.controls.values.items():
            if name not in LEVEL_CONTROLS and not isinstance(value, OwnValue):
                settings[name] = value
        saved = Saved(
            settings=settings,
            seed=self.controls.seed.value,
            puzzle="" if left_out and state.own is None else str(start),
            own=state.own is not None,
            moves=moves,
            won=won,
            drawing=self.editor.drawing_text if self.editor else self._drawing,
            editing=state.editing,
            solving=state.tab == SOLUTION,
        )
        self.bookmark.value = asdict(saved)

    # Taking up the last visit

    def _recall(self, kept: Any) -> None:
        saved = Saved.read(kept)
        with self.guard():
            if saved:
                self._restore_puzzle(saved)
                self._restore_drawing(saved)
            self._recalled = True
            if not (saved and saved.puzzle):  # a restored puzzle is saved as it comes on screen
                self._save()

    def _restore_puzzle(self, saved: Saved) -> None:
        if not saved.puzzle:
            return
        try:
            start = self.game.parse(saved.puzzle)
        except ValueError:
            return
        self._resumes_level = False
        self.controls.show(saved.control_values(self.game))
        if saved.won and not saved.own:
            self._deal_next_winnable()
            return
        self._moves = start, saved.moves
        if saved.own:
            if saved.solving:  # the visitor came for this puzzle's answer
                self._state.open_tab(SOLUTION)
            self._adopt(start, self._limit)
        else:
            self._state.seeded = self.controls.in_use(["seed"])
            self._searches.solve(start, self._limit)

    def _restore_drawing(self, saved: Saved) -> None:
        self._drawing = saved.drawing
        if saved.drawing:
            self._state.to_edit = None
        if saved.drawing and saved.editing and self.game.brushes:
            self.tabs.selected_index = ENTER

    def _resume_level(self, level: Level, moves: str) -> None:
        """The campaign has a bookmark of its own, which may be heard before or after ours."""
        if self._resumes_level:
            super()._resume_level(level, moves)
        else:
            self._state.campaign.resume(level, moves)
            self.controls.show(level._asdict())

    def _replay_moves(self) -> None:
        if self._moves and self.player and self.player.run.start == self._moves[0]:
            _, moves = self._moves
            self._moves = None
            with suppress(ValueError):
                self.player.restore(moves)

    def _make_editor(self, start: Position) -> EditorTab:
        editor = super()._make_editor(start)
        if self._drawing:
            with suppress(ValueError):
                editor.draft.restore(self._drawing)
        return editor
