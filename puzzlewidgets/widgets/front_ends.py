"""What a widget's output must hold for Colab, and for a notebook that is run to be exported."""

import json
from typing import Any

import anywidget
import ipywidgets
from IPython import get_ipython

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# ipywidgets draws an exported widget in an element of this class, beside the widget's <script>.
_HIDE_STAND_IN = "<style>.pw-stand-in:has(.widget-subarea > *) > img { display: none; }</style>"


def anywidget_metadata(widget: ipywidgets.Widget) -> dict[str, Any]:
    """What anywidget asks of the front end, for this widget or any inside it. Colab needs it."""
    if isinstance(widget, anywidget.AnyWidget):
        bundle = anywidget.AnyWidget._repr_mimebundle_(widget)
        return bundle[1] if bundle else {}
    for child in getattr(widget, "children", ()):
        if metadata := anywidget_metadata(child):
            return metadata
    return {}


def is_unattended() -> bool:
    """Whether a program such as nbconvert runs this cell, with no page to show its widgets."""
    request = getattr(get_ipython(), "parent_header", None) or {}  # only a kernel has one
    options = request.get("content", {})
    # Voila takes no input either, but it keeps no history.
    return options.get("allow_stdin") is False and options.get("store_history") is True


def with_stand_in(view: dict[str, Any], image_tag: str) -> str:
    """A widget as HTML. It shows the image until ipywidgets' script, if it loads, replaces that."""
    script = f'<script type="{WIDGET_VIEW}">{json.dumps(view)}</script>'
    return f'{_HIDE_STAND_IN}<div class="pw-stand-in">{image_tag}{script}</div>'
