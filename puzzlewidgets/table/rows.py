"""One puzzle as a row. No pandas here, so that worker processes start quickly."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from numbers import Integral, Real
from typing import Any

from puzzlewidgets.core import (
    Budget,
    Game,
    Limits,
    Position,
    Result,
    Settings,
    Status,
    Stopped,
    game_of,
)
from puzzlewidgets.core.arguments import move_limit
from puzzlewidgets.core.words import shown

Row = dict[str, Any]  # a row's cells by column. `reader` says what they mean.
MOST_PARTS = 10_000  # in one parameter's value, such as a size or an outline's rows
_ENCODER = json.JSONEncoder(sort_keys=True, default=repr)


def plain(value: Any) -> Any:
    """A parameter in one spelling, so that 3, 3.0 and numpy's 3 give the same boards."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bool | str) or value is None:
        return value
    if isinstance(value, Mapping):
        return {name: plain(part) for name, part in value.items()}
    if isinstance(value, Real):
        is_whole = isinstance(value, Integral) or value % 1 == 0
        return int(float(value)) if is_whole else float(value)
    if not hasattr(value, "__len__"):
        return value
    parts = list(islice(value, MOST_PARTS + 1))
    if len(parts) > MOST_PARTS:
        raise ValueError(f"{shown(value)} is too long to be one value of a parameter.")
    return tuple(map(plain, parts))


def digest(*parts: Any) -> int:
    """48 bits that depend on the parts alone, on any machine."""
    text = _ENCODER.encode(parts)
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:6])


def nth_seed(stream: int, number: int) -> int:
    """Seeds that never repeat within a stream, and are short enough to survive a spreadsheet."""
    return (stream + number * 1_327_217_885) % 2**31


def puzzle_id(game: str, *identity: Any) -> str:
    return f"{game}-{digest(game, *identity):012x}"


def parameters_for(game: Game, given: Mapping[str, Any]) -> Settings:
    """The game's defaults, overridden by what was given. They become a table's columns.

    A parameter that the game gained later is left out unless it was given. Pass the result through
    `game.parameters.essential` before a seed or an id depends on it.
    """
    declared = game.parameters
    defaults = dict(declared)
    if game.max_moves is not None:
        defaults["max_moves"] = game.max_moves
    try:
        given = declared.gather(given)
    except KeyError as error:  # a control's option, such as board="big", that is none of them
        raise ValueError(f"{game.name} has no option {error}, in {dict(given)}.") from None
    for name, value in given.items():
        if name not in defaults and name != "max_moves":
            known = ["size (or rows and columns)" if x == "size" else x for x in defaults]
            raise TypeError(f"{game.name} has no parameter {name!r}; it has {', '.join(known)}.")
        if name in declared.rules:
            given[name] = declared.rules[name].checked(value)
        elif name in declared:
            check = declared.declared[name].check
            if check is None:
                continue
            with suppress(ValueError):  # `sample` refuses it, and a sweep then skips it
                given[name] = check(value)
    kept = declared.essential(defaults) | given
    parameters = {name: plain(kept[name]) for name in defaults | given if name in kept}
    move_limit(parameters.get("max_moves"))
    return parameters


def row_for(result: Result, details: Settings, id_: str | None = None, text: str = "") -> Row:
    """`text` is the start's, for a caller who has it already."""
    game = result.start.game
    text = text or str(result.start)
    return {
        "id": id_ or puzzle_id(game, text),
        "game": game,
        "puzzle": text,
        "status": result.status.value,
        "fewest": result.fewest,
        **details,
        "solution": result.solution or None,
        "expanded": result.stats.expanded,
    }


def grades_for(game: Game, result: Result, limits: Limits) -> Row:
    """The game's measures, left blank where a limit stopped the search."""
    grades = dict.fromkeys(game.measures)
    if result.status is not Status.UNKNOWN:
        with suppress(Stopped):
            grades |= game.grade(result.start, max_moves=result.max_moves, **limits)
    grades.pop("fewest", None)
    return grades


def split_options(games: Iterable[Game], options: Mapping[str, Any]) -> tuple[Settings, Limits]:
    """Keywords as these games' rules and as limits, both checked."""
    limits: Any = {name: options[name] for name in options if name in Limits.__annotations__}
    Budget(**limits)  # it raises for a bad limit
    known = {name: rule for game in games for name, rule in game.parameters.rules.items()}
    rules = {name: value for name, value in options.items() if name not in Limits.__annotations__}
    for name, value in rules.items():
        if name not in known:
            raise TypeError(
                f"There is no option called {name!r} here. The rules and limits are "
                f"{', '.join([*known, *Limits.__annotations__])}."
            )
        known[name].checked(value)
    return rules, limits


def under(rules: Settings, position: Position) -> Position:
    """The same puzzle under other rules. Those of other games are passed over."""
    game = game_of(position)
    own = {name: value for name, value in rules.items() if name in game.parameters.rules}
    return game.parse(str(position), **own) if own else position
