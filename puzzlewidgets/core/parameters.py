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
        return number(self.name, value, *self.span) if self.span else value

    def controls(self) -> list[Slider | Choice]:
        value = self.default if self.start is None else self.start
        placed = {"folded": self.folded, "rule": self.role == "rule"}
        if not self.label:
            return []
        if self.span is None:
            name, value = next(iter(self.spread(value).items()))
            options = dict(self.options or {False: "Off", True: "On"})
            return [Choice(name, self.label, value, options, **placed)]
        labels = {side: side.title() for side in SIDES} | {self.name: self.label}
        return [
            Slider(name, labels[name], part, *self.span, self.step, **placed)
            for name, part in self.spread(value).items()
        ]

    def spread(self, value: Any) -> Settings:
        """A value as its controls hold it. Empty if no preset matches."""
        if self.presets:
            name, values = self.presets
            return next(({name: x} for x, preset in values.items() if preset == value), {})
        return dict(zip(SIDES, value, strict=True)) if self.name == "size" else {self.name: value}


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

    def spread(self, keywords: Mapping[str, Any]) -> Settings:
        """Keywords as controls hold them: a size as rows and columns, say."""
        settings: Settings = {}
        for name, value in keywords.items():
            parameter = self.declared.get(name)
            settings |= parameter.spread(value) if parameter else {name: value}
        return settings

    def gather(self, settings: Mapping[str, Any]) -> Settings:
        """Controls' values as keywords: the reverse of `spread`."""
        keywords = dict(settings)
        for name, parameter in self.declared.items():
            if parameter.presets and parameter.presets[0] in keywords:
                control, values = parameter.presets
                keywords[name] = values[keywords.pop(control)]
        if "size" in self.declared and (sides := {*SIDES} & {*keywords} - {*self.declared}):
            size = zip(SIDES, keywords.get("size", self["size"]), strict=True)
            keywords["size"] = tuple(keywords.pop(s) if s in sides else x for s, x in size)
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
        return {k: p.checked(given[k]) if k in given else p.default for k, p in self.rules.items()}

    def read_rules(self, typed: Any, given: Mapping[str, Any]) -> tuple[Any, Settings]:
        """A puzzle without its `key=value` words, and every rule. `given` overrides the words."""
        words: Settings = {}
        for name in self.rules if isinstance(typed, str) else ():
            if f" {name}" in typed and re.search(rf"[^\s/] +{name}(?!\S| ?=)", typed):
                value = "true" if self.rules[name].default is False else self.rules[name].default
                raise InvalidPuzzle(f"The rule {name} needs a value, as in {name}={value}.")
        if isinstance(typed, str) and "=" in typed:
            words = rules_in(typed)
            typed = re.sub(rf"[ \t]?{_RULE_WORD.pattern}", "", typed)
            try:
                self.checked_rules(words)
            except (TypeError, ValueError) as error:
                raise InvalidPuzzle(str(error)) from None
        return typed, self.checked_rules(words | dict(given))

    def rule_words(self, rules: Mapping[str, Any]) -> str:
        """What follows a position's text: " key=value" for each rule that is not standard."""
        changed = (
            (name, rules[name]) for name, p in self.rules.items() if rules[name] != p.default
        )
        return "".join(f" {k}={str(v).lower() if isinstance(v, bool) else v}" for k, v in changed)
