"""A game's controls as real sliders, which keep each other possible."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

import anywidget
import ipywidgets
import traitlets

from puzzlewidgets.core import Choice, Game, Settings, Slider
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.parameters import OwnValue
from puzzlewidgets.play.settings import in_effect, starting_values, word_for
from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.lifetime import Closing
from puzzlewidgets.widgets.panel import reveal

MORE = "More options"


class _Correction(Closing, anywidget.AnyWidget):
    """Says why a control did not keep the value that it was given.

    The kernel never hears of a typed value that the control itself refuses, so the script does.
    """

    _esm = script("widgets/controls.js")
    _css = style("widgets/controls.css")

    text = traitlets.Unicode().tag(sync=True)


class Controls(Closing, ipywidgets.VBox):
    """Calls `changed` with a control's name, once for each thing that the user does.

    Controls that have no effect are hidden. Given `only`, it shows just those controls, always and
    with no seed, and they do not adjust each other.
    """

    def __init__(
        self,
        game: Game,
        seed: int | None,
        given: Settings,
        changed: Callable[[str], Any],
        *,
        only: Collection[str] | None = None,
    ) -> None:
        self.game = game
        self.changed = changed
        self._complete = only is None
        self._declared = {c.name: c for c in game.controls if only is None or c.name in only}
        self._first = starting_values(game, given, seeded=seed is not None)
        self._adjusting = False
        self._hidden: Collection[str] = ()
        first_seed = 1 if seed is None else whole("seed", seed)
        super().__init__()
        self.add_class("pw-controls")

        layout = ipywidgets.Layout()  # shared, or each part would have a model for its own
        self.inputs = {name: self._input(c, layout) for name, c in self._declared.items()}
        self.seed = ipywidgets.IntText(first_seed, description="Seed", layout=layout)
        self.seed.observe(lambda _: self._moved("seed"), "value")
        self.deal = ipywidgets.Button(
            description=game.deal_label, button_style="primary", layout=layout
        )
        self.deal.on_click(self._next_seed)
        self._seed_row = ipywidgets.HBox([self.seed, self.deal], layout=layout).add_class("pw-seed")
        self._correction = _Correction(layout=layout)
        self._arrange(layout)
        self._render()

    @property
    def values(self) -> Settings:
        return {name: widget.value for name, widget in self.inputs.items()}

    @property
    def settings(self) -> Settings:
        """The values as a game's `deal` takes them: one that is no preset goes by its keyword."""
        settings: Settings = {}
        for name, value in self.values.items():
            if isinstance(value, OwnValue):
                settings |= self.game.parameters.gather({name: value})
            else:
                settings[name] = value
        return settings

    @property
    def keywords(self) -> Settings:
        return self.game.parameters.gather(self.values)

    def in_use(self, names: Collection[str]) -> bool:
        return self.game.unused(self._first | self.values).isdisjoint(names)

    def show(self, values: Settings, *, stretch: bool = True) -> None:
        """Move the controls without calling `changed`. A slider stretches to hold its value."""
        with self._quietly():
            self.seed.value = values.get("seed", self.seed.value)
            for name in values.keys() & self.inputs.keys():
                control, widget, value = self._declared[name], self.inputs[name], values[name]
                if isinstance(control, Slider) and stretch:
                    widget.min = min(widget.min, value)
                    widget.max = max(widget.max, value)
                if isinstance(control, Choice) and value not in dict(widget.options).values():
                    widget.options = _options(control, value)
                widget.value = value
        self._render()

    def match(self, values: Settings) -> None:
        """Show these values, and switch to a mode that they bear on, if there is one."""
        values = {name: values[name] for name in self.inputs if name in values}
        self._correction.text = ""
        with suppress(ValueError):
            values = in_effect(self.game, self.values | values, set(values))
        self.show(values)

    def relax(self) -> None:
        """Bring stretched sliders back within their ranges."""
        with self._quietly():
            for name, control in self._declared.items():
                if isinstance(control, Slider):
                    self.inputs[name].min = control.low
                    self.inputs[name].max = control.high

    def hide(self, names: Collection[str]) -> None:
        """Keep just these controls off the screen, though they have an effect."""
        if names != self._hidden:
            self._hidden = names
            self._render()

    def put_play_first(self) -> None:
        """For players: the button for a new puzzle goes on top, and the seed into a fold."""
        self._seed_row.children = [self.deal]
        if MORE not in self._folds:
            self._folds[MORE] = fold(MORE, [], self._seed_row.layout)
        self._folds[MORE].children[0].children += (self.seed,)
        self.children = [self._seed_row, *self._plain, self._correction, *self._folds.values()]
        self._render()

    # Making the parts

    @cached_property
    def _slider_style(self) -> ipywidgets.SliderStyle:
        """Made by the first slider, since only a style that is in use gets closed."""
        return ipywidgets.SliderStyle()

    def _input(self, control: Slider | Choice, layout: ipywidgets.Layout) -> ipywidgets.DOMWidget:
        value = self._first[control.name]
        common = {"value": value, "description": control.label, "layout": layout}
        if isinstance(control, Choice):
            switch = ipywidgets.ToggleButtons if len(control.options) <= 3 else ipywidgets.Dropdown
            widget = switch(options=_options(control, value), **common)
        else:
            whole_numbers = isinstance(control.value, int)
            slider = ipywidgets.IntSlider if whole_numbers else ipywidgets.FloatSlider
            widget = slider(
                min=control.low,
                max=control.high,
                step=control.step,
                continuous_update=False,
                style=self._slider_style,
                **common,
            )
        widget.observe(lambda _: self._moved(control.name), "value")
        return widget.add_class(f"pw-input-{control.name}")

    def _arrange(self, layout: ipywidgets.Layout) -> None:
        """The plain controls, then the seed, then a fold for the rules and one for the rest."""
        self._plain: list[ipywidgets.Widget] = []
        folded: dict[str, list[ipywidgets.Widget]] = {"Rules": [], MORE: []}
        for name, control in self._declared.items():
            if control.rule:
                folded["Rules"].append(self.inputs[name])
            elif control.folded:
                folded[MORE].append(self.inputs[name])
            else:
                self._plain.append(self.inputs[name])
        self._folds: dict[str, ipywidgets.Accordion] = {}
        for title, inputs in folded.items():
            if inputs:
                self._folds[title] = fold(title, inputs, layout)
        self.children = [*self._plain, self._seed_row, self._correction, *self._folds.values()]

    # Following the user

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._adjusting = True
        try:
            yield
        finally:
            self._adjusting = False

    def _next_seed(self, _button: Any) -> None:
        self.seed.value = max(0, self.seed.value + 1)

    def _moved(self, name: str) -> None:
        if self._adjusting:
            return
        is_rule = name in self._declared and self._declared[name].rule
        # The limit and the rules also apply to a puzzle that stretched the sliders.
        if name != "max_moves" and not is_rule:
            self.relax()
        asked = self.values
        if self._complete:
            self.show(self.game.reconcile(asked, name), stretch=False)
        else:
            self._render()
        self._correction.text = self._overruled(name, asked)
        self.changed(name)

    def _overruled(self, moved: str, asked: Settings) -> str:
        """Why the game did not keep the moved control's value. Empty if it did."""
        if moved == "seed" or self.values[moved] == asked[moved]:
            return ""
        control = self._declared[moved]
        wanted = word_for(control, asked[moved])
        kept = word_for(control, self.values[moved])
        return f"{control.label} is {kept}, since {wanted} does not fit the other settings."

    def _render(self) -> None:
        unused = self.game.unused(self.values) if self._complete else {"seed"}
        hidden = {*unused, *self._hidden}
        parts = self.inputs | {"seed": self.seed}
        reveal(self._seed_row, "seed" not in hidden)
        for name, widget in parts.items():
            reveal(widget, name not in hidden)
        shown = {widget for name, widget in parts.items() if name not in hidden}
        for each in self._folds.values():
            reveal(each, not shown.isdisjoint(each.children[0].children))
        if "Rules" in self._folds:
            self._folds["Rules"].titles = [self._rules_title()]

    def _rules_title(self) -> str:
        """A closed fold still says which rules are not the standard ones."""
        changed = []
        for name, control in self._declared.items():
            value = self.inputs[name].value
            if control.rule and value != control.value:
                changed.append(f"{control.label} = {word_for(control, value).lower()}")
        return f"Rules: {', '.join(changed)}" if changed else "Rules"


def fold(
    title: str, parts: list[ipywidgets.Widget], layout: ipywidgets.Layout
) -> ipywidgets.Accordion:
    """These parts under a heading that opens and closes. It starts closed."""
    box = ipywidgets.VBox(parts, layout=layout)
    return ipywidgets.Accordion([box], titles=[title], layout=layout)


def _options(control: Choice, value: Any) -> list[tuple[str, Any]]:
    """Its options, and one more if it has none for this value."""
    options = list(control.options)
    if value not in options:
        options.append(value)
    return [(word_for(control, option), option) for option in options]
