"""Find the line of a student's search that does each step.

The recorder sees a step only when a move is played, which is nearly always on one line. This
follows the variables that hold each position, to see which line takes it from the frontier, which
puts it there, and which finds that it was seen before.
"""

from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Any

from puzzlewidgets.core.steps import Node, Step
from puzzlewidgets.lesson.search_recorder import SearchRecorder, Seen
from puzzlewidgets.lesson.search_view.listing import Listing, Statement
from puzzlewidgets.lesson.student_code import StudentCode, Tracer, is_students

# `add` is left out, since it is nearly always the visited set's.
PUTS_ON_FRONTIER = {"append", "appendleft", "extend", "heappush", "insert", "insort", "push", "put"}


class LineFinder:
    """`runner` must call `on_call` for each frame that the recorder does not want."""

    def __init__(self, listing: Listing, recorder: SearchRecorder, runner: StudentCode) -> None:
        self._listing = listing
        self._recorder = recorder
        self._runner = runner
        self._statements: dict[tuple[Step, Node], Statement] = {}

    def line_of(self, seen: Seen) -> int:
        """If no statement stands out, it is the line that played the move."""
        statement = self._statements.get((seen.step, seen.node))
        return statement.line if statement else seen.line

    def on_call(self, frame: FrameType) -> Tracer | None:
        if not is_students(frame):
            return None
        previous: Statement | None = None

        def tracer(frame: FrameType, kind: str, value: Any) -> Tracer:
            nonlocal previous
            if kind == "line":
                if previous:
                    self._after(previous, frame)
                previous = self._listing.statement(frame)
                if previous:
                    self._before(previous, frame)
            self._runner.line(frame, kind, value)
            return tracer

        return tracer

    def _before(self, statement: Statement, frame: FrameType) -> None:
        if "moves" in statement.calls:  # a recursive search takes nothing from a frontier
            for node in self._waiting(statement.reads, frame):
                self._statements.setdefault((Step.EXPAND, node), statement)
        if statement.calls & PUTS_ON_FRONTIER:
            self._note_first(Step.ADD, statement, frame)
        if statement.looks_up:
            self._note_first(Step.DUPLICATE, statement, frame)

    def _after(self, statement: Statement, frame: FrameType) -> None:
        """The last statement that fetches a position before it is expanded takes it."""
        if "play" not in statement.calls:
            for node in self._waiting(statement.writes, frame):
                self._statements[Step.EXPAND, node] = statement

    def _note_first(self, step: Step, statement: Statement, frame: FrameType) -> None:
        for node in self._waiting(statement.reads, frame):
            first = self._statements.get((step, node))
            # A helper such as `neighbors` may keep the position in a list of its own first.
            if first is None or (first.in_helper and not statement.in_helper):
                self._statements[step, node] = statement

    def _waiting(self, names: Iterable[str], frame: FrameType) -> Iterator[Node]:
        """The nodes that these variables hold, unless they are expanded already."""
        for name in names:
            node = self._recorder.node_of(frame.f_locals.get(name))
            if node and node not in self._recorder.children:
                yield node
