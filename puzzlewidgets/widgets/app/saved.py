"""What the browser keeps of one game in the app, and how that is read back."""

from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, Self

from puzzlewidgets.core import Game, Settings
from puzzlewidgets.play.settings import starting_values


@dataclass(frozen=True)
class Saved:
    settings: Settings = field(default_factory=dict)  # the controls' values
    seed: int = 1
    puzzle: str = ""  # the text of its start, if the next visit should open on it
    own: bool = False  # the visitor entered it
    moves: str = ""
    won: bool = False
    drawing: str = ""  # the text in the editor, which may break a rule
    editing: bool = False
    solving: bool = False  # the Solution tab was open

    @classmethod
    def read(cls, kept: Any) -> Self | None:
        """A browser may have kept anything. A field that is not of its type gets its default."""
        if not isinstance(kept, dict):
            return None
        defaults = cls()
        sound = {}
        for name in (each.name for each in fields(cls)):
            if type(kept.get(name)) is type(getattr(defaults, name)):
                sound[name] = kept[name]
        return cls(**sound)

    def control_values(self, game: Game) -> Settings:
        """Those of the settings that the game's controls still take, and the seed."""
        values: Settings = {"seed": max(0, self.seed)}
        for control in game.controls:
            with suppress(KeyError, TypeError, ValueError):
                given = {control.name: self.settings[control.name]}
                values[control.name] = starting_values(game, given, seeded=False)[control.name]
        return values
