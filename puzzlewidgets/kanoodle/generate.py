"""Starts: shaken at random, or challenges with exactly one solution."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from threading import Event
from typing import Any

from puzzlewidgets.core import Budget, NotFound, Stopped
from puzzlewidgets.core.arguments import check_options, choice, seeded, whole
from puzzlewidgets.core.explanation import Change, SettingsError
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, OnCandidate, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.text import EMPTY
from puzzlewidgets.core.words import plural
from puzzlewidgets.kanoodle.outline import Point, around
from puzzlewidgets.kanoodle.pieces import STANDARD
from puzzlewidgets.kanoodle.rules import Case, Placement, placements
from puzzlewidgets.kanoodle.search import walk
from puzzlewidgets.kanoodle.text import empty_case

TOY = empty_case("rectangle", STANDARD)
MOST_SHAKEN = {"pieces": 9, "uniform": 5}  # past these, a draw almost never fits
MOST_LEFT = 10  # in the toy's case, no single piece leaves exactly one solution
SHAKES = 200_000
CHALLENGES = 5000
STANDING_TRIES = 1000  # for a pyramid that stands by itself, which a kit may not allow


def shake(
    *,
    pieces: int = 2,
    draw: str = "pieces",
    outline: Any = "rectangle",
    kit: Any = STANDARD,
    seed: int | None = None,
) -> Case:
    """Drop some pieces into an empty case at random. The start may be impossible.

    Parameters
    ----------
    pieces : int
        How many pieces to drop in: up to 9, or up to 5 with draw="uniform".
    draw : {"pieces", "uniform"}
        The sampler. "pieces" chooses the pieces first, and then a free place for each in turn.
        "uniform" makes every legal start equally likely, which favors pieces that fit in many ways.
    outline : str, (int, int) or Case
        The board: "rectangle" (the squarest that the kit fills), "pyramid", "triangle", a size such
        as (3, 20), another case, or rows of "." for cells and "#" for outside.
    kit : str or dict
        The pieces: "kanoodle", "pentominoes", or your own, as in {"A": "##/#.", "B": "###"}.
    seed : int, optional
        The same seed gives the same puzzle on any machine. Without one, each call differs.

    Returns
    -------
    Case

    Examples
    --------
    >>> from puzzlewidgets import kanoodle
    >>> case = kanoodle.shake(pieces=2, seed=1)
    >>> len(case.unused)
    10
    """
    most = MOST_SHAKEN[known_draw(draw)]
    case = empty_case(outline, kit)
    rng = seeded(seed)
    pieces = whole("pieces", pieces, 0, min(most, len(case.unused)))
    if pieces > sum(map(bool, placements(case.text, case.kit).values())):
        raise SettingsError.because(
            f"Fewer than {pieces} pieces of the kit fit in this outline at all.",
            Change("lower", "pieces"),
        )
    drop = _one_by_one if draw == "pieces" else _all_at_once
    for _ in range(SHAKES):
        ways = drop(case, pieces, rng)
        if ways is not None:
            for way in ways:
                case = case.play(way)
            return case
    raise NotFound(f"{SHAKES:,} shakes found no room for {pieces} pieces. Use fewer.")


def known_draw(draw: Any) -> str:
    return choice("draw", draw, MOST_SHAKEN)


def _one_by_one(empty: Case, pieces: int, rng: Random) -> list[Placement] | None:
    ways: list[Placement] = []
    taken: set[Point] = set()
    every = placements(empty.text, empty.kit)
    for letter in rng.sample(list(every), pieces):
        free = [way for way in every[letter] if taken.isdisjoint(way.spots)]
        if not free:
            return None
        ways.append(rng.choice(free))
        taken.update(ways[-1].spots)
    return ways


_first_moves = lru_cache(maxsize=16)(Case.moves)


def _all_at_once(empty: Case, pieces: int, rng: Random) -> list[Placement] | None:
    ways = rng.choices(_first_moves(empty), k=pieces)
    parts = [part for way in ways for part in (way.piece, *way.spots)]
    return ways if len(set(parts)) == len(parts) else None


def generate(
    *,
    pieces_left: int = 5,
    outline: Any = "rectangle",
    kit: Any = STANDARD,
    seed: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    on_candidate: OnCandidate | None = None,
    **unknown: Any,
) -> Case:
    """Generate a challenge: a start that has exactly one solution.

    It lifts pieces out of a random solution, and keeps the result if no other solution fits it.
    A pyramid is taken apart from the top, so that its start can be built on the toy.

    Parameters
    ----------
    pieces_left : int
        How many pieces the player has to place. In the standard 5×11 case, 1 to 10.
    outline, kit
        The board and the pieces, as in `shake`.
    seed : int, optional
        The same seed gives the same puzzle on any machine. Without one, each call differs.
    time_limit, memory_limit : float or None
        Seconds and bytes. Either limit raises core.NotFound. None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function, optional
        True shows a bar. A function is called now and then with the count of positions expanded.
    on_candidate : function, optional
        Called as `f(1, None)` for each start that is tried.
    **unknown
        Any other keyword is an error.

    Returns
    -------
    Case

    Raises
    ------
    core.NotFound
        If no start had exactly one solution.

    Examples
    --------
    >>> from puzzlewidgets import kanoodle
    >>> case = kanoodle.generate(pieces_left=5, seed=1)
    >>> len(case.unused), kanoodle.count(case)
    (5, 1)
    """
    check_options(generate, unknown)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    limits["on_candidate"] = on_candidate
    empty = empty_case(outline, kit)
    rng = seeded(seed)
    left = whole("pieces_left", pieces_left, 1, MOST_LEFT if empty == TOY else len(empty.unused))
    budget = Budget(**limits)
    random_solutions = _shaken_solutions if empty == TOY else _grown_solutions
    tried = 0
    ending = ""
    try:
        for full in random_solutions(empty, rng, budget):
            for _ in range(10):
                tried += 1
                budget.tried()
                if empty.geometry.stacked and tried <= STANDING_TRIES:
                    case = _unstacked(full, left, rng)
                else:
                    case = _lifted(full, left, rng)
                if len(case.unused) == left and len(walk(case, budget).take(2)) == 1:
                    return case
            if tried >= CHALLENGES:
                break
        else:
            raise NotFound("The kit cannot fill this outline, so there is no challenge to make.")
    except Stopped as stop:
        ending = f" {stop}"
    raise NotFound.because(
        f"Tried {plural(tried, 'start')} with {left} pieces left, and none had exactly one "
        f"solution.{ending}",
        Change("lower", "pieces_left"),
    )


def _shaken_solutions(empty: Case, rng: Random, budget: Budget) -> Iterator[Case]:
    """Random solutions of the toy's case, where most shakes have some."""
    while True:
        start = shake(pieces=2, seed=rng.getrandbits(32))
        if total := walk(start, budget).count():
            yield Case(*walk(start, budget, rng.randrange(total)).take(1))


