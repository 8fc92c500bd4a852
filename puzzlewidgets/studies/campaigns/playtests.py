"""How playtesters fared on each level, and which levels that puts out of order."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import median, median_low
from typing import Any, NamedTuple

import pandas as pd

from puzzlewidgets.core import Game
from puzzlewidgets.core.arguments import kind_of
from puzzlewidgets.table.frame import records, require
from puzzlewidgets.table.reader import PuzzleRow
from puzzlewidgets.table.rows import Row, plain

# A level is clearly harder than another if it takes so many times the moves.
CLEARLY = 2


class Playtest(NamedTuple):
    """One level's results."""

    moves: list[float]  # for each playtester, up to their first win; infinite with no unaided win
    former: bool  # they played it under its former id

    @property
    def typical(self) -> float:
        """The moves within which half of the playtesters won."""
        return median_low(self.moves)


def playtests(levels: Sequence[PuzzleRow], scores: pd.DataFrame) -> dict[int, Playtest]:
    """The results of each level that was played, by its place among the `levels`."""
    if not isinstance(scores, pd.DataFrame):
        raise TypeError(f"scores must be the table that pw.score gives, not {kind_of(scores)}.")
    require(scores, "participant", "id", "outcome", "moves")
    game = levels[0].game
    attempts: dict[str, dict[Any, list[Row]]] = {}  # by id and playtester, in the order of play
    ids_by_board = {}  # a repair changes a level's id, and only the last is in former_id
    order = [name for name in ("log", "trial") if name in scores]
    for row in records(scores.sort_values(order, kind="stable")):
        attempts.setdefault(_key(row["id"]), {}).setdefault(row["participant"], []).append(row)
        if row.get("game") == game.name and row.get("puzzle"):
            ids_by_board[_board(game, row["puzzle"])] = row["id"]
    found = {}
    for place, level in enumerate(levels):
        oldest_id = ids_by_board.get(_board(game, level.cells["puzzle"]))
        ids = level.id, level.cells.get("former_id"), oldest_id
        played = next((attempts[_key(id_)] for id_ in ids if _key(id_) in attempts), {})
        former = _key(level.id) not in attempts
        moves = [count for count in map(_moves_to_win, played.values()) if count is not None]
        if moves:
            found[place] = Playtest(moves, former)
    if not found:
        raise ValueError(
            "No attempt in the scores is at a level of this campaign. "
            "Pass the campaign that was played, or one repaired from it."
        )
    return found


def out_of_order(results: Mapping[int, Playtest], lengths: Sequence[int]) -> list[int]:
    """Few levels without which no level is clearly harder than a later one, in the order of play.

    The level that is in the most such pairs is taken out first. Of equals, it is the one whose
    moves are the most unusual for its length.
    """
    typical = {place: results[place].typical for place in sorted(results)}
    pairs = [
        (earlier, later)
        for earlier, later in combinations(typical, 2)
        if math.isfinite(typical[later]) and typical[earlier] >= CLEARLY * typical[later]
    ]
    excess = {place: math.log(moves / lengths[place]) for place, moves in typical.items()}
    usual = median([value for value in excess.values() if math.isfinite(value)] or [0])
    taken_out = []
    while pairs:
        counts = Counter(place for pair in pairs for place in pair)
        worst = max(counts, key=lambda place: (counts[place], abs(excess[place] - usual)))
        taken_out.append(worst)
        pairs = [pair for pair in pairs if worst not in pair]
    return sorted(taken_out)


def _moves_to_win(attempts: list[Row]) -> float | None:
    """None if the playtester only stopped playing during their first attempt."""
    moves = 0
    for attempt in attempts:
        if attempt.get("hints"):
            return math.inf
        moves += attempt["moves"]
        if attempt["outcome"] == "solved":
            return moves
    if all(attempt["outcome"] == "unfinished" for attempt in attempts):
        return None
    return math.inf


def _board(game: Game, puzzle: str) -> str:
    """A puzzle's text without its rules."""
    if not game.parameters.rules:
        return puzzle
    board, _ = game.parameters.read_rules(puzzle, {})
    return str(board)


def _key(id_: Any) -> str:
    """A log may have a numeric id as text, and a column with gaps has it as a float."""
    return str(plain(id_))
