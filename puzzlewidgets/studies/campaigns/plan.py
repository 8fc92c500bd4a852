"""What a campaign should be: from the call, or else the kept levels, or else the game."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

from puzzlewidgets.core import Game, Settings
from puzzlewidgets.core.arguments import move_limit, whole
from puzzlewidgets.core.words import shown
from puzzlewidgets.studies.campaigns.hardness import CHANCE, grade_names, grade_ordering
from puzzlewidgets.table import rows
from puzzlewidgets.table.levels import has_level_columns, levels_of
from puzzlewidgets.table.reader import PuzzleRow

CHAPTERS, LEVELS = 6, 10
CANDIDATES = 8  # for each level; with fewer, the steps are less even
MOST_LEVELS = 1000
MOST_VALUES = 1000  # of one parameter
LONGEST = 1000  # moves

Choices = dict[str, list[Any]]  # the values that each parameter may take


@dataclass(frozen=True)
class Plan:
    game: Game
    chapters: int
    levels: int  # in each chapter
    lengths: range | None  # None if they have to be found by trying
    lengths_matter: bool  # they come from the caller, so each should get a level
    by: str
    candidates: int  # to make for each level
    given: Choices  # by the caller. A kept level must agree with these.
    choices: Choices  # for new levels
    shared_limit: Settings  # {"max_moves": ...} if all levels have the same, or else empty

    @property
    def total(self) -> int:
        return self.chapters * self.levels

    def limit_for(self, length: int) -> Settings:
        """A level's move limit as a cell of its row, or no cell if it has no limit."""
        own_length = None if self.game.fixed_length else length
        limit = self.shared_limit.get("max_moves", own_length)
        return {} if limit is None else {"max_moves": limit}


def plan_for(
    game: Game,
    kept: Sequence[PuzzleRow],
    *,
    chapters: Any,
    levels: Any,
    fewest: Any,
    by: Any,
    candidates: Any,
    parameters: Settings,
) -> Plan:
    chapters, levels = _shape(kept, chapters, levels)
    given = {}
    for name, value in parameters.items():
        if name != "max_moves":
            given[name] = _choices_of(game, name, value)
    known = _values_in(kept) | given
    defaults = dict(game.campaign_defaults(known))
    usual_lengths = defaults.pop("fewest", None)
    usual_candidates = defaults.pop("candidates", CANDIDATES)
    if candidates is None:
        candidates = usual_candidates

    solved = [row for row in kept if row.fewest is not None]  # unlike those that were typed in
    if "max_moves" in parameters:
        shared_limit = {"max_moves": move_limit(parameters["max_moves"])}
    else:
        shared_limit = _limit_in(solved)
    lengths = _lengths(fewest, _lengths_in(kept) or usual_lengths, shared_limit.get("max_moves"))
    by = grade_ordering(game, solved) if by is None else _checked_by(game, by)
    return Plan(
        game=game,
        chapters=chapters,
        levels=levels,
        lengths=lengths,
        lengths_matter=fewest is not None or bool(kept),
        by=by,
        candidates=whole("candidates", candidates, 1, 30),
        given=given,
        choices=defaults | known,
        shared_limit=shared_limit,
    )


def _checked_by(game: Game, by: Any) -> str:
    known = ["fewest", *grade_names(game)]
    if not isinstance(by, str) or by not in known:
        raise ValueError(f"by must be one of {', '.join(known)}, but by={shown(by)}.")
    return CHANCE if by == "fewest" else by  # the length comes first in any case


def parameters_of(row: PuzzleRow) -> Settings:
    """What a kept level was made with, as far as its puzzle and its cells tell."""
    declared = row.game.parameters
    values: Settings = {}
    for source in row.cells, row.start.keywords():
        values |= {name: source[name] for name in declared if source.get(name) is not None}
    if declared.rules:
        _, rules = declared.read_rules(str(row.start), {})
        values |= rules
    return {name: rows.plain(value) for name, value in values.items()}


# From the call


