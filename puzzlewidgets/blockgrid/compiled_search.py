"""One puzzle's compiled search: the passes that feed the kernel, a layer at a time."""

from collections.abc import Iterator

import numpy as np

from puzzlewidgets.blockgrid.kernel import Expander
from puzzlewidgets.blockgrid.rules import Moves, Odds, Puzzle
from puzzlewidgets.core import Budget

FIRST_BEAM = 32  # the positions that the first pass keeps of each layer
WIDENING = 4


class CompiledSearch:
    """Layers of positions, one for each piece played, for a puzzle with one or more pieces."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle = puzzle
        self.expander = Expander(puzzle, budget)
        # For each layer of the last pass:
        self.sizes: list[int] = []  # its positions, before any was dropped
        self.edges: list[np.ndarray] = []  # (parent, child, option)
        self.legal: list[np.ndarray] = []  # each parent's number of legal moves

    def wins(self) -> Iterator[Moves]:
        """Wins that each leave fewer blocks than the one before. A limit raises Stopped.

        Each pass keeps only the snuggest positions of each layer, and more than the pass before.
        Only a pass that dropped none of them is taken as proof that nothing else wins.
        """
        beam = FIRST_BEAM
        target = None  # the most blocks that the next win may leave
        while True:
            blocks = self._pass(beam, [target] * len(self.puzzle.pieces))
            if len(blocks):
                node = int(blocks.argmin())
                yield self._moves_to(node)
                target = int(blocks[node]) - 1
            if target == -1 or max(self.sizes[:-1], default=0) <= beam:
                return
            beam *= WIDENING

    def odds(self) -> Odds:
        # If any last move wins, its count is enough, and a target of -1 keeps none of its boards.
        count = len(self.puzzle.pieces)
        counted = self.puzzle.goal == "place" and count > 1
        targets: list[int | None] = [None] * count
        if counted:
            targets[-1] = -1
        ends = self._pass(None, targets)
        first_moves = int(self.legal[0][0])
        chances = np.ones(len(ends))
        if counted and len(self.legal) == count:
            chances = (self.legal.pop() > 0).astype(float)
        if not len(chances):
            return Odds(first_moves, [], 0.0)
        for depth in reversed(range(len(self.legal))):
            edges, legal = self.edges[depth], self.legal[depth]
            wins = chances[edges[:, 1]]
            chances = np.bincount(edges[:, 0], wins, len(legal)) / np.maximum(legal, 1)
        winning = [self.expander.move(option) for option in edges[wins > 0, 2].tolist()]
        return Odds(first_moves, winning, float(chances[0]))

    def _pass(self, beam: int | None, targets: list[int | None]) -> np.ndarray:
        """Build the layers, for the blocks that each win leaves. With no beam, keep every edge."""
        self.sizes, self.edges, self.legal = [], [], []
        nodes = self.expander.start
        held = 0  # bytes
        for depth, target in enumerate(targets, 1):
            nodes, scores, edges, legal = self.expander.expand(nodes, held, beam is None, target)
            size = len(nodes)
            self.sizes.append(size)
            if beam and size > beam and depth < len(targets):
                best = np.argsort(scores, kind="stable")[:beam]
                nodes, edges = nodes[best], edges[best]
            self.edges.append(edges)
            self.legal.append(legal)
            held += edges.nbytes
            if not size:
                break
        return scores

    def _moves_to(self, node: int) -> Moves:
        moves = []
        for edges in reversed(self.edges):
            node, _, option = edges[node].tolist()
            moves.append(self.expander.move(option))
        return tuple(reversed(moves))
