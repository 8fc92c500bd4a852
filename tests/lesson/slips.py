"""Model-written slips that look alike from their results, each with the words that are true of it.

Within an exercise, no slip may get the words of another.
"""

from tests.lesson import bank
from tests.lesson.course import edited

TESTS_THE_START = """
def bfs(board):
    queue, seen = deque([(board, [])]), {board}
    while queue:
        current, moves = queue.popleft()
        if board.solved:
            return moves
        for move in current.moves():
            if (after := current.play(move)) not in seen:
                seen.add(after)
                queue.append((after, [*moves, move]))
    return None
"""
DROPS_THE_UNION = """
def next_layer(layer, seen):
    new = set()
    for board in layer:
        new.union({board.play(move) for move in board.moves()} - seen)
    return new
"""
JOIN = "queue.append((after, [*path, move]))"
BEST = "if after not in best or depth < best[after]"
TAKES_A_WIN_EARLY = edited("astar", "if after not", bank.EARLY_WIN + "if after not")

SLIPS = {
    "neighbors": {
        "return inside the loop": [bank.LOOP.replace("    return", "        return")],
        "did not return that board": [
            bank.LOOP.replace("found.add(board.play(move))", "found = {board.play(move)}"),
            bank.LOOP.replace("found.add(board.play(move))", "found | {board.play(move)}"),
        ],
        "It played 1 of the 4 moves": ["lambda b: {b.play(move) for move in b.moves()[:1]}"],
        "Those are moves": ["lambda b: set(b.moves())"],
        "Return a set of boards, not {'": ["lambda b: {str(b.play(move)) for move in b.moves()}"],
        "from the same board": [
            "lambda b: {x.play(m) for x in map(b.play, b.moves()) for m in x.moves()}"
        ],
    },
    "next_layer": {
        "return inside the loop": [bank.LAYER_LOOP.replace("    return", "        return")],
        "did not return that board": [
            DROPS_THE_UNION,
            DROPS_THE_UNION.replace("new.union", "new = set"),
            bank.LAYER_LOOP.replace("not in seen", "in seen"),
            bank.LAYER_LOOP.replace("if after not", "seen.add(after)\n            if after not"),
        ],
        "every move of every board": [
            "lambda layer, seen: neighbors(min(layer, key=str)) - seen",
            "lambda layer, seen: {b.play(b.moves()[0]) for b in layer} - seen",
        ],
    },
    "count_lines": {
        "return inside the loop": [bank.COUNT_LOOP.replace("    return t", "        return t")],
        "how it adds up": [
            bank.COUNT_LOOP.replace("+=", "="),
            bank.COUNT_LOOP.replace("total += count_lines", "count_lines"),
            edited("count_lines", "sum(", "max("),
        ],
        "one move shorter": [edited("count_lines", "n == 0", "n <= 1")],
        "only 3 of the 4 first moves": [edited("count_lines", "moves()", "moves()[1:]")],
        "shorter sequences too": [edited("count_lines", "return sum", "return 1 + sum")],
    },
    "bfs": {
        "only after the loop": [
            edited("bfs", "    return None", "        return None"),
            edited("bfs", JOIN, f"{JOIN}\n            return None"),
        ],
        "only ever asked whether the start is solved": [TESTS_THE_START],
        "never asked whether any board": [
            edited("bfs", "board.solved", "board == []"),
            edited("bfs", "board.solved", "board.stacks == ''"),
        ],
        "did not return the moves": [
            edited("bfs", "return path", "break"),
            edited("bfs", "return path", "return path.reverse()"),
        ],
        "went on searching": [edited("bfs", "return path", "found = path")],
        "never played a move.": [
            edited(
                "bfs", "if board.solved", "if board in visited: continue\n        if board.solved"
            ),
            edited("bfs", "while queue", "while not queue"),
        ],
        "It expanded only the start": [
            edited("bfs", "not in visited", "in visited"),
            edited("bfs", JOIN, "pass"),
            edited("bfs", JOIN, "children = [after]"),
            edited("bfs", "if after not in", "visited.add(after)\n            if after not in"),
            edited("bfs", "if after not in", "if board not in"),
        ],
        "It played only": [
            edited("bfs", JOIN, f"{JOIN}\n                break"),
            edited("bfs", "board.moves()", "board.moves()[:1]"),
        ],
        "not the newest": [
            edited("bfs", "popleft()", "pop()"),
            edited("bfs", "queue.append", "queue.appendleft"),
        ],
        "circles": [
            edited("bfs", "visited.add(after)", "pass"),
            edited("bfs", "if after not in visited", "if True"),
        ],
        "not one from another cell": [
            edited("bfs", "queue, visited", f"board = pw.match3.parse({text!r}); queue, visited")
            for text in (".RR/.BB/.BR", "RG.RG.B")
        ],
        "ever leave the queue": [edited("bfs", "queue.popleft()", "queue[0]")],
        "backwards": [edited("bfs", "return path", "return path[::-1]")],
        "last move": [edited("bfs", "return path", "return path[:-1]")],
        "first move": [edited("bfs", "return path", "return path[1:]")],
        "its own list of all the moves": [
            edited("bfs", JOIN, "path.append(move); queue.append((after, path))"),
            edited("bfs", JOIN, "path = [*path, move]; queue.append((after, path))"),
            edited("bfs", "[*path, move]", "[move]"),
        ],
        "found the win by then": [edited("bfs", "return path", "while path: pass")],
        "as in moves()": [
            edited("bfs", "board.moves()", "board.moves"),
            edited("bfs", "for move in board.moves()", "for move in range(len(board.moves))"),
        ],
        "as in popleft()": [edited("bfs", "popleft()", "popleft")],
        "each item a pair": [edited("bfs", "[(board, [])]", "[board, []]")],
    },
    "astar": {
        "on the heap again only when you find a shorter way": [
            edited("astar", "depth < best", "depth <= best"),
            edited("astar", BEST, "if True"),
            edited("astar", "best[after] = depth", "pass"),
            bank.CLOSED_SET.replace("if at not in closed", "if True"),
            bank.BY_TEXT.replace("if text not in done", "if True"),
            edited("astar", BEST, "if after not in best", "best[after] =", "best[position] ="),
        ],
        "The lowest sum must go first": [
            edited("astar", "depth + guess", "guess"),
            edited("astar", "depth + guess", "depth"),
            edited("astar", "depth + guess", "depth - guess"),
            edited("astar", "h(after)", "h(position)"),
            edited("astar", "h(after)", "3 * h(after)"),
            edited("astar", "h(after)", "2 * h(after)"),
        ],
        "A win must wait its turn": [
            TAKES_A_WIN_EARLY,
            TAKES_A_WIN_EARLY.replace("guess, next(order)", "guess, -next(order)"),
            edited("astar", "h(after)", "1.25 * h(after)"),
        ],
        "must get its turn too": [edited("astar", " or depth < best[after]", "")],
        "went on searching": [edited("astar", "if position.solved", "if start.solved")],
        "cannot read this match-3 board": [
            edited("astar", "h(after)", "crow(after)"),
            edited("astar", "h(after)", "misplaced(after)"),
            bank.CLOSED_SET.replace("h(at.play(move))", "walk(at.play(move))"),
        ],
        "as in moves()": [edited("astar", "position.moves()", "position.moves")],
        "Put a counter": [edited("astar", "next(order), ", "", "_, _, ", "_, ")],
    },
}
