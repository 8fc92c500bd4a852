"""A puzzle being entered, which need not be legal yet, and the way back through its changes."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import Any, Self

from puzzlewidgets.core import (
    Cell,
    Game,
    Gesture,
    InvalidPuzzle,
    Look,
    Position,
    Scene,
    Settings,
    Size,
    Spot,
    read_grid,
)
from puzzlewidgets.core.text import EMPTY
from puzzlewidgets.play.run import PICK_FIRST

LARGEST = 30


@dataclass(frozen=True)
class Sketch:
    """A puzzle's text in its three parts: the grid, the pieces listed after it, and rule words."""

    rows: tuple[str, ...]
    pieces: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    # Cells that a smaller size hides, by their place from the bottom left.
    hidden: Mapping[Spot, str] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, text: str) -> Self:
        grid, *words = text.split()
        rules = tuple(word for word in words if "=" in word)
        pieces = tuple(word for word in words if "=" not in word)
        return cls(tuple(grid.split("/")), pieces, rules)

    @property
    def size(self) -> Size:
        return len(self.rows), len(self.rows[0])

    def __str__(self) -> str:
        return " ".join(["/".join(self.rows), *self.pieces, *self.rules])

    def painted(self, spots: Iterable[Spot], character: str) -> Self:
        under = set(spots)
        rows = []
        for r, row in enumerate(self.rows):
            cells = [character if (r, c) in under else old for c, old in enumerate(row)]
            rows.append("".join(cells))
        return replace(self, rows=tuple(rows))

    def resized(self, size: Size) -> Self:
        """Grown or cut at the top and the right, so that blocks stay on the floor."""
        cells = dict(self.hidden)
        for level, row in enumerate(reversed(self.rows)):
            for column, character in enumerate(row):
                cells[level, column] = character
        height, width = size
        rows = []
        for level in reversed(range(height)):
            rows.append("".join(cells.get((level, column), EMPTY) for column in range(width)))
        return replace(self, rows=tuple(rows), hidden=cells)


def emptied(position: Position) -> Position:
    """Its empty board, or the position itself in a game that has none."""
    blank = position.blank()
    return position if blank is None else blank


