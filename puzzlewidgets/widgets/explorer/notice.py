"""Standing remarks on the puzzle on screen, each with a button if there is something to do."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.explorer.state import Remark
from puzzlewidgets.widgets.lifetime import Closing


class Notice(Closing, anywidget.AnyWidget):
    """Calls `pressed` with the label of a button."""

    _esm = script("widgets/explorer/notice.js")
    # The explorer itself is a plain box, which can bring no CSS.
    _css = style("widgets/explorer/notice.css", "widgets/explorer/view.css")

    lines = traitlets.List[Remark]().tag(sync=True)

    def __init__(self, pressed: Callable[[str], Any]) -> None:
        super().__init__()
        self._pressed = pressed
        self.on_msg(lambda _widget, message, _buffers: self.press(message.get("button")))

    def press(self, button: str) -> None:
        if any(remark.button == button for remark in self.lines):  # it may have just gone
            self._pressed(button)
