"""The checks of whole searches: breadth-first and A*."""

import math
from typing import Any

from puzzlewidgets.core import Position
from puzzlewidgets.core.state_graph import depths
from puzzlewidgets.core.steps import Heuristic
from puzzlewidgets.core.words import plural
from puzzlewidgets.lesson import search_advice as advice
from puzzlewidgets.lesson.boards import Example, Seed, examples, guided
from puzzlewidgets.lesson.call import OTHER_BOARD, Call
from puzzlewidgets.lesson.marking import SEARCH, Crashed, Marking, StudentFunction, Unending, Wrong
from puzzlewidgets.lesson.search_recorder import SearchRecorder
from puzzlewidgets.lesson.student_code import brief
from puzzlewidgets.lesson.student_errors import mishap, slip_behind, students_places

REPEATS = 3  # how often a clumsy but right search may expand the same board


def check_bfs(
    bfs: StudentFunction, *, strict: bool = False, seed: Seed = None, borrow: bool = True
) -> None:
    """Check a student's breadth-first search on real boards.

    Parameters
    ----------
    bfs : function
        `bfs(board)` must return a shortest list of moves that wins, or None if there is none.
        It must not expand any board more than three times.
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
    >>> lesson.check_bfs(lambda board: None)
    ✗ You return None for .RR/.BB/.BR, which is won in 3 moves. It never played a move.
    """
    tests = examples(seed)
    praise = "Right. Your search finds shortest solutions, and knows when there is none."
    with Marking(bfs, praise, strict, borrow) as marking:
        for example in tests:
            recorder = _search(marking, example, None)
            _refuse_repeats(recorder, recorder.most_expansions, REPEATS, None)


def check_astar(
    astar: StudentFunction, *, strict: bool = False, seed: Seed = None, borrow: bool = True
) -> None:
    """Check a student's A* search on real boards.

    Parameters
    ----------
    astar : function
        `astar(board, h)` must return a shortest list of moves that wins, or None if there is none.
        It must not expand a board that the heuristic `h` rules out. It may expand a board again
        after finding a shorter way to it. `h` can be 0 for a board that is not won.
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
    >>> lesson.check_astar(lambda board, h: None)
    ✗ You return None ...
    """
    tests = list(guided(seed))
    praise = "Right. Your search finds shortest solutions, and skips what the heuristic rules out."
    with Marking(astar, praise, strict, borrow) as marking:
        for example, h in tests:
            try:
                recorder = _search(marking, example, h)
            except Crashed as crash:
                if helper := _misread_by(crash.error, marking):
                    remark = (
                        f"That was inside {helper}, which cannot read this match-3 board. The "
                        "check gives your search an h that can."
                    )
                    raise Wrong(mishap(crash.error, remark)) from None
                raise
            # A shorter way to a board is a good reason to expand it again.
            _refuse_repeats(recorder, advice.most_at_one_depth(recorder), REPEATS, h)
            _refuse_repeats(recorder, recorder.most_expansions, 2 * REPEATS, h)
            _refuse_waste(recorder, example, h)


def _search(marking: Marking, example: Example, h: Heuristic | None) -> SearchRecorder:
    """Watch the search on one board. Raises Wrong unless its answer is right."""
    board = example.board
    arguments = (board, h) if h else (board,)
    recorder = marking.record_search(board)
    try:
        moves = marking.call(board, *arguments, work=SEARCH)
    except Unending:
        if seen := advice.why_endless(recorder, h):
            raise Unending(seen) from None
        raise
    fault = _fault(moves, recorder, example, h, marking.last_call)
    if fault and any(source not in example.graph for source, _ in marking.last_call.plays):
        raise Wrong(f"Your search for {board} plays moves on another board. {OTHER_BOARD}")
    if fault:
        raise Wrong(fault)
    return recorder


def _fault(
    moves: Any, recorder: SearchRecorder, example: Example, h: Heuristic | None, call: Call
) -> str:
    """What is wrong with the answer; empty if it is right."""
    board = example.board
    fewest = example.to_win.get(board)
    if fewest is None and moves is None:
        return ""
    if fewest is None:
        return (
            f"Nothing wins from {board}, but you return {brief(moves)}. Return None when there "
            "is no win."
        )
    if moves is None:
        return (
            f"You return None for {board}, which is won in {plural(fewest, 'move')}. "
            f"{advice.why_none(recorder, call)}"
        )
    if fault := advice.fault_in(moves, recorder):
        return fault
    if len(moves) > fewest:
        return (
            f"Your solution for {board} has {len(moves)} moves, but {fewest} are enough. "
            f"{advice.why_too_long(recorder, fewest, h)}"
        )
    return ""


def _refuse_repeats(
    recorder: SearchRecorder, times: int, allowed: int, h: Heuristic | None
) -> None:
    if times > allowed:
        raise Wrong(
            f"Your answer for {recorder.root.position} is right, but you expanded the same board "
            f"{times} times. {advice.why_repeated(recorder, h)}"
        )


def _refuse_waste(recorder: SearchRecorder, example: Example, h: Heuristic) -> None:
    depth = depths(example.graph)
    fewest = example.to_win.get(example.board, math.inf)
    wasted = [board for board in recorder.expansions if depth[board] + h(board) > fewest]
    if wasted:
        raise Wrong(
            f"Your solution for {example.board} is right, but you expanded "
            f"{plural(len(wasted), 'board')} that h shows to be on no shortest solution. "
            f"{advice.why_wasteful(recorder, h)}"
        )


def _misread_by(error: BaseException, marking: Marking) -> str:
    """The name of a helper that took the board for another puzzle's; empty if there is none."""
    lacks_field = isinstance(error, AttributeError) and isinstance(error.obj, Position)
    has_method_instead = "'method' object" in str(error) and not slip_behind(error)
    # Comprehensions and lambdas have frames of their own, named in angle brackets.
    codes = [frame.f_code for frame, _ in students_places(error)]
    functions = [code for code in codes if not code.co_name.startswith("<")]
    if not (lacks_field or has_method_instead) or not functions:
        return ""
    innermost = functions[-1]
    if innermost is marking.last_call.code or innermost.co_argcount != 1:
        return ""
    return innermost.co_name
