"""Standing remarks on the puzzle on screen, each with a button if there is something to do."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import anywidget
import traitlets

from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.lifetime import Closing


class Remark(NamedTuple):
    text: str
    button: str = ""
    action: Callable[[], Any] | None = None
    quiet: bool = False


class Notice(Closing, anywidget.AnyWidget):
    _esm = script("widgets/explorer/notice.js")
    _css = style("widgets/explorer/explorer.css")

    lines = traitlets.List[Any]().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._remarks: Sequence[Remark] = ()
        self.on_msg(lambda _widget, message, _buffers: self.press(message.get("button")))

    def show(self, remarks: Sequence[Remark]) -> None:
        self._remarks = remarks
        self.lines = [(remark.text, remark.button, remark.quiet) for remark in remarks]

    def press(self, button: str) -> None:
        for remark in self._remarks:
            if remark.button == button and remark.action:
                remark.action()
