"""Kernels and a puzzle's text know a game's own rules, and no subclass's. Tell them apart."""

from collections.abc import Iterable

from puzzlewidgets.core.game import Game, game_of
from puzzlewidgets.core.position import Position

# What a subclass may change and still be played the same.
_SHOWING = {
    "game",
    "scene",
    "frames",
    "showing_order",
    "gesture",
    "move_for",
    "instructions",
    "keywords",
    "blank",
}


def plays_as(position: Position, kind: type[Position]) -> bool:
    """False if the position's class overrides a member of `kind` that could bear on play."""
    own = type(position)
    if own is kind:
        return True
    bases = [base for base in kind.__mro__ if issubclass(base, Position) and base is not Position]
    members = {name for base in bases for name in vars(base)}
    return all(
        getattr(own, name) is getattr(kind, name)
        for name in members - _SHOWING
        if not name.startswith(("__", "_abc"))
    )


def check_texts_keep_rules(positions: Iterable[Position]) -> None:
    """A class decides how its positions play, so one position of each class is checked."""
    by_class = {type(position): position for position in positions}
    for position in by_class.values():
        check_text_keeps_rules(position)


def check_text_keeps_rules(position: Position, game: Game | None = None) -> None:
    """Refuse a position that would play by other rules once it is written as text and read back."""
    try:
        kind = type((game or game_of(position)).parse(str(position)))
    except ValueError:  # then go by the class that names its game
        kind = next(base for base in type(position).__mro__ if "game" in vars(base))
    if isinstance(position, kind) and not plays_as(position, kind):
        raise ValueError(
            f"This puzzle is a {type(position).__name__}, but its text reads back as a "
            f"{kind.__name__}, so its own rules would be lost. Give it a Game and a name of its "
            "own, as docs/adding-a-game.md shows. Without one, solve, grade and Player keep them."
        )
