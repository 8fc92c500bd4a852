"""A game: how to read, make and solve its positions. Widgets, studies and files see only this."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import fields
from itertools import pairwise
from threading import Event
from typing import Any, ClassVar, Generic, TypeVar, Unpack

from puzzlewidgets.core.compiling import wait_for_compiler
from puzzlewidgets.core.explanation import SettingsError
from puzzlewidgets.core.frames import solution_frames
from puzzlewidgets.core.limits import GeneratorLimits, Limits
from puzzlewidgets.core.parameters import Choice, Parameters, Settings, Slider
from puzzlewidgets.core.position import Position
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.readable import readable_solve
from puzzlewidgets.core.result import Result
from puzzlewidgets.core.scene import Look, Scene

P = TypeVar("P", bound=Position)

_GAMES: dict[str, type["Game"]] = {}


class NotFound(SettingsError):
    """A generator gave up. The message says what it tried and what to change."""


class Game(ABC, Generic[P]):
    """Defining a subclass registers it under its `name`. Only `parse` is required."""

    name: ClassVar[str]
    title: ClassVar[str]

    # What `sample` takes. Declared as Parameters, they give `max_moves`, `controls` and `unused`.
    # A plain dict of defaults serves too.
    parameters: ClassVar[Parameters] = Parameters()

    # For studies and files.
    max_moves: ClassVar[int | None] = None  # the move limit of a study that names none
    measures: ClassVar[Mapping[str, type]] = {}  # what `grade` gives: int or float, by name
    ease: ClassVar[str | None] = None  # the measure that is higher for an easier puzzle
    solution_count: ClassVar[str | None] = None  # the measure that counts shortest solutions
    kernels: ClassVar[tuple[str, ...]] = ()  # the modules that hold its compiled searches

    # For widgets.
    controls: ClassVar[tuple[Slider | Choice, ...]] = ()
    deal_label: ClassVar[str] = "New puzzle"
    brushes: ClassVar[Mapping[str, Look]] = {}  # what the editor paints: characters of the text
    fixed_length: ClassVar[bool] = False  # all wins take as many moves, so none is the best
    any_order: ClassVar[bool] = False  # moves commute, so any piece can be hinted or lifted

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = vars(cls)
        if "name" in own:  # a subclass that only inherits a name does not take it over
            _GAMES[cls.name] = cls
        if isinstance(own.get("parameters"), Parameters):
            cls.controls = own.get("controls", cls.parameters.controls())
            if limit := cls.parameters.declared.get("max_moves"):
                cls.max_moves = own.get("max_moves", limit.default)
        cls.parameters = Parameters.of(cls.parameters)

    @abstractmethod
    def parse(self, text: str) -> P:
        """The position that `str` writes as `text`. Bad text raises InvalidPuzzle.

        A game that declares rules also takes them as keywords, which override the text's.
        """

    def sample(self, *, seed: int, **parameters: Any) -> P:
        """A random start for a sweep, perhaps unsolvable. Bad parameters raise ValueError."""
        raise ValueError(f"{self.name} makes no random puzzles. Give its Game a `sample` method.")

    def solve(
        self, position: P, *, max_moves: int | None = None, **limits: Unpack[Limits]
    ) -> Result:
        """A shortest win. The readable breadth-first search serves until a game has a kernel."""
        return readable_solve(position, max_moves=max_moves, **limits)

    def grade(
        self, position: P, *, max_moves: int | None = None, **limits: Unpack[Limits]
    ) -> dict[str, Any]:
        """Measures of difficulty, as numbers by name. A limit raises Stopped."""
        return {}

    def count(self, position: P, **limits: Unpack[Limits]) -> int | None:
        """How many solutions there are to browse. None for a game that does not list them."""
        return None

    def solution(self, position: P, number: int, **limits: Unpack[Limits]) -> Result:
        """One of the solutions that `count` counts. Number 0 is the one that `solve` gives."""
        raise NotImplementedError

    def candidate(
        self, parameters: Settings, *, seed: int, fewest: int | None, **limits: Unpack[Limits]
    ) -> tuple[P, Settings]:
        """A start for a puzzle set, likely to need `fewest` moves, and the parameters it has."""
        return self.sample(seed=seed, **without_limit(parameters)), parameters

    def task(self, result: Result) -> str:
        """What a printed puzzle asks for."""
        return "Solve it."

    def how_to_answer(self, position: P) -> str:
        """What a handout says about writing moves down. It should give an example."""
        if self.any_order:
            return "Draw your answer on the board."
        return "Write one move on each line."

    def remark(self, grades: Mapping[str, Any]) -> str:
        """A sentence or two on how hard a puzzle is, from whichever measures are at hand."""
        count = grades.get(self.solution_count or "")
        if not count:
            return ""
        if count == 1:
            return "There is only one shortest solution."
        return f"{count:,} shortest solutions."

    def answer(self, result: Result) -> list[Scene]:
        """The scenes that show a solution in print: each move, and each thing that it sets off."""
        scenes = []
        for before, frame in pairwise(solution_frames(result)):
            if frame.move != before.move:
                scenes.append(frame.scene.captioned(f"{frame.move}. {frame.scene.caption}"))
            elif frame.scene.marks:
                scenes.append(frame.scene)
        return scenes

    def canonical(self, position: P) -> Hashable:
        """A key that is equal for puzzles that a player would call the same."""
        return position

    def warm_up(self) -> None:
        """Compile or load the game's kernels, so that no search runs as plain Python."""
        wait_for_compiler(self.kernels)

    def deal(self, settings: Settings, *, seed: int, **limits: Unpack[GeneratorLimits]) -> P:
        """The puzzle for these control values. A control named `max_moves` is the move limit.

        A slow generator calls `Budget(**limits).tried` as it goes. That reports to the limit
        `on_candidate`, so the explorer can show the nearest puzzle.
        """
        keywords = without_limit(self.parameters.gather(settings))
        for name, parameter in self.parameters.declared.items():
            if parameter.role == "explorer":
                keywords.pop(name, None)
        return self.sample(seed=seed, **keywords)

    def reconcile(self, settings: Settings, changed: str) -> Settings:
        """Settings that are possible together, giving way to the control that just `changed`."""
        return settings

    def unused(self, settings: Settings) -> set[str]:
        """The controls that have no effect under these settings."""
        return {
            control.name
            for parameter in self.parameters.declared.values()
            if any(settings.get(name) != value for name, value in parameter.when.items())
            for control in parameter.controls()
        }


