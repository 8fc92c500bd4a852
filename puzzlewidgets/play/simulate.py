"""The public address of `simulate`, which the manual and users' notebooks import from here."""

from puzzlewidgets.experiments.simulate import simulate

__all__ = ["simulate"]
