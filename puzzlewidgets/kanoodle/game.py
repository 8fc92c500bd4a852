"""Kanoodle as the widgets, studies and files see it."""

from collections.abc import Hashable, Mapping
from dataclasses import asdict, replace
from functools import partial
from itertools import product
from typing import Any, Unpack

from puzzlewidgets.core import (
    Game,
    InvalidPuzzle,
    Limits,
    Look,
    Parameter,
    Parameters,
    Result,
    Scene,
    Settings,
    Status,
)
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.game import measures_of
from puzzlewidgets.core.limits import GeneratorLimits
from puzzlewidgets.core.words import odds, plural
from puzzlewidgets.kanoodle.generate import MOST_LEFT, generate, known_draw, shake
from puzzlewidgets.kanoodle.grades import Grade, grade
from puzzlewidgets.kanoodle.outline import LAYER_BREAK, OUTSIDE
from puzzlewidgets.kanoodle.pieces import STANDARD, kit_of, kit_word
from puzzlewidgets.kanoodle.rules import Case
from puzzlewidgets.kanoodle.search import count, solve
from puzzlewidgets.kanoodle.text import KIT, empty_case, outline_word, parse

BOARD = "outline", "kit"
MODES = {"shaken": "Shaken", "challenge": "One solution"}
OUTLINES = {"rectangle": "Rectangle", "pyramid": "Pyramid", "triangle": "Triangle"}


class Kanoodle(Game[Case]):
    name = "kanoodle"
    title = "Kanoodle"
    kernels = ("puzzlewidgets.kanoodle.kernel",)
    parameters = Parameters(
        Parameter("mode", "shaken", "Start", role="explorer", options=MODES),
        Parameter(
            "pieces",
            2,
            "Pieces",
            span=(0, 6),
            check=partial(whole, "pieces"),
            when={"mode": "shaken"},
            founding=True,
        ),
        Parameter(
            "pieces_left",
            5,
            "To place",
            role="explorer",
            span=(1, MOST_LEFT),
            when={"mode": "challenge"},
        ),
        Parameter("draw", "pieces", check=known_draw, founding=True),
        Parameter("outline", "rectangle", "Outline", options=OUTLINES, check=outline_word),
        KIT,
    )
    measures = measures_of(Grade)
    ease = solution_count = "solutions"  # seeded forms rest on this ease
    fixed_length = any_order = True
    deal_label = "Shake"
    brushes = kit_of(STANDARD).looks | {OUTSIDE: Look("black", OUTSIDE, "outside")}

    def parse(self, text: str, **rules: Any) -> Case:
        return parse(text, **rules)

    def sample(self, *, seed: int, **parameters: Any) -> Case:
        return shake(seed=seed, **parameters)

    def solve(
        self, position: Case, *, max_moves: int | None = None, **limits: Unpack[Limits]
    ) -> Result:
        return solve(position, **limits).within(max_moves)

    def grade(
        self, position: Case, *, max_moves: int | None = None, **limits: Unpack[Limits]
    ) -> dict[str, Any]:
        if max_moves is not None and max_moves < len(position.unused):
            return asdict(Grade(0, len(position.moves()), 0, 0.0))
        return asdict(grade(position, **limits))

    def count(self, position: Case, **limits: Unpack[Limits]) -> int:
        return count(position, **limits)

    def solution(self, position: Case, number: int, **limits: Unpack[Limits]) -> Result:
        return solve(position, number=number, **limits)

    def candidate(
        self, parameters: Settings, *, seed: int, fewest: int | None, **limits: Unpack[Limits]
    ) -> tuple[Case, Settings]:
        """Ordered by length, a set is of challenges with that many pieces left."""
        if fewest is None:
            return super().candidate(parameters, seed=seed, fewest=None, **limits)
        board = {name: value for name, value in parameters.items() if name in BOARD}
        case = generate(pieces_left=fewest, seed=seed, **board, **limits)
        return case, {"pieces": case.keywords()["pieces"]} | self.parameters.essential(board)

    def campaign_defaults(self, given: Settings) -> Settings:
        """Up to 7 of 12 pieces to place. With many more, few starts have only one solution."""
        kits = given.get("kit", [STANDARD])
        pieces = min(len(kit_of(kit).letters) for kit in kits)
        longest = round(0.6 * pieces)
        shortest = 2 if longest > 3 else 1
        defaults: Settings = {"fewest": (shortest, longest)}
        if "pyramid" in given.get("outline", []):  # whose challenges are slow to make
            defaults["candidates"] = 3
        return defaults

    def task(self, result: Result) -> str:
        pieces = plural(len(result.start.scene().tray), "piece")
        return f"Fit {pieces} in." if result.status is Status.SOLVED else f"Will {pieces} fit?"

    def how_to_answer(self, position: Case) -> str:
        return (
            "Answer on the board: write each piece's letter in the cells that it covers. "
            "For example, write A in every cell of piece A."
        )

    def remark(self, grades: Mapping[str, Any]) -> str:
        total = grades.get("solutions")
        return f"{plural(total, 'solution')}. {odds(grades)}".strip() if total else ""

    def answer(self, result: Result) -> list[Scene]:
        return [replace(result.positions[-1].scene(), tray=())]

    def canonical(self, position: Case) -> Hashable:
        """The same for a case that is turned or mirrored."""
        across = [layer.split("/") for layer in position.text.split(LAYER_BREAK)]
        down = [["".join(column) for column in zip(*rows, strict=True)] for rows in across]
        images = []
        for layers, row_step, column_step in product((across, down), (1, -1), (1, -1)):
            mirrored = ([row[::column_step] for row in rows[::row_step]] for rows in layers)
            images.append(tuple("/".join(rows) for rows in mirrored))
        return position.kit, min(images)

    def deal(self, settings: Settings, *, seed: int, **limits: Unpack[GeneratorLimits]) -> Case:
        board = {name: settings.get(name, self.parameters[name]) for name in BOARD}
        if settings["mode"] == "challenge":
            return generate(pieces_left=settings["pieces_left"], seed=seed, **board, **limits)
        return shake(pieces=settings["pieces"], seed=seed, **board)

    def reconcile(self, settings: Settings, changed: str) -> Settings:
        """An outline gives way to a kit that cannot fill it, and a kit to such an outline."""
        kit = settings.get("kit", STANDARD)
        try:
            empty_case(settings.get("outline", "rectangle"), kit)
        except InvalidPuzzle:
            if changed == "outline" and settings["outline"] in OUTLINES:
                kit = STANDARD
                settings = settings | {"kit": kit}
            else:
                settings = settings | {"outline": "rectangle"}
        most = len(kit_of(kit_word(kit)).letters)
        return settings | {x: min(settings[x], most) for x in ("pieces", "pieces_left")}
