"""Hold a site's WebAssembly to this machine: the same puzzles, solutions and counts of work."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import Result
from puzzlewidgets.core.compiling import wait_for_compiler
from puzzlewidgets.site.programs import run_python

SEEDS = range(3)
_IN_PYODIDE = """
import json
from puzzlewidgets.kernels.runner import all_compiled
from puzzlewidgets.site.answers import answers

assert all_compiled({modules}), "Some kernels are missing from the WebAssembly."
print(json.dumps(answers()))
"""
_MATCH3_BOARDS: list[dict[str, Any]] = [
    {"blocks": 10, "colors": 3},
    {"blocks": 12, "colors": 4, "size": (3, 30)},  # a key of several words
    {"blocks": 11, "colors": 3, "vertical": True},
    {"blocks": 13, "colors": 2, "run": 4},
]


def check_answers(runtime: Path, modules: tuple[str, ...]) -> None:
    """Raise ValueError unless the Python in the folder `runtime` answers as this one does."""
    theirs = json.loads(run_python(runtime, _IN_PYODIDE.format(modules=modules)))
    wait_for_compiler(modules)
    for native, browser in zip(answers(), theirs, strict=True):
        if native != browser:
            raise ValueError(
                f"the site's solvers are wrong. They give {browser}, where this machine gives "
                f"{native}."
            )


def answers() -> list[str]:
    """The answers to questions that between them run every kernel."""
    games = _match3, _kanoodle, _blockgrid
    return [repr(answer) for game in games for seed in SEEDS for answer in game(seed)]


def _match3(seed: int) -> Iterator[Any]:
    for shape in _MATCH3_BOARDS:
        board = match3.random_board(seed=seed, **shape)
        yield _work(match3.solve(board, max_moves=6))
        yield match3.grade(board, max_moves=4)
        yield _first(match3.solutions(board, max_moves=4))
    yield match3.generate(seed=seed, min_moves=3)
    yield match3.generate(seed=seed, blocks=20, colors=4, min_moves=3)
    yield match3.generate(seed=seed, blocks=36, colors=6, size=(7, 7), min_moves=3, max_moves=3)
    census = match3.census(blocks=6 + seed, colors=2, size=(3, 4), progress=False)
    yield census.boards, census.by_fewest, census.hardest


def _kanoodle(seed: int) -> Iterator[Any]:
    for case in (
        kanoodle.shake(pieces=2, seed=seed),
        kanoodle.shake(pieces=2, outline="pyramid", seed=seed),
        kanoodle.generate(pieces_left=5, seed=seed),
    ):
        yield _work(kanoodle.solve(case))
        yield kanoodle.count(case)
        grade = kanoodle.grade(case)
        # The last digits of a sum may depend on numpy's version.
        yield grade.winning_first_moves, f"{grade.random_win_chance or 0:.9g}"
        yield _first(kanoodle.solutions(case))


def _blockgrid(seed: int) -> Iterator[Any]:
    yield blockgrid.grade(blockgrid.generate(seed=seed))
    yield _work(blockgrid.solve(blockgrid.generate(seed=seed, pieces=8, size=(10, 9))))
    yield _work(blockgrid.solve(blockgrid.generate(seed=seed, size=(5, 6), goal="place")))


def _work(result: Result) -> tuple[Any, ...]:
    return result.start, result.status, result.solution, result.stats.expanded


def _first(solutions: Iterable[Any]) -> list[Any]:
    return list(islice(solutions, 5))
