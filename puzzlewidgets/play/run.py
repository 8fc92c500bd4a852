"""One puzzle in play. A Run never changes: an action gives an Event, which holds the next Run."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from puzzlewidgets.core import Gesture, Position, Spot, game_of
from puzzlewidgets.core.arguments import move_limit
from puzzlewidgets.core.frames import Frame, follow, opening
from puzzlewidgets.table.reader import PuzzleRow, read_rows

PICK_FIRST = "Pick a piece from the tray first."


class Turn(NamedTuple):
    moves: tuple[Any, ...]  # the moves that stand
    frames: tuple[Frame, ...]  # how the board came to this; the last is settled
    hinted: tuple[Any, ...] = ()  # those of the moves that a hint made


@dataclass(frozen=True)
class Event:
    """Something that a player did, and the frames that show it."""

    action: str
    before: "Run"
    after: "Run"
    move: Any = None  # the move made, taken back or hinted
    frames: tuple[Frame, ...] = ()
    ms: float = 0.0  # since the puzzle appeared


@dataclass(frozen=True, repr=False)
class Run:
    start: Position
    max_moves: int | None = None
    id: str | float = ""
    past: tuple[Turn, ...] = ()
    future: tuple[Turn, ...] = ()  # what Redo brings back, last first

    @cached_property
    def _turn(self) -> Turn:
        return self.past[-1] if self.past else Turn((), (opening(self.start),))

    @property
    def moves(self) -> tuple[Any, ...]:
        return self._turn.moves

    @property
    def line(self) -> tuple[Any, ...]:
        """Another name for `moves`, which released programs use."""
        return self.moves

    @property
    def hinted(self) -> tuple[Any, ...]:
        return self._turn.hinted

    @property
    def solution(self) -> str:
        """The moves by name. `replayed` reads them back."""
        return " ".join(map(str, self.moves))

    @property
    def position(self) -> Position:
        return self._turn.frames[-1].settled

    @property
    def unaided(self) -> Position:
        """The position without the pieces that hints put there."""
        return self._after(move for move in self.moves if move not in self.hinted)

    @property
    def left(self) -> int | None:
        return None if self.max_moves is None else self.max_moves - len(self.moves)

    @property
    def placed(self) -> list[Gesture]:
        """The pieces that may be lifted: in a game whose moves commute, all that were played."""
        if not game_of(self.start).any_order:
            return []
        return [self.start.gesture(move) for move in self.moves]

    def still(self, caption: str = "") -> Frame:
        frame = self._turn.frames[-1]
        return frame._replace(scene=replace(frame.scene, marks=(), caption=caption))

    def allows(self, action: str) -> bool:
        """Whether "undo", "redo" or "restart" would do anything."""
        return bool(self.future if action == "redo" else self.past)

    def act(self, action: str, gesture: Gesture | None = None, *, move: Any = None) -> Event:
        """Take a "gesture"; a "move", "hint" or "lift" of `move`; "undo", "redo" or "restart".

        A refusal is a ValueError, worded for the player.
        """
        if action == "gesture" and gesture and gesture.spots:
            action, move = self._read(gesture)
        if action in ("move", "hint"):
            return self._play(action, move)
        if action == "lift":
            return self._lift(move)
        if action not in ("undo", "redo", "restart") or not self.allows(action):
            raise ValueError(f"There is nothing to {action}.")
        if action == "redo":
            after = replace(self, past=(*self.past, self.future[-1]), future=self.future[:-1])
            return Event(action, self, after, _added(self, after), after._turn.frames)
        if action == "undo":
            after = self._back_to(len(self.past) - 1)
            return Event(action, self, after, _added(after, self), (after.still("Undone."),))
        after = self._back_to(0)
        return Event(action, self, after, None, (after.still("Back at the start."),))

    def within(self, max_moves: int | None) -> "Run":
        """This game under another move limit. Moves past it are taken back."""
        limit = move_limit(max_moves)
        turns = []  # in the order of play, with those that Redo would bring back
        for turn in (*self.past, *reversed(self.future)):
            if limit is not None and len(turn.moves) > limit:
                break
            turns.append(turn)
        now = len(self.past)
        past = tuple(turns[:now])
        future = tuple(reversed(turns[now:]))
        return replace(self, max_moves=limit, past=past, future=future)

    def replayed(self, solution: str) -> "Run":
        """This puzzle from its start, after moves given by name."""
        run = Run(self.start, self.max_moves, self.id)
        for name in solution.split():
            run = run.act("move", move=run.position.move_named(name)).after
        return run

    def __repr__(self) -> str:
        return f"<Run of {self.start!r}: {self.solution or 'no moves yet'}>"

    def _read(self, gesture: Gesture) -> tuple[str, Any]:
        if gesture.piece is None and game_of(self.start).any_order:
            return "lift", self._move_at(gesture.spots[0])
        if gesture.piece is None and self.still().scene.tray:
            raise ValueError(PICK_FIRST)
        return "move", self.position.move_for(gesture)

    def _move_at(self, spot: Spot) -> Any:
        for move, gesture in zip(self.moves, self.placed, strict=True):
            if spot in gesture.spots:
                return move
        if any(cell.spot == spot for cell in self.start.scene().cells):
            raise ValueError("The puzzle starts with that piece, so it cannot be moved.")
        raise ValueError(PICK_FIRST)

    def _play(self, action: str, move: Any) -> Event:
        if self.position.solved:
            raise ValueError("This puzzle is solved.")
        if self.left == 0:
            raise ValueError("No moves are left. Undo or restart.")
        hinted = (*self.hinted, move) if action == "hint" else self.hinted
        frames = tuple(follow(self.still(), move))
        return self._add(action, move, Turn((*self.moves, move), frames, hinted))

    def _lift(self, move: Any) -> Event:
        if move not in self.moves or not self.placed:
            raise ValueError("That piece cannot be lifted.")
        moves = tuple(other for other in self.moves if other != move)
        hinted = tuple(other for other in self.hinted if other != move)
        position = self._after(moves)
        scene = position.scene()
        # The cells that stay keep their ids, so that nothing glides.
        shown = {cell.spot: cell for cell in self.still().scene.cells}
        scene = replace(scene, cells=tuple(shown[cell.spot] for cell in scene.cells))
        frame = Frame(scene.captioned("The piece is off the board."), position, len(moves))
        return self._add("lift", move, Turn(moves, (frame,), hinted))

    def _after(self, moves: Iterable[Any]) -> Position:
        position = self.start
        for move in moves:
            position = position.play(move)
        return position

    def _add(self, action: str, move: Any, turn: Turn) -> Event:
        after = replace(self, past=(*self.past, turn), future=())
        return Event(action, self, after, move, turn.frames)

    def _back_to(self, turns: int) -> "Run":
        undone = reversed(self.past[turns:])
        return replace(self, past=self.past[:turns], future=(*self.future, *undone))


def _added(shorter: Run, longer: Run) -> Any:
    """The move that one step of history made. None if the step was a lift."""
    return longer.moves[-1] if len(longer.moves) > len(shorter.moves) else None


def runs_for(puzzles: Any, max_moves: int | None = None) -> list[Run]:
    """A run for a position, for each in a list, or for each row of a table."""
    return runs_of(read_rows(puzzles, max_moves))


def runs_of(rows: list[PuzzleRow]) -> list[Run]:
    if len({row.start.game for row in rows}) != 1:
        raise ValueError("Give one or more puzzles, all of the same game.")
    return [Run(row.start, row.max_moves, row.id) for row in rows]
