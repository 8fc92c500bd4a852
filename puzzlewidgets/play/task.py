"""What a participant is asked to do. Paper and screen both take their words from here."""

from puzzlewidgets.core import Position, Result, Status, game_of
from puzzlewidgets.core.words import plural


def task_text(
    start: Position, max_moves: int | None, fewest: int | None, *, solvable: bool = True
) -> str:
    """The task, with the move limit that a screen enforces. `fewest=None` hides the length.

    If the puzzle is not known to be `solvable`, the task is a question.
    """
    game = game_of(start)
    if not solvable:
        return game.task(Result(Status.UNKNOWN, start, max_moves=max_moves))
    limit = ""
    if max_moves is not None and not game.fixed_length:
        limit = plural(max_moves, "move")
    if fewest is None and not game.fixed_length:
        return f"Solve it in at most {limit}." if limit else "Solve it."
    # A task tells how long a win is, never what its moves are.
    hidden_moves = (None,) * (fewest or 0)
    text = game.task(Result(Status.SOLVED, start, hidden_moves, max_moves=max_moves))
    if limit and max_moves != fewest:
        return f"{text} You may use up to {limit}."
    return text