def _grown_solutions(empty: Case, rng: Random, budget: Budget) -> Iterator[Case]:
    """Random solutions of any case: fill its last empty cell in any way that leaves one."""
    while walk(empty, budget).take(1):
        case = empty
        while not case.solved:
            cell = case.geometry.holding(case.text, EMPTY)[-1]
            moves = [move for move in case.moves() if cell in move.spots]
            tries = map(case.play, rng.sample(moves, len(moves)))
            case = next(after for after in tries if after.solved or walk(after, budget).take(1))
        yield case


def _lifted(full: Case, count: int, rng: Random) -> Case:
    """Lift pieces that touch one another: a piece alone in its own hole is no challenge."""
    text = full.text
    outline = full.geometry
    near: set[str] = set()  # the pieces beside the hole
    for _ in range(count):
        letter = rng.choice(sorted(near or filter(str.isalpha, {*text})))
        touching = around(outline.holding(text, letter), outline.planes) & outline.cells.keys()
        text = text.replace(letter, EMPTY)
        near = (near | {text[outline.cells[cell]] for cell in touching}) - {EMPTY, letter}
    return Case(text, full.kit)


def _unstacked(full: Case, most: int, rng: Random) -> Case:
    """Lift up to `most` pieces off a pyramid, each with all that rests on it."""
    case = full
    letters = full.blank().unused
    for letter in rng.sample(letters, len(letters)):
        text = case.text.replace(letter, EMPTY)
        while floating := full.geometry.floating(text):
            text = text.translate(dict.fromkeys(map(ord, floating), EMPTY))
        after = Case(text, full.kit)
        if len(after.unused) <= most:
            case = after
    return case
