"""Enter a puzzle by painting it or laying its pieces, and see at once whether it can be solved."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from puzzlewidgets.core import Game, Limits, Position, Result, Scene, Spot, Status, Stopped
from puzzlewidgets.core.text import EMPTY
from puzzlewidgets.drawing.scene_json import scene_json
from puzzlewidgets.play.coach import cut_short, outlook
from puzzlewidgets.play.deal import other_goal
from puzzlewidgets.play.draft import Draft
from puzzlewidgets.widgets.editor.editor_tools import EditorTools
from puzzlewidgets.widgets.editor.textbox import TextBox
from puzzlewidgets.widgets.panel import Panel, Shown
from puzzlewidgets.widgets.play_area import PlayArea, Request
from puzzlewidgets.widgets.worker import Show

PAINT = "Pick a brush, then click or drag on the board."
LAY = "Lay the pieces as they lie in your puzzle. Drag one to move it, or click to take it out."


class Editor(Panel):
    """Calls `done` with the puzzle to play, or with None if the user goes back without it.

    A host that lends its `text` box also finds a place for the `shelf`.
    """

    position = Shown(help="The puzzle so far, or None while it is at fault.")
    draft: Draft  # from the first `edit` on

    def __init__(
        self,
        game: Game,
        time_limit: float | None,
        done: Callable[[Position | None], Any],
        *,
        host: Panel | None = None,
        text: TextBox | None = None,
    ) -> None:
        super().__init__(game, time_limit, host=host)
        self.max_moves: int | None = None
        self._done = done
        self._uses = {"play": ("Play this", done)}  # the buttons that hand the puzzle over
        self._painting: bool | None = None
        self.play_area, self.tools = PlayArea(self._hear), EditorTools(self._changed)
        self.text = text or TextBox(self.write)
        if text:
            self.children = [self.status, self.play_area]
        else:
            self._arrange_sided([self.status, self.play_area], [self.tools, self.text])
            self.add_class("pw-editor")

    def edit(self, position: Position, max_moves: int | None) -> None:
        """Open a puzzle. Undo brings back whatever was being entered before it."""
        if hasattr(self, "draft"):
            self.draft.put(position)
        else:
            self.draft = Draft(self.game, position)
        self.limit(max_moves)

    def limit(self, max_moves: int | None) -> None:
        self.max_moves = max_moves
        self._changed()

    def set_rule(self, name: str, value: Any) -> None:
        self.draft.set_rule(name, value)
        self._changed()

    def write(self, typed: Any) -> None:
        with self.worker.lock:
            with self.text.reading():
                self.draft.write(typed)
            if self.text.error:  # the draft and the typed text both stay as they are
                self._drop()
                self.status.show("error", self.text.error)
            else:
                self._changed()

    @property
    def playable(self) -> bool:
        return self.position is not None and not self._lacking(self.position)

    def _lacking(self, position: Position) -> str:
        if position.spare_pieces() and not position.scene().tray:
            return "Paint the board, and add your pieces."
        return "There is nothing to solve yet." if position.solved else ""

    def _hear(self, request: Request) -> None:
        with self.guard():
            self._handle(request)

    def _handle(self, request: Request) -> None:
        draft, gesture = self.draft, request.gesture
        try:
            if request.action == "back":
                return self._done(None)
            if request.action in self._uses and self.playable:
                return self._uses[request.action][1](self.position)
            if request.action in ("undo", "redo", "clear"):
                getattr(draft, request.action)()
            elif request.action != "gesture":
                return self._draw()
            elif self._painting:
                if request.brush in (EMPTY, *draft.brushes):
                    draft.paint(gesture.spots, request.brush, request.stroke)
            elif gesture.piece:
                draft.lay(gesture, request.stroke)
            else:
                draft.lift(gesture.spots[0], request.stroke)
        except ValueError as error:
            return self._draw(caption=str(error))
        return self._changed()

    def _changed(self) -> None:
        with self.worker.lock:
            self._drop()
            self.set_trait("position", position := self.draft.position)
            self.text.show(str(self.draft))
            self._draw()
            if position is None:
                self.status.show("error", str(self.draft.fault))
            elif lacking := self._lacking(position):
                self.status.show("note", lacking)
            else:
                limit = self.max_moves
                self._submit(lambda limits: self._assess(position, limit, limits))

    def _assess(self, position: Position, limit: int | None, limits: Limits) -> Iterator[Show]:
        result = self.coach.solve(position, limit, **limits)
        yield lambda: self._report(result)
        limits = limits | Limits(progress=None)  # what follows only adds to an answer
        if result.status is Status.SOLVED:
            try:
                remark = self.game.remark(self.game.grade(position, max_moves=limit, **limits))
            except Stopped as stop:
                remark = f"Its difficulty is unknown. {stop}"
            yield lambda: self._report(result, remark)
        elif (goal := other_goal(self.game, result, **limits)) is not None:
            yield lambda: self._report(result, goal=goal)

    def _report(
        self, result: Result, remark: str = "", goal: tuple[Any, str] | None = None
    ) -> None:
        if result.spots:  # the board itself is already on screen
            self._draw(problems=result.spots)
        offers = {"Look further": lambda: self.limit(None)} if cut_short(result) else {}
        if goal:
            offers[goal[1]] = lambda: self.set_rule("goal", goal[0])
        text = f"{outlook(result)} {remark}".strip()
        self.status.show(result.status, text, offers=offers)

    def _draw(self, caption: str = "", problems: tuple[Spot, ...] = ()) -> None:
        draft, position = self.draft, self.draft.position
        laying = self.game.any_order and position and not (draft.brushes and self.tools.outlining)
        scene = draft.scene().marked(problems, "problem")
        if self._painting is not (painting := not laying):
            self._painting = painting
            brushes = {**draft.brushes, EMPTY: None} if painting else {}
            self.play_area.begin(
                "paint" if painting else "tap", turns=not painting, brushes=brushes
            )
        self.tools.show(draft, painting=painting)
        scene = _flat(scene) if painting else scene
        buttons = [
            *((action, label, self.playable) for action, (label, _) in self._uses.items()),
            ("undo", "Undo", len(draft.past) > 1),
            ("redo", "Redo", bool(draft.future)),
            ("clear", "Clear", True),
            ("back", "Back", True),
        ]
        self.play_area.show(
            [scene_json(scene.captioned(caption or (PAINT if painting else LAY)), str(draft))],
            buttons,
            gestures=[position.gesture(move) for move in position.moves()]
            if position and laying
            else (),
            movable=draft.laid() if laying else (),
        )


def _flat(scene: Scene) -> Scene:
    """A painted block belongs to its cell, so that nothing glides. The shelf shows the pieces."""
    return replace(scene, cells=tuple(c._replace(id=str(c.spot)) for c in scene.cells), tray=())
