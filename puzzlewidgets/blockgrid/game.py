"""BlockGrid as the widgets, studies and files see it."""

from collections.abc import Hashable
from dataclasses import asdict, replace
from types import MappingProxyType
from typing import Any, Unpack

from puzzlewidgets.blockgrid.campaign import CHAPTERS, LENGTH, chapters
from puzzlewidgets.blockgrid.generate import board_size, built, piece_count
from puzzlewidgets.blockgrid.pieces import BLOCK, shapes_word
from puzzlewidgets.blockgrid.rules import GOAL, HAND, Puzzle
from puzzlewidgets.blockgrid.search import Grade, grade, solve
from puzzlewidgets.blockgrid.text import parse
from puzzlewidgets.core import (
    Game,
    Limits,
    Parameter,
    Parameters,
    Result,
    Scene,
    Settings,
    Status,
)
from puzzlewidgets.core.game import measures_of
from puzzlewidgets.core.limits import GeneratorLimits
from puzzlewidgets.core.shapes import turnings
from puzzlewidgets.core.words import plural

MODES = {"campaign": "Campaign", "generated": "Generated"}
_CAMPAIGN: Settings = {"role": "explorer", "when": {"mode": "campaign"}}
_GENERATED: Settings = {"founding": True, "when": {"mode": "generated"}}


class BlockGrid(Game[Puzzle]):
    name = "blockgrid"
    title = "BlockGrid"
    parameters = Parameters(
        Parameter("mode", "campaign", "From", role="explorer", options=MODES),
        Parameter("chapter", 1, "Chapter", span=(1, CHAPTERS), **_CAMPAIGN),
        Parameter("number", 1, "Puzzle", span=(1, LENGTH), **_CAMPAIGN),
        Parameter("pieces", 3, "Pieces", span=(1, 9), check=piece_count, **_GENERATED),
        Parameter(
            "size",
            (8, 8),
            "Board",
            options={"standard": "8×8", "big": "Big Board, 10×10"},
            presets=("board", {"standard": (8, 8), "big": (10, 10)}),
            check=board_size,
            **_GENERATED,
        ),
        Parameter(
            "shapes",
            "all",
            "Shapes",
            options={"all": "All", "straight": "Straight"},
            check=shapes_word,
            **_GENERATED,
        ),
        HAND,
        GOAL,
    )
    measures = measures_of(Grade)
    ease = "random_win_chance"
    fixed_length = True
    kernels = ("puzzlewidgets.blockgrid.kernel",)
    brushes = MappingProxyType({"#": BLOCK})

    def parse(self, text: str, **rules: Any) -> Puzzle:
        return parse(text, **rules)

    def sample(self, *, seed: int, **parameters: Any) -> Puzzle:
        return built(seed=seed, **parameters)

    def solve(
        self, position: Puzzle, *, max_moves: int | None = None, **limits: Unpack[Limits]
    ) -> Result:
        return solve(position, **limits).within(max_moves)

    def grade(
        self, position: Puzzle, *, max_moves: int | None = None, **limits: Unpack[Limits]
    ) -> dict[str, Any]:
        if max_moves is not None and max_moves < len(position.pieces):
            return asdict(Grade(len(position.moves()), 0, 0.0))
        return asdict(grade(position, **limits))

    def candidate(
        self, parameters: Settings, *, seed: int, fewest: int | None, **limits: Unpack[Limits]
    ) -> tuple[Puzzle, Settings]:
        parameters = parameters | {"pieces": fewest or parameters["pieces"]}
        return super().candidate(parameters, seed=seed, fewest=fewest, **limits)

    def campaign_defaults(self, given: Settings) -> Settings:
        """A level's length is its number of pieces. Where any placing wins, grading is slow."""
        if "pieces" in given:
            pieces = [piece_count(count) for count in given["pieces"]]
            lengths = min(pieces), max(pieces)
        elif "place" in given.get("goal", []):
            lengths = 1, 3
        else:
            lengths = 2, 7
        return {"fewest": lengths, "shapes": ["all", "straight"]}

    def task(self, result: Result) -> str:
        pieces = plural(len(result.start.scene().tray), "piece")
        solved = result.status is Status.SOLVED
        if result.start.keywords()["goal"] == "place":
            return f"Place {pieces}." if solved else f"Can {pieces} be placed?"
        return f"Clear the board with {pieces}." if solved else f"Can {pieces} clear the board?"

    def how_to_answer(self, position: Puzzle) -> str:
        return (
            "Write one move on each line: the piece, counted in reading order, and where the first "
            "cell of its top row goes. For example: piece 2, row 3, column 1."
        )

    def answer(self, result: Result) -> list[Scene]:
        return [replace(scene, tray=()) for scene in super().answer(result)]

    def canonical(self, position: Puzzle) -> Hashable:
        """The same for a puzzle that is turned or mirrored, or has a hand in another order."""
        rows, columns = position.size
        corners = (-1, -1), (-1, columns), (rows, -1), (rows, columns)  # these pin it in place
        board = turnings([*position.blocks, *corners])
        hands = [[turnings(shape) for shape in hand] for hand in position.supply.hands]
        images = []
        for way in range(8):
            turned_hands = [tuple(sorted(piece[way] for piece in hand)) for hand in hands]
            images.append((board[way], *turned_hands))
        return position.hand, position.goal, min(images)

    def deal(self, settings: Settings, *, seed: int, **limits: Unpack[GeneratorLimits]) -> Puzzle:
        keywords = self.parameters | self.parameters.gather(settings)
        if settings["mode"] == "campaign":
            level = chapters()[settings["chapter"] - 1][settings["number"] - 1]
            return parse(str(level), **{name: keywords[name] for name in self.parameters.rules})
        return built(seed=seed, **{name: keywords[name] for name in self.parameters})

    def unused(self, settings: Settings) -> set[str]:
        unused = super().unused(settings)
        if settings["mode"] == "campaign":
            unused.add("seed")
        return unused
