"""The editor's tools beside the board: its size, its goal, and the pieces to be played on it."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from puzzlewidgets.core import Look
from puzzlewidgets.core.shapes import cornered, drawn, span, spots_of
from puzzlewidgets.drawing.scene_json import look_json
from puzzlewidgets.play.draft import LARGEST, Draft
from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.lifetime import Closing

DRAWN = Look("grey", "", "drawn piece")


class EditorTools(Closing, anywidget.AnyWidget):
    """Changes the draft as the user asks, then calls `changed`."""

    _esm = script("widgets/editor/editor_tools.js")
    _css = style("web/board.css", "widgets/editor/editor_tools.css")

    outlining = traitlets.Bool().tag(sync=True)  # painting, in a game whose pieces are laid
    _state = traitlets.Dict().tag(sync=True)

    def __init__(self, changed: Callable[[], Any]) -> None:
        super().__init__()
        self._changed = changed
        self.on_msg(self._hear)

    def show(self, draft: Draft, *, painting: bool) -> None:
        self._draft = draft
        spare = draft.last_legal.spare_pieces()
        looks = {piece.name: piece.look for piece in spare}
        goal = draft.game.parameters.rules.get("goal")
        pieces = []
        for number, word in enumerate(draft.sketch.pieces):
            spots = spots_of(word.split("/"), "#")
            if spots:
                pieces.append((number, spots, look_json(looks.get(word, DRAWN))))
        self._state = {
            "size": draft.sketch.size if painting else None,
            "largest": LARGEST,
            "outlines": draft.game.any_order and bool(draft.brushes),
            "goals": list(goal.options.items()) if goal and goal.options else [],
            "goal": draft.rules.get("goal"),
            "spare": [(piece.name, piece.spots, look_json(piece.look)) for piece in spare],
            "pieces": pieces,
        }

    def _hear(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        match message:
            case {"size": [int(rows), int(columns)]}:
                if 1 <= rows <= LARGEST and 1 <= columns <= LARGEST:
                    self._draft.resize((rows, columns))
            case {"outlining": bool(outlining)}:
                self.outlining = outlining
            case {"goal": goal}:
                self._draft.set_rule("goal", goal)
            case {"pick": str(name)}:
                self._draft.add_piece(name)
            case {"draw": [_, *_] as spots}:
                shape = cornered((row, column) for row, column in spots)
                self._draft.add_piece(drawn(shape, span(shape)))
            case {"remove": int(number)}:
                self._draft.remove_piece(number)
        self._changed()
