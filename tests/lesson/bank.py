"""Answers as students might write them. A wrong one comes with words that its advice must hold."""

from tests.lesson.course import edited

LOOP = """
def neighbors(board):
    found = set()
    for move in board.moves():
        found.add(board.play(move))
    return found
"""
LAYER_LOOP = """
def next_layer(layer, seen):
    found = set()
    for board in layer:
        for after in neighbors(board):
            if after not in seen:
                found.add(after)
    return found
"""
COUNT_BY_LIST = """
def count_lines(board, n):
    boards = [board]
    for _ in range(n):
        boards = [at.play(move) for at in boards for move in at.moves()]
    return len(boards)
"""
COUNT_LOOP = """
def count_lines(board, n):
    if n == 0:
        return 1
    total = 0
    for move in board.moves():
        total += count_lines(board.play(move), n - 1)
    return total
"""
BY_NEIGHBORS = """
def bfs(start):
    queue, parents = deque([start]), {start: None}
    while queue:
        board = queue.popleft()
        if board.solved:
            path = []
            while before := parents[board]:
                path.insert(0, next(m for m in before.moves() if before.play(m) == board))
                board = before
            return path
        for after in neighbors(board) if neighbors(board) else ():
            if after not in parents:
                parents[after] = board
                queue.append(after)
"""
BY_LAYERS = """
def bfs(board):
    layers, seen = [{board}], {board}
    while not (wins := [at for at in layers[-1] if not any(at.stacks)]):
        layers.append(next_layer(layers[-1], seen))
        seen |= layers[-1]
        if not layers[-1]:
            return None
    path, board = [], wins[0]
    for layer in layers[-2::-1]:
        board, move = next((at, m) for at in layer for m in at.moves() if at.play(m) == board)
        path.append(move)
    return path[::-1]
"""
BY_REPLAY = """
def bfs(start):
    def end(path):
        return end(path[:-1]).play(path[-1]) if path else start
    paths, seen = [()], [str(start)]
    for path in paths:
        for move in end(path).moves():
            if (after := end((*path, move))).solved:
                return (*path, move)
            if str(after) not in seen:
                seen.append(str(after))
                paths.append((*path, move))
"""
MARKS_LATE = """
def bfs(board):
    queue, visited = [(board, [])], set()
    while queue:
        board, path = queue.pop(0)
        if board.solved:
            return path
        if board in visited:
            continue
        visited.add(board)
        moves = [m for m in board.moves() if board.play(m) not in visited]
        queue += [(board.play(m), path + [m]) for m in moves]
"""
BLOCKING = """
from queue import Queue
def bfs(board):
    Queue().get()
"""
SWALLOWS = """
def bfs(board):
    while True:
        try:
            while True:
                try:
                    sorted(range(3))
                except:
                    pass
        except BaseException:
            continue
"""
CLOSED_SET = """
def astar(start, h):
    frontier, closed = [(h(start), start, [])], set()
    while frontier:
        frontier.sort(key=lambda item: item[0])
        _, at, path = frontier.pop(0)
        if at.solved:
            return path
        if at not in closed:
            closed.add(at)
            for move in at.moves():
                frontier.append((len(path) + 1 + h(at.play(move)), at.play(move), path + [move]))
"""
BY_TREE = """
def astar(start, h):
    cost, parents, waiting = {start: 0}, {}, [start]
    while waiting:
        at = min(waiting, key=lambda board: cost[board] + h(board))
        waiting.remove(at)
        if not "".join(at.stacks):
            path = []
            while at in parents:
                at, move = parents[at]
                path.append(move)
            return path[::-1]
        for move in at.moves():
            if cost[at] + 1 < cost.get(after := at.play(move), math.inf):
                cost[after], parents[after] = cost[at] + 1, (at, move)
                waiting.append(after)
"""
BY_TEXT = """
def astar(start, h):
    heap, done = [(h(start), str(start), [])], set()
    while heap:
        _, text, path = heapq.heappop(heap)
        if (at := pw.match3.parse(text)).solved:
            return path
        if text not in done:
            done.add(text)
            for move in at.moves():
                after = at.play(move)
                heapq.heappush(heap, (len(path) + 1 + h(after), str(after), [*path, move]))
"""
EARLY_WIN = "if after.solved:\n                return [*path, move]\n            "
BY_INDEX = "for move in [board.moves()[i] for i in range(len(board.moves()))]"
WHILE = "def {}(*_):\n    while True: pass"
ROWS, COLUMNS = "abs(m.spot[0] - EXIT[0])", "abs(m.spot[1] - EXIT[1])"
TILE_MOVES = "sum({} for x in {!r} for a, b in [(t.spot(x), Tiles(GOAL).spot(x))])"

