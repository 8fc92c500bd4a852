"""What a student's search was seen to do wrong, in a sentence or two.

Many slips give the same wrong answer. So each sentence rests on the watched steps, and where those
show nothing, the advice is empty.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from puzzlewidgets.core import Position
from puzzlewidgets.core.steps import Heuristic, Node, Step
from puzzlewidgets.core.words import plural
from puzzlewidgets.lesson.call import Call
from puzzlewidgets.lesson.search_recorder import SearchRecorder
from puzzlewidgets.lesson.student_code import brief

# Past either limit, a search is stopped as endless.
MOST_EXPANSIONS = 20  # of one board
MOST_REPLAYS = 1_000  # of the start's moves, while no other board is expanded


def is_hopeless(recorder: SearchRecorder) -> bool:
    return recorder.most_expansions > MOST_EXPANSIONS or _is_stuck(recorder)


def fault_in(moves: Any, recorder: SearchRecorder) -> str:
    """Why what a function returned is not a list of moves that wins; empty if it is one."""
    if (
        not hasattr(moves, "__len__")
        or isinstance(moves, str | set | dict)
        or _has_positions(moves)
    ):
        return f"Return a list of moves, not {brief(moves)}."
    start = position = recorder.root.position
    for number, move in enumerate(moves, 1):
        try:
            position = position.play(move)
        except (ValueError, TypeError, LookupError) as error:
            fault = f"Move {number} of your answer for {start} fails: {error}"
            return f"{fault} {_why_no_win(list(moves), recorder)}".rstrip()
    if position.solved:
        return ""
    if len(moves) == 0:
        return f"Your list of moves is empty, but {start} is not won. Is a move missing?"
    fault = f"Your moves for {start} end at {position}, which is not won."
    return f"{fault} {_why_no_win(list(moves), recorder)}".rstrip()


def why_none(recorder: SearchRecorder, call: Call) -> str:
    """Why it returned None for a board that can be won."""
    if len(recorder.first) == 1:  # it met only the start
        return "It never played a move."
    win = recorder.nearest_win()
    if win and win.position in recorder.tested:
        seen = "It reached the empty board and asked whether it is solved"
        if win.position in recorder.expansions:
            return f"{seen}, but then went on searching."
        return f"{seen}, but did not return the moves that led there."
    if win and win.position in recorder.expansions:
        return _unnoticed(recorder)
    if advice := _left_in_queue(recorder, call):
        return advice
    if win:
        return _unnoticed(recorder)
    if advice := _untried_moves(recorder, list(recorder.children)):
        return advice
    return _never_expanded(recorder)


def why_too_long(recorder: SearchRecorder, fewest: int, h: Heuristic | None) -> str:
    """Why the solution that it returned is not a shortest one."""
    if advice := _out_of_order(recorder, h):
        return advice
    if advice := _dropped_shortcut(recorder):
        return advice
    win = recorder.nearest_win()
    if h and win:
        advice = _won_out_of_turn(recorder, win, h)
        if advice:
            return advice
    if win and win.depth == fewest:
        return (
            f"It did reach the empty board in {plural(fewest, 'move')}, but it returned a "
            "different solution."
        )
    finished = list(recorder.children)[:-1]  # a win may end the last expansion early
    return _untried_moves(recorder, finished)


def why_wasteful(recorder: SearchRecorder, h: Heuristic) -> str:
    """Why an A* expanded boards that `h` rules out."""
    if advice := _out_of_order(recorder, h):
        return advice
    if recorder.nearest_win():
        return "It went on after it had reached the empty board."
    return ""


def why_repeated(recorder: SearchRecorder, h: Heuristic | None) -> str:
    """Why it expanded one board many times."""
    circles = any(map(_is_return_visit, recorder.children))
    if h:
        seen = "It goes round in circles. " if circles else ""
        return f"{seen}Put a board on the heap again only when you find a shorter way to it."
    if circles:
        return "It goes round in circles: keep a set of visited boards, and skip those."
    return "Mark a board as visited when it joins the queue."


def why_endless(recorder: SearchRecorder, h: Heuristic | None) -> str:
    if _is_stuck(recorder):
        return (
            f"It plays the moves of {recorder.root.position} again and again, and no others. Does "
            "that board ever leave the queue? queue[0] only looks at it."
        )
    if recorder.most_expansions > MOST_EXPANSIONS:
        why = why_repeated(recorder, h)
        return f"It had expanded one board {recorder.most_expansions} times. {why}"
    win = recorder.nearest_win()
    if win and win.position in recorder.tested:
        return "It had found the win by then, so look at what it does after that."
    if recorder.replays > MOST_REPLAYS:
        return "It plays the same moves from the same boards again and again."
    return ""


def most_at_one_depth(recorder: SearchRecorder) -> int:
    """The most times that it expanded a board after the same number of moves."""
    counts = Counter((node.position, node.depth) for node in recorder.children)
    return max(counts.values(), default=0)


def _why_no_win(moves: list[Any], recorder: SearchRecorder) -> str:
    """How a sequence of moves differs from a solution; empty if that is not evident."""
    win = recorder.nearest_win()
    if _wins(recorder.root.position, reversed(moves)):
        return "Your list is backwards: the same moves win in the opposite order."
    if win is None:
        return ""
    given = [str(move) for move in moves]
    found = [str(move) for move in win.path()]
    if given == found[:-1]:
        return "The last move of the win that your search found is missing."
    if given == found[1:]:
        return "The first move of the win that your search found is missing."
    if len(moves) != len(found):
        return (
            f"Your search reached a win in {plural(len(found), 'move')}, but your answer has "
            f"{len(moves)}. Give each board its own list of all the moves that led to it."
        )
    return ""


def _wins(position: Position, moves: Iterable[Any]) -> bool:
    try:
        for move in moves:
            position = position.play(move)
    except (ValueError, TypeError, LookupError):
        return False
    return position.solved


def _has_positions(moves: Any) -> bool:
    return any(isinstance(item, Position) for item in moves)


def _is_stuck(recorder: SearchRecorder) -> bool:
    return recorder.expanded == 1 and recorder.replays > MOST_REPLAYS


def _unnoticed(recorder: SearchRecorder) -> str:
    if not recorder.tested:
        return "It reached the empty board, but never asked whether any board is solved."
    asked = "it never asked whether that board is solved"
    if recorder.tested == {recorder.root.position}:
        asked = "it only ever asked whether the start is solved"
    return f"It reached the empty board without noticing: {asked}."


def _left_in_queue(recorder: SearchRecorder, call: Call) -> str:
    for name, boards in call.queues().items():
        # A list that holds expanded boards is more likely the visited ones.
        if boards and not any(board in recorder.expansions for board in boards):
            return (
                f"It stopped with {plural(len(boards), 'board')} still in `{name}`. Give up only "
                "after the loop has tried them all."
            )
    return ""


def _untried_moves(recorder: SearchRecorder, nodes: list[Node]) -> str:
    for node in nodes:
        played = len(recorder.children[node])
        legal = len(node.position.moves())
        if played < legal:
            return f"It played only {played} of the {legal} moves of {node.position}."
    return ""


def _never_expanded(recorder: SearchRecorder) -> str:
    left = [board for board in recorder.first if board not in recorder.expansions]
    if not left:
        return ""
    expanded = (
        "only the start" if recorder.expanded == 1 else plural(len(recorder.expansions), "board")
    )
    return (
        f"It expanded {expanded}, and never played a move from {plural(len(left), 'other board')} "
        f"that it met, such as {left[0]}. Follow that board through your code."
    )


def _out_of_order(recorder: SearchRecorder, h: Heuristic | None) -> str:
    def cost(board: Position, depth: int) -> float:
        return depth + h(board) if h else depth

    for board, depth, waiting in _choices(recorder):
        costs = {other: cost(other, moves) for other, moves in waiting.items()}
        best = min(costs, key=costs.__getitem__, default=None)
        if best is None or costs[best] >= cost(board, depth):
            continue
        if h:
            return (
                f"It expanded {board} (moves so far + h = {depth} + {h(board)}) before {best} "
                f"({waiting[best]} + {h(best)}). The lowest sum must go first. Check the sum that "
                "each board gets, and which board you take from the heap."
            )
        seen = (
            f"It expanded {board}, {plural(depth, 'move')} from the start, ahead of {best}, which "
            f"is {plural(waiting[best], 'move')} from it."
        )
        if _dives(recorder):
            return f"{seen} Take the oldest board from the queue, not the newest."
        return seen
    return ""


def _won_out_of_turn(recorder: SearchRecorder, win: Node, h: Heuristic) -> str:
    """Returning a win as it is met and giving h extra weight look the same, so both are named."""
    for seen in recorder.seen:
        board, depth = seen.node.position, seen.node.depth
        if board not in recorder.expansions and depth + h(board) < win.depth:
            return (
                f"It stopped while {board} was still waiting, with a lower sum (moves so far + h = "
                f"{depth} + {h(board)}). A win must wait its turn too. Order the heap by exactly "
                "that sum, and test for a win only when you take a board from the heap."
            )
    return ""


def _dives(recorder: SearchRecorder) -> bool:
    """Whether it always expanded a deepest board, as a stack makes it do."""
    return all(
        depth >= max(waiting.values(), default=0) for _, depth, waiting in _choices(recorder)
    )


def _choices(recorder: SearchRecorder) -> Iterator[tuple[Position, int, dict[Position, int]]]:
    """Each board as it is first expanded, its least depth so far, and the others that wait.

    A waiting board has the depth at which it was first met, since a later way may be dropped.
    """
    least = {recorder.root.position: 0}
    waiting = dict(least)
    for seen in recorder.seen:
        board, depth = seen.node.position, seen.node.depth
        if seen.step is Step.EXPAND:
            if board in waiting:
                del waiting[board]
                yield board, least[board], waiting
        elif board in least:
            least[board] = min(least[board], depth)
        elif not board.solved:
            least[board] = waiting[board] = depth


def _dropped_shortcut(recorder: SearchRecorder) -> str:
    used: dict[Position, int] = {}
    for node in recorder.children:
        used[node.position] = min(node.depth, used.get(node.position, node.depth))
    for seen in recorder.seen:
        board, depth = seen.node.position, seen.node.depth
        if depth < used.get(board, 0):
            return (
                f"It found a shorter way to {board}, of {plural(depth, 'move')}, but expanded that "
                f"board only at depth {used[board]}. A shorter way must get its turn too."
            )
    return ""


def _is_return_visit(node: Node) -> bool:
    """Whether the moves to a node have passed through its board before."""
    earlier = node.parent
    while earlier and earlier.position != node.position:
        earlier = earlier.parent
    return earlier is not None
