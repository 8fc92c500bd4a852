"""The notebook widgets. Each is written against the contract in `core`, and works for any game."""

# Solver threads and the first picture both import numpy, and it cannot load in two threads at once.
import numpy  # noqa: F401

from puzzlewidgets.widgets.chart_slider import ChartSlider
from puzzlewidgets.widgets.explorer import Explorer
from puzzlewidgets.widgets.player import Player
from puzzlewidgets.widgets.search_view import SearchView
from puzzlewidgets.widgets.set_browser import SetBrowser
from puzzlewidgets.widgets.stepper import Stepper

__all__ = ["ChartSlider", "Explorer", "Player", "SearchView", "SetBrowser", "Stepper"]
