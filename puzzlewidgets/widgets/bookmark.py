"""A value that the browser keeps from one visit to the next."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from puzzlewidgets.web.bundler import script
from puzzlewidgets.widgets.lifetime import Closing


class Bookmark(Closing, anywidget.AnyWidget):
    """It draws nothing. On first appearing, it gives `recall` what was kept, unchecked."""

    _esm = script("widgets/bookmark.js")

    name = traitlets.Unicode().tag(sync=True)
    value = traitlets.Any().tag(sync=True)

    def __init__(self, name: str, recall: Callable[[Any], Any]) -> None:
        super().__init__(name=name)
        self._recall = recall
        self._recalled = False
        self.on_msg(self._hear)

    def _hear(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        if not self._recalled:  # after a reload, a live kernel knows better
            self._recalled = True
            self._recall(message.get("kept"))
