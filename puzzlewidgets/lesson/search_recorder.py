"""Turn a student's own search into steps, by watching the positions that it plays.

The function gets the real position, and runs unchanged. Each object that `play` returns is a node
of the tree, and a node counts as expanded once the function plays a move from that very object.
"""

import inspect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

from puzzlewidgets.core.position import Position
from puzzlewidgets.core.steps import Node, Step
from puzzlewidgets.lesson.student_code import Endless, StudentCode, Tracer, is_students

NO_LINE = -1
CIRCLES = 300  # moves deep; beyond that, the nodes of a search that circles soon fill the memory


@dataclass(slots=True)
class Seen:
    step: Step
    node: Node
    line: int  # in the listing of the student's code, or NO_LINE


class SearchRecorder:
    """The steps of one search from `start`. `runner` must call `on_call`.

    `locate` gives the student's line that is running, from the frame of a method that it called.
    """

    def __init__(
        self,
        start: Position,
        runner: StudentCode,
        locate: Callable[[FrameType], int] = lambda _: NO_LINE,
    ) -> None:
        self.seen: list[Seen] = []
        self.expansions: Counter[Position] = Counter()
        self.most_expansions = 0  # of any one position
        self.replays = 0  # moves that it played again from the same node
        self.tested: set[Position] = set()  # it asked whether these are solved
        self.root = Node(start)
        self.first = {start: self.root}  # the node at which it first met each position
        self.children: dict[Node, dict[str, Node]] = {}  # of each expanded node, by move
        self._runner = runner
        self._locate = locate
        kind = type(start)
        self._handlers: dict[Any, Any] = {
            code_of(kind.moves): self._moved,
            code_of(kind.play): self._played,
            code_of(kind.solved): self._asked,
        }
        self._nodes = {id(start): self.root}
        self._alive = [start]  # or a new object could take the id of an old one
        self._copies: Counter[Position] = Counter()
        self._births: dict[Node, Seen] = {}
        self._noticed: list[tuple[int, Node, int]] = []  # when and where it saw a win
        self._busy = False

    def on_call(self, frame: FrameType) -> Tracer | None:
        code = frame.f_code
        if self._busy or code not in self._handlers:
            return None
        self._busy = True  # what one of these methods asks of another is not the student's doing
        handler = self._handlers[code]
        arguments = [frame.f_locals[name] for name in code.co_varnames[: code.co_argcount]]
        frame.f_trace_lines = is_students(frame)

        def tracer(frame: FrameType, kind: str, value: Any) -> Tracer:
            if kind == "return":
                self._busy = False
                position = arguments[0]
                move = arguments[1:2]  # only `play` has one
                node = self._nodes.get(id(position)) or self.first.get(position)
                if node and handler == self._moved:
                    self._count_copy(position, node)
                if node and value is not None:
                    handler(node, self._locate(frame), value, *move)
            self._runner.line(frame, kind, value)
            return tracer

        return tracer

    def node_of(self, value: Any) -> Node | None:
        """The node of a position that the search has met, if `value` is that very object."""
        return self._nodes.get(id(value))

    def won(self, moves: int) -> None:
        """End the steps at the win of this many moves. What follows only collects its moves."""
        reached = [(len(self.seen), node, NO_LINE) for node in self._births if node.position.solved]
        wins = self._noticed + reached
        if moves == 0:
            self.seen = [Seen(Step.WIN, self.root, NO_LINE)]
        elif wins:
            matching = [(when, node, line) for when, node, line in wins if node.depth == moves]
            when, node, line = matching[0] if matching else wins[0]
            del self.seen[when:]
            if self.seen[-1].node is node:
                self.seen.pop()
            self._births[node].step = Step.ADD
            self.seen.append(Seen(Step.WIN, node, line))

    def nearest_win(self) -> Node | None:
        """The won node with the fewest moves, whether or not the function noticed it."""
        wins = [node for node in self._births if node.position.solved]
        return min(wins, key=lambda node: node.depth, default=None)

    @property
    def expanded(self) -> int:
        return len(self.children)

    @property
    def exhausted(self) -> bool:
        """Whether it tried every move from every position that it met, and none of them won."""
        tried = {
            node.position
            for node, children in self.children.items()
            if len(children) >= len(node.position.moves())
        }
        return all(position in tried and not position.solved for position in self.first)

    def _count_copy(self, position: Position, node: Node) -> None:
        """A search that keeps boards as text lists the moves of a new copy at each expansion."""
        if id(position) not in self._nodes:
            self._nodes[id(position)] = node
            self._alive.append(position)
            self._copies[position] += 1
            self.most_expansions = max(self.most_expansions, self._copies[position])

    def _moved(self, node: Node, line: int, moves: Any) -> None:
        if not moves:
            self._expand(node, line)

    def _played(self, node: Node, line: int, after: Position, move: Any) -> None:
        children = self._expand(node, line)
        if str(move) in children:
            self.replays += 1
        else:
            child = Node(after, node, move, node.depth + 1)
            children[str(move)] = child
            step = Step.DUPLICATE if after in self.first else Step.ADD
            self.first.setdefault(after, child)
            self._births[child] = Seen(step, child, line)
            self.seen.append(self._births[child])
        self._nodes.setdefault(id(after), children[str(move)])
        self._alive.append(after)

    def _asked(self, node: Node, line: int, solved: bool) -> None:
        self.tested.add(node.position)
        if solved:
            self._noticed.append((len(self.seen), node, line))

    def _expand(self, node: Node, line: int) -> dict[str, Node]:
        if node not in self.children:
            self.children[node] = {}
            self.seen.append(Seen(Step.EXPAND, node, line))
            if node in self._births:
                self._births[node].step = Step.ADD  # it was kept, even if it was not new
            self.expansions[node.position] += 1
            self.most_expansions = max(self.most_expansions, self.expansions[node.position])
            if node.depth > CIRCLES and self.expansions[node.position] > 3:
                self._runner.stop(Endless("Your code came back to the same boards without end."))
        return self.children[node]


def code_of(method: Any) -> Any:
    """The code of a function or property, beneath any decorators; None if it has none."""
    function = getattr(method, "fget", None)  # a property
    if function is None:
        function = getattr(method, "func", method)  # a cached property, or a partial
    return getattr(inspect.unwrap(function), "__code__", None)
