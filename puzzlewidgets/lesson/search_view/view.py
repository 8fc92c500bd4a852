"""Watch a search: its tree, its queue and its source, step by step."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets
import traitlets

from puzzlewidgets.core import Budget, Limits, Position, Scene
from puzzlewidgets.core.arguments import move_limit, whole
from puzzlewidgets.core.full_install import needs_full_install
from puzzlewidgets.core.readable import steps
from puzzlewidgets.core.search import GUIDED
from puzzlewidgets.core.steps import Heuristic, Step
from puzzlewidgets.core.words import plural
from puzzlewidgets.drawing.scene_json import Json, scene_json
from puzzlewidgets.lesson.search_view.grid_walk import GridWalk, walk
from puzzlewidgets.lesson.search_view.trace import Trace, record, record_own
from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.lifetime import Closing
from puzzlewidgets.widgets.panel import Panel, Shown
from puzzlewidgets.widgets.worker import Show

if TYPE_CHECKING:
    import pandas as pd

SENT_AHEAD = 150  # boards; the browser asks for later ones as it needs them
OWN = "yours"
TITLES = {
    "bfs": "Breadth-first",
    "dfs": "Depth-first",
    "iddfs": "Iterative deepening",
    "astar": "A*",
    "greedy": "Greedy",
}


class SearchView(Panel):
    """Watch a search step by step: its tree, its frontier, its source code and its counters.

    Parameters
    ----------
    position : core.Position
        The puzzle to search, of any game.
    max_moves : int, optional
        The move limit of the built-in searches.
    algorithm : str or function
        "bfs", "dfs", "iddfs", "astar" or "greedy". Or your own function, `f(position)` or
        `f(position, heuristic)`, which returns a list of moves.
    visited : bool
        False turns off the visited set of the built-in searches.
    heuristic : function, optional
        Guesses the moves that a position still needs. By default, the position's `lower_bound`.
        If you give one, the view opens on A* in place of breadth-first search.
    max_positions : int
        The search ends as "unknown" once it has met this many positions.
    time_limit : float or None
        Seconds after which it ends as "unknown".

    Attributes
    ----------
    position : core.Position
        The puzzle. Assign or link another to search that.
    result : core.Result
        What the chosen search found. Reading it waits for the search.
    comparison : DataFrame
        The table on screen, with each algorithm's answer and work.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> view = pw.SearchView(match3.parse(".RR/.BB/.BR"), algorithm="dfs")
    >>> view
    <SearchView>
    >>> view.result.status
    'solved'
    """

    position = Shown(setter="_load", help="The puzzle. Assign or link one to search that.")
    result = Shown(waits=True, help="What the chosen search found.")

    def __init__(
        self,
        position: Position,
        *,
        max_moves: int | None = None,
        algorithm: str | Callable[..., Any] = "bfs",
        visited: bool = True,
        heuristic: Heuristic | None = None,
        max_positions: int = 200_000,
        time_limit: float | None = 30,
    ) -> None:
        self._max_moves = move_limit(max_moves)
        self._most = whole("max_positions", max_positions, 1, 1_000_000)
        self._heuristic = heuristic
        self._titles = TITLES
        self._function = algorithm if callable(algorithm) else None
        # These refuse what cannot be searched.
        steps(position, "astar", self._max_moves, visited, heuristic)
        if callable(algorithm):
            self._titles = {OWN: f"Your {getattr(algorithm, '__name__', 'function')}"} | TITLES
            algorithm = OWN
        else:
            steps(position, algorithm, self._max_moves, visited)
        super().__init__(None, time_limit)
        self.algorithm = ipywidgets.Dropdown(
            options=[(title, name) for name, title in self._titles.items()],
            value="astar" if heuristic and algorithm == "bfs" else algorithm,
            description="Search",
        )
        self.visited = ipywidgets.Checkbox(bool(visited), description="Visited set", indent=False)
        self.screen = _Screen()
        for control in self.algorithm, self.visited:
            control.observe(self._search, "value")
        choices = ipywidgets.HBox([self.algorithm, self.visited, self.status])
        self._arrange([choices.add_class("pw-choices"), self.screen])
        self.add_class("pw-search-view")
        self._load(position)

    @property
    def comparison(self) -> "pd.DataFrame":
        """The table on screen: each algorithm's answer and work on this puzzle."""
        with needs_full_install("SearchView.comparison"):
            import pandas as pd

        self.worker.wait()
        table = pd.DataFrame(self.screen.comparison, columns=_COLUMNS).set_index("algorithm")
        return table.astype({"moves": "Int64"})

    def _load(self, position: Position) -> None:
        steps(position, "bfs", self._max_moves, True)
        self._summaries: dict[tuple[str, bool], Json] = {}
        self.set_trait("position", position)
        self._search()

    def _search(self, _change: Any = None) -> None:
        chosen, visited = self.algorithm.value, self.visited.value
        position, summaries = self.position, self._summaries
        self.visited.disabled = chosen == OWN
        rows = list(self._titles)
        if not self._heuristic and chosen != "greedy":
            rows.remove("greedy")

        def run(algorithm: str, limits: Limits) -> Trace:
            budget = Budget(**limits)
            trace = self._record(position, algorithm, visited, budget)
            if not (budget.cancel and budget.cancel.is_set()):
                summaries[algorithm, visited] = trace.summary()
            return trace

        def job(limits: Limits) -> Iterator[Show]:
            trace = run(chosen, limits)
            grid_walk = walk([node.position for node in trace.nodes])
            yield lambda: self._show(trace, chosen, grid_walk)
            for algorithm in rows:
                yield lambda: self._compare(rows, chosen, visited)
                if (algorithm, visited) not in summaries:
                    run(algorithm, limits | {"progress": None})
            yield lambda: self._compare(rows, chosen, visited)
            fewest = summaries.get(("bfs", visited), {}).get("moves")
            if chosen == OWN and fewest and fewest < len(trace.result.moves):
                shorter = f"{trace.result.verdict}, but a shortest win takes {fewest}."
                yield lambda: self.status.show("note", shorter)

        self._submit(job)

    def _record(self, start: Position, algorithm: str, visited: bool, budget: Budget) -> Trace:
        if self._function and algorithm == OWN:
            return record_own(start, self._function, self._most, budget, self._heuristic)
        guess = self._heuristic if algorithm in GUIDED else None
        return record(start, algorithm, self._max_moves, visited, self._most, budget, guess)

    def _show(self, trace: Trace, algorithm: str, grid_walk: GridWalk | None) -> None:
        self.screen.show(trace, algorithm, grid_walk)
        result = trace.result
        work = f"{plural(result.stats.expanded, 'position')} expanded and {len(trace.nodes):,} met"
        text = f"{result.verdict}, with {work}. {result.reason}"
        if trace.faulty or (len(trace.nodes) == 1 and result.reason):
            text = result.reason  # what to mend comes first, and the table has the rest
        self.status.show("unknown" if trace.faulty else result.status, text)
        self.set_trait("result", result)

    def _compare(self, rows: list[str], chosen: str, visited: bool) -> None:
        comparison = []
        for name in rows:
            if summary := self._summaries.get((name, visited)):
                heading = {"algorithm": name, "title": self._titles[name], "chosen": name == chosen}
                comparison.append(heading | summary)
        self.screen.comparison = comparison

    def _picture(self) -> tuple[Sequence[Scene], str]:
        return [self.position.scene()], "Run this in Jupyter to watch the search."


