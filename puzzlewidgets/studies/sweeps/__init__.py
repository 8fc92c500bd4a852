"""Sweeps: random boards solved over a grid of parameters. `sweep.py` is the way in."""
