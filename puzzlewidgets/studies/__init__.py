"""Sweeps, rates, charts and puzzle sets. The public names are in `puzzlewidgets` itself."""
