"""A game's controls as real sliders, which keep each other possible."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from puzzlewidgets.core import Choice, Game, Settings, Slider
from puzzlewidgets.core.arguments import grid_size, number, whole
from puzzlewidgets.widgets.lifetime import Closing
from puzzlewidgets.widgets.panel import reveal


class Controls(Closing, ipywidgets.VBox):
    """Calls `changed` with a control's name, once for each thing that the user does."""

    def __init__(
        self, game: Game, seed: int | None, given: Settings, changed: Callable[[str], Any]
    ):
        values = _starting_values(game, given)
        values = _mode_for(game, values, {*given} if seed is None else {*given, "seed"})
        self.game, self.changed, self._adjusting = game, changed, False
        self.inputs = {c.name: _input(c, values[c.name]) for c in game.controls}
        self.seed = ipywidgets.IntText(
            1 if seed is None else whole("seed", seed), description="Seed"
        )
        self.deal = ipywidgets.Button(description=game.deal_label, button_style="primary")
        rows = [self.inputs[control.name] for control in game.controls if not control.folded]
        self._seed_row = ipywidgets.HBox([self.seed, self.deal]).add_class("pw-seed")
        rows.append(self._seed_row)
        if folded := [self.inputs[control.name] for control in game.controls if control.folded]:
            rows.append(ipywidgets.Accordion([ipywidgets.VBox(folded)], titles=["More options"]))
        super().__init__(rows)
        self.add_class("pw-controls")
        for name, widget in self.inputs.items():
            widget.add_class(f"pw-input-{name}")
            widget.observe(lambda _, name=name: self._moved(name), "value")
        self.seed.observe(lambda _: changed("seed"), "value")
        self.deal.on_click(lambda _: setattr(self.seed, "value", max(0, self.seed.value + 1)))
        self._hide_unused()

    @property
    def settings(self) -> Settings:
        return {name: widget.value for name, widget in self.inputs.items()}

    def _moved(self, name: str) -> None:
        if self._adjusting:
            return
        self._adjusting = True
        try:
            for other, value in self.game.reconcile(self.settings, name).items():
                self.inputs[other].value = value
        finally:
            self._adjusting = False
        self._hide_unused()
        self.changed(name)

    def _hide_unused(self) -> None:
        unused = self.game.unused(self.settings)
        for name, widget in self.inputs.items():
            reveal(widget, name not in unused)
        reveal(self._seed_row, "seed" not in unused)


def _starting_values(game: Game, given: Settings) -> Settings:
    controls = {control.name: control for control in game.controls}
    given = dict(given)
    if "size" in given and {"rows", "columns"} <= controls.keys():
        given["rows"], given["columns"] = grid_size(given.pop("size"), 30)
    for name, value in given.items():
        control = controls.get(name)
        if control is None:
            raise TypeError(f"{game.title} has no control {name!r}. It has {', '.join(controls)}.")
        if isinstance(control, Slider):
            check = whole if isinstance(control.value, int) else number
            given[name] = check(name, value, control.low, control.high)  # type: ignore[arg-type]
        elif value not in control.options:
            raise ValueError(f"{name} must be one of {list(control.options)}, not {value!r}.")
    # Defaults give way to what was asked for. A clash within that is for the status line to name.
    values = {name: control.value for name, control in controls.items()} | given
    for name in given:
        values = game.reconcile(values, name) | given
    return values


def _mode_for(game: Game, values: Settings, asked: set[str]) -> Settings:
    """These values, with a switch moved if that is needed for all that was asked to take effect."""
    switches = [c for c in game.controls if isinstance(c, Choice) and c.name not in asked]
    for option in values, *(values | {c.name: value} for c in switches for value in c.options):
        if not game.unused(option) & asked:
            return option
    ignored = ", ".join(sorted(game.unused(values) & asked))
    raise ValueError(f"{ignored} would have no effect beside the other settings. Leave it out.")


def _input(control: Slider | Choice, value: Any) -> ipywidgets.DOMWidget:
    if isinstance(control, Choice):
        options = [(label, option) for option, label in control.options.items()]
        kind = ipywidgets.ToggleButtons if len(options) <= 3 else ipywidgets.Dropdown
        return kind(options=options, value=value, description=control.label)
    slider = ipywidgets.IntSlider if isinstance(control.value, int) else ipywidgets.FloatSlider
    return slider(
        value,
        min=control.low,
        max=control.high,
        step=control.step,
        description=control.label,
        continuous_update=False,
    )
