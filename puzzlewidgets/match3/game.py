"""Match-3 as the widgets, studies and files see it."""

from collections.abc import Hashable
from dataclasses import asdict
from types import MappingProxyType
from typing import Any, Unpack

from puzzlewidgets.core import Game, Limits, Result, Settings, Status
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.game import measures_of
from puzzlewidgets.core.limits import GeneratorLimits
from puzzlewidgets.core.words import plural
from puzzlewidgets.match3.generator.generate import deal, generate
from puzzlewidgets.match3.parameters import PARAMETERS
from puzzlewidgets.match3.rules import Board
from puzzlewidgets.match3.sample import random_board
from puzzlewidgets.match3.scenes import LETTERS, LOOKS
from puzzlewidgets.match3.solver.grades import Grade, grade
from puzzlewidgets.match3.solver.search import solve
from puzzlewidgets.match3.text import parse


class Match3(Game[Board]):
    name = "match3"
    title = "Match-3"
    parameters = PARAMETERS
    measures = measures_of(Grade)
    ease = "random_win_chance"
    solution_count = "shortest_solutions"
    kernels = ("puzzlewidgets.match3.solver.kernel", "puzzlewidgets.match3.generator.guided_kernel")
    brushes = MappingProxyType({letter: LOOKS[letter] for letter in LETTERS[:12]})

    def parse(self, text: str, **rules: Any) -> Board:
        return parse(text, **rules)

    def sample(self, *, seed: int, **parameters: Any) -> Board:
        return random_board(seed=seed, **parameters)

    def solve(
        self, position: Board, *, max_moves: int | None = None, **limits: Unpack[Limits]
    ) -> Result:
        return solve(position, max_moves=max_moves, **limits)

    def grade(
        self, position: Board, *, max_moves: int | None = None, **limits: Unpack[Limits]
    ) -> dict[str, Any]:
        return asdict(grade(position, max_moves=max_moves, **limits))

    def candidate(
        self, parameters: Settings, *, seed: int, fewest: int | None, **limits: Unpack[Limits]
    ) -> tuple[Board, Settings]:
        lengths: Settings = {"min_moves": fewest, "max_moves": fewest} if fewest else {}
        return generate(seed=seed, **parameters | lengths, **limits), parameters

    def campaign_defaults(self, given: Settings) -> Settings:
        """From the fewest blocks that the colors need, to a few more. Larger boards are slow."""
        run = max(given.get("run", [3]))
        colors = [whole("colors", count, 1) for count in given.get("colors", [2, 3, 4])]
        least = run * min(colors)
        most = max(least + 5, run * max(colors) + 1)
        return {
            "fewest": (2, 7),
            "blocks": list(range(least, most + 1)),
            "colors": colors,
            "stack_probability": [0.5, 0.75],  # or most levels would be towers
        }

    def task(self, result: Result) -> str:
        moves = result.fewest or result.max_moves
        if result.status is Status.SOLVED:
            return f"Clear the board in {plural(moves or 0, 'move')}."
        return f"Can it be cleared in {moves} moves?" if moves else "Can it be cleared?"

    def how_to_answer(self, position: Board) -> str:
        ways = "left, right, up or down" if position.vertical else "left or right"
        return (
            "Write one move on each line: where the block is at that moment, and whether it goes "
            f"{ways}. For example: row 2, column 1, right."
        )

    def canonical(self, position: Board) -> Hashable:
        """The same for a board that is shifted, mirrored, recolored or in another grid."""
        text = "/".join(position.stacks).strip("/")
        shape = min(_recolored(text), _recolored("/".join(reversed(text.split("/")))))
        return shape + PARAMETERS.rule_words(position.keywords())

    def deal(self, settings: Settings, *, seed: int, **limits: Unpack[GeneratorLimits]) -> Board:
        return deal(settings, seed, limits)

    def reconcile(self, settings: Settings, changed: str) -> Settings:
        rows, columns = settings["rows"], settings["columns"]
        run = settings.get("run", 3)
        if max(rows, columns) < run:  # no run would fit
            if changed == "columns":
                rows = run
            else:
                columns = run
        colors_to_keep = settings["colors"] if changed in ("colors", "run") else 2
        blocks = min(max(settings["blocks"], run * colors_to_keep), rows * columns)
        colors = min(settings["colors"], blocks // run)
        return settings | {"rows": rows, "columns": columns, "blocks": blocks, "colors": colors}


def _recolored(text: str) -> str:
    letters = "".join(dict.fromkeys(text.replace("/", "")))
    return text.translate(str.maketrans(letters, LETTERS[: len(letters)]))
