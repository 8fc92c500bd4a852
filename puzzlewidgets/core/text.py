"""The text form of a grid, and the one reader for the ways that people type it.

The clean form has rows from the top, joined by "/", with "." for an empty cell.
"""

import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from puzzlewidgets.core.printed import holds_lists, printed_list, without_dtype
from puzzlewidgets.core.scene import Spot

EMPTY = "."
BLANKS = "0_-*·"  # other marks for an empty cell, where the game has no use for them

_INVISIBLE = str.maketrans({"\ufeff": "", "\u200b": "", "\xa0": " ", "…": "..."})
_ROW_BREAK = re.compile(r"/[ \t]*\n|/|\n")
_SPACES = f'Fill empty cells with "{EMPTY}", and leave the spaces out.'


class InvalidPuzzle(ValueError):
    """A ValueError for text that is not a legal position.

    Parameters
    ----------
    message : str
        What is wrong, and what would work.
    spots : list of (row, column), optional
        The cells at fault, which the editor marks.

    Examples
    --------
    >>> from puzzlewidgets import core, match3
    >>> try:
    ...     match3.parse("R/.")
    ... except core.InvalidPuzzle as error:
    ...     print(error.spots)
    ((0, 0),)
    """

    def __init__(self, message: str, spots: Iterable[Spot] = ()) -> None:
        super().__init__(message)
        self.spots = tuple(sorted(spots))


def place(spot: Spot) -> str:
    return f"row {spot[0]}, column {spot[1]}"


def tidy(text: str) -> str:
    """Text without what editors and clipboards add to it."""
    text = re.sub(r"\r\n?", "\n", text.translate(_INVISIBLE))
    text = without_dtype(text)
    quoted = re.fullmatch(r"""\s*(["'`]+)([^"'`]*)\1\s*""", text)
    return quoted[2] if quoted else text


def read_grid(
    text: Any,
    *,
    allowed: str,
    expected: str,
    most: int = 30,
    aliases: Mapping[str, str] | None = None,
) -> list[str]:
    """Read a grid in any of the ways that people type one. Use it in a game's `parse`.

    Parameters
    ----------
    text : str, list of rows or array
        Rows joined by "/" or one to a line. Commas, tabs or spaces may stand between the cells.
    allowed : str
        The characters that a cell may hold, in upper case. "." is the empty cell.
    expected : str
        Describes those characters in an error message, after the word "Use".
    most : int
        The most rows or columns to accept.
    aliases : dict, optional
        Other marks to accept, each with the character that it stands for, such as {"1": "#"}.

    Returns
    -------
    list of str
        The rows from the top, all of one length and in upper case.

    Raises
    ------
    InvalidPuzzle
        If the text is not such a grid.

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> core.read_grid("o, _/_, o", allowed="O.", expected='"O" or "."')
    ['O.', '.O']
    """
    rows = _typed_rows(tidy(text), allowed) if isinstance(text, str) else _listed_rows(text)
    if not any(rows):
        raise InvalidPuzzle('The text is empty. Write rows from the top, joined by "/".')
    width = len(rows[0])
    if len(rows) > most or width > most:
        raise InvalidPuzzle(f"The grid is {len(rows)}×{width}, past the limit of {most}×{most}.")
    meanings = dict.fromkeys(BLANKS, EMPTY) if EMPTY in allowed else {}
    meanings |= aliases or {}
    meanings |= {character: character for character in allowed}
    marks: dict[str, str] = {}  # the mark that this grid uses for each character
    for r, row in enumerate(rows):
        for c, typed in enumerate(row[: most + 1]):
            mark = typed.upper() if typed.isascii() else typed
            row[c] = mark
            if mark not in meanings:
                raise InvalidPuzzle(
                    f"{typed[:12]!r} at {place((r, c))} is not allowed. Use {expected}.", [(r, c)]
                )
            first = marks.setdefault(meanings[mark], mark)
            if first != mark:
                raise InvalidPuzzle(
                    f"{typed!r} at {place((r, c))} is not allowed beside {first!r}, since they "
                    f"may or may not mean the same. Use {expected}.",
                    [(r, c)],
                )
        if len(row) != width:
            raise InvalidPuzzle(
                f"Rows differ in length: row {r} has {len(row)} columns, but row 0 has {width}. "
                f'Fill empty cells with "{EMPTY}".'
            )
    return ["".join(meanings[mark] for mark in row) for row in rows]


def _listed_rows(grid: Any) -> list[list[str]]:
    rows = grid.to_numpy() if hasattr(grid, "to_numpy") else grid
    rows = rows.tolist() if hasattr(rows, "tolist") else rows
    if isinstance(rows, list | tuple):
        if all(isinstance(row, str) for row in rows):
            return _typed_rows(tidy("\n".join(rows)), "")
        if all(hasattr(row, "__len__") for row in rows):
            return [[_mark(cell) for cell in row] for row in rows]
        if all(isinstance(cell, Real) for cell in rows):
            return [[_mark(cell) for cell in rows]]
    raise TypeError(
        f"A puzzle must be a str, a list of rows or a 2-D array, but got {type(grid).__name__}."
    )