_COLUMNS = ["algorithm", "status", "moves", "expanded", "duplicates", "frontier"]


class _Screen(Closing, anywidget.AnyWidget):
    _esm = script("lesson/search_view/view.js")
    _css = style("web/board.css", "lesson/search_view/view.css")

    comparison = traitlets.List[Any]().tag(sync=True)
    _search = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._trace: Trace | None = None
        self._serial = 0
        self.on_msg(self._send_boards)

    def show(self, trace: Trace, algorithm: str, grid_walk: GridWalk | None) -> None:
        self._trace = trace
        self._serial += 1
        arrays = {
            "parents": trace.parents,
            "steps": trace.steps,
            "subjects": trace.subjects,
            "lines": trace.lines,
        }
        if algorithm in GUIDED:
            arrays["ranks"] = trace.ranks()
        ground = None
        if grid_walk:
            ground = scene_json(grid_walk.ground)
            arrays["spots"] = array("i", (number for spot in grid_walk.spots for number in spot))
        self._search = {
            "serial": self._serial,
            "algorithm": algorithm,
            "codes": {step.name: step.value for step in Step},
            "source": trace.source,
            "ground": ground,
            "boards": self._boards(range(SENT_AHEAD // 10 if grid_walk else SENT_AHEAD)),
            **{name: numbers.tobytes() for name, numbers in arrays.items()},
        }

    def _boards(self, numbers: Sequence[int]) -> dict[int, Json]:
        nodes = self._trace.nodes if self._trace else []
        boards = {}
        for number in numbers:
            if 0 <= number < len(nodes):
                node = nodes[number]
                board = scene_json(node.position.scene(), str(node.position))
                priority = [f"{part:.3g}" for part in node.priority]
                boards[number] = board | {"move": str(node.move), "priority": priority}
        return boards

    def _send_boards(self, _widget: Any, message: Json, _buffers: Any) -> None:
        if message.get("serial") == self._serial:
            self.send({"serial": self._serial, "boards": self._boards(message["nodes"])})
