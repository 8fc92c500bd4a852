"""What `puzzlegen.frontend` offers, so that a program need only change the package's name."""

from puzzlewidgets.core.full_install import needs_full_install

with needs_full_install("pw.frontend"):
    from puzzlewidgets.compat import Block, PuzzleBatch, SinglePuzzle

__all__ = ["Block", "PuzzleBatch", "SinglePuzzle"]
