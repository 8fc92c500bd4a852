"""One puzzle's compiled search: a layer for each piece played, built in short slices."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from puzzlewidgets.blockgrid import kernel as k
from puzzlewidgets.blockgrid.rules import Move, Puzzle, Supply, places
from puzzlewidgets.core import Budget, Size, Spot, Stopped
from puzzlewidgets.core.shapes import Shape, span

SLICE = 512  # parents between looks at the clock
FIRST_BEAM, WIDENING = 32, 4


class Layer(NamedTuple):
    edges: np.ndarray  # (parent, child, option)
    legal: np.ndarray  # each parent's number of legal moves
    size: int  # children


def _words(spots: Iterable[Spot]) -> tuple[int, int]:
    high, low = divmod(sum(1 << k.STRIDE * r + c for r, c in spots), 1 << k.STRIDE * k.HALF)
    return low, high


@lru_cache(maxsize=1024)
def _masks(shape: Shape, size: Size) -> np.ndarray:
    return np.array([(*_words(spots), 0) for spots in places(shape, size).values()], np.int64)


class Search:
    """For a puzzle with one or more pieces."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle, self.budget, self.layers = puzzle, budget, list[Layer]()
        self.reg = np.zeros(k.REGISTERS, np.int64)
        self.reg[: k.RECORDING] = puzzle.size
        self.scratch = np.zeros(k.SCRATCH, np.int64)

        # The stages come from the rules' own dealing, so the kernel needs to know nothing of it.
        supplies, numbers = [puzzle.supply], {puzzle.supply: 0}
        self.shapes: list[Shape] = []
        stages, starts, following = [], [0], []
        for supply in supplies:
            stage, moves = (0, 0, 0, numbers[supply]), 0
            for shape in dict.fromkeys(supply.hand):
                if (rest := supply.without(shape)) not in numbers:
                    numbers[rest] = len(supplies)
                    supplies.append(rest)
                stage = sum(map(len, supply.pieces)), *span(shape), numbers[rest]
                moves += len(_masks(shape, puzzle.size))
                self.shapes.append(shape)
                following.append(numbers[rest])
            stages.append(stage)
            starts.append(starts[-1] + moves)
        masks = [_masks(shape, puzzle.size) for shape in self.shapes]
        self.starts, self.options = np.array(starts, np.int64), np.concatenate(masks)
        self.counts = [len(some) for some in masks]
        self.options[:, 2] = np.repeat(following, self.counts)
        self.branching = int(np.diff(self.starts).max())

        (height, width), cells = puzzle.size, len(puzzle.blocks) + stages[0][0]
        crossings = np.full((len(stages), cells // width + 1, cells // height + 1), -1, np.int16)
        self.most = np.full((len(stages), height * width + 1, k.COVERS), -1, np.int8)
        k.allow(self.reg, np.array(stages, np.int64), crossings, self.most)

    @property
    def adds_up(self) -> bool:
        """Whether any choice of whole lines removes just the blocks and the pieces' cells."""
        return bool(self.most[0, len(self.puzzle.blocks), 0] >= 0)

    def line(self) -> tuple[Move, ...] | None:
        """A win, or None if there is none. A limit raises Stopped.

        Each pass keeps only the smoothest positions of each layer, and more than the pass
        before. Only a pass that dropped none of them is taken as proof that nothing wins.
        """
        beam = FIRST_BEAM
        while not self._run(beam):
            if all(layer.size <= beam for layer in self.layers):
                return None
            beam *= WIDENING
        node, moves = 0, []
        for layer in reversed(self.layers):
            node, _, option = layer.edges[node].tolist()
            moves.append(self._move(option))
        return tuple(reversed(moves))

    def odds(self) -> tuple[list[Move], float]:
        """The first moves that can win, and the chance that random play does."""
        if not self._run(None):
            return [], 0.0
        chances = np.ones(1)
        for edges, legal, _ in reversed(self.layers):
            wins = chances[edges[:, 1]]
            chances = np.bincount(edges[:, 0], wins, len(legal)) / np.maximum(legal, 1)
        return [self._move(option) for option in edges[wins > 0, 2].tolist()], float(chances[0])

    def _run(self, beam: int | None) -> bool:
        """Build the layers: True if the last holds the win. With no beam, keep every edge."""
        self.layers, self.reg[k.RECORDING] = [], beam is None
        parents = np.array([(*_words(self.puzzle.blocks), 0)], np.int64)
        while len(parents) and len(self.layers) < len(self.puzzle.pieces):
            parents, scores, edges, legal = self._expand(parents)
            size = len(parents)
            if beam and size > beam:
                best = np.argsort(scores, kind="stable")[:beam]
                parents, edges = parents[best], edges[best]
            self.layers.append(Layer(edges, legal, size))
        return len(parents) > 0

    def _expand(self, parents: np.ndarray) -> tuple[np.ndarray, ...]:
        reg, legal = self.reg, np.empty(len(parents), np.int16)
        reg[k.HEAD :] = 0
        nodes, scores = np.empty((0, 3), np.int64), np.empty(0, np.int16)
        edges, table = np.empty((0, 3), np.int32), np.empty(0, np.int32)
        held = parents.nbytes + sum(layer.edges.nbytes for layer in self.layers)
        for first in range(0, len(parents), SLICE):
            end = min(first + SLICE, len(parents))
            room = (end - first) * self.branching
            node_room, edge_room = (
                _enough(nodes, reg[k.SIZE] + room),
                _enough(edges, reg[k.EDGES] + room),
            )
            slots = 1 << (node_room * 3 // 2).bit_length()
            # Sorting the scores or summing the chances takes up to as much again as the edges.
            self.budget.reserve(held + 26 * node_room + 24 * edge_room + 4 * slots)
            self.budget.spend(end - first)
            try:
                for array, length in (nodes, node_room), (scores, node_room), (edges, edge_room):
                    array.resize((length, *array.shape[1:]), refcheck=False)  # no second copy
                if slots > len(table):
                    table = np.zeros(slots, np.int32)
                    k.rehash(reg, nodes, table)
            except MemoryError:
                raise Stopped("The machine ran out of memory.") from None
            k.expand(
                reg, self.starts, self.options, self.most, parents, legal,
                nodes, scores, table, edges, self.scratch, end,
            )  # fmt: skip
        return nodes[: reg[k.SIZE]], scores[: reg[k.SIZE]], edges[: reg[k.EDGES]], legal

    def _move(self, option: int) -> Move:
        for shape, count in zip(self.shapes, self.counts, strict=True):
            if option < count:
                return list(places(shape, self.puzzle.size))[option]
            option -= count
        raise IndexError(option)


def _enough(array: np.ndarray, needed: int) -> int:
    return len(array) if needed <= len(array) else max(int(needed), len(array) * 5 // 4)


@cache
def warm_up() -> type[Search]:
    """Compile the kernel, or load it from disk, before any search starts its clock."""
    Search(
        Puzzle((2, 2), frozenset([(0, 0)]), Supply((((0, 0),),))), Budget(time_limit=None)
    ).line()
    return Search
