"""Why settings do not work and what to change, kept as data until someone has to read it.

A caller of a function reads "Use blocks=12", and a user of the sliders "Set Blocks to 12".
"""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from puzzlewidgets.core.parameters import Choice, Parameters, Settings, Slider
from puzzlewidgets.core.words import either


class Change(NamedTuple):
    """One way out: "raise" or "lower" a parameter, or "set" it to a value."""

    verb: Literal["raise", "lower", "set"]
    name: str
    value: Any = None


@dataclass(frozen=True)
class Explanation:
    cause: str  # one or more sentences that name no keyword
    advice: tuple[Change, ...] = ()  # any one of them would help
    given: Settings = field(default_factory=dict)  # the values that clash with the cause
    purpose: str = ""  # what the advice is good for, as in "To just fit the pieces in"
    brief: str = ""  # a shorter cause for a status line, whose controls already show the settings

    def for_keywords(self) -> str:
        """In the words of a call: "…, but blocks=10. Use blocks=12 or colors=3."."""
        advice = []
        for verb, name, value in self.advice:
            if verb == "set":
                advice.append(("use", _keyword(name, value)))
            elif (verb, name) == ("raise", "size"):
                advice.append(("use", "a larger size"))
            elif (verb, name) == ("raise", "columns"):  # a slider, but no keyword of a generator
                advice.append(("use", "a wider size"))
            else:
                advice.append((verb, name))
        given = [_keyword(*pair) for pair in self.given.items()]
        return self._worded(self.cause, given, advice)

    def for_controls(self, parameters: Parameters) -> str:
        """In the words on screen: "…, but Blocks is 10. Set Blocks to 12 or Colors to 3."."""
        given = [
            f"{control.label} is {_shown(control, value)}"
            for name, value in self.given.items()
            for control in _controls_for(name, parameters)
        ]
        advice: list[tuple[str, str]] = []
        for verb, name, value in self.advice:
            for control in _controls_for(name, parameters):
                target = f" to {_shown(control, value)}" if verb == "set" else ""
                advice.append((verb, control.label + target))
        return self._worded(self.brief or self.cause, given, advice)

    def _worded(self, cause: str, given: list[str], advice: list[tuple[str, str]]) -> str:
        if given:
            cause = f"{cause.removesuffix('.')}, but {' and '.join(given)}."
        if not advice:
            return cause
        by_verb: dict[str, list[str]] = {}
        for verb, target in advice:
            by_verb.setdefault(verb, []).append(target)
        clauses = [f"{verb} {either(targets)}" for verb, targets in by_verb.items()]
        if len(clauses) > 1:
            clauses[-1] = f"or {clauses[-1]}"
        ways = ", ".join(clauses)
        if self.purpose:
            return f"{cause} {self.purpose}, {ways}."
        return f"{cause} {ways[0].upper()}{ways[1:]}."


class SettingsError(ValueError):
    """No puzzle comes of these settings. Its message is worded for keywords."""

    explanation: Explanation | None = None

    @classmethod
    def because(
        cls, cause: str, *advice: Change, given: Settings | None = None, brief: str = ""
    ) -> Self:
        explanation = Explanation(cause, advice, given or {}, brief=brief)
        error = cls(explanation.for_keywords())
        error.explanation = explanation
        return error


def message_for_controls(error: Exception, parameters: Parameters) -> str:
    """An error's message for someone who sees controls. One with no explanation stays as it is."""
    if isinstance(error, SettingsError) and error.explanation:
        return error.explanation.for_controls(parameters)
    return str(error)


def _keyword(name: str, value: Any) -> str:
    return f'{name}="{value}"' if isinstance(value, str) else f"{name}={value}"


def _controls_for(name: str, parameters: Parameters) -> list[Slider | Choice]:
    """A parameter's controls, such as Rows and Columns for "size", or the control of this name."""
    if name in parameters.declared:
        return parameters.declared[name].controls()
    return [control for control in parameters.controls() if control.name == name]


def _shown(control: Slider | Choice, value: Any) -> str:
    if isinstance(control, Choice):
        return f"“{control.options.get(value, value)}”"
    return str(value)
