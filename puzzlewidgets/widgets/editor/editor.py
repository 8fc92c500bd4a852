"""Enter a puzzle by painting it or laying its pieces, and see at once whether it can be solved."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from puzzlewidgets.core import Limits, Position, Result, Scene, Spot, Status, Stopped
from puzzlewidgets.core.text import EMPTY
from puzzlewidgets.drawing.scene_json import scene_json
from puzzlewidgets.play.coach import cut_short, outlook
from puzzlewidgets.play.deal import OtherGoal, other_goal
from puzzlewidgets.play.draft import Draft
from puzzlewidgets.play.screen import HowTo, awaits_pieces
from puzzlewidgets.widgets.editor.editor_tools import EditorTools
from puzzlewidgets.widgets.editor.textbox import TextBox
from puzzlewidgets.widgets.panel import Panel, Shown
from puzzlewidgets.widgets.play_area import Button, PlayArea, Request
from puzzlewidgets.widgets.worker import Show

PAINT = HowTo(
    mouse="Pick a brush, then click or drag on the board.",
    touch="Pick a brush, then tap or drag on the board.",
)
LAY = HowTo(
    mouse="Place your puzzle's starting pieces. Drag one to move it, or click to lift it.",
    touch="Place your puzzle's starting pieces. Drag one to move it, or tap to lift it.",
)


class Editor(Panel):
    """Calls `done` with the puzzle to play, or with None if the user goes back without it.

    It shows nothing until `edit` is called. A host that lends its `text` box also finds a place
    for the `tools`.
    """

    position = Shown(help="The puzzle so far, or None while it is at fault.")

    def __init__(
        self,
        host: Panel,
        start: Position,
        done: Callable[[Position | None], Any],
        *,
        text: TextBox | None = None,
    ) -> None:
        super().__init__(host.game, host=host)
        self.draft = Draft(self.game, start)
        self.max_moves: int | None = None
        self._done = done
        self._uses = {"play": ("Play this", done)}  # the buttons that hand the puzzle over
        self._painting: bool | None = None
        self.play_area = PlayArea(self._hear)
        self.tools = EditorTools(self._changed)
        if text is None:
            self.text = TextBox(self.write)
            self._arrange_sided([self.status, self.play_area], [self.tools, self.text])
            self.add_class("pw-editor")
        else:
            self.text = text
            self.children = [self.status, self.play_area]

    def edit(self, position: Position, max_moves: int | None) -> None:
        """Open a puzzle. Undo brings back whatever was being entered before it."""
        self.draft.put(position)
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
        if awaits_pieces(position):
            if position.scene().cells:
                return "Pick the pieces to place on this board."
            return "Paint the blocks on the board, and pick your pieces."
        return "There is nothing to solve yet." if position.solved else ""

    def _hear(self, request: Request) -> None:
        with self.guard():
            if request.action == "back":
                self._done(None)
            elif request.action in self._uses and self.playable:
                _, use = self._uses[request.action]
                use(self.position)
            elif request.action in ("gesture", "undo", "redo", "clear"):
                try:
                    self._change_draft(request)
                except ValueError as refusal:
                    self._draw(caption=str(refusal))
                else:
                    self._changed()
            else:
                self._draw()

    def _change_draft(self, request: Request) -> None:
        draft, gesture = self.draft, request.gesture
        if request.action == "undo":
            draft.undo()
        elif request.action == "redo":
            draft.redo()
        elif request.action == "clear":
            draft.clear()
        elif self._painting:
            if request.brush in (EMPTY, *draft.brushes):
                draft.paint(gesture.spots, request.brush, request.stroke)
        elif gesture.piece:
            draft.lay(gesture, request.stroke)
        else:
            draft.lift(gesture.spots[0], request.stroke)

    def _changed(self) -> None:
        with self.worker.lock:
            self._drop()
            position = self.draft.position
            self.set_trait("position", position)
            self.text.show(str(self.draft))
            self._draw()
            if position is None:
                self.status.show("error", str(self.draft.fault))
            elif lacking := self._lacking(position):
                self.status.show("note", lacking)
            else:
                self._submit(partial(self._assess, position, self.max_moves))

    def _assess(self, position: Position, limit: int | None, limits: Limits) -> Iterator[Show]:
        result = self.coach.solve(position, limit, **limits)
        yield lambda: self._report(result)
        limits = limits | Limits(progress=None)  # what follows only adds to an answer
        if result.status is Status.SOLVED:
            try:
                grades = self.game.grade(position, max_moves=limit, **limits)
                remark = self.game.remark(grades)
            except Stopped as stop:
                remark = f"Its difficulty is unknown. {stop}"
            yield lambda: self._report(result, remark)
        else:
            goal = other_goal(self.game, result, **limits)
            if goal is not None:
                yield lambda: self._report(result, goal=goal)

    def _report(self, result: Result, remark: str = "", goal: OtherGoal | None = None) -> None:
        if result.spots:  # the board itself is already on screen
            self._draw(problems=result.spots)
        offers = {"Look further": lambda: self.limit(None)} if cut_short(result) else {}
        text = f"{outlook(result)} {remark}".strip()
        if goal:
            offers[goal.label] = lambda: self.set_rule("goal", goal.value)
            if result.explanation:  # the button says what its advice would
                text = f"{result.verdict}. {result.explanation.cause}"
        self.status.show(result.status, text, offers=offers)

    def _draw(self, caption: str = "", problems: tuple[Spot, ...] = ()) -> None:
        draft, position = self.draft, self.draft.position
        scene = draft.scene().marked(problems, "problem")
        outlining = self.tools.outlining and bool(draft.brushes)
        if self.game.any_order and position is not None and not outlining:
            self._set_painting(False)
            scene = scene.captioned(caption)
            gestures = [position.gesture(move) for move in position.moves()]
            movable = draft.laid()
        else:
            self._set_painting(True)
            scene = _flat(scene).captioned(caption)
            gestures = []
            movable = []
        frames = [scene_json(scene, str(draft))]
        self.play_area.show(frames, self._buttons(), gestures=gestures, movable=movable)

    def _set_painting(self, painting: bool) -> None:
        """Gestures either paint cells or lay pieces."""
        if painting != self._painting:
            self._painting = painting
            if painting:
                self.play_area.begin(
                    "paint", how=PAINT, brushes={**self.draft.brushes, EMPTY: None}
                )
            else:
                self.play_area.begin("tap", how=LAY, turns=True)
        self.tools.show(self.draft, painting=painting)

    def _buttons(self) -> list[Button]:
        buttons = [(action, label, self.playable) for action, (label, _) in self._uses.items()]
        return [
            *buttons,
            ("undo", "Undo", len(self.draft.past) > 1),
            ("redo", "Redo", bool(self.draft.future)),
            ("clear", "Clear", True),
            ("back", "Back", True),
        ]


def _flat(scene: Scene) -> Scene:
    """A painted block belongs to its cell, so that nothing glides. The tools show the pieces."""
    cells = tuple(cell._replace(id=str(cell.spot)) for cell in scene.cells)
    return replace(scene, cells=cells, tray=())
