"""How a game describes its parameters, for a widget to turn into sliders and switches."""

from dataclasses import dataclass
from typing import Any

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


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    value: str
    options: dict[str, str]  # each value and its label
    folded: bool = False
