"""The one reader of puzzles that a user hands in: a table, a list of positions or just one.

A table may have been typed or edited, so only its game and puzzle columns are sure to be there.
What stands in for each of the others is decided here.
"""

import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Unpack

from puzzlewidgets.core import Game, Limits, Position, Result, Status, game_of
from puzzlewidgets.core.arguments import is_table, kind_of, move_limit, way_to_a_position
from puzzlewidgets.table.rows import Row, plain, puzzle_id


class PuzzleRow:
    """What one row says. A bad cell raises only once it is asked for, so it spoils no other row."""

    def __init__(self, cells: Row, start: Position | None = None) -> None:
        self.cells = cells
        self._start = start

    @cached_property
    def game(self) -> Game:
        return game_of(self.cells["game"])

    @property
    def start(self) -> Position:
        if self._start is None:
            self._start = self.game.parse(self.cells["puzzle"])
        return self._start

    @property
    def stored_id(self) -> Any:
        """The id in the row, which may be a number, or None."""
        stored = self.cells.get("id")
        return None if stored in (None, "") else stored

    @property
    def id(self) -> Any:
        """The stored id, or else the one that `tabulate` would give."""
        if self.stored_id is not None:
            return self.stored_id
        try:
            return puzzle_id(self.start.game, str(self.start))
        except (TypeError, ValueError):  # a row that cannot be read must still be named
            return puzzle_id(self.cells["game"], self.cells["puzzle"])

    @property
    def status(self) -> str:
        """Unknown unless stated. In a table with no status column, a length states a win."""
        if "status" not in self.cells and self.fewest is not None:
            return Status.SOLVED.value
        return self.cells.get("status") or Status.UNKNOWN.value

    @property
    def fewest(self) -> Any:
        return self.number("fewest")

    @property
    def max_moves(self) -> int | None:
        return move_limit(self.number("max_moves"))

    @property
    def solution(self) -> str:
        return str(self.cells.get("solution") or "")

    def number(self, column: str) -> Any:
        """A cell as a number, even if it has become text. Any other cell is given as it is."""
        cell = self.cells.get(column)
        number = number_in(cell)
        return cell if number is None else number

    def stored_win(self) -> Result | None:
        """The stored solution, if it wins within the move limit."""
        position = self.start
        limit = self.max_moves
        moves = []
        with suppress(ValueError):
            for name in self.solution.split()[:limit]:
                moves.append(position.move_named(name))
                position = position.play(moves[-1])
        if not position.solved:
            return None
        return Result(Status.SOLVED, self.start, tuple(moves), max_moves=limit)

    def result(self, **limits: Unpack[Limits]) -> Result:
        """The stored win, or the stored search that a limit stopped. Any other is solved anew."""
        if win := self.stored_win():
            return win
        if self.cells.get("status") == Status.UNKNOWN and self.cells.get("expanded"):
            reason = "A limit stopped its search."
            return Result(Status.UNKNOWN, self.start, max_moves=self.max_moves, reason=reason)
        return self.game.solve(self.start, max_moves=self.max_moves, **limits)


def read_rows(puzzles: Any, max_moves: int | None = None) -> list[PuzzleRow]:
    """A row for each puzzle. `max_moves` takes the place of the stored move limits."""
    max_moves = move_limit(max_moves)
    if _is_puzzle_table(puzzles):
        from puzzlewidgets.table.frame import records  # a bare position must not load pandas

        rows = [PuzzleRow(cells) for cells in records(puzzles)]
    else:
        rows = [_row_of(position) for position in positions_in(puzzles)]
    if max_moves is not None:
        for row in rows:
            row.cells["max_moves"] = max_moves
    return rows


def positions_in(puzzles: Any) -> list[Position]:
    """The starts alone."""
    if isinstance(puzzles, Position):
        return [puzzles]
    if _is_puzzle_table(puzzles):
        return [row.start for row in read_rows(puzzles[["game", "puzzle"]])]
    positions = list(puzzles) if hasattr(puzzles, "__iter__") else [puzzles]
    others = [item for item in positions if not isinstance(item, Position)]
    if others:
        if is_table(puzzles):
            advice = "add the missing column, or read the file with pw.load"
        elif isinstance(puzzles, str | Path) and re.search(r"\.[a-z]{3,4}$", str(puzzles)):
            advice = "read a file with pw.load"
        else:
            advice = way_to_a_position(others[0])
        raise TypeError(
            "Expected a position, a list of them or a table with game and puzzle columns, but got "
            f"{kind_of(puzzles)}; {advice}."
        )
    return positions


def number_in(cell: Any) -> int | float | None:
    """The number that a cell holds or spells, if any. A truth value is none."""
    if cell is None or isinstance(cell, bool):
        return None
    if isinstance(cell, int):
        return cell
    try:
        number: int | float = plain(float(cell))
    except (TypeError, ValueError):
        return None
    return number


def _is_puzzle_table(puzzles: Any) -> bool:
    return {"game", "puzzle"} <= set(getattr(puzzles, "columns", ()))


def _row_of(position: Position) -> PuzzleRow:
    text = str(position)
    cells = {"id": puzzle_id(position.game, text), "game": position.game, "puzzle": text}
    return PuzzleRow(cells, position)
