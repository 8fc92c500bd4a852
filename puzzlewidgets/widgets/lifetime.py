"""What all the widgets share: a picture for places that cannot run them, and a thorough close."""

import threading
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import ipywidgets

from puzzlewidgets.core import Scene
from puzzlewidgets.drawing import notebook_picture
from puzzlewidgets.drawing.notebook import Picture, can_make_png
from puzzlewidgets.drawing.pictures import image_tag
from puzzlewidgets.widgets.front_ends import (
    WIDGET_VIEW,
    anywidget_metadata,
    is_unattended,
    with_stand_in,
)

_SENDING = threading.RLock()


class Closing(ipywidgets.DOMWidget):
    """Widget models live until they are closed, so `close` takes every part with it."""

    def send_state(self, key: Any = None) -> None:
        # A page may ask for the state while a worker changes it. The older must not arrive last.
        with _SENDING:
            super().send_state(key)

    def close(self) -> None:
        if getattr(self, "comm", None) is not None:  # `close` runs again when it is collected
            close_parts(self)
        super().close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Pictured(Closing):
    """Shows as a picture where widgets cannot run, such as on GitHub or before the cell is run."""

    def _picture(self) -> tuple[Sequence[Scene], str]:
        """The scenes to draw, and their heading."""
        raise NotImplementedError

    def _png(self) -> tuple[bytes, dict[str, int]]:
        return notebook_picture(*self._picture())

    def _settle(self) -> None:
        """Wait a while for any search, since nothing will replace this picture."""

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle = super()._repr_mimebundle_(**options) or {}
        data = bundle[0] if isinstance(bundle, tuple) else bundle  # anywidget gives a tuple
        unattended = is_unattended()
        if unattended:
            self._settle()
        data["text/plain"] = repr(self)
        metadata = anywidget_metadata(self)
        if can_make_png():
            image, size = self._png()
            data["image/png"] = b64encode(image).decode()
            metadata = metadata | {"image/png": size}
            tag = image_tag(image, size, repr(self))
        else:
            picture = Picture.of(*self._picture())
            data["image/svg+xml"] = picture.svg
            tag = picture.image_tag()
        if unattended and WIDGET_VIEW in data:
            # An export prefers the widget to its picture, and is blank if no script can load.
            data["text/html"] = with_stand_in(data.pop(WIDGET_VIEW), tag)
        return data, metadata

    def _mime_(self) -> tuple[str, str]:
        """What marimo shows for a widget that it cannot run."""
        self._settle()
        if can_make_png():
            return "text/html", image_tag(*self._png(), repr(self))
        return Picture.of(*self._picture())._mime_()


def close_parts(widget: ipywidgets.Widget) -> None:
    for part in (*getattr(widget, "children", ()), widget.layout, getattr(widget, "style", None)):
        if isinstance(part, ipywidgets.DOMWidget) and not isinstance(part, Closing):
            close_parts(part)
        if part is not None:
            part.close()
