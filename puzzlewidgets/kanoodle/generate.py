"""Starts: shaken at random, or challenges with exactly one solution."""

from functools import cache
from random import Random
from typing import Unpack

from puzzlewidgets.core import Budget, Limits, NotFound, Spot, Stopped
from puzzlewidgets.core.arguments import seeded, whole
from puzzlewidgets.core.text import EMPTY
from puzzlewidgets.core.words import plural
from puzzlewidgets.kanoodle.pieces import LETTERS
from puzzlewidgets.kanoodle.rules import Case, Placement, placements
from puzzlewidgets.kanoodle.solve import compiled_search
from puzzlewidgets.kanoodle.text import EMPTY_CASE

MOST_SHAKEN = {"pieces": 9, "uniform": 5}  # past these, a draw almost never fits
MOST_LEFT = 10  # no single piece leaves exactly one solution
SHAKES = 200_000
CHALLENGES = 5000


def shake(*, pieces: int = 2, draw: str = "pieces", seed: int | None = None) -> Case:
    """A case with this many pieces dropped in at random. It may be impossible.

    With `draw="pieces"`, the pieces are chosen first and then, one by one, a free place for each.
    With `draw="uniform"`, every legal start is equally likely, which favours the pieces that have
    many placements.
    """
    if draw not in tuple(MOST_SHAKEN):
        raise ValueError(f'draw must be "pieces" or "uniform", but draw={draw!r}.')
    pieces, rng = whole("pieces", pieces, 0, MOST_SHAKEN[draw]), seeded(seed)
    for _ in range(SHAKES):
        ways = _one_by_one(pieces, rng) if draw == "pieces" else _all_at_once(pieces, rng)
        if ways is not None:
            case = EMPTY_CASE
            for way in ways:
                case = case.play(way)
            return case
    raise NotFound(f"{SHAKES:,} shakes found no room for {pieces} pieces. Use fewer.")


def _one_by_one(pieces: int, rng: Random) -> list[Placement] | None:
    ways: list[Placement] = []
    taken: set[Spot] = set()
    for letter in rng.sample(LETTERS, pieces):
        free = [way for way in placements(EMPTY_CASE.text)[letter] if taken.isdisjoint(way.spots)]
        if not free:
            return None
        ways.append(rng.choice(free))
        taken.update(ways[-1].spots)
    return ways


@cache
def _first_moves() -> list[Placement]:
    return EMPTY_CASE.moves()


def _all_at_once(pieces: int, rng: Random) -> list[Placement] | None:
    ways = rng.choices(_first_moves(), k=pieces)
    parts = [part for way in ways for part in (way.piece, *way.spots)]
    return ways if len(set(parts)) == len(parts) else None


def generate(*, pieces_left: int = 5, seed: int | None = None, **limits: Unpack[Limits]) -> Case:
    """A challenge with exactly one solution, and `pieces_left` (1 to 10) pieces to place.

    It lifts pieces out of a random solution, and keeps the result if no other solution fits it.
    """
    left, rng = whole("pieces_left", pieces_left, 1, MOST_LEFT), seeded(seed)
    search_for = compiled_search()
    budget, tried = Budget(**limits), 0
    try:
        while tried < CHALLENGES:
            start = shake(pieces=2, seed=rng.getrandbits(32))
            if total := search_for(start, budget).count():
                [full] = search_for(start, budget, rng.randrange(total)).take(1)
                for _ in range(10):
                    tried += 1
                    case = _lifted(full, left, rng)
                    if len(search_for(case, budget).take(2)) == 1:
                        return case
        ending = ""
    except Stopped as stop:
        ending = f" {stop}"
    raise NotFound(
        f"Tried {plural(tried, 'start')} with {left} pieces left, and none had exactly one "
        f"solution.{ending} Lower pieces_left."
    )


def _lifted(full: Case, count: int, rng: Random) -> Case:
    """Lift pieces that touch one another: a piece alone in its own hole is no challenge."""
    text, width = full.text, len(full.rows[0]) + 1
    near = list(LETTERS)
    for _ in range(count):
        text = text.replace(rng.choice(near), EMPTY)
        holes = [i for i, character in enumerate(text) if character == EMPTY]
        around = {i + step for i in holes for step in (-width, -1, 1, width)}
        near = sorted({x for i, x in enumerate(text) if i in around and x in LETTERS})
    return Case(text)
