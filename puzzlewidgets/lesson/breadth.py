"""The checks of the first lesson's steps towards breadth-first search."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from itertools import accumulate
from numbers import Integral
from typing import Any

from puzzlewidgets.core import Position
from puzzlewidgets.core.state_graph import StateGraph
from puzzlewidgets.core.words import plural
from puzzlewidgets.lesson.boards import Seed, examples
from puzzlewidgets.lesson.call import OTHER_BOARD, Call, plays_from
from puzzlewidgets.lesson.marking import SEARCH, Marking, StudentFunction, Wrong
from puzzlewidgets.lesson.student_code import brief
from puzzlewidgets.match3 import Move

EARLY = "There is a return inside the loop, which ends the function before the loop is done."
LENGTHS = range(4)  # of the sequences of moves that are counted


def check_neighbors(
    neighbors: StudentFunction, *, strict: bool = False, seed: Seed = None, borrow: bool = True
) -> None:
    """Check a student's function that lists the boards one move away.

    Parameters
    ----------
    neighbors : function
        `neighbors(board)` must return the set of those boards.
    strict : bool
        Raise AssertionError for a wrong or missing answer, as nbgrader needs.
    seed : int or str, optional
        Chooses other boards to try first. A student's name will do.
    borrow : bool
        If False, an answer that calls the library's searches or `lower_bound` is wrong.

    Returns
    -------
    None
        It prints the verdict, and shows the board on which a wrong answer fails.

    Examples
    --------
    >>> from puzzlewidgets import lesson
    >>> lesson.check_neighbors(lambda board: {board.play(move) for move in board.moves()})
    ✓ Right. ...
    """
    tests = examples(seed)
    praise = "Right. Those are its neighbors in the graph."
    with Marking(neighbors, praise, strict, borrow) as marking:
        for board, graph, _ in tests:
            found = _boards(marking.call(board, board), marking.last_call)
            expected = set(graph[board])
            if found - expected:
                extra = min(found - expected, key=str)
                tip = _why_stray(extra, board, graph, marking.last_call)
                boards = {"From here": board, "no move leads here": extra}
                raise Wrong(f"No single move leads from {board} to {extra}. {tip}", boards)
            if expected - found:
                missing = min(expected - found, key=str)
                tip = _why_missing(missing, [board], marking.last_call, "Try every move.")
                raise Wrong(
                    f"{board} has {plural(len(expected), 'neighbor')}, and you give "
                    f"{len(found)}. {tip}",
                    {"From here": board, "you miss this": missing},
                )


def check_layer(
    next_layer: StudentFunction, *, strict: bool = False, seed: Seed = None, borrow: bool = True
) -> None:
    """Check a student's function that finds the next layer of a breadth-first search.

    Parameters
    ----------
    next_layer : function
        `next_layer(layer, seen)` must return the set of boards that are one move from a board in
        `layer`, and not in `seen`.
    strict : bool
        Raise AssertionError for a wrong or missing answer, as nbgrader needs.
    seed : int or str, optional
        Chooses other boards to try first. A student's name will do.
    borrow : bool
        If False, an answer that calls the library's searches or `lower_bound` is wrong.

    Returns
    -------
    None
        It prints the verdict, and shows the board on which a wrong answer fails.

    Examples
    --------
    >>> from puzzlewidgets import lesson
    >>> def next_layer(layer, seen):
    ...     return set()
    >>> lesson.check_layer(next_layer)
    ✗ ...
    """
    tests = examples(seed)
    praise = "Right. Call it again and again, and you have a breadth-first search."
    every_move = "Take every move of every board in the layer."
    with Marking(next_layer, praise, strict, borrow) as marking:
        for board, graph, _ in tests:
            layer, seen = {board}, {board}
            for depth in 1, 2, 3:
                expected = {after for at in layer for after in graph[at] if after not in seen}
                if not expected:
                    break
                returned = marking.call(board, set(layer), set(seen), work=SEARCH)
                found = _boards(returned, marking.last_call)
                where = f"Your layer {depth} of {board}"
                if old := found & seen:
                    repeated = plural(len(old), "board")
                    raise Wrong(f"{where} has {repeated} seen before. Leave those out.")
                if found - expected:
                    extra = min(found - expected, key=str)
                    boards = {"The start": board, f"Not in layer {depth}": extra}
                    raise Wrong(
                        f"{where} has {extra}, but no move leads there from layer {depth - 1}.",
                        boards,
                    )
                if expected - found:
                    missing = min(expected - found, key=str)
                    tip = _why_missing(missing, layer, marking.last_call, every_move)
                    raise Wrong(
                        f"{where} has {len(found)} of its {plural(len(expected), 'board')}. {tip}",
                        {"The start": board, f"Missing from layer {depth}": missing},
                    )
                layer, seen = expected, seen | expected


def check_lines(
    count_lines: StudentFunction, *, strict: bool = False, seed: Seed = None, borrow: bool = True
) -> None:
    """Check a student's function that counts sequences of moves.

    Parameters
    ----------
    count_lines : function
        `count_lines(board, n)` must return the number of different sequences of `n` legal moves.
    strict : bool
        Raise AssertionError for a wrong or missing answer, as nbgrader needs.
    seed : int or str, optional
        Chooses other boards to try first. A student's name will do.
    borrow : bool
        If False, an answer that calls the library's searches or `lower_bound` is wrong.

    Returns
    -------
    None
        It prints the verdict, and shows the board on which a wrong answer fails.

    Examples
    --------
    >>> from puzzlewidgets import lesson
    >>> def count_lines(board, n):
    ...     return len(board.moves()) ** n
    >>> lesson.check_lines(count_lines)
    ✗ ...
    """
    tests = examples(seed)
    praise = "Right. A search with no visited set has to try all those sequences."
    with Marking(count_lines, praise, strict, borrow) as marking:
        for board, graph, _ in tests:
            layers = _sequence_ends(board, graph)
            for n in LENGTHS:
                found = _count(marking, board, n)
                total = layers[n].total()
                if found != total:
                    raise Wrong(
                        f"{board} has {plural(total, 'sequence')} of {plural(n, 'move')}, and "
                        f"you count {found}. {_why_miscounted(marking, board, n, layers)}"
                    )


def _boards(found: Any, call: Call) -> set[Position]:
    if found is None:
        raise Wrong("Your function returns None, and not a set of boards.")
    if isinstance(found, Position):
        tip = ""
        if call.returned_inside_loop():
            tip = EARLY
        elif len(call.plays) == 1:
            tip = "It played one move and stopped, as it would with a return inside the loop."
        raise Wrong(f"Return a set of boards, not one board. {tip}")
    is_collection = isinstance(found, set | frozenset | list | tuple)
    if is_collection and all(isinstance(item, Position) for item in found):
        return set(found)
    has_moves = is_collection and any(isinstance(item, Move) for item in found)
    tip = "Those are moves. Playing a move gives a board." if has_moves else ""
    raise Wrong(f"Return a set of boards, not {brief(found)}. {tip}")


def _why_stray(extra: Position, board: Position, graph: StateGraph, call: Call) -> str:
    sources = {source for source, _ in call.plays}
    if sources - graph.keys():
        return OTHER_BOARD
    if sources - {board}:
        return "It played moves from other boards too. Play each move from the same board."
    if extra == board:
        return "That is the board itself. play leaves a board as it is, and returns the new one."
    return ""


def _why_missing(missing: Position, sources: Collection[Position], call: Call, task: str) -> str:
    """Why a board one move from the sources is not in the answer."""
    if call.returned_inside_loop():
        return EARLY
    moves = plays_from(sources)
    unplayed = call.unplayed(sources)
    for source, move in moves:
        if (source, move) not in unplayed and source.play(move) == missing:
            return f"It played the move that leads to {missing}, but did not return that board."
    played = len(moves) - len(unplayed)
    return f"It played {played} of the {plural(len(moves), 'move')}. {task}"


def _sequence_ends(board: Position, graph: StateGraph) -> list[Counter[Position]]:
    """For each length, how many sequences of moves end at each board."""
    layers = [Counter([board])]
    for _ in LENGTHS[1:]:
        layers.append(Counter(after for at in layers[-1].elements() for after in graph[at]))
    return layers


def _count(marking: Marking, board: Position, n: int) -> Any:
    marking.asked = f"n is {n}. "
    found = marking.call(board, board, n, work=SEARCH)
    if not isinstance(found, Integral | float):
        raise Wrong(f"{marking.asked}Return the number of sequences, not {brief(found)}.")
    return found


def _why_miscounted(
    marking: Marking, board: Position, n: int, layers: list[Counter[Position]]
) -> str:
    if n == 0:
        return "There is exactly one sequence of 0 moves: the empty one."
    call = marking.last_call
    if call.returned_inside_loop():
        return EARLY
    # One count could match a slip by chance, so those of every length must.
    with suppress(Wrong):
        counts = [_count(marking, board, length) for length in LENGTHS]
        for advice, mistaken in _mistaken_counts(layers).items():
            if counts[1:] == mistaken[1:]:
                return advice
    legal = len(board.moves())
    unplayed = len(call.unplayed([board]))
    if 0 < unplayed < legal:
        return f"It played only {legal - unplayed} of the {legal} first moves."
    if n == 1 and not unplayed:
        return "It played every one of those moves, so look at how it adds up their counts."
    return ""


def _mistaken_counts(layers: list[Counter[Position]]) -> dict[str, list[int]]:
    """The counts for each length that known slips give, under the advice for each."""
    totals = [layer.total() for layer in layers]
    wins = [sum(count for at, count in layer.items() if at.solved) for layer in layers]
    return {
        "You counted the shorter sequences too.": list(accumulate(totals)),
        "You counted the shorter sequences too, except the empty one.": [
            total - 1 for total in accumulate(totals)
        ],
        "You counted boards. Two sequences that reach the same board count as two.": [
            len(layer) for layer in layers
        ],
        "A sequence that wins sooner has fewer than n moves, so it does not count.": [
            totals[n] + sum(wins[:n]) for n in LENGTHS
        ],
        "Each move leads to another board, which has its own number of moves.": [
            totals[1] ** n for n in LENGTHS
        ],
        "You counted the sequences that are one move shorter.": [1, *totals[:-1]],
    }
