"""Call a student's function safely, and tell the student how it went."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from types import FrameType, TracebackType
from typing import Any, Self

from puzzlewidgets.core import Budget, Position, Stopped
from puzzlewidgets.lesson.call import Call
from puzzlewidgets.lesson.search_advice import is_hopeless
from puzzlewidgets.lesson.search_recorder import SearchRecorder
from puzzlewidgets.lesson.student_code import Endless, StudentCode, Tracer, brief, is_ours
from puzzlewidgets.lesson.student_errors import mishap
from puzzlewidgets.lesson.verdict import say_right, say_wrong, show_boards

StudentFunction = Callable[..., Any]

TIME_LIMIT = 20  # seconds for a whole check; nbgrader allows a cell 30
# The lines of code and calls that one call of an answer may run. Each limit is several times what
# the clumsiest right answer takes.
SMALL_JOB = 300_000
SEARCH = 2_000_000
# The library's functions that borrow=False refuses. By name, since each game has its own.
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
        self.answer = answer
        self.praise = praise
        self.strict = strict
        self.borrow = borrow
        self.board: Position | None = None  # the one being tried, for the picture
        self.asked = ""  # what else the call was given, if a mishap should name it
        self.last_call = Call(answer)
        self._budget = Budget(time_limit=TIME_LIMIT)
        self._recorder: SearchRecorder | None = None
        self._redirection = ExitStack()
        self._student_code = StudentCode(self._budget)

    def __enter__(self) -> Self:
        self._redirection.enter_context(_stderr_as_stdout())
        return self

    def __exit__(self, kind: Any, wrong: BaseException | None, _: TracebackType | None) -> bool:
        with self._redirection:
            return self._report(wrong)

    def _report(self, wrong: BaseException | None) -> bool:
        if wrong is None:
            say_right(self.praise)
        if not isinstance(wrong, Wrong):
            return False
        unanswered = isinstance(wrong, Unanswered)
        if unanswered and not self.strict:
            print(wrong)
        elif not self.strict:
            say_wrong(str(wrong))
        if self.board and not unanswered:
            show_boards(wrong.boards or {"The board that fails": self.board})
        if self.strict:
            # A traceback would list the check's own working, which is as good as an answer.
            error: Any = AssertionError(str(wrong))
            error._render_traceback_ = lambda: [f"AssertionError: {wrong}"]  # for IPython
            raise error from None
        return True

    def call(self, board: Position, *arguments: Any, work: int = SMALL_JOB) -> Any:
        """What the answer returns for these arguments, which are about `board`."""
        self.last_call = Call(self.answer)
        self._student_code.on_call = self._observe
        return self._run(self._call, board, arguments, work)

    def each(self, boards: Iterable[Position], total_work: float = math.inf) -> dict[Position, Any]:
        """What the answer returns for each board, as far as `total_work` lines and calls reach."""
        values = {}
        enough = self._student_code.work + total_work

        def call_on_each() -> None:
            for board in boards:
                values[board] = self._call(board, (board,), SEARCH)
                if self._student_code.work > enough:
                    break

        self._student_code.on_call = self._refuse_borrowing
        self._run(call_on_each)
        return values

    def record_search(self, board: Position) -> SearchRecorder:
        """Follow the next call as a search from `board`, and stop it once it is hopeless."""
        self._recorder = SearchRecorder(board, self._student_code)
        return self._recorder

    def _call(self, board: Position, arguments: tuple, work: int) -> Any:
        self.board = board
        self._student_code.allow(work)
        value = self.answer(*arguments)
        if value is ...:
            raise Unanswered
        return value

    def _run(self, job: StudentFunction, *arguments: Any) -> Any:
        if not callable(self.answer):
            raise Wrong(f"Pass your function itself, without calling it, not {brief(self.answer)}.")
        try:
            return self._student_code.run(job, *arguments)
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
            self._student_code.stop(Wrong(f"This exercise asks for your own code, without {name}."))

    def _observe(self, frame: FrameType) -> Tracer | None:
        self._refuse_borrowing(frame)
        self.last_call.on_call(frame)
        if not self._recorder:
            return None
        if is_hopeless(self._recorder):
            self._student_code.stop(Endless())
        return self._recorder.on_call(frame)


@contextmanager
def _stderr_as_stdout() -> Iterator[None]:
    """Show what is written to stderr as ordinary output.

    nbgrader gives no points to a cell that writes to stderr, as a progress bar or a warning does.
    """
    stderr: Any = sys.stderr
    with ExitStack() as undo:
        # A logger holds on to the stream itself, and so would not notice a redirection.
        with suppress(AttributeError):  # there is no stream, or it cannot be changed
            write = stderr.write
            stderr.write = sys.stdout.write
            undo.callback(setattr, stderr, "write", write)
        undo.enter_context(redirect_stderr(sys.stdout))
        yield
