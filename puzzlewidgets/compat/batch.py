"""A batch of puzzles, as puzzlegen presents it."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

from matplotlib import pyplot

from puzzlewidgets.compat.single import Histories, SinglePuzzle, checked_colors, palette
from puzzlewidgets.core import NotFound, Result, Size, Status, Stopped
from puzzlewidgets.core.arguments import grid_size as checked_size
from puzzlewidgets.core.arguments import seeded, whole
from puzzlewidgets.core.words import shown
from puzzlewidgets.files import disk
from puzzlewidgets.files.printing.pdf import write_pdf
from puzzlewidgets.files.tables import csv_format, puzzlegen_batch
from puzzlewidgets.match3.rules import MAX_SIDE
from puzzlewidgets.table.frame import table_of
from puzzlewidgets.table.rows import row_for

FileName = str | Path | None


class PuzzleBatch:
    """A solvable puzzle for each number of blocks and colors, for programs written for puzzlegen.

    New code is better served by `pw.build_set` and `pw.save`.

    Parameters
    ----------
    blocks_range, colors_range : (int, int)
        The fewest and the most blocks, and likewise colors.
    colors_blocks : list of str
        The colors to use, as matplotlib names them.
    nb_moves : int
        The move limit.
    grid_size : (int, int)
        The rows and columns of the grid.
    nb_attempts : int
        How many random boards to try for each pair of counts.
    stack_probability, blocks_gap
        How the blocks are laid out, as in `match3.random_board`.
    seed : int, optional
        The same seed gives the same batch on any machine.

    Attributes
    ----------
    generated : bool
        Whether `generate` has run.
    batch : dict
        Maps "solvable_in_1_moves", and so on up to `nb_moves`, to lists of (solution, grid_size).

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> batch = pw.PuzzleBatch((6, 8), (2, 2), ["red", "blue"], 4, (6, 6), seed=1)
    >>> batch.generate()
    >>> batch.save_csv("batch.csv")
    """

    def __init__(
        self,
        blocks_range: tuple[int, int],
        colors_range: tuple[int, int],
        colors_blocks: Sequence[str],
        nb_moves: int,
        grid_size: Size,
        nb_attempts: int = 5,
        stack_probability: float = 0.75,
        blocks_gap: int = 1,
        seed: int | None = None,
    ) -> None:
        self._block_counts = _span("blocks_range", blocks_range)
        self._color_counts = _span("colors_range", colors_range)
        self.colors_blocks = checked_colors(colors_blocks)
        self.nb_moves = whole("nb_moves", nb_moves)
        self.grid_size = checked_size(grid_size, MAX_SIDE)
        self.nb_attempts = whole("nb_attempts", nb_attempts, 1)
        self.stack_probability = stack_probability
        self.blocks_gap = blocks_gap
        self._rng = seeded(seed)
        self._found: list[tuple[SinglePuzzle, Result]] = []
        self.generated = False
        self.batch: dict[str, list[tuple[Histories, Size]]] = {}  # solutions, by their length

    def generate(self) -> None:
        """For each possible pair of counts, keep the first solvable of `nb_attempts` boards."""
        self._found = []
        for blocks, count in product(self._block_counts, self._color_counts):
            colors = self.colors_blocks[:count]
            if not 3 * len(colors) <= blocks <= self.grid_size[0] * self.grid_size[1]:
                continue
            puzzle = SinglePuzzle(
                blocks,
                colors,
                self.nb_moves,
                self.grid_size,
                self.stack_probability,
                self.blocks_gap,
                seed=self._rng.getrandbits(32),
            )
            for _ in range(self.nb_attempts):
                try:
                    puzzle.generate()
                    result = puzzle._result()
                except (NotFound, Stopped):
                    continue
                if result.status is Status.SOLVED:
                    self._found.append((puzzle, result))
                    break
        self.batch = {f"solvable_in_{n}_moves": [] for n in range(1, self.nb_moves + 1)}
        for puzzle, result in self._found:
            entry = puzzle._histories(result), self.grid_size
            self.batch[f"solvable_in_{result.fewest}_moves"].append(entry)
        self.generated = True

    def show_stats(self) -> None:
        """Chart how many puzzles the batch has for each number of blocks, colors and moves."""
        import seaborn as sns  # which is slow to load, and needed only here

        from puzzlewidgets.studies.charts import theme

        found = self._puzzles()
        counts = {
            "Blocks": [puzzle.nb_blocks for puzzle, _ in found],
            "Colors": [len(puzzle.colors) for puzzle, _ in found],
            "Moves": [len(result.moves) for _, result in found],
        }
        figure, axes = pyplot.subplots(1, 3, figsize=(9, 3), sharey=True, layout="constrained")
        color = theme.series_colors()[0]
        for ax, (label, values) in zip(axes, counts.items(), strict=True):
            levels = sorted(set(values))
            heights = [values.count(level) for level in levels]
            sns.barplot(x=levels, y=heights, color=color, saturation=1, errorbar=None, ax=ax)
            theme.style_axes(ax)
            ax.set_xlabel(label)
        axes[0].set_ylabel("Puzzles")
        axes[0].yaxis.get_major_locator().set_params(integer=True)
        figure.suptitle(f"{len(found)} solvable puzzles")
        pyplot.show()

    def save_pdf(self, path: FileName = None, *, filename: FileName = None) -> None:
        rows = [row_for(result, {"max_moves": self.nb_moves}) for _, result in self._puzzles()]
        with disk.replacing(_path_of(path, filename)) as scratch:
            write_pdf(scratch, table_of(rows), colors=palette(self.colors_blocks))

    def save_csv(self, path: FileName = None, *, filename: FileName = None) -> None:
        rows = []
        for puzzle, result in self._puzzles():
            blocks = puzzle.grid.set_blocks
            colors = [block.color for block in blocks.values()]
            rows.append([len(blocks), str(list(blocks)), str(colors), result.fewest])
        with disk.replacing(_path_of(path, filename)) as scratch:
            csv_format.write_plain(scratch, [puzzlegen_batch.COLUMNS, *rows])

    def _puzzles(self) -> list[tuple[SinglePuzzle, Result]]:
        if not self.generated:
            raise ValueError("There are no puzzles yet. Call generate() first.")
        return self._found


def _path_of(path: FileName, filename: FileName) -> Path:
    given = [name for name in (path, filename) if name is not None]
    if len(given) != 1:
        raise TypeError("Give the file's name once: by position, as filename= or as path=.")
    return Path(given[0]).expanduser()


def _span(name: str, ends: Sequence[int]) -> range:
    if not hasattr(ends, "__len__") or len(ends) != 2:
        raise ValueError(f"{name} must be (fewest, most), but {name}={shown(ends)}.")
    low = whole(name, ends[0], 1)
    return range(low, whole(name, ends[1], low) + 1)
