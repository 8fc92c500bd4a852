"""A game: how to read, make and solve its positions. Widgets, studies and files see only this."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import asdict, fields
from itertools import pairwise
from threading import Event
from typing import Any, ClassVar, Generic, TypeVar, Unpack

from puzzlewidgets.core.arguments import kind_of, move_limit
from puzzlewidgets.core.compiling import wait_for_compiler
from puzzlewidgets.core.explanation import SettingsError
from puzzlewidgets.core.frames import solution_frames
from puzzlewidgets.core.limits import Budget, GeneratorLimits, Limits, Stopped
from puzzlewidgets.core.parameters import Choice, Parameters, Settings, Slider
from puzzlewidgets.core.position import Position
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.random_play import RandomPlay, random_play
from puzzlewidgets.core.readable import readable_solve
from puzzlewidgets.core.result import Result, Status
from puzzlewidgets.core.scene import Look, Scene
from puzzlewidgets.core.words import odds, plural, shown

P = TypeVar("P", bound=Position)

_GAMES: dict[str, type["Game"]] = {}


class NotFound(SettingsError):
    """A generator gave up. This ValueError says what was tried and what to change.

    Examples
    --------
    >>> from puzzlewidgets import core, match3
    >>> try:
    ...     match3.generate(blocks=3, colors=1, size=(1, 4), min_moves=9, seed=1)
    ... except core.NotFound:
    ...     print("There may be no such puzzle.")
    There may be no such puzzle.
    """


def measures_of(grade: type) -> dict[str, type]:
    """The fields of a dataclass of numbers, as a Game's `measures`."""
    fractions = (float, float | None)
    return {field.name: float if field.type in fractions else int for field in fields(grade)}


