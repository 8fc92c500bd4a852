"""Scenes as SVG and as matplotlib pictures. The palette also colors the board in the browser."""

from puzzlewidgets.drawing.pictures import draw, notebook_picture, png

__all__ = ["draw", "notebook_picture", "png"]
