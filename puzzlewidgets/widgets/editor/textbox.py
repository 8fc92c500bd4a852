"""A puzzle's text, to copy out and to paste in."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import traitlets

from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.lifetime import Closing


class TextBox(Closing, anywidget.AnyWidget):
    """Shows the text of the board beside it. `load` takes typed text, inside `reading`."""

    _esm = script("widgets/editor/textbox.js")
    _css = style("widgets/editor/textbox.css")

    value = traitlets.Unicode().tag(sync=True)  # the start of the puzzle
    error = traitlets.Unicode().tag(sync=True)
    warning = traitlets.Unicode().tag(sync=True)

    def __init__(self, load: Callable[[str], Any]) -> None:
        super().__init__()
        self._load = load
        self.on_msg(self._hear)

    def show(self, text: str, *, error: str = "") -> None:
        with self.hold_sync():
            self.value = text
            self.error = error

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Show what a parser warns of, or why it refuses, in place of raising."""
        self.error = self.warning = ""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            try:
                yield
            except (TypeError, ValueError) as error:
                self.error = str(error)
        messages = [str(w.message) for w in caught if issubclass(w.category, UserWarning)]
        self.warning = " ".join(dict.fromkeys(messages))  # each one once

    def _hear(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        text = str(message.get("text"))
        self._load(text)
        if not self.error:
            self.send({"taken": text})
