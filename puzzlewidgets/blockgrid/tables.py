"""One puzzle's compiled search: a layer for each piece played, built in short slices."""

from collections.abc import Iterable
from functools import cache, lru_cache
from operator import sub
from typing import Any, NamedTuple

import numpy as np

from puzzlewidgets.blockgrid import kernel as k
from puzzlewidgets.blockgrid import rules
from puzzlewidgets.blockgrid.rules import Move, Puzzle, Supply
from puzzlewidgets.core import Budget, Size, Spot, Stopped
from puzzlewidgets.core.shapes import Shape, span

SLICE = 512  # parents between looks at the clock
FIRST_BEAM, WIDENING = 32, 4


class Layer(NamedTuple):
    edges: np.ndarray  # (parent, child, option)
    legal: np.ndarray  # each parent's number of legal moves
    size: int  # children


def _bits(spots: Iterable[Spot]) -> int:
    return sum(1 << k.STRIDE * row + column for row, column in spots)


def _node(bits: int) -> tuple[int, int, int]:
    return bits & (1 << k.WORD) - 1, bits >> k.WORD, 0


@lru_cache(maxsize=1024)
def _options(shape: Shape, size: Size) -> tuple[np.ndarray, Size]:
    """A shape at each of its places, in the order of the rules, and its span."""
    bits, (tall, wide) = _bits(shape), span(shape)
    rows, columns = range(size[0] - tall + 1), range(size[1] - wide + 1)
    nodes = [_node(bits << k.STRIDE * row + column) for row in rows for column in columns]
    return np.array(nodes, np.int64), (tall, wide)


@lru_cache(maxsize=1024)
def _stages(start: Supply, _deal: int) -> list[tuple[Any, list[tuple[Any, int]]]]:
    """For each supply that play can reach: its pieces, and the stage after each in its hand.

    This asks the rules' own dealing, so the kernel needs to know nothing of it. `_deal` only keys
    the cache, so that a change of that rule is not answered from it.
    """
    supplies, numbers, stages = [start], {start: 0}, []
    for supply in supplies:
        rests = {piece: supply.without(piece) for piece in supply.hand}
        for rest in rests.values():
            if numbers.setdefault(rest, len(supplies)) == len(supplies):
                supplies.append(rest)
        stages.append((supply.pieces, [(piece, numbers[rest]) for piece, rest in rests.items()]))
    return stages


class Search:
    """For a puzzle with one or more pieces."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle, self.budget, self.layers = puzzle, budget, list[Layer]()
        self.reg = np.array([*puzzle.size, 0, 0, 0, 0], np.int64)
        self.scratch = np.empty(k.SCRATCH, np.int64)

        # Dealing cares only which pieces are equal, so with numbers for shapes its work is shared.
        shapes = puzzle.pieces
        pattern: Any = tuple(map(shapes.index, shapes))
        options, spans = zip(*(_options(shape, puzzle.size) for shape in shapes), strict=True)
        self.groups: list[int] = []  # the piece behind each run of options
        stages: list[tuple[int, ...]] = []
        starts, following = [0], []
        for left, hand in _stages(puzzle.supply._replace(pieces=pattern), rules.DEAL):
            cells, row, end = sum([len(shapes[i]) for i in left]), (0, 0, len(stages)), starts[-1]
            for piece, rest in hand:
                self.groups.append(piece)
                following.append(rest)
                row, end = (spans[piece][0], spans[piece][1], rest), end + len(options[piece])
            stages.append((cells, *row))
            starts.append(end)
        self.starts, self.branching = np.array(starts), max(map(sub, starts[1:], starts))
        self.options = np.concatenate([options[piece] for piece in self.groups])
        self.counts = [len(options[piece]) for piece in self.groups]
        self.options[:, 2] = np.array(following).repeat(self.counts)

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

    def odds(self) -> tuple[int, list[Move], float]:
        """The number of first moves, those that can win, and the chance that random play does."""
        won, first_moves = self._run(None), int(self.layers[0].legal[0])
        if not won:
            return first_moves, [], 0.0
        chances = np.ones(1)
        for edges, legal, _ in reversed(self.layers):
            wins = chances[edges[:, 1]]
            chances = np.bincount(edges[:, 0], wins, len(legal)) / np.maximum(legal, 1)
        winning = [self._move(option) for option in edges[wins > 0, 2].tolist()]
        return first_moves, winning, float(chances[0])

    def _run(self, beam: int | None) -> bool:
        """Build the layers: True if the last holds the win. With no beam, keep every edge."""
        self.layers, self.reg[k.RECORDING] = [], beam is None
        parents = np.array([_node(_bits(self.puzzle.blocks))], np.int64)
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
            node_room = _enough(nodes, int(reg[k.SIZE]) + room)
            edge_room = _enough(edges, int(reg[k.EDGES]) + room)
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
        group = 0
        while option >= self.counts[group]:
            option, group = option - self.counts[group], group + 1
        shape = self.puzzle.pieces[self.groups[group]]
        _, (_, wide) = _options(shape, self.puzzle.size)
        return Move(shape, *divmod(option, self.puzzle.size[1] - wide + 1))


def _enough(array: np.ndarray, needed: int) -> int:
    return len(array) if needed <= len(array) else max(needed, len(array) * 5 // 4)


@cache
def warm_up() -> type[Search]:
    """Compile the kernel, or load it from disk, before any search starts its clock."""
    Search(
        Puzzle((2, 2), frozenset([(0, 0)]), Supply((((0, 0),),))), Budget(time_limit=None)
    ).line()
    return Search
