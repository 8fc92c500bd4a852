"""A game's parameters, declared once. Sliders, sweep columns and checks follow from them."""

import math
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, get_args

from puzzlewidgets.core.arguments import choice, number, switch, whole
from puzzlewidgets.core.text import InvalidPuzzle
from puzzlewidgets.core.words import either, shown

Settings = dict[str, Any]  # the value of each control, by name


@dataclass(frozen=True)
class Slider:
    """A slider in the explorer. A `Parameter` with a `span` makes one for you.

    Attributes
    ----------
    name : str
        The key of its value in the settings.
    label : str
        The words beside it.
    value : int or float
        Where it starts. An int makes a slider of whole numbers.
    low, high, step : int or float
        Its ends, and the distance between its stops.
    folded, rule : bool
        Whether it goes under "More options", or under "Rules".

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> slider = core.Slider("lamps", "Lamps", value=5, low=2, high=10)
    """

    name: str
    label: str
    value: float
    low: float
    high: float
    step: float = 1
    folded: bool = False
    rule: bool = False


@dataclass(frozen=True)
class Choice:
    """A switch between options in the explorer. A `Parameter` with `options` makes one for you.

    Attributes
    ----------
    name : str
        The key of its value in the settings.
    label : str
        The words beside it.
    value : object
        The option at which it starts.
    options : dict
        The label of each value.
    folded, rule : bool
        Whether it goes under "More options", or under "Rules".

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> choice = core.Choice("shape", "Shape", "row", {"row": "A row", "ring": "A ring"})
    """

    name: str
    label: str
    value: Any
    options: dict[Any, str]
    folded: bool = False
    rule: bool = False


@dataclass(frozen=True)
class OwnValue:
    """What a control of presets holds when its parameter's value is none of them."""

    value: Any


# A "board" parameter shapes what is made, and a "rule" also changes how it is played. The "limit"
# is max_moves, which bears on solving alone. An "explorer" parameter is a control and no more.
Role = Literal["board", "rule", "limit", "explorer"]

SIDES = ("rows", "columns")
_RULE_WORD = re.compile(r"(?<!\S)([A-Za-z_]+) ?= ?(\S*)")
_SWITCH = {"true": True, "false": False}


def rules_in(text: str) -> Settings:
    """The `key=value` words of a text, unchecked."""
    words: Settings = {}
    for name, word in _RULE_WORD.findall(text):
        value = int(word) if word.isdecimal() else _SWITCH.get(word.lower(), word)
        if words.setdefault(name.lower(), value) != value:
            raise InvalidPuzzle(f"The rule {name} is given twice. Keep one.")
    return words


def given_rules(**rules: Any) -> Settings:
    """The rules that a caller of `parse` named. None leaves a rule to the puzzle's text."""
    return {name: value for name, value in rules.items() if value is not None}


