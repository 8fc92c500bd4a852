"""Between a game's keywords and the values of its controls."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from puzzlewidgets.core import Choice, Game, Result, Settings, Slider, game_of
from puzzlewidgets.core.arguments import grid_size, number, whole


def control_values(game: Game, keywords: Mapping[str, Any]) -> Settings:
    """Keywords as controls hold them. A value that matches no preset is held as it is."""
    values = game.parameters.spread(keywords)
    for name, parameter in game.parameters.declared.items():
        if parameter.presets and name in keywords:
            values.setdefault(parameter.presets[0], keywords[name])
    return values


def settings_from(game: Game, values: Settings) -> Settings:
    """Controls' values as `deal` takes them: one that is no preset goes under its keyword."""
    settings = dict(values)
    for name, parameter in game.parameters.declared.items():
        control, presets = parameter.presets or ("", {})
        if control in settings and settings[control] not in presets:
            settings[name] = settings.pop(control)
    return settings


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
    return in_effect(game, values, {*asked, "seed"} if seeded else {*asked})


def _checked(
    game: Game, controls: Mapping[str, Slider | Choice], name: str, value: Any
) -> Settings:
    control, parameter = controls.get(name), game.parameters.declared.get(name)
    if isinstance(control, Slider):
        check = whole if isinstance(control.value, int) else number
        return {name: check(name, value, control.low, control.high)}  # type: ignore[arg-type]
    if parameter and parameter.label:  # it may take more than its control lists, such as a kit
        return control_values(game, {name: parameter.checked(value)})
    if control is None:
        raise TypeError(f"{game.title} has no control {name!r}. It has {', '.join(controls)}.")
    if value not in tuple(control.options):
        raise ValueError(f"{name} must be one of {list(control.options)}, not {value!r}.")
    return {name: value}


def in_effect(game: Game, values: Settings, asked: set[str]) -> Settings:
    """These values, with a switch moved if that is needed for all that was asked to take effect."""
    switches = [c for c in game.controls if isinstance(c, Choice) and c.name not in asked]
    for option in values, *(values | {c.name: value} for c in switches for value in c.options):
        if not game.unused(option) & asked:
            return option
    ignored = ", ".join(sorted(game.unused(values) & asked))
    raise ValueError(f"{ignored} would have no effect beside the other settings. Leave it out.")


def word_for(control: Slider | Choice, value: Any) -> str:
    """A value as its control shows it."""
    return control.options.get(value, "Your own") if isinstance(control, Choice) else str(value)


def differences(game: Game, wanted: Settings, found: Settings) -> str:
    """Such as "Blocks 48, not 60; Moves 7, not 10"."""
    unused = game.unused(wanted)
    return "; ".join(
        f"{c.label} {word_for(c, found[c.name])}, not {word_for(c, wanted[c.name])}"
        for c in game.controls
        if c.name in (wanted.keys() & found.keys()) - unused and found[c.name] != wanted[c.name]
    )


def worded_for_controls(result: Result) -> Result:
    """The result, with any advice in its reason worded for someone who sees the controls."""
    if result.explanation is None:
        return result
    return replace(result, reason=result.explanation.for_controls(game_of(result.start).parameters))
