"""A proved and graded puzzle that may become a level, and which others it is too like."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from puzzlewidgets.core import Game, Position, Result
from puzzlewidgets.table.reader import PuzzleRow
from puzzlewidgets.table.rows import Row


@dataclass(eq=False)
class Candidate:
    game: Game
    result: Result
    row: Row
    key: Hashable  # which its mirrored and recolored copies share
    earlier: PuzzleRow | None = None  # its row among the levels to keep

    @property
    def kept(self) -> bool:
        return self.earlier is not None

    @property
    def length(self) -> int:
        return len(self.result.moves)

    @cached_property
    def near(self) -> set[Hashable]:
        """The keys of the positions that are one move on, or on its solution."""
        start = self.result.start
        positions = [start.play(move) for move in start.moves()] + self._on_solution()
        return {self.game.canonical(position) for position in positions} - {self.key}

    def _on_solution(self) -> list[Position]:
        if not self.game.any_order:
            return list(self.result.positions)
        positions = [self.result.start]
        for move in self.result.moves:  # any of the moves may have been made
            positions += [position.play(move) for position in positions]
        return positions


def too_alike(levels: Sequence[Candidate]) -> Iterator[tuple[Candidate, Candidate]]:
    """The pairs in which one level's play leads through the other, in a fixed order."""
    places = {level.key: place for place, level in enumerate(levels)}
    for level in levels:
        for place in sorted(places[key] for key in level.near & places.keys()):
            yield level, levels[place]


def apart_from(levels: Sequence[Candidate], candidates: Sequence[Candidate]) -> list[Candidate]:
    """The candidates that are too like none of these levels."""
    keys = {level.key for level in levels}
    near = set().union(*(level.near for level in levels))
    return [each for each in candidates if each.key not in near and keys.isdisjoint(each.near)]
