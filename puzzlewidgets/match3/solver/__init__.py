"""Shortest solutions and exact grades. `search.py` is the way in, and hides the kernel."""
