# The public names. lazy-loader reads this file, and so do editors and type checkers.
from . import blockgrid as blockgrid
from . import core as core
from . import frontend as frontend
from . import kanoodle as kanoodle
from . import lesson as lesson
from . import match3 as match3
from .compat import PuzzleBatch as PuzzleBatch
from .compat import SinglePuzzle as SinglePuzzle
from .core import readable_solve as readable_solve
from .drawing import draw as draw
from .experiments.psychopy import export_experiment as export_experiment
from .experiments.scoring.score import score as score
from .experiments.widget import Experiment as Experiment
from .files.tables.load import load as load
from .lesson.search_view.view import SearchView as SearchView
from .saving import save as save
from .studies.campaigns.build import build_campaign as build_campaign
from .studies.charts.campaign import plot_campaign as plot_campaign
from .studies.charts.curves import plot_effort as plot_effort
from .studies.charts.curves import plot_lengths as plot_lengths
from .studies.charts.curves import plot_rates as plot_rates
from .studies.charts.graph import plot_graph as plot_graph
from .studies.charts.heatmap import plot_heatmap as plot_heatmap
from .studies.forms import compare_forms as compare_forms
from .studies.forms import split_forms as split_forms
from .studies.rates import solvability as solvability
from .studies.retest import retest as retest
from .studies.sets import build_set as build_set
from .studies.sweeps.sweep import sweep as sweep
from .studies.thresholds import threshold as threshold
from .studies.verify import verify as verify
from .table.tabulate import tabulate as tabulate
from .widgets.chart_slider import ChartSlider as ChartSlider
from .widgets.explorer.view import Explorer as Explorer
from .widgets.live_map.sweep_view import SweepView as SweepView
from .widgets.player import Player as Player
from .widgets.set_browser import SetBrowser as SetBrowser
from .widgets.stepper import Stepper as Stepper

__version__: str
_GAME_NAMES: list[str]