class Draft:
    """`position` is the puzzle, or None while `fault` says what is wrong with it.

    Changes in a row that name the same `stroke` are undone as one.
    """

    def __init__(self, game: Game, start: Position) -> None:
        self.game = game
        self.past = [Sketch.of(str(start))]
        self.future: list[Sketch] = []
        self.position: Position | None = None
        self.fault: ValueError | None = None
        self.last_legal = start  # for what a faulty text cannot tell: the looks, the spare pieces
        self._stroke: Hashable = None
        self._read()

    @property
    def sketch(self) -> Sketch:
        return self.past[-1]

    def __str__(self) -> str:
        return str(self.position or self.sketch)

    @property
    def rules(self) -> Settings:
        """The rules that the text names, even while its grid is at fault."""
        _, rules = self.game.parameters.read_rules(" ".join(self.sketch.rules), {})
        return rules

    @property
    def brushes(self) -> dict[str, Look]:
        """What can be painted. Nothing, where the text is not the picture, as for layers."""
        if len({len(row) for row in self.sketch.rows}) > 1:
            return {}
        if self.game.any_order:  # such a game's letters are whole pieces
            return {key: look for key, look in self.game.brushes.items() if not key.isalpha()}
        return dict(self.game.brushes)

    def scene(self) -> Scene:
        if self.position:
            return self.position.scene()
        blank = emptied(self.last_legal).scene()
        looks = dict(self.game.brushes) | {piece.name: piece.look for piece in blank.tray}
        cells = []
        for r, row in enumerate(self.sketch.rows):
            for c, character in enumerate(row):
                if character != EMPTY:
                    look = looks.get(character, Look("grey", character, character))
                    cells.append(Cell(f"{r},{c}", (r, c), look))
        scene = Scene(self.sketch.size, tuple(cells), style=blank.style)
        return scene.marked(getattr(self.fault, "spots", ()), "problem")

    def laid(self) -> list[Gesture]:
        """How each piece of the start lies, in a game whose moves commute."""
        blank = self.last_legal.blank()
        if blank is None:
            return []
        cells = self.last_legal.scene().cells
        gestures = []
        for piece in blank.scene().tray:
            spots = tuple(sorted(cell.spot for cell in cells if cell.look == piece.look))
            if spots:
                move = blank.move_for(Gesture(spots, piece.name))
                gestures.append(blank.gesture(move))
        return gestures

    # Changes

    def put(self, position: Position, stroke: Hashable = None) -> None:
        self._add(Sketch.of(str(position)), stroke)

    def write(self, typed: str) -> None:
        """Take typed text. A fault that lies in certain cells is kept, to be mended by hand."""
        try:
            self.put(self.game.parse(typed))
        except InvalidPuzzle as fault:
            if not fault.spots:
                raise
            try:
                self._add(self._sketch_of(typed))
            except InvalidPuzzle:
                raise fault from None

    def restore(self, text: str) -> None:
        """Take up a draft's own text again, whatever rule it breaks."""
        try:
            self.put(self.game.parse(text))
        except ValueError:
            self._add(self._sketch_of(text))

    def paint(self, spots: Iterable[Spot], character: str, stroke: Hashable = None) -> None:
        self._add(self.sketch.painted(spots, character), stroke)

    def resize(self, size: Size) -> None:
        self._add(self.sketch.resized(size))

    def clear(self) -> None:
        blank = None if self.position is None else self.position.blank()
        if blank is None:
            rows = tuple(EMPTY * len(row) for row in self.sketch.rows)
            self._add(Sketch(rows, rules=self.sketch.rules))
        else:
            self.put(blank)

    def set_rule(self, name: str, value: Any) -> None:
        declared = self.game.parameters
        word = declared.rule_words(declared.checked_rules({name: value})).split()
        others = (other for other in self.sketch.rules if not other.startswith(f"{name}="))
        self._add(replace(self.sketch, rules=(*others, *word)))

    def add_piece(self, name: str) -> None:
        self._add(replace(self.sketch, pieces=(*self.sketch.pieces, name)))

    def remove_piece(self, number: int) -> None:
        kept = (piece for i, piece in enumerate(self.sketch.pieces) if i != number)
        self._add(replace(self.sketch, pieces=tuple(kept)))

    def lay(self, gesture: Gesture, stroke: Hashable = None) -> None:
        """Make a piece from the tray part of the start. ValueError says why it cannot be."""
        position = self.last_legal
        self.put(position.play(position.move_for(gesture)), stroke)

    def lift(self, spot: Spot, stroke: Hashable = None) -> None:
        """Take out the piece at a spot, in a game whose moves commute."""
        laid = self.laid()
        rest = self.last_legal.blank()
        others = [gesture for gesture in laid if spot not in gesture.spots]
        if rest is None or others == laid:
            raise ValueError(PICK_FIRST)
        for gesture in others:
            rest = rest.play(rest.move_for(gesture))
        self.put(rest, stroke)

    def undo(self) -> None:
        if len(self.past) > 1:
            self.future.append(self.past.pop())
        self._read()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.future.pop())
        self._read()

    def _add(self, sketch: Sketch, stroke: Hashable = None) -> None:
        if sketch == self.sketch:
            return
        if stroke is not None and stroke == self._stroke:
            self.past.pop()
        self.past.append(sketch)
        self.future.clear()
        self._read()
        self._stroke = stroke

    def _read(self) -> None:
        self._stroke = None
        try:
            self.position = self.last_legal = self.game.parse(str(self.sketch))
            self.fault = None
        except ValueError as fault:
            self.position = None
            self.fault = fault

    def _sketch_of(self, typed: str) -> Sketch:
        grid, rules = self.game.parameters.read_rules(typed, {})
        pieces = ""
        if self.last_legal.spare_pieces():
            grid, _, pieces = grid.strip().partition(" ")
        allowed = "".join({EMPTY, *self.game.brushes, *ascii_uppercase})
        rows = read_grid(grid, allowed=allowed, expected="the game's characters", most=LARGEST)
        return Sketch.of(f"{'/'.join(rows)} {pieces} {self.game.parameters.rule_words(rules)}")
