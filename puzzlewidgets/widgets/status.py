"""The line that gives a widget's answer, its progress or its error."""

from collections.abc import Callable, Mapping
from typing import Any

import anywidget
import traitlets

from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.lifetime import Closing

Offers = Mapping[str, Callable[[], Any]]  # buttons by their labels


class StatusLine(Closing, anywidget.AnyWidget):
    """Its buttons send messages, which its Panel listens for. It also tells of a stopped kernel."""

    _esm = script("widgets/status.js")
    # Only an anywidget can bring CSS, so this one brings that of the plain boxes around it.
    _css = style("widgets/status.css", "widgets/panel.css", "widgets/set_browser.css")

    kind = traitlets.Unicode("note").tag(sync=True)  # a Status, "won", "busy", "error" or "note"
    text = traitlets.Unicode().tag(sync=True)
    cancel = traitlets.Bool().tag(sync=True)
    _labels = traitlets.List[str]().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.offers: Offers = {}

    def show(
        self, kind: str, text: str, *, cancel: bool = False, offers: Offers | None = None
    ) -> None:
        self.offers = offers or {}
        with self.hold_sync():
            self.text = text
            self.cancel = cancel
            self._labels = list(self.offers)
            self.kind = str(kind)
