"""The editor as a tab of the explorer, with controls of its own for the limit and the rules."""

from collections.abc import Callable, Iterator
from typing import Any

from puzzlewidgets.core import Choice, Game, Limits, Position, Settings
from puzzlewidgets.play.draft import emptied
from puzzlewidgets.widgets.controls import Controls
from puzzlewidgets.widgets.editor.editor import Editor
from puzzlewidgets.widgets.editor.textbox import TextBox
from puzzlewidgets.widgets.panel import Panel, reveal
from puzzlewidgets.widgets.worker import Show


class EditorTab(Editor):
    """Calls `solve`, in place of `done`, if the user asks for the puzzle's solution.

    The host finds a place for its `tools` and `controls`.
    """

    def __init__(
        self,
        host: Panel,
        start: Position,
        text: TextBox,
        done: Callable[[Position | None], Any],
        solve: Callable[[Position | None], Any],
    ) -> None:
        super().__init__(host, start, done, text=text)
        self._uses["solution"] = "Solve", solve
        self._shaping = _shaping_controls(self.game, start)
        names = {"max_moves", *self._shaping}
        self.controls = Controls(self.game, None, {}, self._moved, only=names)
        self.is_open = False
        self._empty_board: Position | None = None  # the one that it opened on, if it did

    @property
    def drawing(self) -> Position | None:
        """The puzzle in the editor. None if it is unplayable, or an empty board left untouched."""
        if self.playable and self.position != self._empty_board:
            return self.position
        return None

    @property
    def drawing_text(self) -> str:
        """What has been drawn, playable or not. Empty if the board is."""
        return str(self.draft.sketch) if self._has_drawing() else ""

    def enter(self, to_edit: Position | None, shown: Position, settings: Settings) -> None:
        """Open on `to_edit`, or else on the last drawing, or else on an empty board like `shown`.

        Its controls start as a copy of these `settings`.
        """
        self._set_open(True)
        self._empty_board = None
        self.controls.show(settings)
        limit = settings.get("max_moves")
        if to_edit is not None:
            self.edit(to_edit, limit)
        elif self._has_drawing():
            self.limit(limit)
        else:
            self._empty_board = emptied(shown)
            self.edit(self._empty_board, limit)

    def leave(self) -> None:
        """The drawing stays, for the next time."""
        self._set_open(False)
        self._drop()

    def _set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        reveal(self.tools, is_open)
        reveal(self.controls, is_open)

    def _has_drawing(self) -> bool:
        position = self.draft.position
        return position is None or position != position.blank()

    def _moved(self, name: str) -> None:
        value = self.controls.values[name]
        with self.guard():
            if name == "max_moves":
                self.limit(value)
            elif self.game.any_order:
                self._start_afresh(name)
            else:
                self.set_rule(name, value)

    def _start_afresh(self, moved: str) -> None:
        """Laid pieces mean nothing on another board or in another kit. Undo brings them back."""
        game = self.game
        defaults = {control.name: control.value for control in game.controls}
        values = game.reconcile(defaults | self.controls.values, moved)
        self.controls.show(values)
        shape = game.parameters.gather({name: values[name] for name in self._shaping})

        def job(_: Limits) -> Iterator[Show]:
            start = emptied(game.sample(seed=0, **shape))
            yield lambda: self.edit(start, self.max_moves)

        self._submit(job)

    def _changed(self) -> None:
        """The controls follow the drawing, as after an undo or a paste."""
        super()._changed()
        # A drawing that is at fault has rules too.
        keywords = self.draft.rules if self.position is None else self.position.keywords()
        values = self.game.parameters.spread(keywords, keep_own=True)
        self.controls.show({name: values[name] for name in self._shaping & values.keys()})


def _shaping_controls(game: Game, example: Position) -> set[str]:
    """The rules. Where pieces are laid, also the choices that shape the empty board."""
    names = {control.name for control in game.controls if control.rule}
    if game.any_order:
        choices = {control.name for control in game.controls if isinstance(control, Choice)}
        names |= choices & game.parameters.spread(example.keywords(), keep_own=True).keys()
    return names
