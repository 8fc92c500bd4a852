"""Read a case, or an outline, from what people type."""

import re
import warnings
from functools import lru_cache
from numbers import Real
from string import ascii_uppercase
from typing import Any

from puzzlewidgets.core import InvalidPuzzle, Parameter, Parameters, read_grid
from puzzlewidgets.core.arguments import grid_size
from puzzlewidgets.core.parameters import given_rules
from puzzlewidgets.core.shapes import drawn, listed_grids, span
from puzzlewidgets.core.text import EMPTY, tidy
from puzzlewidgets.core.words import plural, shown
from puzzlewidgets.kanoodle.outline import (
    LAYER_BREAK,
    LAYERS,
    NAMED,
    OUTSIDE,
    Outline,
    Points,
    emptied,
    named_outlines,
    outline_of,
    pose_of,
    poses,
    rectangle,
    squarest,
)
from puzzlewidgets.kanoodle.pieces import MOST_CELLS, STANDARD, Kit, kit_of, kit_word
from puzzlewidgets.kanoodle.rules import Case
from puzzlewidgets.kanoodle.scenes import spots_for

MAX_SIDE = 30
KITS = {STANDARD: "Kanoodle", "pentominoes": "Pentominoes"}
KIT = Parameter("kit", STANDARD, "Kit", role="rule", options=KITS, check=kit_word)
_RULES = Parameters(KIT)
_OUTLINES = (
    'outline must be "rectangle", "pyramid", "triangle", (rows, columns), a case, or rows of '
    f'"{EMPTY}" and "{OUTSIDE}"'
)


def parse(text: Any, *, kit: Any = None, **unknown: Any) -> Case:
    """Read a Kanoodle case from text.

    Parameters
    ----------
    text : str, list of rows or array
        The rows from the top, joined by "/" or one to a line. A letter is a placed piece, "." is an
        empty cell and "#" is a cell outside the board. For a pyramid, give its square layers from
        the top, joined by "|". Pieces under other letters are known by their shape, with a warning.
    kit : str or dict, optional
        The pieces: "kanoodle", "pentominoes", or your own, as in {"A": "##/#.", "B": "###"}.
        By default, the kit that the text names, or "kanoodle".
    **unknown
        Any other keyword is an error.

    Returns
    -------
    Case

    Raises
    ------
    core.InvalidPuzzle
        If a piece has the wrong shape or appears twice, or the board and the kit differ in cells.

    Examples
    --------
    >>> from puzzlewidgets import kanoodle
    >>> case = kanoodle.parse(".........../...F..BB.../..FF..BB.../......B..../...........")
    >>> "".join(case.unused)
    'ACDEGHIJKL'
    """
    if isinstance(text, str):
        text = tidy(text)
    typed, rules = _RULES.read_rules(text, given_rules(kit=kit) | unknown)
    kit = kit_of(rules["kit"])
    text = _read(typed, kit)
    outline = outline_of(emptied(text))
    if "X" in text and "X" not in kit.letters and EMPTY not in text:
        if _twins(outline.holding(text, "X"), outline, kit):
            raise InvalidPuzzle(f'X could be a piece or the empty cells. Write those as "{EMPTY}".')
        text = text.replace("X", EMPTY)
    _check_cells(outline, rules["kit"])
    return Case(_lettered(text, outline, kit), rules["kit"])


def outline_word(outline: Any) -> str:
    """An outline in its one spelling: its name, or else its text."""
    if isinstance(outline, str) and outline in ("rectangle", *NAMED):
        return outline
    if isinstance(outline, Case):
        text = outline.outline
    elif isinstance(outline, tuple | list) and outline and isinstance(outline[0], Real):
        text = rectangle(grid_size(outline, MAX_SIDE))
    else:
        try:
            text = _read(outline, kit_of(STANDARD))
        except (TypeError, ValueError) as error:
            raise ValueError(f"{_OUTLINES}, but outline={shown(outline)}. {error}") from None
        if text != emptied(text):
            raise ValueError(f"{_OUTLINES}, but outline={shown(outline)}.")
    return next((name for name, named in NAMED.items() if named == text), text)


def empty_case(outline: Any, kit: Any) -> Case:
    return _empty_case(outline_word(outline), kit_word(kit))


@lru_cache(maxsize=64)
def _empty_case(outline: str, kit: str) -> Case:
    cells = kit_of(kit).cells
    if outline == "rectangle" and squarest(cells)[1] > MAX_SIDE:
        raise ValueError(f"No rectangle holds the kit's {cells} cells. Give an outline.")
    case = Case(named_outlines(cells).get(outline, outline), kit)
    _check_cells(case.geometry, kit)
    return case