@dataclass(frozen=True)
class Parameter:
    """One keyword of a game. It gets a control in the explorer, and can be varied in a sweep.

    Parameters
    ----------
    name : str
        The keyword. One called "size" is a pair, and gets a slider for rows and one for columns.
    default : object
        Its value when none is given. An int makes a slider of whole numbers, and a bool a switch.
    label : str, optional
        The words beside its control. Without a label, the explorer has no control for it.
    role : {"board", "rule", "limit", "explorer"}
        - "board": it shapes the puzzle. `Game.sample` gets it.
        - "rule": it changes how the puzzle is played. `Game.sample` and `Game.parse` get it, and
          the position must keep it and write it in its text. See `Parameters`.
        - "limit": it is the move limit, and its name must be "max_moves". The solver gets it.
        - "explorer": it is only a control. `Game.deal` gets it.
    span : (low, high), optional
        The ends of its slider. For a rule, values outside this range are refused. For other
        parameters it limits only the slider, so `Game.sample` should refuse what cannot work.
    step : float
        The distance between the slider's stops.
    options : dict, optional
        The label of each allowed value. It gives a switch in place of a slider.
    start : object, optional
        Where its control starts, if not at the default.
    folded : bool
        Whether its control goes under "More options".
    when : dict, optional
        Its control shows only while other controls have these values, as in {"mode": "random"}.
    presets : (str, dict), optional
        Offers named choices in place of sliders. Give the switch's name, and the value that each of
        its `options` sets. For example, ("board", {"small": (4, 4), "big": (8, 8)}).
    check : function, optional
        Takes a value and returns it tidied, or raises ValueError. It replaces the check against
        `span` or `options`.
    founding : bool
        Usually leave this False. The parameter then gets a column only when you pass it to a sweep,
        and adding it to a game leaves earlier sweeps unchanged. With True it always gets a column,
        but adding it changes every sweep's random puzzles.

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> slider = core.Parameter("lamps", 5, "Lamps", span=(2, 10))
    >>> move_limit = core.Parameter("max_moves", 4, "Moves", role="limit", span=(1, 10))
    >>> switch = core.Parameter("ring", False, "Join the ends", role="rule")
    >>> slider.checked(99)
    Traceback (most recent call last):
    ValueError: lamps must be a whole number from 2 to 10, but lamps=99.
    """

    name: str
    default: Any
    label: str = ""
    _: KW_ONLY
    role: Role = "board"
    span: tuple[float, float] | None = None
    step: float = 1
    options: Mapping[Any, str] | None = None
    start: Any = None
    folded: bool = False
    when: Settings = field(default_factory=dict)
    presets: tuple[str, Settings] | None = None
    check: Callable[[Any], Any] | None = None
    founding: bool = False

    def __post_init__(self) -> None:
        if self.role not in get_args(Role):
            roles = either([f'"{role}"' for role in get_args(Role)])
            message = f"role must be {roles}, but {self.name} has role={shown(self.role)}."
            warnings.warn(message, stacklevel=3)
        if self.role == "limit" and self.name != "max_moves":
            warnings.warn(f'{self.name} limits nothing; name it "max_moves".', stacklevel=3)

    def checked(self, value: Any) -> Any:
        """The value in its one spelling. ValueError says what would work."""
        if self.check:
            return self.check(value)
        if isinstance(self.default, bool):
            return switch(self.name, value)
        if self.options:
            choice(self.name, value, self.options)
        if self.span and isinstance(self.default, int):
            return whole(self.name, value, int(self.span[0]), self.span[1])
        if self.span:
            return number(self.name, value, *self.span)
        return value

    def stops(self) -> list[Any]:
        """The values that its control offers. A size gets only the square ones."""
        if self.presets:
            return list(self.presets[1].values())
        if self.options:
            return list(self.options)
        if isinstance(self.default, bool):
            return [False, True]
        if self.span is None:
            return [self.default]
        low, high = self.span
        steps = math.floor(round((high - low) / self.step, 6))
        values = [round(low + step * self.step, 10) for step in range(steps + 1)]
        if self.name == "size":
            return [(side, side) for side in values]
        return values

    def controls(self) -> list[Slider | Choice]:
        if not self.label:
            return []
        start = self.default if self.start is None else self.start
        is_rule = self.role == "rule"
        controls: list[Slider | Choice] = []
        for name, value in self.spread(start, keep_own=True).items():
            if self.span is None:
                options = dict(self.options or {False: "Off", True: "On"})
                controls.append(Choice(name, self.label, value, options, self.folded, is_rule))
            else:
                label = self.label if name == self.name else name.title()  # Rows or Columns
                low, high = self.span
                slider = Slider(name, label, value, low, high, self.step, self.folded, is_rule)
                controls.append(slider)
        return controls

    def spread(self, value: Any, *, keep_own: bool = False) -> Settings:
        """A value as its controls hold it. One that is no preset is left out, unless `keep_own`."""
        if self.presets:
            control, presets = self.presets
            for option, preset in presets.items():
                if preset == value:
                    return {control: option}
            return {control: OwnValue(value)} if keep_own else {}
        if self.name == "size":
            return dict(zip(SIDES, value, strict=True))
        return {self.name: value}


