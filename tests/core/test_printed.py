"""A puzzle pasted as Python prints it reads as the list itself would."""

import json
from pprint import pformat

import numpy as np
import pytest

from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import InvalidPuzzle

GRID_PRINTERS = {
    "list": str,
    "json": lambda grid: json.dumps(grid, indent=2),
    "array": lambda grid: repr(np.array(grid)),
    "bare array": lambda grid: str(np.array(grid)),
    "numpy values": lambda grid: str([list(row) for row in np.array(grid)]),
}
PRINTERS = {
    "list": str,
    "pprint": lambda grids: pformat(grids, width=30),
    "json": lambda grids: json.dumps(grids, indent=2),
    "tuple": lambda grids: str(tuple(grids)),
    "arrays": lambda grids: str([np.array(grid) for grid in grids]),
    "rows": lambda grids: str([["".join(map(str, row)) for row in grid] for grid in grids]),
}


def cells(words):
    return [[list(row) for row in word.split("/")] for word in words]


@pytest.mark.parametrize("printed", PRINTERS.values(), ids=PRINTERS)
def test_a_pyramid(printed):
    case = kanoodle.GAME.sample(seed=0, outline="pyramid")
    assert kanoodle.parse(printed(cells(str(case).split("|")))) == case


@pytest.mark.parametrize("printed", PRINTERS.values(), ids=PRINTERS)
@pytest.mark.parametrize("text", ["#../.../..# ## #/#", "#../.../..# ### ##./.##"])
def test_a_board_and_its_pieces(printed, text):
    grids = cells(text.split())
    assert str(blockgrid.parse(printed(grids))) == text
    assert str(blockgrid.parse(f"{printed(grids)} hand=1")) == f"{text} hand=1"


@pytest.mark.parametrize("kind", [int, float, bool, "int8"])
def test_a_board_and_its_pieces_in_numbers(kind):
    grids = [np.array(grid, kind) for grid in ([[1, 0], [0, 0]], [[1, 1]], [[1], [1]])]
    for text in str(grids), str([grid.tolist() for grid in grids]), "\n\n".join(map(str, grids)):
        assert str(blockgrid.parse(text)) == "#./.. ## #/#"


@pytest.mark.parametrize(
    "piece", ["[1, 1]\n[1, 0]", "['#', '#']\n['#', '.']", "[[[1, 1], [1, 0]]]"]
)
def test_a_piece_printed_another_way_stays_one_piece(piece):
    assert str(blockgrid.parse(f"[[1, 0], [0, 0]]\n\n{piece}")) == "#./.. ##/#."


@pytest.mark.parametrize("printed", GRID_PRINTERS.values(), ids=GRID_PRINTERS)
@pytest.mark.parametrize("grid", [[[0, 0, 2], [1, 1, 2]], [list("..B"), list("RRB")]])
def test_one_grid(printed, grid):
    assert str(match3.parse(printed(grid))) == "..B/RRB"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[[0, 2], [1, 2]], [[1, 1], [2, 1]]]", "several grids"),
        ("[1, [0, 1]]", "mixes rows and cells"),
        ("[" * 5000 + "]" * 5000, "past the limit"),
    ],
    ids=["several", "mixed", "deep"],
)
def test_what_is_not_one_grid_is_refused(text, cause):
    with pytest.raises(InvalidPuzzle, match=cause):
        match3.parse(text)
