"""One puzzle, as puzzlegen presents it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from matplotlib import colors as matplotlib_colors
from matplotlib import pyplot

from puzzlewidgets import match3
from puzzlewidgets.core import Result, Scene, Size, Spot, Status, Stopped
from puzzlewidgets.core.arguments import seeded, whole
from puzzlewidgets.core.text import EMPTY
from puzzlewidgets.core.words import shown
from puzzlewidgets.drawing.palette import recolored
from puzzlewidgets.drawing.pictures import lay_out
from puzzlewidgets.match3.sample import LETTERS
from puzzlewidgets.match3.scenes import LOOKS

PLAYING, WON = 1, 3
Histories = dict[str, list[Any]]


@dataclass(unsafe_hash=True)
class Block:
    """One block of a `SinglePuzzle`, as puzzlegen has it. Blocks of one color are equal.

    Attributes
    ----------
    color : str
        A matplotlib color.

    Examples
    --------
    >>> from puzzlewidgets.frontend import Block
    >>> Block("red").get_color()
    'red'
    """

    color: str

    def get_color(self) -> str:
        return self.color

    def set_color(self, color: str) -> None:
        self.color = color

    def __repr__(self) -> str:
        return f"<Color: {self.color}>"


@dataclass
class Grid:
    """A puzzle's settings and its blocks. Changes take effect at the next generate or solve."""

    grid_size: Size
    nb_blocks: int
    colors: list[str]
    min_nb_moves: int  # despite puzzlegen's name for it, the most that a solution may have
    stack_probability: float
    blocks_gap: int
    set_blocks: dict[Spot, Block] = field(default_factory=dict)

    def change_set_blocks(self, set_blocks: dict[Spot, Block]) -> None:
        self.set_blocks = set_blocks


def _on_grid(name: str) -> Any:
    return property(
        lambda puzzle: getattr(puzzle.grid, name),
        lambda puzzle, value: setattr(puzzle.grid, name, value),
    )


