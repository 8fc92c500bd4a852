"""Call a student's function safely, and tell the student how it went."""

import math
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from types import FrameType, TracebackType
from typing import Any, Self

from puzzlewidgets.core import Budget, Position, Stopped
from puzzlewidgets.drawing import notebook_picture
from puzzlewidgets.lesson.call import Call
from puzzlewidgets.lesson.search_advice import is_hopeless
from puzzlewidgets.lesson.search_recorder import SearchRecorder
from puzzlewidgets.lesson.stderr import stderr_as_stdout
from puzzlewidgets.lesson.student_code import Endless, StudentCode, Tracer, brief, is_ours
from puzzlewidgets.lesson.student_errors import mishap

StudentFunction = Callable[..., Any]

TIME_LIMIT = 20  # seconds for a whole check; nbgrader allows a cell 30
# Lines and calls for one call of an answer, several times what the clumsiest right one takes.
SMALL_JOB, SEARCH = 300_000, 2_000_000
SOLVERS = {"solve", "readable_solve", "solutions", "grade", "lower_bound", "moves_needed", "travel"}
SOLVERS |= {"breadth_first", "iterative_deepening", "a_star", "best_first", "steps", "distances"}


class Wrong(Exception):
    """Advice, and the boards that it is about under their captions."""

    def __init__(self, advice: str, boards: dict[str, Position] | None = None) -> None:
        super().__init__(advice.rstrip())
        self.boards = boards or {}


class Unanswered(Wrong):
    def __init__(self) -> None:
        super().__init__("Not answered yet. Replace the ... above.")


class Unending(Wrong):
    def __init__(self, seen: str = "Is there a loop whose condition never changes?") -> None:
        super().__init__(f"Your code did not end in the steps allowed, so it was stopped. {seen}")


class Crashed(Wrong):
    def __init__(self, advice: str, error: BaseException) -> None:
        super().__init__(advice)
        self.error = error


class Marking:
    """One check. As a context, it reports the Wrong that ends it, or else gives its praise."""

    def __init__(self, answer: StudentFunction, praise: str, strict: bool, borrow: bool) -> None:
        self.answer, self.praise, self.strict, self.borrow = answer, praise, strict, borrow
        self.board: Position | None = None  # the one being tried, for the picture
        self.asked = ""  # what else the call was given, if a mishap should name it
        self.last_call = Call(answer)
        self._budget = Budget(time_limit=TIME_LIMIT)
        self._watch: SearchRecorder | None = None
        self._redirection = ExitStack()
        self._leash = StudentCode(self._budget)

    def __enter__(self) -> Self:
        self._redirection.enter_context(stderr_as_stdout())
        return self

    def __exit__(self, kind: Any, wrong: BaseException | None, _: TracebackType | None) -> bool:
        with self._redirection:
            return self._report(wrong)

    def _report(self, wrong: BaseException | None) -> bool:
        if wrong is None:
            print(f"✓ {self.praise}")
        if not isinstance(wrong, Wrong):
            return False
        unanswered = isinstance(wrong, Unanswered)
        if not self.strict:
            print(wrong if unanswered else f"✗ {wrong}")
        if self.board and not unanswered:
            _show(wrong.boards or {"The board that fails": self.board})
        if self.strict:
            # A traceback would list the check's own working, which is as good as an answer.
            error: Any = AssertionError(str(wrong))
            error._render_traceback_ = lambda: [f"AssertionError: {wrong}"]  # for IPython
            raise error from None
        return True

    def call(self, board: Position, *arguments: Any, work: int = SMALL_JOB) -> Any:
        """What the answer returns for these arguments, which are about `board`."""
        self.last_call = Call(self.answer)
        self._leash.on_call = self._observe
        return self._run(self._call, board, arguments, work)

    def each(self, boards: Iterable[Position], total_work: float = math.inf) -> dict[Position, Any]:
        """What the answer returns for each board, as far as `total_work` lines and calls reach."""
        values = {}
        enough = self._leash.work + total_work

        def call_on_each() -> None:
            for board in boards:
                values[board] = self._call(board, (board,), SEARCH)
                if self._leash.work > enough:
                    break

        self._leash.on_call = self._refuse_borrowing
        self._run(call_on_each)
        return values

    def watch(self, board: Position) -> SearchRecorder:
        """Follow the next call as a search from `board`, and stop it once it is hopeless."""
        self._watch = SearchRecorder(self.answer, board, self._leash)
        return self._watch

    def _call(self, board: Position, arguments: tuple, work: int) -> Any:
        self.board = board
        self._leash.allow(work)
        if (value := self.answer(*arguments)) is ...:
            raise Unanswered
        return value

    def _run(self, job: StudentFunction, *arguments: Any) -> Any:
        if not callable(self.answer):
            raise Wrong(f"Pass your function itself, without calling it, not {brief(self.answer)}.")
        try:
            return self._leash.run(job, *arguments)
        except (Wrong, KeyboardInterrupt):
            raise
        except NotImplementedError:
            raise Unanswered from None
        except Endless:
            raise Unending from None
        except Stopped as stop:
            if self._budget.out_of_time:
                raise Wrong(f"The check reached its time limit of {TIME_LIMIT:g} s.") from None
            raise Wrong(str(stop)) from None
        except BaseException as error:
            raise Crashed(f"{self.asked}{mishap(error)}", error) from None

    def _refuse_borrowing(self, frame: FrameType) -> None:
        name = frame.f_code.co_name
        if not self.borrow and name in SOLVERS and is_ours(frame):
            self._leash.stop(Wrong(f"This exercise asks for your own code, without {name}."))

    def _observe(self, frame: FrameType) -> Tracer | None:
        self._refuse_borrowing(frame)
        self.last_call.on_call(frame)
        if not self._watch:
            return None
        if is_hopeless(self._watch):
            self._leash.stop(Endless())
        return self._watch.on_call(frame)


def _show(boards: dict[str, Position]) -> None:
    """In a notebook, draw the boards."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        png, size = notebook_picture([at.scene().captioned(text) for text, at in boards.items()])
        ipython.display.display(ipython.display.Image(png, alt=", ".join(boards), **size))
