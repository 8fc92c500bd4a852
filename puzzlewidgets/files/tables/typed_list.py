"""A file with no header, as people type one: a puzzle to a line, or grids with gaps between."""

import re
from itertools import pairwise

from puzzlewidgets.core import Game
from puzzlewidgets.files.tables.raw_table import RawTable

Typed = list[tuple[int, str]]  # texts, each with the number of its first line
_HEADER = 'A file with a title or other columns needs a header row with a "puzzle" column.'
_PADDING = ' \t,;"'  # what a spreadsheet writes around a line's text
_DIVIDER = r"[-_=*~–—]{3,}"
_NOTE = re.compile(rf"\s*({_DIVIDER}|#+ +\w\w.*|(puzzle|board) *#?\d+[.):]?|\d+[):])\s*", re.I)
_COUNT = re.compile(r"\d{1,2}([ \t,;]+\d{1,2})?")
_LABEL = re.compile(r"\s*((puzzle|board) *#?\d+[.):]?|\d+[.):])\s+(?=\S)", re.I)


def with_header(raw: RawTable, game: Game | None) -> RawTable:
    """The list as a table with one column, "puzzle"."""
    texts = []
    for number, cells in raw.rows:
        text = "\t".join("" if cell is None else str(cell) for cell in cells)
        if text.strip(_PADDING):
            texts.append((number, text))
    if game is None or not texts:
        raise ValueError(
            'No header row has a "puzzle" column. For a plain list of puzzles, pass game=match3 '
            "or the like."
        )
    puzzles = _among_notes(texts, game)
    for number, text in puzzles:
        if _is_count(text, game):
            raise ValueError(
                f"Row {number}, {text.strip()!r}, looks like a count, not a puzzle. Delete it, "
                'or give it a column such as "max_moves" in a table with a "puzzle" column.'
            )
    whole_lines = sorted(set(puzzles) & set(texts))
    doubts = raw.doubts + _grid_doubts(whole_lines, game)
    return RawTable(["puzzle"], [(number, [text]) for number, text in puzzles], doubts=doubts)


def _grid_doubts(whole_lines: Typed, game: Game) -> tuple[str, ...]:
    """One-row puzzles on adjacent lines may really be a grid with a slip in it."""
    for (above, upper), (below, lower) in pairwise(whole_lines):
        if below == above + 1 and _one_row(upper, game) and _one_row(lower, game):
            return (
                f"Rows {above} and {below} were read as one-row puzzles, since the lines make no "
                'legal grid. If that is right, put the header "puzzle" above the list.',
            )
    return ()


def _one_row(text: str, game: Game) -> bool:
    return not _has_row_break(text) and game.parse(text).scene().size[0] == 1


def _has_row_break(text: str) -> bool:
    return "/" in text.rstrip("/ ")


def _among_notes(texts: Typed, game: Game) -> Typed:
    """Dashes, "#" and digits can all be cells, so they are notes only if they fail as puzzles."""
    sections = _sections(texts)
    try:
        puzzles = _puzzles(texts, game)
        took_a_divider = any(re.fullmatch(_DIVIDER, text.strip()) for _, text in puzzles)
        if not (sections and took_a_divider):
            return puzzles
    except ValueError:
        if sections in ([], [texts]):  # leaving the notes out would not help
            raise
    puzzles = []
    for section in sections:
        puzzles += _puzzles(section, game, one_of_many=len(sections) > 1)
    return puzzles


def _sections(texts: Typed) -> list[Typed]:
    """The lines from one comment, divider or puzzle's number to the next, without these."""
    sections: list[Typed] = [[]]
    indent = ""
    for number, text in texts:
        label = _NOTE.fullmatch(text) or _LABEL.match(text)
        if label:
            sections.append([])
            text = text[label.end() :]
            indent = " " * label.end() if text else ""
        if text:
            sections[-1].append((number, text.removeprefix(indent)))
    return [section for section in sections if section]


def _puzzles(texts: Typed, game: Game, one_of_many: bool = False) -> Typed:
    grids = _joined(texts, gap=1)
    several = one_of_many or len(grids) > 1
    if len(grids) < len(texts) and not any(_has_row_break(text) for _, text in texts):
        # Two blank lines part puzzles whose own text has one, between a board and its pieces.
        for reading in _joined(texts, gap=2), grids:
            if _fault(reading, game):
                continue
            if not several and not _fault(texts, game):
                raise ValueError(
                    "The lines could be the rows of one grid, or a puzzle each. Join a grid's "
                    'rows with "/", or put the header "puzzle" above a list.'
                )
            return reading
        if several:
            raise ValueError(f"{_fault(grids, game)} {_HEADER}")
    puzzles = [(number, text.strip("\t,;") if "/" in text else text) for number, text in texts]
    number, first = puzzles[0]  # "Boards" would pass for a row of blocks
    if first.strip(_PADDING).replace(" ", "").isalpha():
        raise ValueError(f"Row {number}, {first[:40]!r}, could be a title. {_HEADER}")
    if fault := _fault(puzzles, game):
        raise ValueError(f"{fault} {_HEADER}")
    return puzzles


def _is_count(text: str, game: Game) -> bool:
    """Whether a line is a short number or two, in a game that writes no puzzle that way."""
    bare = text.strip(_PADDING)
    return bool(_COUNT.fullmatch(bare)) and bare != str(game.parse(text))


def _joined(texts: Typed, gap: int) -> Typed:
    """The texts in groups, which end at `gap` or more blank lines."""
    groups: list[tuple[int, list[str]]] = []
    above = 0
    for number, text in texts:
        if groups and number - above <= gap:
            _, lines = groups[-1]
            lines += [""] * (number - above - 1)
            lines.append(text)
        else:
            groups.append((number, [text]))
        above = number
    return [(first, "\n".join(lines)) for first, lines in groups]


def _fault(texts: Typed, game: Game) -> str:
    """What is wrong with the first text that is no puzzle, or "" if all are."""
    for number, text in texts:
        try:
            game.parse(text)
        except ValueError as error:
            return f"Row {number}: {error}"
    return ""
