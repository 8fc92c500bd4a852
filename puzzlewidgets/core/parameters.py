"""A game's parameters, declared once. Sliders, sweep columns and checks follow from them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from puzzlewidgets.core.arguments import number, whole
from puzzlewidgets.core.text import InvalidPuzzle

Settings = dict[str, Any]  # the value of each control, by name


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    value: float  # an int makes a slider of whole numbers
    low: float
    high: float
    step: float = 1
    folded: bool = False  # under "More options"
    rule: bool = False  # under "Rules"


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    value: Any
    options: dict[Any, str]  # each value and its label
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


@dataclass(frozen=True)
class Parameter:
    """One keyword of a game. With a `label`, the explorer has a control for it."""

    name: str
    default: Any
    label: str = ""
    _: KW_ONLY
    role: Role = "board"
    span: tuple[float, float] | None = None  # of its slider; for a size, of rows and of columns
    step: float = 1
    options: Mapping[Any, str] | None = None  # each value and its label
    start: Any = None  # where its control starts, if not at the default
    folded: bool = False  # under "More options"
    when: Settings = field(default_factory=dict)  # the settings under which its control matters
    presets: tuple[str, Settings] | None = None  # a control's name, and the value for each option
    check: Callable[[Any], Any] | None = None  # for values that `span` or `options` cannot list
    # Mixed into a sweep's seeds even at its default. That is for a game's first parameters: one
    # that is added later must change nothing until it is used.
    founding: bool = False

    def checked(self, value: Any) -> Any:
        """The value in its one spelling. ValueError says what would work."""
        if self.check:
            return self.check(value)
        if isinstance(self.default, bool):
            if isinstance(value, str) or value not in (True, False):
                raise ValueError(f"{self.name} must be True or False, but {self.name}={value!r}.")
            return bool(value)
        if self.options and value not in tuple(self.options):
            known = " or ".join(f'"{option}"' for option in self.options)
            raise ValueError(f"{self.name} must be {known}, but {self.name}={value!r}.")
        if self.span and isinstance(self.default, int):
            return whole(self.name, value, int(self.span[0]), self.span[1])
        if self.span:
            return number(self.name, value, *self.span)
        return value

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
    """A game's declarations. As a dict, it holds the defaults of what `sample` takes."""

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
        """Keywords as controls hold them: a size as rows and columns, say."""
        settings: Settings = {}
        for name, value in keywords.items():
            if name in self.declared:
                settings |= self.declared[name].spread(value, keep_own=keep_own)
            else:
                settings[name] = value
        return settings

    def gather(self, settings: Mapping[str, Any]) -> Settings:
        """Controls' values as keywords: the reverse of `spread`."""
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
        """What seeds and ids depend on: all but the later parameters that are at their default."""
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
        """A puzzle without its `key=value` words, and every rule. `given` overrides the words."""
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
