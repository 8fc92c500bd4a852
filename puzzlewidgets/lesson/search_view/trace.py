"""A search, recorded step by step for the search view: a readable one, or a student's own."""

import inspect
from array import array
from collections.abc import Callable, Iterator
from dataclasses import replace
from types import FrameType
from typing import Any

from puzzlewidgets.core import Budget, Position, Result, Stats, Status, Stopped, search
from puzzlewidgets.core.readable import UNCHECKED, audit, guide, steps
from puzzlewidgets.core.steps import Heuristic, Node, Step
from puzzlewidgets.core.words import plural
from puzzlewidgets.drawing.scene_json import Json
from puzzlewidgets.lesson.search_advice import fault_in
from puzzlewidgets.lesson.search_recorder import SearchRecorder
from puzzlewidgets.lesson.search_view.line_finder import LineFinder
from puzzlewidgets.lesson.search_view.listing import Listing
from puzzlewidgets.lesson.student_code import StudentCode, Tracer
from puzzlewidgets.lesson.student_errors import mishap

IDLE = 1_000_000  # lines and calls that a student's function may spend between two steps


class Trace:
    """Nodes are numbered as they appear.

    Step i is `steps[i]`, done to the node `subjects[i]` by the line `lines[i]` of `source`.
    """

    def __init__(self, start: Position, max_moves: int | None, source: list[str]) -> None:
        self.source = source
        self.nodes: list[Node] = []
        self.parents = array("i")
        self.steps = array("i")
        self.subjects = array("i")
        self.lines = array("i")
        self.result = Result(Status.IMPOSSIBLE, start, max_moves=max_moves)
        self.faulty = False  # the student's code failed, or its heuristic overshoots
        self.largest_frontier = 0
        self._frontier = 0
        self._root = 0  # the start's number, which is new at each restart
        self._numbers: dict[Node, int] = {}
        self.note(Step.RESTART, Node(start), 0)

    def note(self, step: Step, node: Node, line: int) -> None:
        if step is Step.RESTART:
            self._root = len(self.nodes)
            self._frontier = 0
        number = self._numbers.get(node, len(self.nodes)) if node.parent else self._root
        if number == len(self.nodes):
            self._numbers[node] = number
            self.nodes.append(node)
            self.parents.append(self._number(node.parent) if node.parent else -1)
        self.steps.append(step.value)
        self.subjects.append(number)
        self.lines.append(line)
        if step in (Step.ADD, Step.RESTART):
            self._frontier += 1
        elif step in (Step.EXPAND, Step.SKIP):
            self._frontier -= 1
        self.largest_frontier = max(self.largest_frontier, self._frontier)

    def end(self, status: Status, reason: str = "", moves: tuple = ()) -> None:
        stats = Stats(self.steps.count(Step.EXPAND.value))
        self.result = replace(self.result, status=status, reason=reason, moves=moves, stats=stats)

    def fail(self, error: BaseException) -> None:
        self.faulty = not isinstance(error, Stopped | NotImplementedError)
        self.end(Status.UNKNOWN, str(error) if isinstance(error, Stopped) else mishap(error))

    def summary(self) -> Json:
        duplicates = self.steps.count(Step.DUPLICATE.value) + self.steps.count(Step.SKIP.value)
        return {
            "status": self.result.status.value,
            "moves": self.result.fewest,
            "expanded": self.result.stats.expanded,
            "duplicates": duplicates,
            "frontier": self.largest_frontier,
        }

    def ranks(self) -> array:
        """Each node's place in the order in which a heap that held them all would give them up."""
        order = sorted(range(len(self.nodes)), key=lambda number: self.nodes[number].priority)
        ranks = array("i", order)
        for rank, number in enumerate(order):
            ranks[number] = rank
        return ranks

    def _number(self, node: Node) -> int:
        return self._numbers[node] if node.parent else self._root


