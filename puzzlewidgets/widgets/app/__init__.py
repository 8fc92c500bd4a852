"""The games as one page, for visitors who see no code."""

from puzzlewidgets.widgets.app.view import App

__all__ = ["App"]
