"""The grades that can order a campaign, and which way each one runs."""

from collections.abc import Sequence

from puzzlewidgets.core import Game
from puzzlewidgets.table.reader import PuzzleRow

CHANCE = "random_win_chance"
_FORGIVING = (CHANCE, "winning_first_moves", "optimal_first_moves")


def grade_names(game: Game) -> list[str]:
    """The game's own grades and, if it lacks the chance of a random win, the default ones."""
    names = dict(game.measures)
    if CHANCE not in names:
        names |= Game.measures
    names.pop("fewest", None)
    return list(names)


def falls(game: Game, name: str) -> bool:
    """Whether harder levels have less of this grade. Of any other, they have more."""
    if game.any_order and name == "winning_first_moves":  # each move of a solution is one
        return False
    return name in (*_FORGIVING, game.ease, game.solution_count)


def hardness(game: Game, name: str, value: float) -> float:
    """A grade with the sign that makes it rise along a campaign."""
    return -value if falls(game, name) else value


def grade_ordering(game: Game, rows: Sequence[PuzzleRow]) -> str:
    """The grade that these levels follow, in the order of play. If they follow none, the chance."""
    if _gets_harder(game, rows, "fewest"):
        for name in CHANCE, *grade_names(game):
            varies = len({row.number(name) for row in rows}) > 1
            if varies and _gets_harder(game, rows, name):
                return name
    return CHANCE


def _gets_harder(game: Game, rows: Sequence[PuzzleRow], name: str) -> bool:
    values = [row.number(name) for row in rows]
    if not all(isinstance(value, int | float) for value in values):
        return False
    steps = [hardness(game, name, value) for value in values]
    return steps == sorted(steps)