class Parameters(dict[str, Any]):
    """All of a game's parameters. As a dict, it holds the defaults of what `Game.sample` takes.

    A position's text must name each rule that is not at its default. So end its `__str__` with
    `rule_words`, and begin `Game.parse` with `read_rules`.

    Parameters
    ----------
    *declared : Parameter
        In the order of their controls.

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> parameters = core.Parameters(core.Parameter("ring", False, "Join the ends", role="rule"))
    >>> "O..O" + parameters.rule_words({"ring": True})
    'O..O ring=true'
    >>> parameters.read_rules("O..O ring=true", {})
    ('O..O', {'ring': True})
    """

    def __init__(self, *declared: Parameter) -> None:
        self.declared = {parameter.name: parameter for parameter in declared}
        self.rules = {p.name: p for p in declared if p.role == "rule"}
        super().__init__({p.name: p.default for p in declared if p.role in ("board", "rule")})

    @classmethod
    def of(cls, defaults: Mapping[str, Any]) -> "Parameters":
        """Declarations for a game that gives plain defaults."""
        if isinstance(defaults, cls):
            return defaults
        return cls(*(Parameter(name, value, founding=True) for name, value in defaults.items()))

    def controls(self) -> tuple[Slider | Choice, ...]:
        return tuple(control for p in self.declared.values() for control in p.controls())

    def spread(self, keywords: Mapping[str, Any], *, keep_own: bool = False) -> Settings:
        """Turn keywords into the controls' values. For example, a size becomes rows and columns."""
        settings: Settings = {}
        for name, value in keywords.items():
            if name in self.declared:
                settings |= self.declared[name].spread(value, keep_own=keep_own)
            else:
                settings[name] = value
        return settings

    def gather(self, settings: Mapping[str, Any]) -> Settings:
        """Turn the controls' values back into keywords."""
        keywords = dict(settings)
        for name, parameter in self.declared.items():
            if parameter.presets and parameter.presets[0] in keywords:
                control, presets = parameter.presets
                option = keywords.pop(control)
                keywords[name] = option.value if isinstance(option, OwnValue) else presets[option]
        sides = [side for side in SIDES if side in keywords and side not in self.declared]
        if sides and "size" in self.declared:
            size = dict(zip(SIDES, keywords.get("size", self["size"]), strict=True))
            for side in sides:
                size[side] = keywords.pop(side)
            keywords["size"] = tuple(size.values())
        return keywords

    def essential(self, keywords: Mapping[str, Any]) -> Settings:
        """The keywords that seeds depend on. One at its default is dropped, unless `founding`."""
        later = {p.name: p.default for p in self.declared.values() if not p.founding}
        later.pop("max_moves", None)
        return {k: value for k, value in keywords.items() if k not in later or later[k] != value}

    def checked_rules(self, given: Mapping[str, Any]) -> Settings:
        """Every rule: the given ones, checked, and the rest at their standard."""
        for name in given.keys() - self.rules.keys():
            known = f"The rules are {', '.join(self.rules)}." if self.rules else "There are none."
            raise TypeError(f"There is no rule called {name!r}. {known}")
        rules = {}
        for name, rule in self.rules.items():
            rules[name] = rule.checked(given[name]) if name in given else rule.default
        return rules

    def read_rules(self, typed: Any, given: Mapping[str, Any]) -> tuple[Any, Settings]:
        """Split a puzzle's text into its grid and a dict of every rule's value.

        The text names its rules in `key=value` words. Those in `given` override them.
        """
        if not isinstance(typed, str):  # rows or an array, which have no words
            return typed, self.checked_rules(given)
        for name, rule in self.rules.items():
            if f" {name}" in typed and re.search(rf"[^\s/] +{name}(?!\S| ?=)", typed):
                example = "true" if rule.default is False else rule.default
                raise InvalidPuzzle(f"The rule {name} needs a value, as in {name}={example}.")
        words: Settings = {}
        if "=" in typed:
            words = rules_in(typed)
            typed = re.sub(rf"[ \t]?{_RULE_WORD.pattern}", "", typed)
            try:
                self.checked_rules(words)
            except (TypeError, ValueError) as error:
                raise InvalidPuzzle(str(error)) from None
        return typed, self.checked_rules(words | dict(given))

    def rule_words(self, rules: Mapping[str, Any]) -> str:
        """What follows a position's text: " key=value" for each rule that is not standard."""
        words = ""
        for name, rule in self.rules.items():
            value = rules[name]
            if value != rule.default:
                word = str(value).lower() if isinstance(value, bool) else value
                words += f" {name}={word}"
        return words