class Game(ABC, Generic[P]):
    """The base class of a game: how to read, make and solve its positions.

    Defining a subclass with a `name` registers it, so that tables and files can refer to it.
    A game needs a `name`, a `title` and `parse`. The explorer, sweeps and sets also need `sample`.
    Everything else has a default.

    Widgets and sweeps take the class itself. To call a method, make an instance: `MyGame().parse`.

    Attributes
    ----------
    name : str
        One word, which tables store. The positions' `game` must be the same word.
    title : str
        The name that people see.
    parameters : Parameters
        The keywords that `sample` takes, the rules and the move limit. They become the explorer's
        controls, and a sweep can vary them. A plain dict of defaults gives no controls.
    brushes : dict of str to Look
        The characters of the puzzle's text that the editor can paint. With none, it has no editor.
    measures : dict of str to type
        The name of each measure that `grade` returns, with int or float. By default,
        legal_first_moves, winning_first_moves and random_win_chance.
    ease : str or None
        The measure that is higher for an easier puzzle. Forms are matched on it.
    solution_count : str or None
        The measure that counts shortest solutions. `build_set` needs it for `single_solution`.
    fixed_length : bool
        True if all of a puzzle's solutions have the same length, so that none is called the best.
    any_order : bool
        True if moves can be made in any order. Then any placed piece can be lifted again.
    deal_label : str
        The words on the explorer's button for another puzzle.
    max_moves : int or None
        The move limit of a sweep that names none. By default, that of the `max_moves` parameter.
    controls : tuple of Slider or Choice
        The explorer's controls. By default, one for each parameter that has a label.
    kernels : tuple of str
        The modules that hold compiled searches. Only the games in this package have any.

    See Also
    --------
    Position, Parameter : The other parts of a game. docs/adding-a-game.md builds a whole one.

    Examples
    --------
    To stay short, this game borrows the boards of match-3. Yours will have its own `Position`.

    >>> from puzzlewidgets import core, match3
    >>> class Gaps(core.Game):
    ...     name = "gaps"
    ...     title = "Gaps"
    ...     parameters = core.Parameters(core.Parameter("gap", 2, "Gap", span=(1, 5)))
    ...
    ...     def parse(self, text):
    ...         return match3.parse(text)
    ...
    ...     def sample(self, *, seed, gap):
    ...         return self.parse("RR" + "." * gap + "R")
    >>> game = Gaps()
    >>> game.solve(game.sample(seed=0, gap=3)).fewest
    3
    """

    name: ClassVar[str]
    title: ClassVar[str]

    parameters: ClassVar[Parameters] = Parameters()

    max_moves: ClassVar[int | None] = None
    measures: ClassVar[Mapping[str, type]] = measures_of(RandomPlay)
    ease: ClassVar[str | None] = None
    solution_count: ClassVar[str | None] = None
    kernels: ClassVar[tuple[str, ...]] = ()

    controls: ClassVar[tuple[Slider | Choice, ...]] = ()
    deal_label: ClassVar[str] = "New puzzle"
    brushes: ClassVar[Mapping[str, Look]] = {}
    fixed_length: ClassVar[bool] = False
    any_order: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = vars(cls)
        if "name" in own:  # a subclass that only inherits a name does not take it over
            _GAMES[cls.name] = cls
        if "grade" in own and cls.measures is Game.measures:  # it need not give the default ones
            cls.measures = {}
        if isinstance(own.get("parameters"), Parameters):
            cls.controls = own.get("controls", cls.parameters.controls())
            if limit := cls.parameters.declared.get("max_moves"):
                cls.max_moves = own.get("max_moves", limit.default)
        cls.parameters = Parameters.of(cls.parameters)

    @abstractmethod
    def parse(self, text: str) -> P:
        """Read a position from the text that `str` gives for it. Bad text raises InvalidPuzzle.

        If the game declares rules, also take them as keywords, which override those in the text.
        `Parameters.read_rules` does that work, and `read_grid` reads a grid as people type it.
        """

    def sample(self, *, seed: int, **parameters: Any) -> P:
        """Make a random puzzle, which may be unsolvable. The same seed must give the same puzzle.

        It gets the game's parameters and rules as keywords, except for `max_moves`. Give each one
        its default. Raise ValueError for values that cannot go together, and a sweep will skip
        them.
        """
        raise ValueError(f"{self.name} makes no random puzzles. Give its Game a `sample` method.")

    def solve(
        self, position: P, *, max_moves: int | None = None, **limits: Unpack[Limits]
    ) -> Result:
        """Find a shortest solution, by breadth-first search. Override it with a faster search."""
        return readable_solve(position, max_moves=max_moves, **limits)

    def grade(
        self, position: P, *, max_moves: int | None = None, **limits: Unpack[Limits]
    ) -> dict[str, Any]:
        """Return a number for each name in `measures`. At a limit, raise Stopped.

        By default it tries every move of every position within the move limit. With no limit, it
        takes the length of a shortest solution as the limit.
        """
        budget = Budget(**limits)
        limit = move_limit(max_moves)
        if limit is None:
            result = budget.restated(self.solve(position, max_moves=None, **budget.left))
            if result.status is Status.UNKNOWN:
                raise Stopped(result.reason)
            limit = len(result.moves)
        return asdict(random_play(position, limit, budget))

    def count(self, position: P, **limits: Unpack[Limits]) -> int | None:
        """How many solutions there are to browse. None for a game that does not list them."""
        return None

    def solution(self, position: P, number: int, **limits: Unpack[Limits]) -> Result:
        """One of the solutions that `count` counts. Number 0 is the one that `solve` gives."""
        raise NotImplementedError

    def candidate(
        self, parameters: Settings, *, seed: int, fewest: int | None, **limits: Unpack[Limits]
    ) -> tuple[P, Settings]:
        """Make one try at a puzzle for `build_set`, and return it with the parameters it has.

        By default it is a `sample`. Override it if you can aim for a solution of `fewest` moves.
        """
        return self.sample(seed=seed, **without_limit(parameters)), parameters

    def campaign_defaults(self, given: Settings) -> Settings:
        """What `build_campaign` chooses among, where its caller does not say.

        `given` has a list of values for each parameter that the caller named. Return such lists for
        the others, and if you wish its options "fewest" and "candidates". By default, the lists
        have all the stops of the controls that shape a puzzle.
        """
        defaults = {}
        for name, parameter in self.parameters.declared.items():
            if parameter.role == "board":
                defaults[name] = parameter.stops()
        return defaults

    def task(self, result: Result) -> str:
        """What a printed puzzle asks for."""
        if result.fewest:
            return f"Solve it in {plural(result.fewest, 'move')}."
        return "Solve it."

    def how_to_answer(self, position: P) -> str:
        """What a handout says about writing moves down. It should give an example."""
        if self.any_order:
            return "Draw your answer on the board."
        return "Write one move on each line."

    def remark(self, grades: Mapping[str, Any]) -> str:
        """A sentence or two on how hard a puzzle is, from whichever measures are at hand."""
        count = grades.get(self.solution_count or "")
        solutions = ""
        if count == 1:
            solutions = "There is only one shortest solution."
        elif count:
            solutions = f"{count:,} shortest solutions."
        return f"{solutions} {odds(grades)}".strip()

    def answer(self, result: Result) -> list[Scene]:
        """The scenes that show a solution in print: each move, and what it sets off."""
        scenes = []
        for before, frame in pairwise(solution_frames(result)):
            if frame.move != before.move:
                scenes.append(frame.scene.captioned(f"{frame.move}. {frame.scene.caption}"))
            elif frame.scene.marks:
                scenes.append(frame.scene)
        return scenes

    def canonical(self, position: P) -> Hashable:
        """A key that copies of a puzzle share, such as mirror images, so `build_set` skips them."""
        return position

    def warm_up(self) -> None:
        """Compile or load the game's kernels, so that no search runs as plain Python."""
        wait_for_compiler(self.kernels)

    def deal(self, settings: Settings, *, seed: int, **limits: Unpack[GeneratorLimits]) -> P:
        """Make the explorer's puzzle for `settings`, the value of each control by name.

        By default it is a `sample`. Override it to give only solvable puzzles. If that is slow,
        call `Budget(**limits).tried` as you go, so that the explorer can show the nearest puzzle so
        far.
        """
        keywords = without_limit(self.parameters.gather(settings))
        for name, parameter in self.parameters.declared.items():
            if parameter.role == "explorer":
                keywords.pop(name, None)
        return self.sample(seed=seed, **keywords)

    def reconcile(self, settings: Settings, changed: str) -> Settings:
        """Adjust the other controls to suit the one that `changed`, and return them all."""
        return settings

    def unused(self, settings: Settings) -> set[str]:
        """The controls that have no effect under these settings."""
        return {
            control.name
            for parameter in self.parameters.declared.values()
            if any(settings.get(name) != value for name, value in parameter.when.items())
            for control in parameter.controls()
        }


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


def has_default_grade(game: Game) -> bool:
    return type(game).grade is Game.grade


def game_of(source: Any) -> Game:
    """Find the `Game` object for anything that stands for a game.

    Parameters
    ----------
    source : module, Position, str or Game class
        Such as `match3`, one of its boards, or "match3".

    Returns
    -------
    Game

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> core.game_of("match3").title
    'Match-3'
    """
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
    raise TypeError(
        f"Expected a game, such as puzzlewidgets.match3 or a Game class, but got {kind_of(source)}."
    )


def known_games() -> list[type[Game]]:
    """The package's games, and those of the user that have been imported."""
    return list(_GAMES.values())


def _named(name: str) -> Game:
    if name not in _GAMES:
        raise ValueError(
            f"There is no game called {shown(name)}; use one of {', '.join(sorted(_GAMES))}, "
            "or import your own game first (on the command line, with --import)."
        )
    return _GAMES[name]()