def _read(typed: Any, kit: Kit) -> str:
    """The clean text of a grid or a pyramid, with its letters as they came."""
    layers = listed_grids(typed) or []
    if isinstance(typed, str) and not layers:
        layers = typed.split(LAYER_BREAK) if LAYER_BREAK in typed else re.split(r"\n *\n", typed)
        layers = [layer for layer in layers if layer.strip()]
    if len(layers) < 2:
        return "/".join(_rows(typed, kit))
    grids = [_rows(layer, kit) for layer in layers]
    if len(grids[0]) > len(grids[-1]):  # from the base up
        grids.reverse()
    for side, rows in enumerate(grids, 1):
        if (len(rows), len(rows[0])) != (side, side) or side > LAYERS:
            raise InvalidPuzzle(
                f"A pyramid is up to {LAYERS} square layers, from 1×1 at the top, but the one "
                f"that begins {rows[0]} is {len(rows)}×{len(rows[0])} and is number {side}. "
                'For a flat case, join the rows with "/" and leave no blank line.'
            )
    return LAYER_BREAK.join(map("/".join, grids))


def _rows(typed: Any, kit: Kit) -> list[str]:
    one_line = not isinstance(typed, str) or not re.search(r"/|\n", typed.strip())
    rows = read_grid(
        typed,
        allowed=ascii_uppercase + EMPTY + OUTSIDE,
        expected=_expected(kit),
        most=MOST_CELLS if one_line else MAX_SIDE,
        aliases={str(number): letter for number, letter in enumerate(kit.letters, 1)},
    )
    if max(len(rows), len(rows[0])) <= MAX_SIDE:
        return rows
    cells = "".join(rows)
    _, width = squarest(kit.cells)
    if min(len(rows), len(rows[0])) > 1 or len(cells) != kit.cells or width > MAX_SIDE:
        raise InvalidPuzzle(
            f"The grid is {len(rows)}×{len(rows[0])}, past the limit of {MAX_SIDE}×{MAX_SIDE}. "
            f"On one line, it must be the {kit.cells} cells of a rectangle, row after row."
        )
    return [cells[first : first + width] for first in range(0, len(cells), width)]


def _expected(kit: Kit) -> str:
    in_a_row = kit.letters in ascii_uppercase and len(kit.letters) > 2
    letters = f"{kit.letters[0]} to {kit.letters[-1]}" if in_a_row else ", ".join(kit.letters)
    return f'{letters} for a piece, "{EMPTY}" for an empty cell and "{OUTSIDE}" for outside'


def _check_cells(outline: Outline, kit: str) -> None:
    cells = len(outline.cells)
    needed = kit_of(kit).cells
    if cells != needed:
        rows, columns = squarest(needed)
        others = "".join(f', or kit="{name}"' for name in KITS if kit_of(name).cells == cells)
        raise InvalidPuzzle(
            f"The outline has {plural(cells, 'cell')}, but the pieces of the kit cover {needed}. "
            f"Use {plural(rows, 'row')} of {columns}{others}, or mark the cells outside the board "
            f'with "{OUTSIDE}".'
        )


def _twins(cells: Points, outline: Outline, kit: Kit) -> list[str]:
    """The letters of the pieces that have this shape."""
    pose = pose_of(cells)
    return [x for x, shape in kit.shapes.items() if pose in poses(shape, outline.planes)]


def _lettered(text: str, outline: Outline, kit: Kit) -> str:
    """The text with each piece under its own letter."""
    pieces = {x: outline.holding(text, x) for x in sorted({*text} & {*ascii_uppercase})}
    twins = {x: _twins(cells, outline, kit) for x, cells in pieces.items()}
    strays = [x for x in pieces if x not in twins[x]]
    taken = set(pieces) - set(strays)
    renamed: dict[str, str] = {}
    for x in strays:
        free = [twin for twin in twins[x] if twin not in taken]
        # One of the kit's own letters on another shape is likelier a slip than another lettering.
        if not free or (strays == [x] and x in kit.letters):
            fault = _fault(x, pieces[x], twins[x], outline, kit)
            raise InvalidPuzzle(fault, spots_for(pieces[x]))
        renamed[x] = free[0]
        taken.add(free[0])
    if renamed:
        changes = ", ".join(f"{old} as {new}" for old, new in renamed.items())
        warnings.warn(f"Pieces under other letters were known by shape: {changes}.", stacklevel=3)
    return text.translate(str.maketrans(renamed))


def _fault(letter: str, cells: Points, twins: list[str], outline: Outline, kit: Kit) -> str:
    where = outline.where(cells[0])
    if letter not in kit.letters:
        why = f"is piece {twins[0]} a second time" if twins else "has the shape of no piece"
        return f"{letter!r} at {where} {why}. Use {_expected(kit)}."
    shape = kit.shapes[letter]
    name = f"The {kit.looks[letter].name} at {where}"
    if len(cells) == 2 * len(shape):
        return f"{name} has {len(cells)} cells, so it is there twice. Each piece is used once."
    suggestion = f" Did you mean {twins[0]}?" if twins else ""
    return (
        f"{name} has the wrong shape: it should be the {len(shape)} cells "
        f"{drawn(shape, span(shape))}, turned or flipped.{suggestion}"
    )
