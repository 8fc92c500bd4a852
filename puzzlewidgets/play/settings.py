"""The values of a game's controls: where they start, and how they are put into words."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from puzzlewidgets.core import Choice, Game, Result, Settings, Slider, game_of
from puzzlewidgets.core.arguments import grid_size, number, whole
from puzzlewidgets.core.words import shown


def starting_values(game: Game, given: Settings, *, seeded: bool) -> Settings:
    """A value for every control, such that all that was given takes effect."""
    controls = {control.name: control for control in game.controls}
    given = dict(given)
    if "size" in given:
        given["size"] = grid_size(given["size"], 30)
        if {"rows", "columns"} <= controls.keys():
            given["rows"], given["columns"] = given.pop("size")
    asked: Settings = {}
    for name, value in given.items():
        asked |= _checked(game, controls, name, value)
    # Defaults give way to what was asked for. A clash within that is for the status line to name.
    values = {name: control.value for name, control in controls.items()} | asked
    for name in asked:
        values = game.reconcile(values, name) | asked
    must_matter = set(asked)
    if seeded:
        must_matter.add("seed")
    return in_effect(game, values, must_matter)


def _checked(
    game: Game, controls: Mapping[str, Slider | Choice], name: str, value: Any
) -> Settings:
    control = controls.get(name)
    parameter = game.parameters.declared.get(name)
    if isinstance(control, Slider):
        check = whole if isinstance(control.value, int) else number
        return {name: check(name, value, control.low, control.high)}  # type: ignore[arg-type]
    if parameter and parameter.label:  # it may take more than its control lists, such as a kit
        return parameter.spread(parameter.checked(value), keep_own=True)
    if control is None:
        raise TypeError(f"{game.title} has no control {name!r}. It has {', '.join(controls)}.")
    if value not in tuple(control.options):
        raise ValueError(f"{name} must be one of {list(control.options)}, not {shown(value)}.")
    return {name: value}


def in_effect(game: Game, values: Settings, asked: set[str]) -> Settings:
    """These values, with a switch moved if that is needed for all that was asked to take effect."""
    candidates = [values]
    for control in game.controls:
        if isinstance(control, Choice) and control.name not in asked:
            candidates += [values | {control.name: option} for option in control.options]
    for candidate in candidates:
        if asked.isdisjoint(game.unused(candidate)):
            return candidate
    ignored = ", ".join(sorted(game.unused(values) & asked))
    raise ValueError(f"{ignored} would have no effect beside the other settings. Leave it out.")


def word_for(control: Slider | Choice, value: Any) -> str:
    """A value as its control shows it."""
    if isinstance(control, Choice):
        return control.options.get(value, "Your own")
    return str(value)


def differences(game: Game, wanted: Settings, found: Settings) -> str:
    """Such as "Blocks 48, not 60; Moves 7, not 10"."""
    compared = (wanted.keys() & found.keys()) - game.unused(wanted)
    parts = []
    for control in game.controls:
        name = control.name
        if name in compared and found[name] != wanted[name]:
            has = word_for(control, found[name])
            asked = word_for(control, wanted[name])
            parts.append(f"{control.label} {has}, not {asked}")
    return "; ".join(parts)


def worded_for_controls(result: Result) -> Result:
    """The result, with any advice in its reason worded for someone who sees the controls."""
    if result.explanation is None:
        return result
    return replace(result, reason=result.explanation.for_controls(game_of(result.start).parameters))
