"""The combinations of parameters that a sweep covers, and why it skips those that cannot exist."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import prod
from traceback import walk_tb
from types import CodeType
from typing import Any, NamedTuple

from puzzlewidgets.core import Game, NotFound, Settings
from puzzlewidgets.core.game import without_limit
from puzzlewidgets.core.words import shown
from puzzlewidgets.table import rows

MOST_COMBINATIONS = 100_000
LISTED = 6  # combinations that a warning spells out for one cause

Varied = dict[str, list[Any]]  # the values of each varied parameter
GridPlace = tuple[int, ...]  # which value a combination has on each axis


class Combination(NamedTuple):
    """One point of a sweep's grid."""

    number: int
    place: GridPlace
    columns: Settings  # its parameters, and any controls that gave them, such as `rows`
    essential: Settings  # those that its boards and ids depend on
    stream: int  # of seeds. Every move limit meets the same boards, so more never looks worse.

    @property
    def limit(self) -> int | None:
        return self.columns.get("max_moves")


class Refusal(NamedTuple):
    """Why no board can have some parameters."""

    error: ValueError
    # The calls and lines that led to the `raise`. Two errors from one check have one cause.
    check: tuple[tuple[CodeType, int], ...]


def axes_of(vary: Mapping[str, Iterable[Any]], fixed: Settings) -> Varied:
    if not isinstance(vary, Mapping):
        raise TypeError(
            f'vary must be a dict, such as {{"blocks": [6, 9]}}, but vary={shown(vary)}.'
        )
    axes = {}
    for name, values in vary.items():
        if name in fixed:
            raise ValueError(f"{name} is both varied and fixed. Give it in one place.")
        listed = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
        axes[name] = _distinct(name, values) if listed else []
        if not axes[name]:
            raise ValueError(
                f"vary[{name!r}] must list one or more values, but is {shown(values)}."
            )
    combinations = prod(len(values) for values in axes.values())
    if combinations > MOST_COMBINATIONS:
        raise ValueError(
            f"{' and '.join(axes)} make {combinations:,} combinations, past the limit of "
            f"{MOST_COMBINATIONS:,}. List fewer values."
        )
    return axes


def _distinct(name: str, values: Iterable[Any]) -> list[Any]:
    distinct = {}
    for value in map(rows.plain, values):
        distinct[repr(value)] = value
        if len(distinct) > MOST_COMBINATIONS:  # the rest may not fit in memory
            raise ValueError(f"{name} has over {MOST_COMBINATIONS:,} values. List fewer.")
    return list(distinct.values())


def grid_of(
    game: Game, seed: int, axes: Varied, fixed: Settings
) -> tuple[list[Combination], dict[GridPlace, Refusal]]:
    """The combinations that can exist, and why each other cannot."""
    possible: dict[int, Combination] = {}
    refusals: dict[int, Refusal | None] = {}  # by stream
    skipped = {}
    for place in product(*(range(len(values)) for values in axes.values())):
        given = fixed | _values_at(axes, place)
        parameters = rows.parameters_for(game, given)
        essential = game.parameters.essential(parameters)
        stream = rows.digest(game.name, seed, without_limit(essential))
        if stream not in refusals:
            refusals[stream] = refusal_of(game, parameters)
        if refusal := refusals[stream]:
            skipped[place] = refusal
            continue
        controls = {name: rows.plain(given[name]) for name in given if name not in parameters}
        point = Combination(len(possible), place, parameters | controls, essential, stream)
        possible.setdefault(rows.digest(essential), point)
    if not possible:
        raise next(iter(skipped.values())).error
    return list(possible.values()), skipped


def _values_at(axes: Varied, place: GridPlace) -> Settings:
    return {name: axes[name][index] for name, index in zip(axes, place, strict=True)}


def refusal_of(game: Game, parameters: Settings) -> Refusal | None:
    """None if a board can have these parameters."""
    try:
        game.sample(seed=0, **without_limit(parameters))
    except NotFound:
        pass  # bad luck with this seed says nothing about the others
    except ValueError as error:
        check = tuple((frame.f_code, line) for frame, line in walk_tb(error.__traceback__))
        return Refusal(error.with_traceback(None), check)  # a grid may keep thousands of them
    return None


def causes(axes: Varied, skipped: Mapping[GridPlace, Refusal]) -> Iterator[str]:
    """A line for each cause of skipped combinations, naming only the axes that bear on it."""
    by_check = defaultdict(list)
    for place, refusal in skipped.items():
        by_check[refusal.check].append(place)
    for places in by_check.values():
        names = _axes_that_matter(axes, places)
        points = (_values_at(axes, place) for place in places)
        where = listing({name: point[name] for name in names} for point in points)
        yield f"{where}: {skipped[places[0]].error}"


def _axes_that_matter(axes: Varied, places: list[GridPlace]) -> list[str]:
    """An axis does not matter if the places hold all of its values, wherever they hold one."""
    names = []
    for axis, (name, values) in enumerate(axes.items()):
        on_other_axes = {place[:axis] + place[axis + 1 :] for place in places}
        if len(places) < len(on_other_axes) * len(values):
            names.append(name)
    return names


def listing(points: Iterable[Settings]) -> str:
    """Combinations as a warning names them: each once, and no more than a few."""
    described = (", ".join(f"{k}={value!r}" for k, value in point.items()) for point in points)
    texts = list(dict.fromkeys(described))
    if len(texts) > LISTED:
        texts[LISTED:] = [f"and {len(texts) - LISTED:,} more"]
    return "; ".join(texts)
