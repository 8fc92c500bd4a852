"""Checks for the exercises in 02_how_bfs_works.ipynb. Each prints what is wrong, and why."""

import math
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any

from puzzlewidgets import match3
from puzzlewidgets.core.words import plural
from puzzlewidgets.match3 import Board, Move

__all__ = ["check_bfs", "check_bound", "check_layer", "check_lines", "check_neighbors"]

Answer = Callable[..., Any]

SOLVABLE = [
    match3.parse(text)
    for text in ("RR.R", ".RR/.BB/.BR", ".B./.B./.R./BRR", "R...R...R", "..B./R.R./B.RB")
]
LOST = match3.parse("RR./BRB")
# A color that clears as two runs, and swaps that help two colors at once.
TRAPS = [match3.parse("RR.R..RR.R"), match3.parse(".B.BRBRR")]
MOST_PLAYS = 100_000


class _Feedback(Exception):
    pass


def check_neighbors(neighbors: Answer) -> None:
    """`neighbors(board)` is the set of boards one move away."""
    with _marking("Those are the board's neighbors in the graph."):
        for board in SOLVABLE:
            found, expected = _boards(_call(neighbors, board)), _neighbors(board)
            if missing := expected - found:
                raise _Feedback(f"From {board}, you miss {min(map(str, missing))}. Try every move.")
            if extra := found - expected:
                raise _Feedback(f"No one move leads from {board} to {min(map(str, extra))}.")


def check_layer(next_layer: Answer) -> None:
    """`next_layer(layer, seen)` is the set of unseen boards one move from any in `layer`."""
    with _marking("Called again and again, that is a breadth-first search."):
        for board in SOLVABLE:
            layer, seen = {board}, {board}
            for depth in 1, 2, 3:
                expected = set().union(*map(_neighbors, layer)) - seen
                found = _boards(_call(next_layer, set(layer), set(seen)))
                where = f"Layer {depth} of {board}"
                if old := found & seen:
                    raise _Feedback(f"{where} has {len(old)} seen before. Leave those out.")
                if found != expected:
                    raise _Feedback(
                        f"{where} should have {plural(len(expected), 'board')}, and yours has "
                        f"{len(found & expected)} of them among {len(found)}. "
                        "Take the neighbors of every board in the layer."
                    )
                layer, seen = expected, seen | expected


def check_lines(count_lines: Answer) -> None:
    """`count_lines(board, n)` is the number of different sequences of n legal moves."""
    with _marking("That is the work of a search with no visited set."):
        for board in SOLVABLE:
            ways = Counter([board])
            for n in range(4):
                if (found := _call(count_lines, board, n)) != ways.total():
                    tip = "Add up the lines of n - 1 moves that follow each move."
                    if n == 0:
                        tip = "There is one line of no moves: stay where you are."
                    elif found == len(ways):
                        tip = "You counted boards. Two lines to the same board count as two."
                    raise _Feedback(f"{board} has {ways.total()} for n={n}, not {found!r}. {tip}")
                ways = Counter(at.play(move) for at in ways.elements() for move in at.moves())


def check_bfs(bfs: Answer) -> None:
    """`bfs(board)` is a shortest list of moves that wins, or None if there is none."""
    with _marking("Your search finds shortest wins, and knows when there is none."):
        for board in *SOLVABLE, LOST:
            watched, expansions = _watched(board)
            line, fewest = _call(bfs, watched), match3.solve(board).fewest
            if fewest is not None:
                _check_line(board, line, fewest)
            elif line is not None:
                raise _Feedback(f"Nothing wins from {board}. Return None when the queue is empty.")
            if max(expansions.values(), default=0) > 2:
                raise _Feedback(
                    f"Your line for {board} is right, but you expanded the same board "
                    f"{max(expansions.values())} times. Mark it as visited when it joins the queue."
                )


def check_bound(bound: Answer) -> None:
    """`bound(board)` never exceeds the moves needed, and is sometimes more than 1."""
    with _marking("Your bound never overshoots on these boards, so it cuts none of their wins."):
        boards, guesses = {*SOLVABLE, *TRAPS}, []
        for _ in range(3):
            boards = boards.union(*map(_neighbors, boards))
        for board in sorted(boards, key=str):
            if fewest := match3.solve(board).fewest:
                guesses.append(guess := _call(bound, board))
                if not isinstance(guess, Real) or math.isnan(guess):
                    raise _Feedback(f"Return a number of moves, not {guess!r}.")
                if fewest < float(guess):
                    raise _Feedback(
                        f"You say that {board} needs {guess} or more, but it is won in "
                        f"{plural(fewest, 'move')}. A search would throw that win away."
                    )
        if max(guesses) <= 1:
            raise _Feedback("That is safe, but never more than 1, so it would cut nothing.")


def _check_line(board: Board, line: Any, fewest: int) -> None:
    if line is None:
        raise _Feedback(f"You return None for {board}, which is won in {plural(fewest, 'move')}.")
    if not isinstance(line, list | tuple) or not all(isinstance(move, Move) for move in line):
        raise _Feedback(f"Return a list of moves, not {str(line)[:80]}.")
    position = board
    for number, move in enumerate(line, 1):
        try:
            position = position.play(move)
        except ValueError as error:
            raise _Feedback(
                f"Move {number} of your line for {board} fails: {error} Is the line backwards, "
                "or do several boards share one list?"
            ) from None
    if not position.solved:
        raise _Feedback(f"Your line for {board} ends at {position}. Is a move missing?")
    if len(line) > fewest:
        raise _Feedback(
            f"Your line for {board} has {len(line)} moves, but {fewest} are enough. "
            "Take the oldest board from the queue, not the newest: popleft(), not pop()."
        )


def _watched(board: Board) -> tuple[Board, Counter[Any]]:
    """The board, able to count how often each board is expanded and to end a runaway search."""
    expansions: Counter[Any] = Counter()
    allowance = iter(range(MOST_PLAYS))

    class Watched(Board):
        def moves(self) -> list[Move]:
            expansions[self.stacks] += 1
            return super().moves()

        def play(self, move: Move) -> "Watched":
            if next(allowance, None) is None:
                raise _Feedback(
                    f"I stopped your search of {board} after {MOST_PLAYS:,} moves. It goes round "
                    "in circles: keep a set of visited boards, and skip those."
                )
            return Watched(super().play(move).stacks, self.rows)

    return Watched(board.stacks, board.rows), expansions


def _neighbors(board: Board) -> set[Board]:
    return {board.play(move) for move in board.moves()}


def _boards(found: Any) -> set[Board]:
    if not isinstance(found, set | frozenset | list) or not all(
        isinstance(b, Board) for b in found
    ):
        raise _Feedback(f"Return a set of boards, not {str(found)[:80]}. board.play(move) is one.")
    return set(found)


def _call(answer: Answer, *arguments: Any) -> Any:
    try:
        value = answer(*arguments)
    except _Feedback:
        raise
    except Exception as error:
        line = traceback.extract_tb(error.__traceback__)[:2][-1].line
        where = f" in `{line}`" if error.__traceback__ and error.__traceback__.tb_next else ""
        raise _Feedback(f"Your code raised {type(error).__name__}{where}: {error}") from None
    if value is ...:
        raise _Feedback
    return value


@contextmanager
def _marking(praise: str) -> Iterator[None]:
    try:
        yield
    except _Feedback as feedback:
        print(f"✗ {feedback}" if feedback.args else "Not answered yet. Replace the ... above.")
    else:
        print(f"✓ Right. {praise}")