def _mark(cell: Any) -> str:
    cell = cell.item() if hasattr(cell, "item") else cell
    if cell is None or cell != cell:  # missing, as None or NaN
        return EMPTY
    if isinstance(cell, Real) and cell % 1 == 0:
        return str(int(float(cell)))
    return str(cell).strip() or EMPTY


def _typed_rows(text: str, allowed: str) -> list[list[str]]:
    if "[" not in allowed:
        printed = printed_list(text)
        if printed is not None:
            return _printed_rows(printed)
    lines = _ROW_BREAK.split(re.sub(r"/\s*\Z", "", text))
    filled = [i for i, line in enumerate(lines) if line.strip()]
    if not filled:
        return []
    body = lines[filled[0] : filled[-1] + 1]
    marked = any(x in text for x in EMPTY + BLANKS)  # then white space is no empty cell
    if separator := _separator(body, allowed, marked):
        return _separated_rows(lines, body, separator, marked)
    words = [line.split() for line in body]
    if any(len(row) > 1 for row in words):
        if marked or re.search(r"\d", text):  # spaces part the cells
            return words
        return _spaces_as_empty(lines, body)
    rows = ["".join(row) for row in words]
    if not marked:
        if len({len(row) for row in rows}) > 1:
            return _spaces_as_empty(lines, body)
        if "/" not in text:
            _check_margins(body)
    return [list(row) for row in rows]


def _separator(body: list[str], allowed: str, marked: bool) -> str:
    """The comma, semicolon or tab between the cells. Empty if there is none."""
    for separator in ",;\t":
        if separator not in allowed and any(separator in line.strip() for line in body):
            return separator
    # A spreadsheet's row may hold one mark among its tabs. An indent has tabs on the left alone.
    sparse = not marked and any(line.endswith("\t") for line in body) and _even(body, "\t")
    return "\t" if sparse and "\t" not in allowed else ""


def _separated_rows(
    lines: list[str], body: list[str], separator: str, marked: bool
) -> list[list[str]]:
    if marked:
        body = [line.strip().removesuffix(separator) for line in body]
    elif separator == "\t":  # as a spreadsheet copies it, with its empty rows
        body = [line for line in lines if "\t" in line or line.strip()]
    rows = [[cell.strip() or EMPTY for cell in line.split(separator)] for line in body]
    if all(len(row) == 1 for row in rows):  # a comma after each whole row parts rows, not cells
        return [list(row[0]) for row in rows]
    return rows


def _even(lines: list[str], separator: str) -> bool:
    return len(lines) > 1 and len({line.count(separator) for line in lines}) == 1


def _printed_rows(printed: list[Any]) -> list[list[str]]:
    """The rows in a list or an array that Python printed."""
    if len(printed) == 1 and holds_lists(printed[0]):  # a list of one grid
        printed = printed[0]
    if any(map(holds_lists, printed)):
        raise InvalidPuzzle("The list holds several grids. Give one, as a list of rows.")
    try:
        return _listed_rows(printed)
    except TypeError:
        raise InvalidPuzzle("The list mixes rows and cells. Give a list of rows.") from None


def _check_margins(lines: list[str]) -> None:
    """Rows of one width, with no empty cell marked: spaces around them must be mere indents."""
    indents = [len(line) - len(line.lstrip()) for line in lines]
    if indents[0] == 0 and min(indents[1:], default=0) >= 4:  # a triple-quoted string
        indents = indents[1:]
    narrow = len(lines[0].strip()) == 1 and any(indents)
    padded = all(line != line.rstrip() for line in lines)
    if len(lines) > 1 and (len(set(indents)) > 1 or narrow or padded):
        raise InvalidPuzzle(f"The spaces around the rows could be empty cells. {_SPACES}")


def _spaces_as_empty(lines: list[str], body: list[str]) -> list[list[str]]:
    if not any(" " in line for line in body):
        return [list(line) for line in body]
    if all(re.fullmatch(r"\S( \S)*", line.strip()) for line in body):
        raise InvalidPuzzle(
            f"The spaces could separate the cells, or stand for empty ones. {_SPACES}"
        )
    if all(line.startswith(" ") for line in body):
        raise InvalidPuzzle(f"The spaces before the rows could be empty cells. {_SPACES}")
    width = max(map(len, body))
    rows = [line for line in lines if line.strip() or len(line) == width]
    return [list(row.ljust(width).replace(" ", EMPTY)) for row in rows]
