"""Puzzle tables as .csv, .xlsx and .json files."""