def record(
    start: Position,
    algorithm: str,
    max_moves: int | None,
    visited: bool,
    most: int,
    budget: Budget,
    heuristic: Heuristic | None = None,
) -> Trace:
    """Run a readable search until it ends, meets `most` positions or exhausts its budget."""
    source = list(_source(search.ALGORITHMS[algorithm]))
    lines = {step: _line_of(step, source) for step in Step}
    trace = Trace(start, max_moves, source)

    def run() -> None:
        for step, node in steps(start, algorithm, max_moves, visited, heuristic):
            trace.note(step, node, lines[step])
            if step is Step.WIN:
                trace.end(Status.SOLVED, moves=node.path())
                break
            if step is Step.EXPAND:
                budget.spend(1)
            if len(trace.nodes) >= most:
                raise _too_many(most)
        else:
            trace.end(Status.IMPOSSIBLE)
        if heuristic:
            trace.result, trace.faulty = audit(trace.result, algorithm, heuristic, budget)

    try:
        if heuristic:
            StudentCode(budget).run(run)
        else:
            run()
    except BaseException as error:
        if not (heuristic or isinstance(error, Stopped)):
            raise  # not the student's doing
        if trace.result.status is Status.SOLVED and isinstance(error, Stopped):
            trace.result = replace(trace.result, reason=UNCHECKED)
        else:
            trace.fail(error)
    return trace


def record_own(
    start: Position,
    function: Callable[..., Any],
    most: int,
    budget: Budget,
    heuristic: Heuristic | None = None,
) -> Trace:
    """Run a student's function, which should return a list of moves that wins, or None."""
    arguments: list[Any] = [start]
    if _needs_two(function):
        arguments.append(guide(heuristic))
    noted = 0

    def on_call(frame: FrameType) -> Tracer | None:
        nonlocal noted
        if len(recorder.seen) > noted:
            noted = len(recorder.seen)
            budget.expanded = recorder.expanded
            runner.allow(IDLE)
            if noted - recorder.expanded >= most:
                runner.stop(_too_many(most))
        return recorder.on_call(frame) or finder.on_call(frame)

    runner = StudentCode(budget, on_call)
    listing = Listing(function)
    recorder = SearchRecorder(start, runner, listing.line)
    finder = LineFinder(listing, recorder, runner)
    runner.allow(IDLE)
    failure: BaseException | None = None
    moves = None
    fault = ""
    try:
        moves = runner.run(function, *arguments)
        if moves is ...:
            raise NotImplementedError
        if moves is not None:
            fault = fault_in(moves, recorder)
            if not fault:
                recorder.won(len(moves))
    except BaseException as error:
        failure = error
    trace = Trace(start, None, listing.lines)
    for seen in list(recorder.seen):
        trace.note(seen.step, seen.node, finder.line_of(seen))
    if failure:
        trace.fail(failure)
    elif fault:
        trace.faulty = True
        trace.end(Status.UNKNOWN, fault)
    elif moves is not None:
        trace.end(Status.SOLVED, moves=tuple(moves))
    elif recorder.exhausted:
        trace.end(Status.IMPOSSIBLE)
    else:
        trace.faulty = True
        trace.end(Status.UNKNOWN, "Your function returns None before it has ruled out a win.")
    return trace


def _needs_two(function: Callable[..., Any]) -> bool:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # some built-in functions have no signature
        return False
    positional = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    required = [each for each in positional if each.default is each.empty]
    return len(required) == 2


def _line_of(step: Step, source: list[str]) -> int:
    """The number of the line that yields a step; 0 if this search never does."""
    for number, text in enumerate(source):
        if f"yield {step}," in text:
            return number
    return 0


def _too_many(most: int) -> Stopped:
    return Stopped(f"The view stops at {plural(most, 'position')} (max_positions).")


def _source(function: Callable[..., Any]) -> Iterator[str]:
    """A search's real source, and that of the searches that it calls."""
    yield from inspect.getsource(function).splitlines()
    for name in function.__code__.co_names:
        called: Any = getattr(search, name, None)
        if inspect.getmodule(called) is search:
            yield ""
            yield from _source(called)
