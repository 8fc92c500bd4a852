"""The editor as a tab of the explorer, whose controls it borrows while it is open."""

from collections.abc import Callable, Iterator
from typing import Any

from puzzlewidgets.core import Choice, Limits, Position, Settings
from puzzlewidgets.play.settings import control_values, settings_from
from puzzlewidgets.widgets.controls import Controls
from puzzlewidgets.widgets.editor.editor import Editor
from puzzlewidgets.widgets.worker import Show


class Entry(Editor):
    """Calls `solve`, in place of `done`, if the user asks for the puzzle's solution."""

    def __init__(
        self,
        host: Any,
        controls: Controls,
        done: Callable[[Position | None], Any],
        solve: Callable[[Position | None], Any],
    ) -> None:
        super().__init__(controls.game, host.worker.time_limit, done, host=host, text=host.text)
        self._uses["solution"] = "Solve", solve
        self._controls = controls
        self._borrowed: Settings | None = None  # the controls' values, to give back
        self._opened: Position | None = None

    @property
    def is_open(self) -> bool:
        return self._borrowed is not None

    @property
    def entered(self) -> Position | None:
        """A puzzle that the user has made or changed since the tab was opened."""
        return self.position if self.playable and self.position != self._opened else None

    def enter(self, shown: Position, *, to_change: bool) -> None:
        """Open on `shown` itself, or else on the last drawing, or else on an empty board."""
        self._borrowed = self._controls.values
        limit, drawing = self._borrowed.get("max_moves"), hasattr(self, "draft")
        if drawing and self.position:
            drawing = self.position != self.position.blank()
        if drawing and not to_change:
            self.limit(limit)
        else:
            self.edit(shown if to_change else shown.blank() or shown, limit)
        self._opened = self.position
        self._controls.keep({"max_moves", *self._shaping()})

    def leave(self) -> None:
        borrowed, self._borrowed = self._borrowed, None
        self._drop()
        self._controls.keep(None)
        self._controls.show(borrowed or {})

    def follow(self, name: str) -> None:
        """Apply a control that the user has moved."""
        values, game = self._controls.values, self.game
        if name == "max_moves":
            return self.limit(values[name])
        if not game.any_order:
            return self.set_rule(name, values[name])
        # Laid pieces mean nothing on another board or in another kit. Undo brings them back.
        shape = game.parameters.gather(settings_from(game, {k: values[k] for k in self._shaping()}))

        def job(_: Limits) -> Iterator[Show]:
            start = game.sample(seed=0, **shape)
            yield lambda: self.edit(start.blank() or start, self.max_moves)

        return self._submit(job)

    def _shaping(self) -> set[str]:
        """The rules. Where pieces are laid, also the choices that shape the empty board."""
        shown = control_values(self.game, self.draft.last_legal.keywords())
        return {
            control.name
            for control in self.game.controls
            if control.rule
            or (self.game.any_order and isinstance(control, Choice) and control.name in shown)
        }

    def _changed(self) -> None:
        super()._changed()
        self._match_controls()

    def _match_controls(self) -> None:
        if self.is_open:  # a drawing that is at fault has rules too
            rules = self.game.parameters.checked_rules(self.draft.rules)
            shown = control_values(self.game, self.position.keywords() if self.position else rules)
            self._controls.show({name: shown[name] for name in self._shaping() & shown.keys()})