def _shape(kept: Sequence[PuzzleRow], chapters: Any, levels: Any) -> tuple[int, int]:
    places = levels_of(kept) if has_level_columns(kept) else []
    sizes = Counter(place.chapter for place in places)  # more than the numbers, if they start at 0
    if chapters is None:
        chapters = max(*sizes, len(sizes)) if places else CHAPTERS
    if levels is None:
        numbers = [place.number for place in places]
        levels = max(*numbers, *sizes.values()) if places else LEVELS
    chapters = whole("chapters", chapters, 1)
    levels = whole("levels", levels, 1)
    if chapters * levels > MOST_LEVELS:
        raise ValueError(
            f"A campaign can have {MOST_LEVELS:,} levels, but chapters={chapters} and "
            f"levels={levels} make {chapters * levels:,}. Lower one of them."
        )
    return chapters, levels


def _lengths(fewest: Any, usual: tuple[int, int] | None, limit: int | None) -> range | None:
    if fewest is None:
        if usual is None:
            return None
        low, high = usual
        if limit is not None:
            high = min(high, max(limit, 1))
            low = min(low, high)
    else:
        low, high = _ends(fewest)
    if limit is not None and limit < high:
        raise ValueError(f"Levels of {high} moves need max_moves={high} or more.")
    return range(low, high + 1)


def _ends(fewest: Any) -> tuple[int, int]:
    ends = [fewest]
    if _is_collection(fewest):
        ends = list(islice(fewest, LONGEST + 1))
    ends = [whole("fewest", end, 1, LONGEST) for end in ends]
    is_run = all(longer == shorter + 1 for shorter, longer in pairwise(ends))
    if not ends or ends[0] > ends[-1] or (len(ends) > 2 and not is_run):
        raise ValueError(
            "fewest must be a length, or the lowest and the highest as in (2, 6), "
            f"but fewest={shown(fewest)}."
        )
    return ends[0], ends[-1]


def _choices_of(game: Game, name: str, value: Any) -> list[Any]:
    if _is_one_value(game, name, value):
        values = [value]
    elif isinstance(value, tuple) and [type(end) for end in value] == [int, int]:
        values = list(islice(range(value[0], value[1] + 1), MOST_VALUES + 1))  # as for fewest
    elif isinstance(value, set | frozenset):  # whose order would change from run to run
        values = sorted(value, key=repr)
    else:
        values = list(islice(value, MOST_VALUES + 1))
    if not 0 < len(values) <= MOST_VALUES:
        raise ValueError(
            f"{name} must list 1 to {MOST_VALUES:,} values to choose among, "
            f"but {name}={shown(value)}."
        )
    parameter = game.parameters.declared.get(name)
    if parameter and parameter.check:  # a value that can never work is a slip
        values = [parameter.check(one) for one in values]
    # This refuses an unknown name or rule. A control such as `rows` keeps its own name.
    return [rows.parameters_for(game, {name: one}).get(name, rows.plain(one)) for one in values]


def _is_one_value(game: Game, name: str, value: Any) -> bool:
    """Some parameters take a list as their value, such as a size or a list of shapes."""
    if not _is_collection(value):
        return True
    parameter = game.parameters.declared.get(name)
    if parameter is None or not isinstance(value, list | tuple) or not value:
        return False
    if _is_collection(parameter.default):
        return not any(map(_is_collection, value))
    if parameter.check:
        with suppress(TypeError, ValueError):
            parameter.check(value)
            return True
    return False


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


# From the kept levels


def _values_in(kept: Sequence[PuzzleRow]) -> Choices:
    choices: Choices = {}
    for row in kept:
        rules = row.game.parameters.rules
        for name, value in parameters_of(row).items():
            # A level that was typed in has blank cells, and is no model for new ones.
            is_blank = name in row.cells and row.cells[name] is None and name not in rules
            if not is_blank and value not in choices.setdefault(name, []):
                choices[name].append(value)
    return choices


def _lengths_in(kept: Sequence[PuzzleRow]) -> tuple[int, int] | None:
    lengths = [row.fewest for row in kept if type(row.fewest) is int and row.fewest > 0]
    return (min(lengths), max(lengths)) if lengths else None


def _limit_in(solved: Sequence[PuzzleRow]) -> Settings:
    """The move limit that they share, unless that is just the length of each."""
    limits = {row.max_moves for row in solved}
    if len(limits) != 1 or all(row.max_moves == row.fewest for row in solved):
        return {}
    return {"max_moves": limits.pop()}
