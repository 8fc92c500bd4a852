"""Puzzle tables on disk and on paper. The public names are in `puzzlewidgets` itself."""
