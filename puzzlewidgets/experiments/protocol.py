"""An experiment's protocol: its puzzles, words and options, the same for notebook and page."""

import math
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from numbers import Integral, Real
from typing import Any, TypedDict

from puzzlewidgets.core import Look, Position, Result, Spot, Status, game_of
from puzzlewidgets.core.arguments import number, switch, whole
from puzzlewidgets.core.progress import with_progress
from puzzlewidgets.core.words import plural, shown
from puzzlewidgets.play.run import Run, runs_of
from puzzlewidgets.play.screen import how_to_move
from puzzlewidgets.play.task import task_text
from puzzlewidgets.table.reader import PuzzleRow, read_rows
from puzzlewidgets.table.rows import digest, puzzle_id

LONGEST_NAME = 100
PRACTICE_MOVES = 2
SOLVING_SECONDS = 10  # for each puzzle that comes without a solution


class Options(TypedDict, total=False):
    """What `Experiment` and a saved page both take."""

    title: str
    instructions: str | None  # in place of the game's own
    practice: Position | bool  # True makes an easy puzzle under the same rules
    trial_seconds: float | None
    max_moves: int | None  # in place of the table's limits
    lengths: bool  # whether a task says how long the shortest solution is
    undo: bool
    shuffle: bool
    seed: int  # with the participant's name, it fixes a shuffled order
    closing: str | None  # words for the end screen, such as a completion code
    link: str | None  # an address for the end screen, in which "{participant}" becomes the name


class Protocol:
    def __init__(
        self,
        puzzles: Any,
        *,
        title: str | None = None,
        instructions: str | None = None,
        practice: Position | bool = True,
        trial_seconds: float | None = None,
        max_moves: int | None = None,
        lengths: bool = True,
        undo: bool = True,
        shuffle: bool = False,
        seed: int = 0,
        closing: str | None = None,
        link: str | None = None,
        **unknown: Any,
    ) -> None:
        if unknown:
            raise TypeError(
                f"There is no option called {', '.join(map(repr, unknown))}; "
                f"an experiment takes {', '.join(Options.__annotations__)}."
            )
        if not isinstance(practice, Position):
            practice = switch("practice", practice, "True, False or a position")
        self._rows = read_rows(puzzles, max_moves)
        self.runs = runs_of(self._rows)
        self.game = game_of(self.runs[0].start)
        if isinstance(practice, Position) and practice.game != self.game.name:
            raise ValueError(f"The practice puzzle must be of {self.game.name}, as the trials are.")
        for place, run in enumerate(self.runs, 1):
            _check(run.start, f"Puzzle {place}")
        if isinstance(practice, Position):
            _check(practice, "The practice puzzle")
        if trial_seconds is not None:
            trial_seconds = number("trial_seconds", trial_seconds, 0.1, 86_400)
        self.options: dict[str, Any] = {
            "title": self.game.title if title is None else _text("title", title),
            "instructions": None if instructions is None else _text("instructions", instructions),
            "trial_seconds": trial_seconds,
            "lengths": switch("lengths", lengths),
            "undo": switch("undo", undo),
            "shuffle": switch("shuffle", shuffle),
            "seed": whole("seed", seed, 0, 2**53),
        }
        # These stay out of the log, which can be downloaded before a completion code is earned.
        self._ending = {
            "closing": None if closing is None else _text("closing", closing),
            "link": None if link is None else _link(link),
        }
        self.trials = [_trial(run) for run in self.runs]
        self.task = _task_name(self.options, self.runs)
        self._practice = practice

    @cached_property
    def results(self) -> list[Result]:
        """Each puzzle's answer. A table's stored solutions spare the search."""
        results = [_answer(row) for row in with_progress(self._rows, len(self._rows), "puzzles")]
        unknown = sum(result.status is Status.UNKNOWN for result in results)
        if unknown:
            warnings.warn(
                f"A limit left {plural(unknown, 'puzzle')} without an answer, so the task is a "
                "question. Solve them first with tabulate, or pass lengths=False.",
                stacklevel=2,
            )
        return results

    @cached_property
    def practice(self) -> Run | None:
        start: Position | bool | None = self._practice
        if start is True:
            start = _practice_for([run.start for run in self.runs])
        return Run(start, id="practice") if isinstance(start, Position) else None

    def order(self, participant: str) -> list[int]:
        """Indices into `trials`, as this participant meets them. referee.js does the same."""
        indices = range(len(self.trials))
        if not self.options["shuffle"]:
            return list(indices)
        seed = self.options["seed"]
        return sorted(indices, key=lambda index: _scrambled(f"{index}:{seed}:{participant}"))

    def header(self, participant: str, source: str) -> dict[str, Any]:
        """The first line of a log."""
        trials = [self.trials[index] for index in self.order(participant)]
        who = {"participant": participant, "source": source, "task": self.task}
        return who | self.options | {"trials": trials}

    def words(self) -> dict[str, Any]:
        """What the runner shows around the boards. It holds no solution."""
        if self.options["lengths"]:
            texts = [
                task_text(r.start, r.max_moves, r.fewest, solvable=r.status is Status.SOLVED)
                for r in self.results
            ]
        else:
            texts = [task_text(run.start, run.max_moves, None) for run in self.runs]
        return {
            **self._ending,
            "how": how_to_move(self.runs[0].start),
            "practice": self.practice is not None,
            "trials": [
                {"text": text, "rules": run.start.instructions()}
                for text, run in zip(texts, self.runs, strict=True)
            ],
        }