class SinglePuzzle:
    """One match-3 puzzle, for programs that were written for puzzlegen.

    New code is better served by `match3.generate` and `match3.solve`.

    Parameters
    ----------
    nb_blocks : int
        How many blocks there are.
    colors : list of str
        The blocks' colors, as matplotlib names them.
    nb_moves : int
        The move limit.
    grid_size : (int, int)
        The rows and columns of the grid.
    stack_probability, blocks_gap
        How the blocks are laid out, as in `match3.random_board`.
    seed : int, optional
        The same seed gives the same puzzle on any machine. Without one, each call differs.

    Attributes
    ----------
    grid : Grid
        The settings above, and `set_blocks`, which maps each (row, column) to its Block.
        `grid.change_set_blocks` replaces those.
    solution : dict or None
        What `solve` last returned.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> puzzle = pw.SinglePuzzle(6, ["red", "blue"], 5, (6, 6), seed=1)
    >>> puzzle.generate()
    >>> puzzle.solve()["moves_types_history"]
    ['move_right', '']
    """

    nb_blocks = _on_grid("nb_blocks")
    colors = _on_grid("colors")
    grid_size = _on_grid("grid_size")
    stack_probability = _on_grid("stack_probability")
    blocks_gap = _on_grid("blocks_gap")
    nb_moves = _on_grid("min_nb_moves")

    def __init__(
        self,
        nb_blocks: int,
        colors: Sequence[str],
        nb_moves: int,
        grid_size: Size,
        stack_probability: float = 0.75,
        blocks_gap: int = 1,
        seed: int | None = None,
    ) -> None:
        colors = checked_colors(colors)
        nb_moves = whole("nb_moves", nb_moves)
        self.grid = Grid(grid_size, nb_blocks, colors, nb_moves, stack_probability, blocks_gap)
        self.solution: Histories | None = None  # what `solve` last returned
        self._rng = seeded(seed)

    def generate(self) -> None:
        """Make a new legal board. It may be unsolvable."""
        board = match3.random_board(
            blocks=self.nb_blocks,
            colors=len(self.colors),
            size=self.grid_size,
            stack_probability=self.stack_probability,
            blocks_gap=self.blocks_gap,
            seed=self._rng.getrandbits(32),
        )
        self.grid.set_blocks = self._blocks(board, self.colors)

    def solve(self) -> Histories | None:
        """A shortest solution as five histories, or None if there is none within `nb_moves`."""
        result = self._result()
        self.solution = self._histories(result) if result.status is Status.SOLVED else None
        return self.solution

    def _histories(self, result: Result) -> Histories:
        colors = self._colors()
        count = len(result.moves)
        history = [self._blocks(board, colors) for board in result.positions]
        kinds = []
        for move, blocks in zip(result.moves, history, strict=False):
            kind = "exchange" if (move.row, move.column + move.step) in blocks else "move"
            kinds.append(f"{kind}_{move.direction}")
        return {
            "set_blocks_history": history,
            "moves_types_history": [*kinds, ""],
            "moved_blocks_history": [*((m.row, m.column) for m in result.moves), ()],
            "rounds_number_history": list(range(1, count + 2)),
            "puzzle_states_history": [PLAYING] * count + [WON],
        }

    def show(self) -> None:
        _show([self._board().scene()], self._colors())

    def show_solution(self) -> None:
        result = self._result()
        if result.status is Status.SOLVED:
            start = result.start.scene().captioned("The start.")
            _show([start, *match3.GAME.answer(result)], self._colors())
        else:
            print(f"{result.verdict}.")

    def _colors(self) -> list[str]:
        """The puzzle's own, then any that its blocks have since been given."""
        given = (block.color for block in self.grid.set_blocks.values())
        return checked_colors(list(dict.fromkeys([*self.colors, *given])))

    def _blocks(self, board: Any, colors: Sequence[str]) -> dict[Spot, Block]:
        names = {LOOKS[letter]: name for letter, name in zip(LETTERS, colors, strict=False)}
        return dict(sorted((cell.spot, Block(names[cell.look])) for cell in board.scene().cells))

    def _board(self) -> match3.Board:
        if not self.grid.set_blocks:
            raise ValueError("There is no board yet. Call generate() first.")
        letters = dict(zip(self._colors(), LETTERS, strict=False))
        at = {spot: letters[block.color] for spot, block in self.grid.set_blocks.items()}
        rows, columns = map(range, self.grid_size)
        if outside := [(r, c) for r, c in at if r not in rows or c not in columns]:
            raise ValueError(f"The block at {outside[0]} is outside grid_size={self.grid_size}.")
        lines = ["".join(at.get((row, column), EMPTY) for column in columns) for row in rows]
        return match3.parse("/".join(lines))

    def _result(self) -> Result:
        result = match3.solve(self._board(), max_moves=self.nb_moves)
        if result.status is Status.UNKNOWN:  # None would claim that there is no solution
            raise Stopped(f"{result.reason} Use fewer blocks or moves.")
        return result


def checked_colors(colors: Sequence[str]) -> list[str]:
    is_list = isinstance(colors, Collection) and not isinstance(colors, str)
    if not is_list or not 0 < len(set(colors)) == len(colors) <= len(LETTERS):
        raise ValueError(
            f"Give a list of 1 to {len(LETTERS)} different colors, not {shown(colors)}."
        )
    for color in colors:
        if not matplotlib_colors.is_color_like(color):
            raise ValueError(
                f"{shown(color)} is not a matplotlib color, such as 'red' or 'tab:blue'."
            )
    return list(colors)


def palette(colors: Sequence[str]) -> dict[str, str]:
    """The caller's color in place of each name that boards use."""
    return {LOOKS[letter].name: color for letter, color in zip(LETTERS, colors, strict=False)}


def _show(scenes: Sequence[Scene], colors: Sequence[str]) -> None:
    lay_out([recolored(scene, palette(colors)) for scene in scenes], pyplot.figure())
    pyplot.show()