def measures_of(grade: type) -> dict[str, type]:
    """The fields of a dataclass of numbers, as a Game's `measures`."""
    return {field.name: float if field.type is float else int for field in fields(grade)}


def without_limit(settings: Settings) -> Settings:
    """The settings that shape a puzzle. The move limit only bears on solving it."""
    return {name: value for name, value in settings.items() if name != "max_moves"}


def warm_up(game: Game, *, progress: Progress = False, cancel: Event | None = None) -> None:
    """`game.warm_up` for batch work, which says why it waits and can be cancelled."""
    wait_for_compiler(game.kernels, progress=progress, cancel=cancel)
    if has_own_warm_up(game) and not (cancel and cancel.is_set()):
        game.warm_up()


def has_own_warm_up(game: Game) -> bool:
    """A user's game may prepare in a way of its own. Even a single search must wait for that."""
    return type(game).warm_up is not Game.warm_up


def game_of(source: Any) -> Game:
    """The Game behind a game's module, one of its positions, its name or its class."""
    if isinstance(source, Game):
        return source
    if isinstance(source, type) and issubclass(source, Game):
        return source()
    if isinstance(source, Position):
        return game_of(source.game)
    if isinstance(source, str):
        return _named(source)
    game = getattr(source, "GAME", None)
    if isinstance(game, Game):
        return game
    raise TypeError(f"Expected a game, such as puzzlewidgets.match3, but got {source!r}.")


def _named(name: str) -> Game:
    if name not in _GAMES:
        raise ValueError(f"There is no game called {name!r}. If it is your own, import it first.")
    return _GAMES[name]()