RIGHT = {
    "neighbors": [
        edited("neighbors"),
        LOOP,
        "lambda b: [b.play(move) for move in b.moves()]",
        "lambda b: frozenset(map(b.play, b.moves()))",
        "lambda b: tuple(b.play(b.moves()[i]) for i in range(len(b.moves())))",
    ],
    "next_layer": [
        edited("next_layer"),
        LAYER_LOOP,
        LAYER_LOOP.replace("found.add(after)", "found.add(after); seen.add(after)"),
        "lambda layer, seen: set.union(*map(neighbors, layer)) - seen",  # fails on an empty layer
        "lambda layer, seen: [x for b in layer for x in neighbors(b) if x not in seen]",
    ],
    "count_lines": [
        edited("count_lines"),
        COUNT_LOOP,
        COUNT_BY_LIST,
        edited(
            "count_lines",
            "n == 0:\n        return 1",
            "n < 2:\n        return len(board.moves()) ** n",
        ),
        "import functools\n@functools.cache\n" + edited("count_lines"),
    ],
    "bfs": [
        edited("bfs"),
        edited("bfs", "for move in board.moves()", BY_INDEX),
        edited("bfs", "if after not in", EARLY_WIN + "if after not in"),
        BY_NEIGHBORS,
        BY_LAYERS,
        BY_REPLAY,
        MARKS_LATE,
        edited("bfs", "board.play(move)", "__import__('copy').deepcopy(board).play(move)"),
    ],
    "bound": [
        edited("bound"),
        edited("bound", "return best", "return max(1, best)"),
        edited("bound", "return best", "return best / 2"),
        edited(
            "bound",
            "    return best",
            "        if len(columns) < 3: return math.inf\n    return best",
        ),
        "lambda board: board.lower_bound()",
        "lambda b: 99 * any(''.join(b.stacks).count(c) < 3 for c in ''.join(b.stacks))",
    ],
    "astar": [
        edited("astar"),
        CLOSED_SET,
        # A win may be taken early if no other board is ever guessed at less than one move.
        edited("astar", "if after not", EARLY_WIN + "if after not", "h(after)", "max(1, h(after))"),
        edited("astar", "0 if after.solved else h(after)", "h(after)"),
        edited("astar", "guess, next(order)", "guess, -next(order)"),
        edited("astar", "guess, next(order)", "guess, (depth, next(order))"),
        edited("astar", "guess, next(order)", "guess, (-depth, next(order))"),
        BY_TREE,
        BY_TEXT,
        edited(
            "astar", "if position.solved", "if (position := pw.match3.parse(str(position))).solved"
        ),
    ],
    "walk": [
        edited("walk"),
        "lambda m: sum(abs(a - b) for a, b in zip(m.spot, EXIT))",
        "lambda m: math.ceil(crow(m))",
        f"lambda m: ({ROWS} + {COLUMNS} + crow(m)) / 2",
        f"lambda m: {ROWS} + {COLUMNS} + 2 * (m.spot[0] == EXIT[0] and m.spot[1] < 15)",
    ],
    "slides": [
        edited("slides"),
        edited("slides", "return total", "return max(total, misplaced(tiles))"),
        "lambda t: " + TILE_MOVES.format("math.dist(a, b)", "12345678"),
        "lambda t: " + TILE_MOVES.format("(a[0] != b[0]) + (a[1] != b[1])", "12345678"),
        "lambda t: " + TILE_MOVES.format("max(abs(a[0] - b[0]), abs(a[1] - b[1]))", "12345678"),
    ],
}