def name_of(participant: Any) -> str:
    """A participant's name as a log stores it. A number is a name too."""
    if isinstance(participant, Integral) and not isinstance(participant, bool):
        return str(participant)
    name = participant.strip() if isinstance(participant, str) else ""
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(
            f'participant must be a name of 1 to {LONGEST_NAME} characters, such as "p01", '
            f"but participant={shown(participant)}."
        )
    return name


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be text, but {name}={shown(value)}.")
    return value


def _link(link: Any) -> str:
    if not re.fullmatch(r"https?://[^\s/]+\S*", _text("link", link).strip(), re.IGNORECASE):
        raise ValueError(
            f'link must be an address that begins with "https://" or "http://" and has no spaces, '
            f"but link={shown(link)}."
        )
    return link.strip()


def _answer(row: PuzzleRow) -> Result:
    """Unlike `row.result`, this tries a stopped search again, since the task's words rest on it."""
    if win := row.stored_win():
        return win
    return row.game.solve(row.start, max_moves=row.max_moves, time_limit=SOLVING_SECONDS)


def _trial(run: Run) -> dict[str, Any]:
    """A trial as a log's first line lists it."""
    trial = {
        "id": str(run.id),
        "game": run.start.game,
        "puzzle": str(run.start),
        "max_moves": run.max_moves,
    }
    if _is_number(run.id):  # it is written as text, since JavaScript would round a long one
        trial["id_type"] = "number"
    return trial


def _task_name(options: dict[str, Any], runs: Sequence[Run]) -> str:
    """Tells one task from another. Begun logs and saved progress are found by it.

    So it must never change: as in earlier releases, it has no id_type, and an id of 0 is no id.
    """
    trials = []
    for run in runs:
        trial = _trial(run)
        trial.pop("id_type", None)
        if not run.id:
            trial["id"] = puzzle_id(run.start.game, str(run.start))
        trials.append(trial)
    return f"{digest(options, trials):012x}"


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _check(start: Position, which: str) -> None:
    if start.solved:
        raise ValueError(f"{which} is solved before any move. Leave it out.")
    read = type(game_of(start).parse(str(start)))
    if read is not type(start):
        raise ValueError(
            f"{which} is a {type(start).__name__}, but its text reads back as a {read.__name__}, "
            "so its log would be scored by other rules. Give it a Game and a name of its own."
        )


def _scrambled(text: str) -> int:
    """FNV-1a with a final mix: 32 bits that JavaScript can work out too."""
    value = 0x811C9DC5
    for character in text:
        value = (value ^ ord(character)) * 0x01000193 % 2**32
    value = (value ^ (value >> 16)) * 0x85EBCA6B % 2**32
    return value ^ (value >> 13)


def _practice_for(starts: Sequence[Position]) -> Position | None:
    """An easy puzzle like the first trial's, or at least under its rules."""
    game = game_of(starts[0])
    alike = {name: value for name, value in starts[0].keywords().items() if name in game.parameters}
    rules = {name: value for name, value in alike.items() if name in game.parameters.rules}
    for keywords in alike, rules:
        # A game may find no such puzzle, or warn of a keyword that it has no use for.
        with suppress(ValueError), warnings.catch_warnings(action="ignore"):
            for seed in range(2**30, 2**30 + 20):
                parameters = game.parameters | keywords
                made, _ = game.candidate(parameters, seed=seed, fewest=PRACTICE_MOVES, time_limit=3)
                solution = game.solve(made, time_limit=3).positions
                ending = solution[-(PRACTICE_MOVES + 1) :]
                if len(ending) > 1 and not any(_gives_away(ending, start) for start in starts):
                    return ending[0]
    warnings.warn(
        "No easy practice puzzle was found that gives no trial away, so there is none. "
        "Pass a position of your own as practice=, or practice=False.",
        stacklevel=2,
    )
    return None


def _gives_away(practice: Sequence[Position], start: Position) -> bool:
    """Whether the practice, from its start to its win, shows how to solve this trial."""
    game = game_of(start)
    if not game.any_order:
        return game.canonical(practice[0]) == game.canonical(start)
    return _filled_cells(start) <= _filled_cells(practice[-1])


def _filled_cells(position: Position) -> set[tuple[Spot, Look]]:
    return {(cell.spot, cell.look) for cell in position.scene().cells}
