"""A widget shows an error in its status line, which nbval cannot see. This fails the cell."""


def _check_widgets(_result):
    import sys

    if "puzzlewidgets.widgets.panel" not in sys.modules:
        return
    from ipywidgets.widgets.widget import _instances

    from puzzlewidgets.widgets.panel import Panel
    from puzzlewidgets.widgets.status import StatusLine

    for widget in list(_instances.values()):
        if isinstance(widget, Panel):
            widget.worker.wait()
    for widget in list(_instances.values()):
        if isinstance(widget, StatusLine) and widget.kind == "error":
            raise AssertionError(f"A widget shows an error: {widget.text}")


if "get_ipython" in globals():  # a plain Python prompt reads this file too
    globals()["get_ipython"]().events.register("post_run_cell", _check_widgets)
    # Or a slow machine would show progress bars that a fast one does not.
    from puzzlewidgets.core import progress as _progress

    _progress.QUIET_SECONDS = float("inf")