WRONG = {
    "neighbors": [
        (LOOP.replace("    return", "        return"), "return inside the loop"),
        ("lambda b: b.play(b.moves()[0])", "return inside the loop"),
        ("lambda b: set(b.moves())", "a set of boards"),
        ("lambda b: {b.play(move) for move in b.moves()[1:]}", "Try every move"),
        ("lambda b: {b, *(b.play(move) for move in b.moves())}", "No single move"),
        (LOOP.replace("return found", "print"), "returns None"),
        (WHILE.format("neighbors"), "did not end"),
        ("lambda b: {b.play(move) for move in b.moves}", "needs its brackets"),
        (LOOP.replace("set()", "{}"), "An empty set is set()"),
        (LOOP.replace("found.add(board.play(move))", "found.add(board)"), "returns the new one"),
        (LOOP.replace("(board):", "(b, board=pw.match3.parse('.RR/.BB/.BR')):"), "another cell"),
    ],
    "next_layer": [
        (edited("next_layer", " - seen", ""), "seen before"),
        (LAYER_LOOP.replace("    return", "        return"), "return inside the loop"),
        (LAYER_LOOP.replace("    return", " " * 16 + "return"), "return inside the loop"),
        ("lambda layer, seen: set()", "every move of every board"),
        ("lambda layer, seen: [neighbors(b) for b in layer]", "a set of boards"),
        ("lambda layer, seen: layer.moves()", "raised AttributeError"),
    ],
    "count_lines": [
        (edited("count_lines", "return 1", "return 0"), "exactly one sequence of 0 moves"),
        (COUNT_BY_LIST.replace("len(boards)", "len(set(boards))"), "counted boards"),
        (COUNT_LOOP.replace("total = 0", "total = 1"), "shorter sequences too"),
        (COUNT_LOOP.replace("    return total", "        return total"), "return inside the loop"),
        (edited("count_lines", "n == 0", "n == 0 or board.solved"), "wins sooner"),
        (edited("count_lines", "n - 1", "n"), "never reaches"),
        (edited("count_lines", "n == 0", "n == 1"), "n is 0."),
        ("lambda board, n: len(board.moves()) ** n", "its own number of moves"),
    ],
    "bfs": [
        (edited("bfs", "popleft()", "pop()"), "not the newest"),
        (edited("bfs", "queue.popleft()", "queue[0]"), "ever leave the queue"),
        (edited("bfs", "if after not in visited", "if True"), "visited"),
        (edited("bfs", "popleft()", "pop()", "if after not in visited", "if True"), "circles"),
        (MARKS_LATE.replace("continue", "pass"), "when it joins the queue"),
        (edited("bfs", "[*path, move]", "[move, *path]"), "backwards"),
        (edited("bfs", "[*path, move]", "[*path, after]"), "a list of moves"),
        (edited("bfs", "    return None", "        return None"), "only after the loop"),
        (edited("bfs", "return None", "return []"), "Return None"),
        (edited("bfs", "queue.append", "queue.push"), "raised AttributeError"),
        ("lambda board: []", "Is a move missing"),
        ("lambda board: __import__('sys').exit()", "raised SystemExit"),
        (WHILE.format("bfs"), "condition never changes"),
        (edited("bfs", "board.solved", "board.solved()"), "without brackets"),
        (edited("bfs", "[*path, move]", "path.append(move)"), "makes a new list"),
        (edited("bfs", "[(board, [])]", "(board, [])"), "each item a pair"),
        (SWALLOWS, "did not end"),
    ],
    "bound": [
        ("lambda board: len(''.join(board.stacks)) // 4", "overshoots"),
        ("lambda board: len(''.join(board.stacks)) // 12", "overshoots"),
        ("lambda board: len(set(''.join(board.stacks)))", "overshoots"),
        (edited("bound", "len(columns) == 3", "len(columns) < 6"), "overshoots"),
        (edited("bound", "min(columns) - 2", "min(columns) - 1"), "overshoots"),
        (edited("bound", "best = max(best, max", "best += max(0, max"), "overshoots"),
        ("lambda board: 1", "prune nothing"),
        ("lambda board: -2", "fewer than 0 moves"),
        ("lambda board: None", "a number of moves"),
        (WHILE.format("bound"), "did not end"),
    ],
    "astar": [
        (edited("astar", "depth + guess", "guess"), "are enough"),
        (edited("astar", "depth + guess", "depth"), "on no shortest solution"),
        (edited("astar", " or depth < best[after]", ""), "shorter way"),
        (edited("astar", "next(order), ", "", "_, _, ", "_, "), "Put a counter"),
        (edited("astar", "heapq.heappop(heap)", "heap.pop()"), "✗"),
        (edited("astar", "return None", "return []"), "Return None"),
    ],
    "walk": [
        ("lambda m: crow(m)", "get nearer"),
        ("lambda m: m.spot[0] - EXIT[0] + m.spot[1] - EXIT[1]", "fewer than 0 moves"),
        (f"lambda m: max({ROWS}, {COLUMNS})", "get nearer"),
        (f"lambda m: {ROWS} + {COLUMNS} + 1", "overshoots"),
        (f"lambda m: {ROWS} ** 2 + {COLUMNS} ** 2", "overshoots"),
        ("lambda m: EXIT[0] - m.spot[0] + EXIT[1] - m.spot[1]", "get nearer"),
        ("lambda m: m.spot", "a number of moves"),
    ],
    "slides": [
        (edited("slides", '"12345678"', "GOAL"), "overshoots"),
        ("lambda t: misplaced(t)", "get nearer"),
        ("lambda t: 2 * misplaced(t)", "overshoots"),
        ("lambda t: sum(abs(t.text.index(x) - GOAL.index(x)) for x in GOAL[:8])", "overshoots"),
        (edited("slides", "    return total", "        return total"), "get nearer"),
    ],
}
