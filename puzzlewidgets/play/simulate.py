"""The public address of `simulate`, which the manual and users' notebooks import from here."""

from puzzlewidgets.core.full_install import needs_full_install

with needs_full_install("simulate"):
    from puzzlewidgets.experiments.simulate import simulate

__all__ = ["simulate"]
