"""What rules.js needs besides a case's text: its cells, and each way that a piece can lie."""

from dataclasses import replace
from typing import Any

from puzzlewidgets.kanoodle.outline import poses
from puzzlewidgets.kanoodle.pieces import kit_of
from puzzlewidgets.kanoodle.rules import Case
from puzzlewidgets.kanoodle.scenes import spots_for


def data(case: Case) -> dict[str, Any]:
    outline = case.geometry
    shapes = kit_of(case.kit).shapes
    empty = case.blank().scene()
    return {
        "empty": replace(empty, tray=()),
        "pieces": empty.tray,
        "cells": [(cell, offset, *spots_for([cell])) for cell, offset in outline.cells.items()],
        "poses": {x: list(poses(shape, outline.planes).items()) for x, shape in shapes.items()},
    }
